"""What `check` shows while it runs."""

import subprocess
import sys
from io import StringIO

import pytest
from support import check, checked_library, run

from hatproof.checker.project import Project
from hatproof.checker.reports.report import result_of_entry
from hatproof.cli import main
from hatproof.kernel.printer import Printer

TEXT = "lemma one: 1 < 2 by arith\nlemma two: 2 < 1 by arith\nlemma three: 1 < 3 by sorry\n"


def checked(tmp_path, **files):
    for name, text in files.items():
        (tmp_path / f"{name}.hat").write_text(text, encoding="utf-8")
    return run("check", tmp_path)


def test_a_result_is_printed_before_the_next_lemma_is_checked(tmp_path, monkeypatch):
    attempt, printed = Project._attempt, []

    def noting(*arguments):
        printed.append(sys.stdout.getvalue().count("\n"))
        return attempt(*arguments)

    monkeypatch.setattr(Project, "_attempt", noting)
    checked(tmp_path, a=TEXT)
    assert printed == [0, 1, 2]


def test_the_last_line_has_the_totals_and_each_error_comes_once(tmp_path):
    done = checked(tmp_path, a=TEXT + "lemma one: 1 < 2 by arith\n")
    assert done.err.endswith("\n1 proved, 2 not proved (1 failed, 1 incomplete), in 0.0 s\n")
    assert done.err.count("declared twice") == done.err.count("two: arith") == 1 and "\r" not in done.err


def test_the_last_line_tells_of_an_error_that_spoils_no_result(tmp_path):
    (tmp_path / "mine.hat").write_text("lemma bad(n): n >= 1 by arith")
    (tmp_path / "a.hat").write_text("import mine lemma fine: 1 < 2 by arith")
    done = run("check", tmp_path / "a.hat")
    assert done.status == 1 and done.err.splitlines()[-1].startswith(
        "1 proved, 0 not proved, but 1 error, in"
    )


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-"])
def test_a_closed_stream_changes_no_status(tmp_path, closed):
    (source := tmp_path / "a.hat").write_text("lemma fine: 1 < 2 by arith")
    command = ["sh", "-c", f'"$@" {closed}', "sh", sys.executable, "-m", "hatproof", "check", source]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and ("fine" in done.stdout) == (closed != ">&-")


def test_a_terminal_shows_progress_and_wipes_it(tmp_path, monkeypatch):
    class Terminal(StringIO):
        def isatty(self):
            return True

    (tmp_path / "a.hat").write_text("import paths\nlemma it: winning P(3) with hats 2 by long_path(1, 2)")
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert main(["check", str(tmp_path)]) == 0
    *shown, wiped, last = sys.stderr.getvalue().split("\r")
    assert "0 of 1 done; checking paths.long_path" in shown
    assert wiped.isspace() and last.startswith("1 proved, 0 not proved")


@pytest.mark.parametrize(
    ("lemma", "line"),
    [
        (
            "(s) where t = s (s+1), unused = 3, u = min(t, 2t) for s ≥ 1, # why\n u >= 2:\n (u + 1) s >= 3",
            "(u + 1) s >= 3   where t = s (s+1), u = min(t, 2t)   for s >= 1, u >= 2",
        ),
        ("(s) where t = 2s for s >= 1: s+1 >= 2", "s + 1 >= 2   for s >= 1"),
        ("(s) where t = 2s given big: t >= 4 then s >= 2", "given big: t >= 4 then s >= 2   where t = 2s"),
        (
            "(n) where m = n+1 for n >= 1: losing P(m) with hats 3, hats 9 at v[n]",
            "(n) where m = n+1 for n >= 1: losing P(m) with hats 3, hats 9 at v[n]",
        ),
    ],
)
def test_a_statement_keeps_its_where_names(tmp_path, lemma, line):
    assert checked(tmp_path, a=f"import paths\nlemma it{lemma} by sorry").out == f"incomplete  it   {line}\n"


def test_the_authors_words_give_way_where_they_could_mean_another_files_graph(tmp_path):
    text = "graph G(n) for n >= 1 vertices v[1..n]\n"
    text += "lemma it(s) where t = 2s for s >= 1: G(t) embeds in Planar by sorry"
    lines = checked(tmp_path, a=text, b=text).out.splitlines()
    assert [line.split()[1:3] for line in lines] == [["a.it", "a.G(2s)"], ["b.it", "b.G(2s)"]]


def test_each_wording_in_the_library_reads_as_its_statement():
    count = 0
    for module in checked_library().modules.values():
        for entry in module.entries.values():
            if entry.wording and {kind.of for kind in entry.kinds.values()} == {"number"}:
                claim, where, conditions, _ = entry.wording
                header = f"({', '.join(entry.kinds)})" + f" where {', '.join(where)}" * bool(where)
                header += f" for {', '.join(conditions)}" * bool(conditions)
                start = "" if entry.given else ":"
                again = check(f"import {module.name}\naxiom again{header} {start} {claim}")["again"]
                first = result_of_entry(Printer(), entry)
                assert (again.statement, again.assumptions) == (first.statement, first.assumptions)
                count += 1
    assert count >= 3
