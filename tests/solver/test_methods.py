"""Local search with symmetry, gluing, and the library's constructors."""

from itertools import product
from math import prod
from random import Random

import networkx as nx
import pytest
from support.finite_games import answer_to, labelled, sages_win, tiny_game

from hatproof.decide.answers import decision_of
from hatproof.games.concrete import Question, from_networkx
from hatproof.solver.effort import Effort
from hatproof.solver.library import neighbours, three_hats
from hatproof.solver.local_search import Walk
from hatproof.solver.losing import lose
from hatproof.solver.shifts import Quotient, growing_groups
from hatproof.solver.subgames import subgame_of
from hatproof.solver.winning import _ear


def placements_won(sages, tables):
    rows = [
        dict(zip(product(*(range(sages[u].hats) for u in sage.seen)), table, strict=True))
        for sage, table in zip(sages, tables)
    ]
    assert all(len(row) <= sage.guesses for sage, table in zip(sages, tables) for row in table)
    return sum(
        any(worn[v] in rows[v][tuple(worn[u] for u in sage.seen)] for v, sage in enumerate(sages))
        for worn in product(*(range(sage.hats) for sage in sages))
    )


def effort_for(game, round_):
    effort = Effort()
    effort.begin(round_)
    effort.allow(game)
    return effort


def test_a_quotient_counts_each_orbit_once():
    orders = set()
    for seed in range(60):
        random = Random(seed)
        graph = nx.gnp_random_graph(3, 0.9, seed, directed=True)
        labels = [f"{random.randint(0, 2)}/{random.choice([2, 3, 4, 6, 8, 9])}" for _ in graph]
        sages = subgame_of(labelled(graph, *labels)).sages
        for group in growing_groups(sages, random):
            game = Quotient(group)
            picked = {x for row, guesses in game.rows for x in random.sample(row, guesses)}
            met = sum(not picked.isdisjoint(clause) for clause in game.clauses)
            assert len(game.clauses) * len(group.shifts) == prod(sage.hats for sage in sages)
            assert placements_won(sages, game.tables(picked)) == met * len(group.shifts)
            orders.add(len(group.shifts))
    assert {1, 2, 3, 4, 8, 9} <= orders


def test_local_search_wins_just_the_tiny_games_that_can_be_won():
    for game in filter(lambda game: game.names, map(tiny_game, range(100))):
        walk = Walk(sages := subgame_of(game).sages)
        walk.run(5000, lambda: None)
        assert (walk.tables is not None) == sages_win(game), game
        assert walk.tables is None or placements_won(sages, walk.tables) == walk.placements


@pytest.mark.slow
@pytest.mark.parametrize("code", ["EF~w", "E]~o"])
def test_wins_that_the_solver_does_not_find(code):
    assert answer_to(from_networkx(nx.from_graph6_bytes(code.encode()), 5)).verdict == "winning"


@pytest.mark.parametrize(("sides", "hats", "guesses"), [((2, 9), 4, 1), ((7, 3), 5, 1), ((3, 20), 15, 2)])
def test_twins_share_a_hat(sides, hats, guesses):
    answer = answer_to(from_networkx(nx.complete_bipartite_graph(*sides), hats, guesses))
    assert answer.verdict == "losing" and "merge_twins" in answer.rules and "refutation" not in answer.rules


def plan_by_neighbours(game, round_=1):
    effort = effort_for(part := subgame_of(game), round_)
    return neighbours(part, effort, lambda rest: lose(rest, effort))


def test_the_neighbours_of_a_sage_share_a_hat():
    """K(3, 3) without an edge. Neither Shearer's lemma nor the solver alone refutes four hats."""
    game = from_networkx(nx.from_graph6_bytes(b"EEz_"), 4)
    plan = plan_by_neighbours(game, 4)
    assert plan and decision_of(Question(game), plan)


def test_neighbours_share_a_hat_along_arcs_in_either_direction():
    found = 0
    for seed in range(200):
        random = Random(seed)
        graph = nx.gnp_random_graph(5, 0.4, seed, directed=True)
        game = labelled(graph, *(f"{random.choice([1, 1, 2])}/{random.randint(3, 7)}" for _ in graph))
        if found < 6 and (plan := plan_by_neighbours(game)):
            found += 1
            assert decision_of(Question(game), plan), game
    assert found == 6


def test_the_largest_block_may_take_the_strong_vertex():
    answer = answer_to(from_networkx(nx.compose(nx.cycle_graph(4), nx.cycle_graph([0, 4, 5])), 4))
    assert answer.verdict == "losing" and "glue" in answer.rules


@pytest.mark.slow
def test_a_long_cycle_with_three_hats():
    answer = answer_to(from_networkx(nx.cycle_graph(30), 3))
    assert answer.verdict == "winning" and "three_hats" in answer.rules
    for size in (2, 29, 31):
        ring = subgame_of(from_networkx(nx.cycle_graph(size), 3))
        assert three_hats(ring, effort_for(ring, 2)) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "rule", "names"), [("323", "attach_two", ["a", "new", "ears"]), ("233", "attach_three", "bac")]
)
def test_ears(start, rule, names):
    cycle = nx.cycle_graph([*names, *range(17)])
    answer = answer_to(labelled(cycle, *(f"1/{hats}" for hats in start + "4" * 17)))
    assert answer.verdict == "winning" and rule in answer.rules


def test_every_ear_that_is_planned_checks():
    found = 0
    for seed in range(40):
        random = Random(seed)
        graph = nx.gnp_random_graph(5, 0.6, seed)
        game = labelled(graph, *(f"{random.choice([1, 1, 2])}/{random.randint(2, 7)}" for _ in graph))
        if found < 2 and (plan := _ear(subgame_of(game), effort_for(subgame_of(game), 2))):
            found += 1
            assert decision_of(Question(game), plan), game
    assert found == 2
