"""A quick batch of random derivations, and proof that the batch would notice a forgetful kernel."""

import ast
import json

import pytest
from support import DATA, IS_FULL_RUN, ROOT
from support.fuzzing import fuzzer
from support.fuzzing.random_constructors import BY_ADVERSARY, BY_RULES, BY_STRATEGY, checked, variants
from support.fuzzing.workshop import TAKEN_ON_TRUST
from support.oracle.game_oracle import MOST_CONFLICTS, Small, from_json, solve, wins

from hatproof.kernel.deriving import RULES
from hatproof.kernel.theorems import Step


@pytest.fixture(scope="module")
def tally():
    return fuzzer.run((55 if IS_FULL_RUN else 8) * len(fuzzer.RECIPES))


def test_the_oracle_agrees_with_every_accepted_theorem(tally):
    assert tally.disagreements == []
    assert tally.derivations["settled"] > tally.derivations.total() // 3


@pytest.mark.slow
@pytest.mark.parametrize("rule", sorted(RULES))
def test_each_rule_is_accepted_and_judged(tally, rule):
    # No values meet the hypotheses of `absurd`, so there is nothing to judge.
    assert tally.steps[rule]["accepted" if rule in (*TAKEN_ON_TRUST, "absurd") else "settled"] >= 2


@pytest.mark.parametrize(
    ("recipe", "rule", "condition"),
    [
        ("clique", "clique", "blocks of a size that is not negative"),
        ("predictable_join", "predictable_join", "d(u) | g(u)"),
        ("hint_transfer", "hint_transfer", "h(B) | w_B h(A)"),
        ("embed", "embed", "a mapping that keeps arcs"),
        ("cut", "cut", "a rank that never rises along an arc"),
        ("remove_leaf", "remove_leaf", "A to see nobody but B"),
        ("glue", "glue", "g1(A) = g2(A)"),
        ("play", "play", "sages who use only what they see"),
        ("play", "play", "no sage to name more colours than he has guesses"),
        ("run", "run", "an imagined colour that the vertex can have"),
        ("place", "place", "an imagined colour that the vertex can have"),
        ("foil", "foil", "sages who use only what they see"),
        ("foil", "foil", "no sage to name more colours than he has guesses"),
        ("sieve", "sieve", "n >= H^h(z)"),
        ("constructor", "embed", "h'(f v) <= h(v)"),
        ("degree", "degree", "g/h <= (D-1)^(D-1) / D^D"),
        pytest.param("shares", "shares", "a complete graph", marks=pytest.mark.slow),
        ("cases", "cases", "cases that cover all values"),
        ("induct_on_a_fact", "induct", "the hypotheses to imply that the variable is at least the start"),
        ("upper", "upper", "the hypotheses of its premise"),
        ("circle", "circle", "no two edges to cross"),
        ("compare_toque", "compare_chance", "the lower bound to give the value"),
    ],
)
def test_a_dropped_condition_gives_a_false_theorem(recipe, rule, condition):
    assert fuzzer.first_catch(rule, condition, (recipe,), 3000) is not None


@pytest.mark.parametrize("text", BY_RULES + BY_STRATEGY + BY_ADVERSARY, ids=lambda text: text.split("(")[0])
def test_a_constructor_is_proved_and_its_variants_are_not(text):
    true, *others = (checked(variant, Step.require)[0] for variant in variants(text))
    assert true is not None and others and not any(others)


def test_the_oracle_reproduces_the_known_verdicts():
    records = [json.loads(line) for line in (DATA / "games.jsonl").read_text().splitlines()]
    verdicts = [(wins(from_json(record["game"])), record["verdict"] == "winning") for record in records]
    settled = [found == known for found, known in verdicts if found is not None]
    assert all(settled) and len(settled) > len(records) // 3


@pytest.mark.parametrize("hint", [None, (0, 1), (0, 2)])
def test_counting_never_contradicts_the_solver(hint):
    edge = frozenset({(0, 1), (1, 0)})
    games = [Small((a, b), (g, 1), edge, hint) for a in (2, 3, 4) for b in (1, 2, 3) for g in (0, 1, 2)]
    assert [wins(game) for game in games] == [solve(game, MOST_CONFLICTS) for game in games]


def test_the_oracle_imports_nothing_from_hatproof():
    files = (ROOT / "tests" / "support" / "oracle").glob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    ours = {name for name in imported if name.startswith(("hatproof", "support"))}
    assert ours and all(name.startswith("support.oracle") for name in ours)
