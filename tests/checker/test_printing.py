"""What `check` and `verify` print parses again, to the same thing."""

import json
from dataclasses import is_dataclass
from random import Random

import pytest
from support import DATA, PROOFS, check, proved, run, seeds
from support.fuzzing.random_sources import CLASHING, Writer

from hatproof.checker.checking import report_on
from hatproof.checker.project import Project
from hatproof.checker.reports.report import Report
from hatproof.checker.verify.replaying import definitions_behind, verify_bytes
from hatproof.kernel.structure import fields_in
from hatproof.kernel.terms import Expr, Recursion


def essence(value):
    """Up to the grouping of sums, products and connectives, a sign on a number, and a definition's file."""
    if isinstance(value, Recursion):
        return value.name, essence(value.body)
    if isinstance(value, Expr):
        parts = list(map(essence, value.args))
        if value.op == "num" and value.value < 0:
            return "neg", ("num", -value.value)
        if value.op in ("+", "*", "and", "or"):
            parts = [x for part in parts for x in (part[1:] if part[0] == value.op else [part])]
        return value.op, *(parts or [value.name or value.value])
    if is_dataclass(value):
        return type(value), *map(essence, fields_in(value)[1:])
    return (type(value), *map(essence, value)) if isinstance(value, tuple) else value


def printed(printer, results):
    """A source made of nothing but what is printed."""
    axioms = [
        f"axiom {result.name}({', '.join(result.signature)})"
        f"{' for ' * bool(result.assumptions)}{', '.join(result.assumptions)}"
        f"{' ' if result._given else ': '}{result.statement}"
        for result in results
    ]
    return "\n".join([*definitions_behind(printer, results), *axioms])


def meaning(result):
    return essence((result._hypotheses, result._claim, result._given)), result._kinds


def assert_reads_back(report):
    """Gives the number of statements compared: those of good form."""
    results = [result for result in report if result._theorem or (result._claim and not report.diagnostics)]
    project, source = Project(skip_proofs=True), printed(report._printer, results)
    again = report_on(project, [project.load_text(source, "test.hat")])
    assert not again.diagnostics, f"{source}\n{again}"
    for old, new in zip(results, again, strict=True):
        assert meaning(old) == meaning(new), f"{old}\n{source}"
    return len(results)


@pytest.mark.parametrize("seed", seeds(4))
def test_random_declarations_read_back(seed):
    writer, compared = Writer(Random(seed)), 0
    for _ in range(18):
        report = check(writer.source())
        good = tuple(result for result in report if result._theorem)
        if good:
            certificate = Report(good, (), True).certificate()
            replayed = verify_bytes(certificate.encode(), "test.json", True)
            assert printed(replayed._printer, replayed.results) == printed(report._printer, good)
            compared += assert_reads_back(report)
    assert compared >= 60


@pytest.mark.parametrize("seed", seeds(4))
def test_statements_about_namesakes_read_back(seed, tmp_path):
    """The files, their definitions, the parameters and the indices all draw on the same few names."""
    writer, compared = Writer(Random(seed)), 0
    for _ in range(8):
        files = {
            name: writer.namesakes(value) for value, name in enumerate(writer.random.sample(CLASHING, 3))
        }
        for name, text in files.items():
            (tmp_path / f"{name}.hat").write_text(text)
        imports = "".join(f"import {name}\n" for name in files)
        axioms = "\n".join(writer.axiom_on_namesakes(f"a{k}", list(files)) for k in range(8))
        project = Project()
        report = report_on(project, [project.load_text(imports + axioms, "main.hat", tmp_path / "main.hat")])
        good = tuple(result for result in report if result._theorem)
        replayed = verify_bytes(Report(good, (), True).certificate().encode(), "main.json", True)
        for old in good:
            line = f"axiom {old.name}({', '.join(old.signature)}): {old.statement}"
            project = Project()
            (new,) = report_on(
                project, [project.load_text(imports + line, "main.hat", tmp_path / "main.hat")]
            )
            assert meaning(new) == meaning(old), line
        # A certificate's printer knows fewer namesakes, but must still tell its statements apart.
        lines = {(result.signature, result.statement) for result in replayed}
        assert len(lines) == len({repr(meaning(result)) for result in good})
        compared += len(good)
    assert compared >= 40


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [*sorted(PROOFS.glob("*.hat")), *sorted(DATA.glob("examples/*.hat")), DATA / "tour.hat"],
    ids=lambda path: path.stem,
)
def test_the_library_reads_back(path):
    project = Project(skip_proofs=True)
    assert assert_reads_back(report_on(project, [project.load(path)]))


def verified(tmp_path, source, *flags):
    (tmp_path / "proof.json").write_text(proved(source).certificate())
    return run("verify", tmp_path / "proof.json", *flags).out


def test_no_comma_seems_to_share_bounds(tmp_path):
    out = verified(
        tmp_path,
        """graph K(m, n) for m >= 0, n >= 0
        vertices v[1..m+n] edges v[i] -- v[j] for 1 <= i < j <= m+n
        class Small = { K(i, j) for 1 <= i and j <= 3 }
        theorem big: HG(Small) >= 100 proof lower K(100, 0) by clique qed
        lemma two(i, j) for 1 <= i and j <= 3, i >= j: j <= i by arith""",
    )
    assert "class Small = { K(i, j) for 1 <= i and j <= 3 }" in out
    assert "j <= i   for 1 <= i and j <= 3, i >= j" in out


@pytest.mark.parametrize("name", ["seen", "chance", "best", "toque", "tower"])
def test_a_product_does_not_print_like_a_call(name):
    claim = f"{name}*(0+1) + {name}*1 + 2^{name}*strategy >= {name}*strategy"
    assert check(f"axiom a({name}, strategy) for {name} >= 0: {claim}")["a"].statement == claim


def test_a_player_named_seen_is_not_printed_as_a_count(tmp_path):
    out = verified(
        tmp_path,
        """
        toque strategy S on a, b, c { a: pass, b: pass, c: if seen(1) = 2 then pass else 0 }
        lemma x: chance(S) = 3/8 by exact_chance
        toque strategy T on seen, b, c { seen: pass, b: pass, c: if seen(0 + 1) = 2 then pass else 0 }
        lemma y: chance(T) = 1/2 by exact_chance""",
    )
    assert "if a + b = 2" in out and "if seen*(0+1) = 2" in out


def test_hypotheses_read_as_written():
    report = proved("""import paths
        lemma a(n, m) for n >= 3, 2 <= m <= n: winning P(n) with hats 9, hats 2 at v[m-1], v[m]
        by clique(x: 1/2, y: 1/2) mapping x to v[m-1], y to v[m]""")
    assert "(n, m) for n >= 3, 2 <= m <= n: winning P(n)" in str(report["a"])


def test_a_long_line_keeps_every_hypothesis(tmp_path):
    hypotheses = ", ".join(f"n != {k}" for k in range(100))
    (tmp_path / "a.hat").write_text(f"lemma a(n) for {hypotheses}: {' + '.join(['n'] * 300)} != 0 by arith")
    line = run("check", tmp_path / "a.hat").out.rstrip()
    assert line.startswith("proved") and " ... " in line and line.endswith(f"!= 0   for {hypotheses}")


def test_namesakes_are_declared_plainly_and_cited_with_their_files(tmp_path):
    own = "import paths graph P(n) vertices w[1..n]\n"
    out = verified(
        tmp_path,
        own
        + """lemma a: losing P(1) with hats 2 by clique
        lemma b: losing paths.P(1) with hats 2 by clique""",
        "--json",
    )
    document = json.loads(out)
    assert [text.split("(")[0] for text in document["definitions"]] == [
        "# test.P\ngraph P",
        "# paths.P\ngraph P",
    ]
    for definition in document["definitions"]:
        proved(f"{definition} lemma c: losing P(1) with hats 2 by clique")
    for result in document["results"]:
        assert proved(f"{own} lemma c: {result['statement']} by clique")["c"].statement == result["statement"]
