"""Many graphs: the workers, the table, the journal, and proofs that graphs share."""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import networkx as nx
import pytest
from support import run
from support.finite_games import HARD

from hatproof.decide.batch import jobs, running

SQUARE, K23, K24, SQUARE_AND_TRIANGLE = "Cl", "DFw", "E?~o", "ECZo"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def decide(codes, *flags):
    Path("many.g6").write_text("\n".join(codes))
    return run("decide", "many.g6", *flags)


def records():
    return [json.loads(line) for line in Path("log").read_text().splitlines()[1:]]


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the patch")
def test_one_process_takes_many_graphs_and_a_dead_one_costs_one_graph(monkeypatch):
    def plans(question, *rest, real=jobs._plans):
        Path(f"pid{os.getpid()}").touch()
        return os._exit(9) if len(question.game.names) == 3 else real(question, *rest)

    monkeypatch.setattr(jobs, "_plans", plans)
    monkeypatch.setattr(running, "cores", lambda: 1)
    lines = decide(["A_", "A_", "Bw", "A_", "A_"], "--journal", "log").out.splitlines()
    assert ["HG = 2" in line for line in lines] == [True, True, False, True, True] and "killed" in lines[2]
    assert len(list(Path().glob("pid*"))) == 2
    monkeypatch.setattr(jobs, "_plans", plans.__kwdefaults__["real"])
    assert decide(["A_", "Bw"], "--journal", "log").status == 0


def test_the_table():
    assert decide(["A_", HARD, "C~"], "--timeout", 2, "--csv", "table.csv").status == 1
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    bounds = [(row["graph6"], row["lower"], row["upper"]) for row in rows]
    assert bounds == [("A_", "2", "2"), (HARD, "4", "5"), ("C~", "4", "4")]
    assert (rows[0]["rules"], rows[1]["seconds"], rows[1]["reason"]) == (
        "clique",
        "2.00",
        "not settled in 2 s",
    )
    assert decide(["A_"], "--hats", 3, "--csv", "table.csv").status == 0 and not list(Path().glob("*.bak"))
    assert Path("table.csv").read_text().startswith("graph6,verdict,rules,seconds,reason\nA_,losing,clique,")
    printed = decide(["A_", "Bw"], "--csv", "-")
    assert len(printed.out.splitlines()) == 3 and "Bw  HG = 3" in printed.err


@pytest.mark.slow
def test_a_journal_retries_only_what_is_open_and_only_with_more_time():
    first = decide([K23, HARD], "--hats", 5, "--timeout", 1, "--journal", "log")
    assert decide([K23, HARD], "--hats", 5, "--timeout", 1, "--journal", "log") == first
    assert len(records()) == 2
    assert (
        "not settled in 1.2 s" in decide([HARD, K23], "--hats", 5, "--timeout", 1.2, "--journal", "log").out
    )
    assert [record["timeout"] for record in records()] == [1, 1, 1.2] and records()[2]["seconds"] == 2.2
    assert "winning" in decide([K23, HARD], "--hats", 2, "--journal", "log").out


def test_a_journal_keeps_the_derivations():
    first = decide([K23, SQUARE], "--journal", "log")
    again = decide([K23, SQUARE], "--journal", "log", "--timeout", 0.001, "-o", "all.hat")
    assert again.out == first.out + "wrote all.hat\n" and len(records()) == 2
    assert run("check", "all.hat").status == 0 and list(Path().glob("evidence_*"))


def test_a_journal_may_be_torn_anywhere():
    decide(["A_"], "--journal", "log")
    heading, line = Path("log").read_bytes().splitlines(keepends=True)
    for kept in (b"", heading[:9], heading[:-1], heading + line[:-1], heading + line + line[:50]):
        Path("log").write_bytes(kept)
        assert decide(["A_", "Bw"], "--journal", "log").status == 0
        whole = Path("log").read_bytes()
        assert whole.startswith(kept) and whole.count(b'"proofs"') == 2
        result = decide(["A_", "Bw"], "--journal", "log")
        assert result.status == 0 and Path("log").read_bytes() == whole
    assert "line 3 of log is torn" in result.err


@pytest.mark.slow
def test_a_killed_batch_goes_on():
    Path("many.g6").write_text(f"A_\nBw\n{HARD}\n")
    command = [sys.executable, "-m", "hatproof", "decide", "many.g6", "--journal", "log", "--timeout", "3"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"TMPDIR": os.getcwd()}
    ) as process:
        assert b"HG = 2" in process.stdout.readline() and b"HG = 3" in process.stdout.readline()
        process.kill()
        start = time.monotonic()
        process.stdout.read()  # until the last worker has ended itself
        assert time.monotonic() - start < 60
    before = records()
    result = run("decide", "many.g6", "--journal", "log", "--timeout", 0.001)
    assert result.out.count("HG = ") == 2 and records()[:-1] == before[: len(records()) - 1]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("hats 3", "hats 2", "does not check"),
        ('"hats": 2,', '"hats": 7,', "does not check"),
        ('"hats": 2,', '"hats": null,', "another question"),
        ('"evidence": []', '"evidence": ["evidence_000000000000.lrat"]', "cannot be read"),
        ('"evidence": []', '"evidence": ["../many.g6"]', "torn or damaged"),
        ('"timeout": 60.0', '"timeout": NaN', "torn or damaged"),
    ],
)
def test_a_journal_is_not_believed(old, new, fault):
    decide(["A_"], "--journal", "log")
    Path("log").write_text(Path("log").read_text().replace(old, new))
    result = decide(["A_"], "--journal", "log")
    assert result.out == "HG = 2  (by clique)\n" and fault in result.err


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--journal", "notes"], "is not a journal"),
        (["--journal", "many.g6"], "is an input"),
        (["--journal", "."], "is a folder"),
        (["--journal", "-"], "needs a file"),
        (["--journal", "my"], "is in the way"),
        (["--journal", "log", "--csv", "./log"], "cannot share"),
        (["--csv", "-", "-o", "-"], "cannot share"),
        (["--csv", "many.g6"], "is an input"),
        (["--journal", "log", "--scheduler", ""], "needs an address"),
    ],
)
def test_no_file_is_lost(flags, reason):
    for name in ("notes", "my.evidence"):
        Path(name).write_text("my notes")
    result = decide(["A_"], *flags)
    assert result.status == 2 and reason in result.err
    assert (
        sorted(os.listdir()) == ["many.g6", "my.evidence", "notes"]
        and Path("notes").read_text() == "my notes"
    )


def test_a_graph_borrows_from_a_subgraph(monkeypatch):
    monkeypatch.setattr(running, "cores", lambda: 1)
    cube = nx.to_graph6_bytes(nx.cubical_graph(), header=False).decode().strip()
    result = decide([SQUARE, cube], "--hats", 3, "-o", "all.hat")
    assert f"{cube}  winning  (by embed, strategy)" in result.out and run("check", "all.hat").status == 0


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the patch")
def test_an_open_graph_borrows_from_later_graphs(monkeypatch):
    def plans(question, *rest, real=jobs._plans):
        return real(question, *rest) if len(question.game.arcs) in (12, 14) else iter(())

    monkeypatch.setattr(jobs, "_plans", plans)
    monkeypatch.setattr(running, "cores", lambda: 1)
    result = decide([SQUARE, K24, K23, SQUARE_AND_TRIANGLE], "--json", "-o", "all.hat", "--journal", "log")
    bounds = [(row["lower"], row["upper"]) for row in json.loads(result.out)["results"]]
    assert bounds == [(0, 3), (3, None), (3, 3), (3, 3)] and result.err.count("with a later graph") == 2
    assert run("check", "all.hat").status == 0 and len(records()) == 6
