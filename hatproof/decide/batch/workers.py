"""Workers on this machine. Each takes job after job, and is replaced only if one runs out of time."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from pebble import ProcessExpired, ProcessPool

from ...games.concrete import Question
from ...syntax.lalr import lark_parser
from ..answers import Findings
from . import jobs
from .evidence import EvidenceFolder

T = TypeVar("T")
Waiting = Generator[Future[Any], None, T]  # work that yields each future that it must wait for
KILLED = "the search was killed, perhaps for its memory"


class Searched(NamedTuple):
    """New proofs, all checked. Unless the search `ran_its_course`, the same time might give more."""

    findings: Findings
    ran_its_course: bool


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def timed_out(findings: Findings, seconds: float) -> Findings:
    return replace(findings, reason=f"not settled in {seconds:g} s", seconds=seconds)


class Workers:
    def __init__(self, size: int, folder: EvidenceFolder, scratch: Path) -> None:
        self._size, self._folder = size, folder
        self._reports = (scratch / f"{k}.json" for k in count())
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        _prepare()  # so that every forked worker finds it done
        self._pool = ProcessPool(size, initializer=_start_worker, context=context)

    def __enter__(self) -> "Workers":
        with _interrupts_held():
            self._pool.active  # noqa: B018 (this starts the processes)
        return self

    def __exit__(self, *_: object) -> None:
        with _interrupts_held():
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()

    def capacity(self) -> int:
        return self._size

    def search(self, job: jobs.Job) -> Waiting[Searched]:
        report, start = next(self._reports), monotonic()
        future = self._pool.schedule(jobs.search_into, (job, self._folder, report), timeout=job.seconds)
        yield future
        findings = jobs.read_report(report)
        report.unlink(missing_ok=True)
        try:
            future.result()
        except TimeoutError:
            findings = timed_out(findings, job.seconds)
        except ProcessExpired:
            return Searched(replace(findings, reason=KILLED, seconds=monotonic() - start), False)
        return Searched(findings, jobs.FAILED not in (findings.reason or ""))

    def check(self, question: Question, claimed: Findings) -> Waiting[tuple[Findings, str | None]]:
        """The kernel's fuel bounds this, and no timeout does: a slower machine must not lose a result."""
        if not claimed.proofs:
            return claimed, None
        future = self._pool.schedule(jobs.check, (question, claimed, self._folder))
        yield future
        try:
            return future.result()
        except ProcessExpired:
            return replace(claimed, proofs=()), "the check was killed, perhaps for its memory"


def _prepare() -> None:
    lark_parser()


def _start_worker() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler in Python would have to wait for the solver
    _prepare()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in here never hears Ctrl-C, nor do its successors: the parent ends them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
