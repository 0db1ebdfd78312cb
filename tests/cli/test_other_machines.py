"""What Windows does differently: its code pages, its shells, and on Arm the lack of a solver."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import run

CYCLE = "graph C vertices a, b, c, d, e edges a -- b -- c -- d -- e -- a\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def without_solver(*arguments):
    script = "import sys; sys.modules['pysat'] = None; from hatproof.cli import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)


def test_redirected_output_is_utf8():
    Path("a.txt").write_text("a b\n")
    command = [sys.executable, "-m", "hatproof", "decide", "a.txt", "-o", "граф.hat"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert printed.decode().endswith("wrote граф.hat\n")


def test_a_pattern_that_the_shell_left_alone():
    for name in ("one", "two", "[x]"):
        Path(f"{name}.hat").write_text(f"lemma {name.strip('[]')}: 1 < 2 by arith")
    assert run("check", "*.hat").out.count("proved") == 3
    assert run("check", "[x].hat").out.split()[:2] == ["proved", "x"]
    assert run("check", "?wo.hat").out.split()[:2] == ["proved", "two"]
    assert run("check", "none*.hat").status == 2


@pytest.mark.slow
def test_check_and_verify_need_no_solver():
    Path("cycle.txt").write_text("a b\nb c\nc d\nd e\ne a")
    assert run("decide", "cycle.txt", "--hats", 3, "-o", "cycle.hat").status == 0
    assert without_solver("check", "cycle.hat", "--certificate", "cycle.json").returncode == 0
    assert without_solver("verify", "cycle.json", "--against", "cycle.hat").returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "call", ["check a.hat", "decide a.g6 --hats 3 --timeout 2", "refute a.hat --timeout 1"]
)
def test_what_needs_the_solver_says_so(call):
    Path("a.g6").write_text("Dhc")
    Path("a.hat").write_text(CYCLE + "lemma x: losing C with hats 3 by auto")
    done = without_solver(*call.split())
    assert "python-sat is not installed" in done.stderr and "Traceback" not in done.stderr + done.stdout
