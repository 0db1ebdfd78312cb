"""`check` and `verify` as a user runs them."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import DATA, PROOFS, ROOT, library_report, run, run_apart

PATHS = PROOFS / "paths.hat"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_json_and_statuses(folder):
    Path("a.hat").write_text(
        """lemma good(s) for s >= 1: s^2 >= s by arith
        axiom cited: 1 = 1
        lemma leaning: 1 <= 1 by cited
        lemma open: 1 = 1 by sorry
        lemma wrong(s) for s >= 1: s^2 > s by arith"""
    )
    result = run("check", "a.hat", "--json")
    document = json.loads(result.out)
    assert (result.status, document["ok"]) == (1, False)
    assert document["results"][0] == {
        "name": "good",
        "parameters": ["s"],
        "status": "proved",
        "statement": "s^2 >= s",
        "assumptions": ["s >= 1"],
        "axioms": [],
        "signature": ["s"],
    }
    assert [r["status"] for r in document["results"][1:]] == [
        "conditional",
        "conditional",
        "incomplete",
        "failed",
    ]
    gap, false = document["diagnostics"]
    assert gap["code"] == "gap" and "counterexample" not in gap
    assert [false[key] for key in ("code", "file", "line", "column", "counterexample")] == [
        "false",
        "a.hat",
        5,
        47,
        {"s": 1},
    ]


@pytest.mark.parametrize("arguments", [["check", "missing.hat"], ["verify", "missing.json"], ["verify", "."]])
def test_a_missing_file(folder, arguments):
    result = run(*arguments)
    assert result.status == 2 and "cannot be read" in result.err
    assert json.loads(run(*arguments, "--json").out)["diagnostics"][0]["code"] == "file"


def test_a_bad_file_does_not_hide_the_others(folder):
    Path("sub").mkdir()
    Path("a.hat").write_text("lemma")
    Path("sub/b.hat").write_text("lemma b: 1 = 1 by arith")
    result = run("check", ".")
    assert result.status == 2 and "proved  b" in result.out and "a.hat:1:6" in result.err


def test_files_of_one_name_are_told_apart(folder):
    for size, name in enumerate("ab", 1):
        Path(name).mkdir()
        Path(name, "x.hat").write_text(
            f"graph G vertices v[1..{size}] lemma l: losing G with hats 3 by clique"
        )
    assert run("check", ".", "--certificate", "c.json").status == 0
    assert "losing x_2.G" in run("verify", "c.json").out


def searched_anew(path, seed):
    environment = os.environ | {"PYTHONHASHSEED": seed}
    assert run_apart("check", path, "--no-cache", "--certificate", "c.json", env=environment).status == 0
    return Path("c.json").read_text()


def test_the_same_input_gives_the_same_certificate(folder):
    assert searched_anew(DATA / "tour.hat", "1") == searched_anew(os.path.relpath(DATA / "tour.hat"), "2")


@pytest.mark.slow
def test_the_library_has_the_same_certificate_without_the_cache(folder):
    library = searched_anew(os.path.relpath(PROOFS), "1")
    assert library == library_report().certificate() and str(ROOT) not in library


@pytest.mark.parametrize("flags", [[], ["-O"], ["-OO"]])
def test_verify_needs_only_the_standard_library(folder, flags):
    Path("all.json").write_text(library_report("planar", "ears", "paths").certificate())
    Path("bad.json").write_text(Path("all.json").read_text().replace("\n4,\n", "\n5,\n", 1))
    command = [sys.executable, "-S", "-B", *flags, "-m", "hatproof", "verify"]
    options = {"env": {"PYTHONPATH": str(ROOT)}, "capture_output": True, "text": True}
    good, bad = (subprocess.run([*command, name], **options) for name in ("all.json", "bad.json"))
    assert (
        good.returncode == 0
        and "HG_s(Path) = 4s - 2" in good.stdout
        and "class Path = { P(n) }" in good.stdout
    )
    assert bad.returncode == 1 and "refused" in bad.stderr and not bad.stdout


def modules_loaded_by(*arguments):
    code = "import sys; from hatproof.cli import main\ntry: main(sys.argv[1:])\nfinally: print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 0
    return set(done.stdout.split())


def test_help_and_check_load_no_heavy_library():
    heavy = {"sympy", "networkx", "pysat"}
    assert not modules_loaded_by("--help") & {*heavy, "lark", "hatproof.kernel"}
    assert not modules_loaded_by("check", PROOFS / "planar.hat") & {*heavy, "hatproof.solver.plans"}


def test_a_second_check_does_not_load_the_search(tmp_path, monkeypatch):
    monkeypatch.setenv("HATPROOF_CACHE", str(tmp_path))
    first, second = (modules_loaded_by("check", PROOFS / "paths.hat") for _ in range(2))
    assert "hatproof.arithmetic.searches" in first - second


def test_verify_prints_axioms_in_full(folder):
    Path("a.hat").write_text("import paths axiom big(n) for n >= 9: winning P(n) with hats 3")
    Path("b.hat").write_text("import a lemma b: HG(Path) >= 3 proof lower P(9) by big(9) qed")
    assert run("check", "b.hat", "--certificate", "b.json").status == 1
    result = run("verify", "b.json")
    assert result.status == 1 and "axiom big:   winning P(n) with hats 3   for n >= 9" in result.out
    assert run("verify", "b.json", "--allow-axioms", "--against", "b.hat").status == 0


@pytest.mark.parametrize(
    "source, complaint",
    [
        ("graph G vertices a, b edges a -- b lemma x: losing G with hats 2 by sorry", "other definitions"),
        ("graph G vertices a, b lemma x: losing G with hats 1 by sorry", "another statement"),
        ("graph G vertices a, b lemma y: losing G with hats 2 by sorry", "lacks y"),
        ("graph G vertices a, b lemma x: losing G with hats 2 by sorry", "the axiom cheat"),
        ("", "nothing to check"),
    ],
)
def test_against_another_source(folder, source, complaint):
    Path("a.hat").write_text(
        "graph G vertices a, b axiom cheat: losing G with hats 2 lemma x: losing G with hats 2 by cheat"
    )
    Path("b.hat").write_text(source)
    run("check", "a.hat", "--certificate", "a.json")
    result = run("verify", "a.json", "--allow-axioms", "--against", "b.hat")
    assert result.status == 1 and complaint in result.err


def test_no_file_is_lost(folder):
    Path("a.hat").write_text("lemma a: 1 = 2 by arith")
    Path("notes").write_text("lemma a: 1 = 1 by arith")
    Path("old.json").write_text("kept")
    assert run("check", "a.hat", "--certificate", "old.json").status == 1
    assert run("check", PATHS, "--certificate", "a.hat").status == 2
    assert run("check", "notes", "--certificate", "notes").status == 2
    assert run("check", PATHS, "--certificate", "no/such/folder.json").status == 2
    assert run("check", PATHS, "--certificate", ".").status == 2
    contents = {path.name: path.read_text()[:5] for path in folder.iterdir()}
    assert contents == {"a.hat": "lemma", "notes": "lemma", "old.json": "kept"}


def test_a_write_that_fails_leaves_the_old_file(folder, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("old.json").write_text("kept")
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in run("check", PATHS, "--certificate", "old.json").err
    assert [path.read_text() for path in folder.iterdir()] == ["kept"]


def test_a_replaced_file_keeps_its_link_and_its_mode(folder):
    Path("real.json").touch(0o600)
    Path("link.json").symlink_to("real.json")
    run("check", PATHS, "--certificate", "link.json")
    assert Path("link.json").is_symlink() and stat.S_IMODE(Path("real.json").stat().st_mode) == 0o600
    assert run("verify", "real.json").status == 0


def test_text_cannot_steer_the_terminal(folder):
    Path("\x1b[2J.hat").write_text("lemma a: 1 = 2 by arith # \x1b]0;title\x07 \u202e")
    result = run("check", ".")
    assert "\\x1b[2J.hat" in result.err and not set("\x1b\x07\u202e") & set(result.out + result.err)


def test_against_tells_a_bound_index_from_a_parameter(folder):
    graph = "graph G vertices u[1..1, 1..2] lemma x"
    labels = "winning G with hats 1, hats 5 at u[i, {}] for i = 1, i <= j <= i+1 "
    Path("false.hat").write_text(f"{graph}: {labels.format('j')} by sorry")
    proof = "by clique(a: 1/1) mapping a to u[1, if j = 1 then 2 else 1]"
    Path("true.hat").write_text(f"{graph}(j) where k = j: {labels.format('k')} {proof}")
    assert run("check", "true.hat", "--certificate", "c.json").status == 0
    assert "another statement" in run("verify", "c.json", "--against", "false.hat").err
