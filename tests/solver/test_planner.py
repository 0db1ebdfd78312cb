"""The planner, through `decide`'s answers and through `by auto`."""

import os
from random import Random

import networkx as nx
import pytest
from support import check, proved, refused, run_apart
from support.finite_games import answer_to, from_json, labelled, recorded_games, sages_win, tiny_game

from hatproof.decide.answers import derivation_of
from hatproof.decide.batch import jobs
from hatproof.games.concrete import Question, from_networkx
from hatproof.solver.planner import find_plan
from hatproof.solver.plans import loses_by
from hatproof.solver.subgames import subgame_of

SOLVER = {"strategy", "refutation"}
GRAPHS = """
graph P(n) for n >= 1 vertices v[1..n] edges v[i] -- v[i+1] for 1 <= i < n
graph C(n) for n >= 3 vertices v[1..n] edges v[i] -- v[i+1] for 1 <= i < n edges v[n] -- v[1]
"""


@pytest.mark.slow
def test_the_recorded_games():
    for case in recorded_games():
        answer = answer_to(from_json(case["game"]))
        assert answer.verdict == case["verdict"], case
        assert case["basis"] == "SAT" or SOLVER.isdisjoint(answer.rules)


@pytest.mark.parametrize("hinted", [False, True])
def test_tiny_games_agree_with_another_solver(hinted):
    for seed in range(100):
        game = tiny_game(seed, hinted)
        assert answer_to(game).verdict == ("winning" if sages_win(game) else "losing"), game


def test_trees_with_one_guess_need_no_solver():
    rules = set()
    for seed in range(40):
        random = Random(seed)
        tree = nx.random_labeled_tree(random.randint(2, 25) if seed else 90, seed=seed)
        spoilt = [0, 0.2, 0.8][seed % 3]
        hats = [random.randint(3, 5) if random.random() < spoilt else 2**degree for _, degree in tree.degree]
        answer = answer_to(labelled(tree, *(f"1/{h}" for h in hats)))
        assert answer.verdict != "unknown"
        rules.update(answer.rules)
    assert {"product", "glue", "remove_leaf"} <= rules and SOLVER.isdisjoint(rules)


def test_paths_with_constant_labels_need_no_solver():
    for guesses in (1, 2, 3, 7):
        for hats in range(guesses, 4 * guesses + 1):
            for size in range(1, 2 * guesses + 1):
                plan = find_plan(subgame_of(from_networkx(nx.path_graph(size), hats, guesses)), rounds=1)
                assert plan, (guesses, hats, size)
                assert size < 2 * guesses or plan.winning == (hats <= 4 * guesses - 2)


def squares_at_a_vertex():
    return nx.compose(nx.cycle_graph(4), nx.cycle_graph([0, 4, 5, 6]))


@pytest.mark.parametrize(
    ("game", "verdict", "rule"),
    [
        (from_networkx(nx.path_graph(4), 7, 2), "losing", "remove_leaf"),
        (from_networkx(nx.path_graph(9, nx.DiGraph), 2), "losing", "cut"),
        (from_networkx(nx.complete_graph(25), 26), "losing", "clique"),
        (from_networkx(nx.petersen_graph(), 7), "losing", "shearer"),
        (from_networkx(nx.windmill_graph(3, 4), 6), "winning", "product"),
        (from_networkx(nx.star_graph(15), 6, 2), "winning", "star"),
        (labelled(nx.star_graph(64), "2/4", *["1/3"] * 64), "winning", "star"),
        (from_networkx(nx.balanced_tree(3, 4), 3), "losing", "glue"),
        (labelled(nx.cycle_graph(9), "1/2", *["1/5"] * 8), "losing", "shearer"),
        (labelled(nx.wheel_graph(5), "1/2", *["7/40"] * 4), "winning", "strong_vertex"),
        (labelled(squares_at_a_vertex(), "1/9", *["1/3"] * 6), "winning", "product"),
        (from_networkx(nx.grid_2d_graph(5, 5), 3), "winning", "strategy"),
        (from_networkx(nx.empty_graph(0), 3), "losing", "clique"),
        (from_networkx(nx.path_graph(2), 10**50, 4 * 10**49), "losing", "clique"),
    ],
)
def test_each_constructor(game, verdict, rule):
    answer = answer_to(game)
    assert (answer.verdict, answer.reason) == (verdict, None)
    assert rule in answer.rules


def test_a_plan_that_does_not_check_gives_no_verdict(monkeypatch):
    monkeypatch.setattr(jobs, "find_plan", lambda game, *_, **__: loses_by(game, "clique", []))
    answer = answer_to(from_networkx(nx.path_graph(2), 2))
    assert (answer.verdict, answer.proofs) == ("unknown", ())
    assert "does not check" in answer.reason


def test_any_names():
    names = [
        "hats",
        "a b",
        "a_b",
        "1",
        "v1",
        "é",
        "",
        "x\nlemma",
        "HG",
        "part",
        "p1",
        "{0}",
        "日本",
        "n" * 300,
    ]
    for hats, guesses, verdict in ((2, 1, "winning"), (3, 1, "losing"), (14, 4, "winning")):
        answer = answer_to(game := from_networkx(nx.path_graph(names), hats, guesses))
        assert answer.verdict == verdict
    derivation = derivation_of(Question(game), answer)
    assert '# a_b_2 is the vertex "a b".' in derivation and derivation.isascii()


@pytest.mark.parametrize(
    ("graph", "guesses", "number"),
    [
        (nx.cycle_graph(4), 1, 3),
        (nx.path_graph(10), 6, 22),
        (nx.empty_graph(0), 1, 0),
        (nx.path_graph(2), 0, 0),
    ],
)
def test_hat_guessing_numbers(graph, guesses, number):
    answer = answer_to(game := from_networkx(graph, 1), guesses)
    assert (answer.verdict, answer.lower, answer.upper) == ("exact", number, number)
    assert (
        proved(derivation_of(Question(game, guesses), answer))
        .results[-1]
        .statement.endswith(f"(G) = {number}")
    )


@pytest.mark.parametrize(
    "lemma",
    [
        "x: winning P(10) with hats 22, guesses 6 by auto",
        "x: losing P(9) with hats 22, guesses 6 by auto",
        "x: HG(C(4)) = 3 by auto",
        "x(n) for 3 <= n <= 4: HG(C(n)) = 3 by cases case n = 3 by auto case n = 4 by auto qed",
        "x(n, h) for n = 5, 3 < h < 5: losing C(n) with hats h by shearer",
        "x(n) for n = 2: winning P(n) with hats n by strategy(v[i]: (v[3-i] + i) mod n for 1 <= i <= n)",
        "x: HG_2(P(4)) = 6 by auto",
        "x: winning C(6) with hats 3 by auto",
        "x: winning P(3) with hats 22, guesses 6, hint 9 at v[3] by auto",
        "x: losing P(2) with hats 4, hint 2 at v[2] by auto",
        "x: losing P(5) with hats 3 by remove_leaf(auto, v[5])",
        "x(p1, part1) for p1 >= 1: losing P(7) with hats 3 by auto",
        "shearer: 1 = 1 by arith lemma x: losing C(4) with hats 4 by auto",
    ],
)
def test_auto(lemma):
    proved(f"{GRAPHS}lemma {lemma}")


@pytest.mark.parametrize(
    ("claim", "reason", "status"),
    [
        ("winning P(9) with hats 22, guesses 6", "auto proves that this game is losing", "failed"),
        ("HG(C(4)) = 2", "auto proves that this game is winning", "failed"),
        ("winning C(5) with hats 3500, guesses 1000", "does not settle", "undecided"),
        ("1 = 1", "auto decides a concrete game", "failed"),
    ],
)
def test_auto_refuses(claim, reason, status):
    text = f"{GRAPHS}lemma x: {claim} by auto"
    refused(text, reason)
    assert check(text).results[0].status == status


def test_auto_gives_the_same_certificate_every_time(tmp_path):
    claims = ["HG(C(4)) = 3", "losing P(2) with hats 4, hint 2 at v[2]", "HG_2(P(5)) = 6", "HG(P(12)) = 2"]
    (tmp_path / "a.hat").write_text(
        GRAPHS + "".join(f"lemma x{k}: {c} by auto\n" for k, c in enumerate(claims))
    )
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed, "HATPROOF_NO_CACHE": "1"}
        assert run_apart("check", "a.hat", "--certificate", seed, cwd=tmp_path, env=environment).status == 0
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
