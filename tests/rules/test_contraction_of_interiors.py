"""`contract` with `saved:`, and the two witnesses for its bound."""

import random
from itertools import count, permutations, product

import networkx
import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Minisat22
from support import PROOFS, check, proved, refused, run
from support.coq import export, make, needs_coq, rests_on

from hatproof.arithmetic import Prover
from hatproof.kernel.claims import Outcome
from hatproof.kernel.deriving import Kernel
from hatproof.kernel.games import Family, Game, Hint, Vertex
from hatproof.kernel.limits import Exhausted, Refused, budget
from hatproof.kernel.rules import contraction
from hatproof.kernel.rules.contraction import ContractInteriorRule, boundary_of, merged, piece_of
from hatproof.kernel.rules.logic import GapRule
from hatproof.kernel.saving.splits import exceeded_by_splits
from hatproof.kernel.terms import TRUE, num
from hatproof.solver import saving
from hatproof.solver.saving import Savings, best_prices, best_rows


def game_of(hats, arcs):
    return Game({v: Family((), TRUE, num(hats[v]), num(1)) for v in sorted(hats)}, dict.fromkeys(arcs, TRUE))


def both_ways(edges):
    return [arc for u, v in edges for arc in ((u, v), (v, u))]


def uniform(code, hats):
    graph = networkx.relabel_nodes(networkx.from_graph6_bytes(code.encode()), "v{}".format)
    return game_of(dict.fromkeys(graph, hats), both_ways(graph.edges))


def can_save(game, interior, wanted):
    """Straight from the definition, by SAT."""
    around, pool, clauses = boundary_of(game, interior), IDPool(), []
    sages = [*around, *interior]
    hats = {v: range(game.families[v].hats.value) for v in sages}
    for colours in product(*hats.values()):
        worn = dict(zip(sages, colours))
        view = {v: tuple(worn[u] for u in sages if (v, u) in game.arcs) for v in sages}
        clauses.append([-pool.id(colours[: len(around)]), *(pool.id((v, view[v], worn[v])) for v in sages)])
        for v in sages:
            clauses += [[-pool.id((v, view[v], c)) for c in (worn[v], less)] for less in range(worn[v])]
    saved = [pool.id(colours) for colours in product(*(hats[v] for v in around))]
    if wanted > len(saved):
        return False
    with Minisat22(bootstrap_with=clauses + CardEnc.atleast(saved, wanted, vpool=pool).clauses) as solver:
        return solver.solve()


def random_game(rng, interior, around, inside):
    hats = {v: rng.choice((2, 3, 3)) for v in interior + around}
    hats[interior[0]] += len(hats) < 4  # a solver counts slowly
    pairs = permutations(hats, 2)
    arcs = [(u, v) for u, v in pairs if rng.random() < (inside if {u, v} <= set(around) else 0.6)]
    return game_of(hats, arcs + list(product(interior, around)))


@pytest.mark.parametrize("seed", range(30))
def test_no_strategy_saves_more_than_the_prices_say(seed):
    rng = random.Random(seed)
    interior, around = "cd"[: rng.randint(1, 2)], "ab"[: rng.randint(1, 2)]
    game = random_game(rng, interior, around, 0.5)
    spare = "a" if seed % 2 and ("b", "a") not in game.arcs else None
    assert not can_save(game, interior, best_prices(piece_of(game, interior, spare))[0] + 1)


@pytest.mark.parametrize("seed", range(40))
def test_rows_give_the_exact_number_and_with_a_spare_no_less(seed):
    rng, spare = random.Random(seed), "z" if seed % 4 == 0 else None
    interior = "c" if spare else "cd"[: rng.randint(1, 2)]
    game = random_game(rng, interior, "ab" + (spare or ""), 0)
    piece = piece_of(game, interior, spare)
    rows = best_rows(piece)
    most = next(m for m in count() if not exceeded_by_splits(piece, rows, m))
    assert not can_save(game, interior, most + 1)
    assert spare or can_save(game, interior, most)


@pytest.mark.parametrize(
    ("code", "hats", "interior", "sharp"),
    [
        ("EUZ_", 4, "34", 40),
        pytest.param("EC~o", 4, "12", 7, marks=pytest.mark.slow),
        ("EEho", 4, "04", 7),
        ("ECxw", 4, "03", 8),
        ("ETzg", 5, "1", 12),
        ("E]yw", 5, "1", 73),
    ],
)
def test_a_sharp_bound_is_shown_and_one_less_is_refused(code, hats, interior, sharp):
    game, interior = uniform(code, hats), tuple(f"v{k}" for k in interior)
    witness = Savings().witness(game, interior, sharp)
    assert derived(ContractInteriorRule(None, game, interior, sharp, *witness)).claim == Outcome(False, game)
    # With 16 views each, too many splits come close to 7.
    with pytest.raises(
        Exhausted if code == "EC~o" else Refused, match="out of fuel|does not show that at most"
    ):
        derived(ContractInteriorRule(None, game, interior, sharp - 1, *witness))


def derived(rule, smaller=None):
    kernel, prover = Kernel(), Prover()

    def derive(rule):
        return kernel.derive(rule, (), lambda o: prover.prove(o.hypotheses + o.given, o.goal))

    with budget():
        smaller = smaller or merged(rule.game, rule.interior, rule.saved)
    premise = derive(GapRule(claim=Outcome(False, smaller)))
    witness = rule.spare, rule.prices, rule.rows
    return derive(ContractInteriorRule(premise, rule.game, rule.interior, rule.saved, *witness))


PATH = game_of({"a": 3, "b": 3, "c": 3}, both_ways(["ac", "bc"]))
TRIANGLE = game_of({"a": 3, "b": 3, "c": 3}, both_ways(["ab", "ac", "bc"]))
BY_VIEWS, NO_ROWS = ((0, 1, 2, 3),) * 2, ((), ())
TWO_GUESSES = PATH._replace(families=PATH.families | {"c": Family((), TRUE, num(3), num(2))})


@pytest.mark.parametrize(
    ("game", "interior", "witness", "reason"),
    [
        (PATH, "", (None, BY_VIEWS, None), "one of the vertices"),
        (PATH, "d", (None, BY_VIEWS, None), "one of the vertices"),
        (PATH, "cc", (None, BY_VIEWS, None), "named twice"),
        (PATH._replace(hint=Hint(Vertex("a"), num(1))), "c", (None, BY_VIEWS, None), "hint"),
        (TWO_GUESSES, "c", (None, BY_VIEWS, None), "one guess"),
        (TWO_GUESSES, "a", (None, BY_VIEWS[:1], None), "one guess"),
        (PATH, "c", ("c", BY_VIEWS, None), "the spare must be"),
        (TRIANGLE, "c", ("a", BY_VIEWS[:1], None), "the spare must be"),
        (PATH, "c", (None, None, None), "either prices or rows"),
        (PATH, "c", (None, BY_VIEWS, NO_ROWS), "either prices or rows"),
        (PATH, "c", (None, BY_VIEWS[:1], None), "each key needs"),
        (PATH, "c", (None, ((0, 1, 2),) * 2, None), "for each number of views"),
        (PATH, "c", (None, ((0, 1, 2, -1),) * 2, None), "not negative"),
        (TRIANGLE, "c", (None, None, NO_ROWS), "two keys who do not see each other"),
        (PATH, "c", ("a", None, NO_ROWS), "two keys who do not see each other"),
        (PATH, "c", (None, None, (((1, 1),), ())), "a row can gain more"),
        (PATH, "c", (None, None, ((), ((1, 1),))), "a row can gain more"),
        (PATH, "c", (None, None, (((8, 3),), ())), "a row can gain more"),
        (PATH, "c", (None, BY_VIEWS, None), "another game"),
    ],
)
def test_the_kernel_makes_its_own_checks(game, interior, witness, reason):
    with pytest.raises(Refused, match=reason):
        derived(ContractInteriorRule(None, game, tuple(interior), 9, *witness), merged(PATH, "c", 8))


HOUSE = "graph House vertices roof, v[1..4]  edges roof -- v[1..2], v[1] -- v[2] -- v[3] -- v[4] -- v[1]\n"
UNEQUAL = """
graph Fan vertices c, d, x, y, z, far  edges c -- x, d -- y, x -- y, c -- z -- d, x -- far, y -- far, z -> far
lemma by_prices: losing Fan with hats 4, hats 3 at d, x, hats 6 at y, hats 40 at far
by contract(clique, c, d, saved: 69)
graph Ring vertices c, d, x, y, far  edges c -> d, c -- x, c -- y -- d, x -- far -- y
lemma by_rows: losing Ring with hats 3, hats 4 at d, y, hats 5 at far by contract(clique, c, d, saved: 9)
"""


def test_the_hats_may_differ():
    proved(UNEQUAL)


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        ("contract(clique, v[3], v[4])", "saved: m"),
        ("contract(clique, v[3], v[3], saved: 7)", "named twice"),
        ("contract(clique, v[3], saved: 8)", "clique"),
    ],
)
def test_a_wrong_call_is_refused(proof, reason):
    refused(f"{HOUSE}lemma house: losing House with hats 4 by {proof}", reason)


@pytest.mark.parametrize(("hats", "saved"), [(4, 6), (4, -1), (40, 7), ("10^40", 7)])
def test_a_bound_that_is_not_shown_is_undecided(hats, saved):
    report = check(
        f"{HOUSE}lemma house: losing House with hats {hats} by contract(clique, v[3], saved: {saved})"
    )
    assert report["house"].status == "undecided"


@pytest.mark.parametrize("code", ["ETzg", "E]yw", "EUZ_"])
def test_decide_finds_the_interior_however_the_vertices_are_numbered(code, tmp_path):
    graph = networkx.from_graph6_bytes(code.encode())
    edges = random.Random(code).sample(sorted(graph.edges), graph.size())
    (tmp_path / "graph.edges").write_text("".join(f"v{5 - u} v{5 - v}\n" for u, v in edges))
    hats = 4 if code == "EUZ_" else 5
    assert run("decide", tmp_path / "graph.edges", "--hats", hats, "-o", tmp_path / "g.hat").status == 0
    assert "saved:" in (tmp_path / "g.hat").read_text()


def test_a_certificate_holds_the_witness(tmp_path):
    (tmp_path / "notes.hat").write_text(UNEQUAL)
    assert run("check", tmp_path / "notes.hat", "--certificate", tmp_path / "notes.json").status == 0
    assert run("verify", tmp_path / "notes.json").status == 0


@pytest.mark.slow
def test_the_appendix_rings_the_interior():
    text = " ".join(run("latex", PROOFS / "bipartite.hat").out.split())
    assert "Contract the interior $x_{1}$ and $x_{2}$" in text and "at most 47 of the 64 colourings" in text
    assert text.count("The interior is ringed.") == 1 and text.count("circle (0.135)") == 2


@needs_coq
def test_coq_confirms_both_witnesses(tmp_path):
    assert export(tmp_path, UNEQUAL).status == 0
    assert rests_on(tmp_path / "out").keys() == {"by_prices", "by_rows"}


@needs_coq
@pytest.mark.parametrize("lie", [("bound_by_prices", 0), ("exceeded_by_splits", False)])
def test_coq_refuses_a_bound_that_a_broken_kernel_accepts(lie, tmp_path, monkeypatch):
    name, answer = lie
    for module in (contraction, saving):
        monkeypatch.setattr(module, name, lambda *_: answer)
    assert (
        export(
            tmp_path, f"{HOUSE}lemma house: losing House with hats 4 by contract(clique, v[3], saved: 6)"
        ).status
        == 0
    )
    assert "eq_refl" in make(tmp_path / "out").stdout


def test_the_game_must_be_of_good_form():
    game = game_of({"a": 2, "b": 2}, [("a", "a")])
    rule = ContractInteriorRule(
        Kernel().derive(GapRule(Outcome(False, game_of({"a": 2}, []))), (), None),
        game,
        ("a",),
        0,
        None,
        (),
        None,
    )
    with pytest.raises(Refused, match="loop|sees himself"):
        Kernel().derive(rule, (), lambda _: ())
