"""Certificates that are damaged, or edited to claim more."""

import json
import random

import pytest
from support import PROOFS, check, run
from support.mangling import mangled_document, places

from hatproof import check_file, verify_text

PATHS = check_file(PROOFS / "paths.hat").certificate()


def refusal(document):
    report = verify_text(document if isinstance(document, str) else json.dumps(document))
    assert not report.ok and not report.results
    return report.diagnostics[0].message


def steps(document, rule):
    return [step for step in document["steps"] if step["rule"] == rule]


@pytest.mark.parametrize(
    "text, reason",
    [
        ("", "empty"),
        (PATHS[: len(PATHS) // 2], "cut short"),
        (PATHS[:-3], "cut short"),
        ("{}", "not a hatproof certificate"),
        ("[]", "not a hatproof certificate"),
        (PATHS.replace('"version": 3', '"version": 4'), "format version 3"),
        (PATHS.replace('"version": 3', '"version": true'), "format version 3"),
        (PATHS.replace('"version": 3', '"version": 3.0'), "not an integer"),
        (PATHS.replace('"version": 3', '"version": 3, "version": 3'), "duplicate key"),
        (PATHS.replace("\n4,\n", "\ntrue,\n"), "expected a list"),
        (PATHS.replace("\n4,\n", "\nNaN,\n"), "not an integer"),
        (PATHS.replace("\n4,\n", "\n" + "9" * 200_000 + ",\n"), "digits"),
        ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
        (PATHS.replace('"hg_path"', '"hg\\u001b[2J"'), "cannot be a name"),
        (PATHS.replace('"hg_path"', '"weak_end"'), "the same name"),
        (PATHS.replace('"Path"', '"Planar"'), "built in"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_damage(text, reason):
    assert reason in refusal(text)


def test_exit_statuses(tmp_path):
    for text, status in ((PATHS, 0), (PATHS.replace("\n4,\n", "\n5,\n"), 1), (PATHS[:99], 2)):
        (tmp_path / "c.json").write_text(text)
        assert run("verify", tmp_path / "c.json").status == status


@pytest.mark.parametrize("table", ["terms", "witnesses", "games", "definitions", "steps", "results"])
def test_an_emptied_table(table):
    reason = "claims nothing" if table == "results" else "not to an earlier entry"
    assert reason in refusal(json.loads(PATHS) | {table: []})


def test_a_step_cannot_rest_on_itself():
    document = json.loads(PATHS)
    document["steps"][-1]["arguments"]["premise"] = len(document["steps"]) - 1
    assert "not to an earlier entry" in refusal(document)


def test_a_rule_without_its_premise():
    document = json.loads(PATHS)
    del steps(document, "hint_transfer")[0]["arguments"]["premise"]
    assert "expected an object with the keys premise" in refusal(document)


def test_an_empty_list_of_cases_and_of_families():
    document = json.loads(check("lemma a(n): n = n by cases case n = n by arith qed").certificate())
    steps(document, "cases")[0]["arguments"]["branches"] = []
    assert "at least one case" in refusal(document)
    document = json.loads(PATHS)
    steps(document, "upper")[0]["arguments"]["families"] = []
    assert "every family" in refusal(document)


def test_a_dropped_hypothesis():
    document = json.loads(check("lemma a(n) for n = 1: n^2 = n by arith").certificate())
    document["steps"][-1]["hypotheses"] = []
    assert "the hypotheses of its premise" in refusal(document)


def test_the_induction_hypothesis_outside_its_step():
    document = json.loads(PATHS)
    first = steps(document, "state")[0]["arguments"]
    first["premise"] = document["steps"][first["premise"]]["arguments"]["assumption"]
    assert "not discharged" in refusal(document)


def test_contradictory_hypotheses():
    text = check("lemma a(n) for n >= 1, n <= 7: 1 = 1 by arith").certificate()
    assert "may contradict each other" in refusal(text.replace("\n7,\n", "\n0,\n"))


def test_division_by_zero_and_a_negative_exponent():
    text = check("lemma a(n): floor(n/7) + n^5 = floor(n/7) + n^5 by arith").certificate()
    assert "a positive divisor" in refusal(text.replace("\n7,\n", "\n0,\n"))
    assert "not negative" in refusal(text.replace("\n5,\n", "\n-1,\n"))


def test_swapped_parameters():
    source = "lemma l(a, b) for a < b: a != b + 1 by arith  lemma x(a, b) for b < a: b != a + 1 by l(b, a)"
    document = json.loads(check(source).certificate())
    steps(document, "instantiate")[0]["arguments"]["values"].pop()
    assert "the hypotheses of its premise" in refusal(document)


def test_an_axiom_or_a_gap_cannot_be_hidden():
    document = json.loads(check("axiom x: 0 = 1  lemma y: 0 = 1 by x").certificate())
    document["results"] = document["results"][1:]
    assert [(r.status, r.axioms) for r in verify_text(json.dumps(document)).results] == [
        ("conditional", ("x",))
    ]
    claim = document["steps"][0]["arguments"]["statement"][3]
    document["steps"][0] |= {"rule": "gap", "arguments": {"claim": claim}}
    report = verify_text(json.dumps(document), allow_axioms=True)
    assert not report.ok and report["y"].status == "incomplete"


def test_terms_that_double_at_each_level():
    document = json.loads(PATHS)
    for _ in range(100):
        document["terms"].append(["*", *[len(document["terms"]) - 1] * 2] if _ else "x")
    assert "parts when written out" in refusal(document)


@pytest.mark.slow
def test_random_edits_are_refused_or_change_no_statement():
    def statements(report):
        return {(result.statement, result.assumptions) for result in report.results}

    generator, original = random.Random(7), json.loads(PATHS)
    spots, known = list(places(original)), statements(verify_text(PATHS))
    refused = 0
    for place in generator.sample(spots, 300):
        report = verify_text(json.dumps(mangled_document(generator, original, place)))
        refused += not report.ok
        assert statements(report) <= known or place[0] == "definitions"
    assert refused > 250


def doubled(times, value=1):
    """A certificate whose one hypothesis, always true, has 2^times copies of the parameter."""
    document = json.loads(check("lemma a(n): 1 = 1 by arith").certificate())
    terms = document["terms"]
    terms.append("n")
    for _ in range(times):
        terms.append(["+", len(terms) - 1, len(terms) - 1])
    terms.append([">=", len(terms) - 1, 0])
    document["steps"][-1]["hypotheses"] = [len(terms) - 1]
    document["steps"][-1]["arguments"]["statement"][4] = [value]
    return document


def test_a_statement_too_long_to_print():
    document = doubled(18)
    document["steps"][-1]["hypotheses"] *= 10
    assert "parts when written out" in refusal(document)


def test_many_statements_that_share_a_long_term():
    document = doubled(18)
    for name in "bcdefghi":
        step = json.loads(json.dumps(document["steps"][1]))
        step["arguments"]["statement"][1] = name
        document["results"].append(len(document["steps"]))
        document["steps"].append(step)
    assert "too long to print" in refusal(document)


def test_adding_long_numbers_costs_fuel():
    text = json.dumps(doubled(18, 777)).replace("777", "9" * 99_000)
    assert "out of fuel" in refusal(text)


def test_a_result_listed_twice():
    document = json.loads(PATHS)
    document["results"] *= 2
    assert "listed twice" in refusal(document)
