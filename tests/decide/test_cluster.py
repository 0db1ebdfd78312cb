"""`--scheduler`, on a real scheduler and two worker processes on the loopback address."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster
from support import ROOT, run_apart
from support.finite_games import HARD

LOOPBACK = "127.0.0.1"


def start_cluster(workers):
    return LocalCluster(
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=100,
    )


@pytest.fixture(scope="module")
def cluster():
    with start_cluster(2) as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("edge.g6").write_text("A_")


def decide_after(patch, *arguments):
    script = f"import sys\n{patch}\nfrom hatproof.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", script, "decide", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def started(*arguments):
    command = [sys.executable, "-m", "hatproof", "decide", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.slow
def test_a_worker_is_killed_in_mid_run(cluster):
    Path("many.g6").write_text(f"{HARD}\nDFw\nA_\nDEw\nC~\n")
    flags = ["--scheduler", cluster.scheduler_address, "--timeout", "4", "--json", "-o", "all.hat"]
    with Client(cluster) as client, started("many.g6", *flags) as process:
        pids = client.run(os.getpid)
        while not (busy := [worker for worker, keys in client.processing().items() if keys]):
            assert process.poll() is None
            time.sleep(0.02)
        os.kill(pids[busy[0]], signal.SIGKILL)
        out, err = process.communicate(timeout=200)
    rows = json.loads(out)["results"]
    assert [row["lower"] for row in rows] == [4, 3, 2, 3, 4] and "Traceback" not in err
    assert rows[0]["reason"] == "not settled in 4 s" and [row["upper"] for row in rows[2:]] == [2, 3, 4]
    assert run_apart("check", "all.hat").status == 0


def lie(text, evidence=None, **fields):
    proof = {"winning": True, "hats": None, "text": text, "evidence": list(evidence or ()), "rules": []}
    return json.dumps({"seconds": 0, "proofs": [proof | fields], "files": evidence or {}})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        (lie("theorem wins$: winning G$ with hats 3 by clique"), "does not check"),
        (lie("theorem wins$: winning G$ with hats 2 by clique"), "about another game"),
        (lie("theorem wins$: losing G$ with hats 3 by clique"), "about another game"),
        (lie("axiom wins$: winning G$ with hats 3"), "rests on an axiom"),
        (lie("", {"../evidence_000000000000.lrat": ""}), "cannot be read"),
        (lie("", {"evidence_000000000000.lrat": "not its name"}), "cannot be read"),
    ],
    ids=range(6),
)
def test_the_client_checks_what_it_is_sent(cluster, sent, fault):
    patch = f"from hatproof.decide.batch import remote\nremote.serve = lambda job: {sent!r}"
    done = decide_after(patch, "edge.g6", "--hats", "3", "--scheduler", cluster.scheduler_address)
    assert done.returncode == 1 and done.stdout.startswith("unknown") and fault in done.stdout


@pytest.mark.slow
def test_a_scheduler_without_workers_that_then_ends():
    with start_cluster(0) as cluster:
        process = started("edge.g6", "--scheduler", cluster.scheduler_address)
        process.stderr.readline()
        assert "waiting for a worker" in process.stderr.readline()
    err = process.communicate(timeout=200)[1]
    assert process.returncode == 2 and "was lost" in err and "Traceback" not in err


def test_no_scheduler_and_no_dask():
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        flags = ["edge.g6", "--scheduler", f"tcp://{LOOPBACK}:{deaf.getsockname()[1]}"]
        for patch, reason in [
            (
                "from hatproof.decide.batch import cluster\ncluster._CONNECT_SECONDS = 0.2",
                "cannot be reached",
            ),
            ("sys.modules['distributed'] = None", "hatproof[cluster]"),
        ]:
            done = decide_after(patch, *flags)
            assert done.returncode == 2 and reason in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_cluster_of_the_manual_listens_only_on_loopback():
    page = (ROOT / "docs" / "decide.md").read_text(encoding="utf-8")
    lines = [line.removesuffix("&").split() for line in page.splitlines() if line.startswith("dask ")]
    for words in lines:
        bound = [words[words.index(flag) + 1] for flag in ("--host", "--dashboard-address")]
        assert all(address.startswith(LOOPBACK) for address in bound)
    with socket.create_server((LOOPBACK, 0)) as free:
        port = str(free.getsockname()[1])
    commands = [[sys.executable, "-m", *(word.replace("8786", port) for word in words)] for words in lines]
    scheduler, worker = (psutil.Popen(command, stderr=subprocess.DEVNULL) for command in commands)
    try:
        with Client(f"{LOOPBACK}:{port}", timeout=120) as client:
            client.wait_for_workers(1, timeout=120)
        assert run_apart("decide", "edge.g6", "--scheduler", f"{LOOPBACK}:{port}").out.startswith("HG = 2")
        processes = [scheduler, worker, *worker.children(recursive=True)]
        listening = [c for process in processes for c in process.net_connections() if c.status == "LISTEN"]
        assert {connection.laddr.ip for connection in listening} == {LOOPBACK}
    finally:
        for process in (worker, *worker.children(recursive=True), scheduler):
            process.kill()  # an orderly end is slow
