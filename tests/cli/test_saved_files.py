"""Files as people save them, files at the limits, and files that make no sense."""

import random
import re
import resource

import pytest
from support import DATA, PROOFS, check, refused, run, run_apart, seeds
from support.mangling import mangled_source, words_of

CLEAN = (PROOFS / "paths.hat").read_text()
PASTED = {">=": "≥", "<=": "⩽", "4s-2": "4𝑠 − 2", "s+k-1": "s+k–1", "half_path": "half_path\u200b"}


def pasted(text):
    for plain, sign in PASTED.items():
        text = text.replace(plain, sign)
    return text


VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "line separators": CLEAN.replace("\n", "\u2028").encode(),
    **{
        name: CLEAN.replace("\n", "\r\n").encode(name)
        for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "tabs": CLEAN.replace("  ", "\t").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "thin spaces": CLEAN.replace(" ", "\u2009").encode(),
    "pasted signs": pasted(CLEAN).encode(),
    "accents": ("# Blažej, Dvořák — théorème ∎\n" + CLEAN).encode(),
    "one line": " ".join(re.sub("#.*", "", CLEAN).split()).encode(),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_same_result_as_the_clean_file(tmp_path, name):
    path = tmp_path / "Dvořák é" / "chemins à.hat"
    path.parent.mkdir()
    path.write_bytes(VARIANTS[name])
    assert run("check", path) == run("check", PROOFS / "paths.hat")


def test_a_certificate_as_people_save_it(tmp_path):
    text = check("lemma a: 1 = 1 by arith").certificate().replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "a.json").write_bytes(text.encode(encoding))
        assert run("verify", tmp_path / "a.json").status == 0


@pytest.mark.parametrize(
    "data, cause",
    [
        (
            "lemma a: 1 = 1 by arith\n## théorème".encode("latin-1"),
            "a.hat:2:6: the byte 0xE9 is not valid UTF-8",
        ),
        (b"%PDF-1.5\0\1\2" + b"x" * 50, "not a text file"),
        ("lemma a(s, t): s\u200bt = 1".encode(), "invisible character"),
        ("lemma a(s): s — 1 = 0".encode(), "em dash"),
        ("lemma a(α): 1 = 1".encode(), "ASCII letters"),
        ("lemma a(s): ⌊s/2⌋ = 1".encode(), "`floor(a/b)`"),
        ("graph G vertices a, b edges a – b".encode(), "two hyphens"),
    ],
)
def test_a_message_names_the_cause(tmp_path, data, cause):
    (tmp_path / "a.hat").write_bytes(data)
    result = run("check", tmp_path / "a.hat")
    assert result.status == 2 and cause in result.err


def test_places_count_the_characters_as_saved():
    diagnostic = refused("# ≥≥≥\nlemma a(s) for s ≥ 1, s ≠ 2: ﬂoor(s/2) ≥ q by arith", "`q` is not bound")
    assert (diagnostic.line, diagnostic.column) == (2, 42)


HUGE = {
    "tower": ("lemma a: 9^(9^(9^9)) > 0 by arith", "100,000 digits"),
    "tower of hats": ("import paths lemma a: losing P(1) with hats 9^(9^(9^9)) by clique", "100,000 digits"),
    "digits": (f"lemma a: {'9' * 200_000} > 0 by arith", "100,000 digits"),
    "brackets": (f"lemma a: {'(' * 100_000}1{')' * 100_000} = 1 by arith", "nested too deeply"),
    "negations": (f"lemma a: {'not ' * 100_000} 1 = 1 by arith", "nested too deeply"),
    "proofs": (f"lemma a: 1 = 1 {'proof ' * 100_000}", "nested too deeply"),
    "degree": ("lemma a(x): (((x+1)^200)^200)^200 = x by arith", ""),
    "expansion": ("lemma a(b, c, d, e, f, g): (b+c+d+e+f+g)^200 = (g+f+e+d+c+b)^200 by arith", ""),
    "doubling": (
        "lemma a(x0) where " + ", ".join(f"x{k + 1} = x{k} x{k}" for k in range(99)) + ": x99 >= 0 by arith",
        "parts when written out",
    ),
    "printing": (
        "lemma a(x0) where "
        + ", ".join(f"x{k + 1} = min(x{k}, x{k})" for k in range(18))
        + " for "
        + ", ".join(["1 = 1 or x18 >= 0"] * 300)
        + ": 1 = 1 by arith",
        "parts when written out",
    ),
    "vertices": ("import paths lemma a: P(10^12) embeds in Planar by rotation", "200,000 vertices"),
    "leaves": (
        "import paths lemma a: losing P(10^9) with hats 3 by remove_leaf(clique, v[1..10^9])",
        "at most",
    ),
    "table": (f"lemma a: 1 = 1 by star(guesses: 20, table: [{[k % 21 for k in range(60)]}])", "out of fuel"),
}


@pytest.mark.parametrize("name", HUGE)
def test_past_a_limit_the_refusal_fits_in_little_time_and_memory(tmp_path, name):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    text, reason = HUGE[name]
    (tmp_path / "a.hat").write_text(text)
    result = run_apart("check", tmp_path / "a.hat", preexec_fn=cap)
    assert result.status in (1, 2) and "Traceback" not in result.err
    assert "a.hat:1:" in result.err and reason in result.err and len(result.err) < 2000


def test_an_endless_file():
    assert "larger than the limit" in run("check", "/dev/zero").err


@pytest.mark.parametrize("seed", seeds(4))
def test_mangled_sources_get_a_report_with_places(seed):
    generator = random.Random(seed)
    sources = [(PROOFS / f"{name}.hat").read_text() for name in ("paths", "joins", "half_edges", "trees")]
    vocabulary = sorted(set(words_of((DATA / "tour.hat").read_text())))
    reports = [check(mangled_source(generator, generator.choice(sources), vocabulary)) for _ in range(50)]
    assert all(diagnostic.line for report in reports for diagnostic in report.diagnostics)
    assert sum(not report.ok for report in reports) > 25


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("from,to\nanna,bo\nbo,cy\nCY,anna", 2, "`CY` may be the `cy` of line 3"),
        ("from,to\nanna,bo\nbo.,cy", 2, "`bo.` may be the `bo` of line 2"),
        (";p;q;r\np;0E+00;1;1\nq;1E+00;0;1\nr;1E+00;1;0", 0, "3 vertices, 3 edges"),
        (";P;Q;R\np;0;1;1\nq;1;0;1\nr;1;1;0", 2, "looks like an adjacency matrix"),
    ],
)
def test_a_graph_from_a_spreadsheet_is_not_misread_in_silence(tmp_path, text, status, said):
    (tmp_path / "graph.csv").write_text(text)
    result = run("decide", tmp_path / "graph.csv")
    assert result.status == status and said in result.err
