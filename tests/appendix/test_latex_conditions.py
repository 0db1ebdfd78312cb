"""Each condition is read back from its LaTeX, and evaluated at small values."""

import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from support import PROOFS, run
from support.reading import Reading, Undefined
from support.typesetting import flat, told, written

from hatproof.appendix.telling import conditions
from hatproof.appendix.telling.narrator import Narrator
from hatproof.arithmetic import Prover
from hatproof.kernel.limits import Exhausted, budget
from hatproof.kernel.structure import applications
from hatproof.kernel.terms import evaluate

HERE = Path(__file__).parent
SOURCES = [PROOFS, *sorted(HERE.glob("*.hat")), HERE.parent / "data" / "families.hat"]
SMALL = range(-1, 5)
FUEL_FOR_A_POINT = 10_000
FORMULAS = r"(?:\$[^$]+\$(?:, | and )?)+"
SHAPES = [
    rf"if (?P<when>{FORMULAS}), then (?P<goal>{FORMULAS})",
    rf"it cannot be that (?P<when>{FORMULAS})",
    rf"(?P<goal>{FORMULAS})(?: for (?P<when>{FORMULAS}))?",
]


def readings(text):
    return [Reading(formula) for formula in re.findall(r"\$([^$]+)\$", text or "")]


def checks_of_reason(reason, goals):
    """Its equations and inequalities hold, and the difference is what it is said to be."""
    for lead, formula in re.findall(r"([^$]*)\$([^$]+)\$", reason):
        if re.search(r"[<>=]|\\[lg]e\b", formula) and "modulo" not in reason:
            yield Reading(formula).at
            goals = [formula] if lead.endswith("that is, ") else goals
        elif lead.endswith("the difference is ") and "times" not in lead and len(goals) == 1:
            sides = re.split(r" (?:[<>]|\\[lg]e) ", goals[0])
            if len(sides) == 2:
                a, b, gap = (Reading(side).at for side in (*sides, formula))
                yield lambda point, a=a, b=b, gap=gap: abs(a(point) - b(point)) == gap(point)


def is_readable(text, formulas):
    """The reader knows numbers, sums and products, and no functions, graphs, counts or quantifiers."""
    ops = {part.op for part in applications(formulas)}
    return ops.isdisjoint(["call", "value", "forall", "exists", "first"]) and not re.search("#|lvert", text)


def points(names, hypotheses, prover):
    """All small points, or a sample of them; and as many around one point that meets the hypotheses."""
    random, example = Random(0), prover.example(hypotheses) or {}
    count = len(SMALL) ** len(names)
    small = product(SMALL, repeat=len(names)) if count < 400 else ()
    for values in small or (random.choices(SMALL, k=len(names)) for _ in range(400)):
        yield dict(zip(names, values))
        yield dict(zip(names, values)) | example


def times_met(text, hypotheses, abbreviations, prover):
    """At how many points the printed assumptions hold. The printed goal must hold at each."""
    match = next(filter(None, (re.fullmatch(rf"{shape}(?: \((?P<why>.*)\))?", text) for shape in SHAPES)))
    found = match.groupdict()
    given, goals = readings(found.get("when")), readings(found.get("goal"))
    reasons = list(checks_of_reason(found["why"] or "", re.findall(r"\$([^$]+)\$", found.get("goal") or "")))
    names = {name for reading in given + goals + readings(found["why"]) for name in reading.names}
    names = names.union(*(x.free for x in (*hypotheses, *abbreviations))) - {*abbreviations.values()}
    met = 0
    for point in points(sorted(names), hypotheses, prover):
        try:
            with budget(FUEL_FOR_A_POINT):
                if not all(evaluate(hypothesis, point) for hypothesis in hypotheses):
                    continue
                point |= {name: evaluate(t, point) for t, name in abbreviations.items()}
            if all(reading.at(point) for reading in given):
                assert goals and all(reading.at(point) for reading in goals), (text, point)
                assert all(holds(point) for holds in reasons), (text, point)
                met += 1
        except (Undefined, Exhausted):
            continue
    return met


@pytest.mark.parametrize(
    "source",
    [pytest.param(path, marks=[] if path.parent == HERE else [pytest.mark.slow]) for path in SOURCES],
    ids=lambda path: path.name,
)
def test_every_condition_is_true_as_printed(source, monkeypatch):
    """A sentence may lean on the hypotheses of its case; an item of the full list only on the lemma's."""
    printed = {}
    justified, spelled_out = Narrator.justified, conditions.spelled_out

    def note(text, narrator, hypotheses, subject):
        if "$" in text and is_readable(text, (hypotheses, subject)):
            named = {t: name for t, name in narrator.notation.abbreviations.items() if is_readable("", t)}
            printed[text, hypotheses] = named, narrator.page.prover
        return text

    def in_sentence(narrator, goal, facts, *rest):
        stated = facts.known[: len(facts.known) - len(facts.local)]
        return note(justified(narrator, goal, facts, *rest), narrator, stated, (goal, facts.local))

    def in_list(narrator, obligation, witness):
        text = spelled_out(narrator, obligation, witness)
        return note(text, narrator, narrator.entry.hypotheses, obligation)

    monkeypatch.setattr(Narrator, "justified", in_sentence)
    monkeypatch.setattr(conditions, "spelled_out", in_list)
    if source == PROOFS:
        out = told(all_conditions=True)
    else:
        status, out, err = run("latex", source, "--all-conditions", "--allow-axioms")
        assert status == 0, err
    met = [times_met(text, hypotheses, *rest) for (text, hypotheses), rest in printed.items()]
    assert sum(map(bool, met)) > len(met) / 2
    assert not re.search(r"[ $(](\d+) \\le \1 [<\\]|if \$\d+ \\ge \d+\$", flat(out))


def test_the_evaluation_notices_a_false_condition_and_a_false_reason():
    assert times_met(r"$i+1 \le n$ for $1 \le i < n$ (the difference is $n-i-1$)", (), {}, Prover()) > 0
    for text in (r"$i+1 \le n$ for $1 \le i \le n$", r"$i \le n$ for $1 \le i < n$ (the difference is $1$)"):
        with pytest.raises(AssertionError):
            times_met(text, (), {}, Prover())


def test_a_map_is_said_to_be_injective_and_no_bound_comes_twice():
    text = flat(run("latex", HERE / "layers_in_layers.hat").out)
    assert (
        text.count(r"(i-1)N^{j}+k \le N^{j+1}-1") == 1
        and "k < N^{j}" not in text.partition(r"\begin{proof}")[2]
    )
    assert "the map lands in the graph, as" in text and "$i = j$" not in text
    assert "the map is injective, as the $k$ in $(i-1)N^{j}+k$ keeps to $N^{j}$ consecutive values" in text


def test_a_power_is_taken_out_of_a_difference():
    assert r"(that is, $d^{n-1}(d-1) \ge 1$)" in run("latex", HERE / "powers.hat").out


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (
            "(a+1)^a >= 2",
            "as $(a+1)^{a} = (a+1)^{a-1}(a+1)$, the difference is $2((a+1)^{a-1}-1)+(a-1)(a+1)^{a-1}$",
        ),
        ("(a+2)^a <= (a+3)^(a+b)", "as $(a+2)^{a} \\le (a+3)^{a}$ and $(a+3)^{a} \\le (a+3)^{a+b}$"),
    ],
)
def test_a_reason_shows_no_terms_that_cancel(tmp_path, claim, reason):
    assert reason in flat(written(tmp_path, f"lemma l(a, b) for a >= 1, b >= 1: {claim} by arith"))


def test_a_comparison_of_labels_names_the_vertices_at_which_it_holds(tmp_path):
    source = """import paths
    axiom a(n) for n >= 2: winning P(n) with hats i+2 at v[i] for 1 <= i <= n
    lemma b(n) for n >= 2: winning P(n) with hats 3 by a(n)"""
    assert r"$3 \le i+2$ for $1 \le i \le n$" in flat(written(tmp_path, source, "--allow-axioms"))
