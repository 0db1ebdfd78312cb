"""Each question in a process of its own: neither the solver nor a check can be stopped in any other way."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from ..base.diagnostics import Source
from ..games.concrete import Question
from ..syntax.parser import parse
from .answers import Decision, answers

_GRACE_SECONDS = 2  # after which a worker whose parent has been killed ends itself


@dataclass
class _Job:
    number: int
    process: BaseProcess
    deadline: float
    answer: Decision


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def answer_all(
    questions: Iterable[Question], seconds: float, progress: Callable[[], object] = lambda: None
) -> Generator[Decision, None, None]:
    """The best answer to each question within its time, in order. Close it to end the workers."""
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    parse(Source("", ""))  # so that every forked worker finds the parser built
    waiting, jobs, finished, turn = enumerate(questions), dict[Any, _Job](), dict[int, Decision](), 0
    try:
        while True:
            while len(jobs) < cores() and (task := next(waiting, None)):
                receiver, sender = context.Pipe(duplex=False)
                process = context.Process(target=_work, args=(task[1], sender, seconds), daemon=True)
                with _interrupts_held():
                    process.start()
                    jobs[receiver] = _Job(task[0], process, time.monotonic() + seconds, Decision())
                sender.close()
            if not jobs:
                return
            ready = wait(list(jobs), min(job.deadline for job in jobs.values()) - time.monotonic())
            for receiver, job in list(jobs.items()):
                if _is_over(job, receiver, receiver in ready, seconds):
                    _end(job, receiver)
                    finished[job.number] = jobs.pop(receiver).answer
                    progress()
            while turn in finished:
                yield finished.pop(turn)
                turn += 1
    finally:
        with _interrupts_held():
            for receiver, job in jobs.items():
                _end(job, receiver)


def _is_over(job: _Job, receiver: Connection, ready: bool, seconds: float) -> bool:
    late = time.monotonic() >= job.deadline
    if ready:
        with suppress(EOFError, OSError):
            job.answer = receiver.recv()
            return job.answer.verdict != "unknown" or job.answer.reason is not None
    if ready or late:
        reason = f"not settled in {seconds:g} s" if late else "the search was killed, perhaps for its memory"
        job.answer = replace(job.answer, reason=reason)
    return ready or late


def _end(job: _Job, receiver: Connection) -> None:
    job.process.kill()
    job.process.join()
    receiver.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in here never hears Ctrl-C: its parent does, and ends it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(question: Question, sender: Connection, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, seconds + _GRACE_SECONDS)
    best = Decision()
    with suppress(BrokenPipeError):
        try:
            for best in answers(question):
                sender.send(best)
        except Exception as error:
            sender.send(replace(best, reason=f"the search failed: {error!r}"))
