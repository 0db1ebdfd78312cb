"""`hatproof decide`."""

import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import tee
from pathlib import Path

from tqdm import tqdm

from ..app.answers import Decision
from ..app.workers import answer_all
from ..base.diagnostics import Problem, Source, printable
from ..base.files import MAX_TEXT_BYTES, decode, read_text, refuse_to_overwrite, write_atomically
from ..games.concrete import whole_number
from ..games.reading import Question, read_input
from ..search.decide.derivations import HEADING
from .printing import print_json


def run(arguments: Namespace) -> int:
    for flag, least in (("hats", 1), ("guesses", 0)):
        if getattr(arguments, flag) is not None:
            whole_number(getattr(arguments, flag), least, f"--{flag}")
    questions, codes = read_input(_source(arguments.game), arguments.hats, arguments.guesses)
    output = None if arguments.output is None else Path(arguments.output)
    if output:
        _check_output(output, Path(arguments.game))
    (asked, answered), lines = tee(questions), iter(codes.items())
    results: list[dict[str, object]] = []
    kept, settled = [], True
    tqdm.monitor_interval = 0  # no thread, since workers are forked
    bar = tqdm(total=len(codes), unit="graph", leave=False, disable=None if codes else True)
    with _exiting_on_termination(), bar, closing(answer_all(asked, arguments.timeout, bar.update)) as answers:
        for answer, question in zip(answers, answered):
            settled &= answer.verdict != "unknown"
            results.append(_as_json(question, answer, output))
            if output and answer.derivation:
                kept.append(answer)
            if codes:
                line, code = next(lines)
                results[-1] = {"line": line, "graph6": code, **results[-1]}
                if not arguments.json:
                    bar.write(f"{code}  {_sentence(question, answer)}")
                    sys.stdout.flush()
    if output and kept:
        _write(output, kept)
    if arguments.json:
        print_json({"results": results} if codes else results[0])
    else:
        if not codes:
            print(_sentence(question, answer))
        if output and kept:
            print(printable(f"wrote {output}"))
    return 0 if settled else 1


def _source(name: str) -> Source:
    if name != "-":
        return Source(name, read_text(Path(name)))
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_TEXT_BYTES:
        raise Problem("file", f"is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB", file="<stdin>")
    return Source("<stdin>", decode(data, "<stdin>"))


@contextmanager
def _exiting_on_termination() -> Iterator[None]:
    """So that the workers are ended too."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _sentence(question: Question, answer: Decision) -> str:
    words = answer.verdict
    if question.guesses is not None:
        number = "HG" if question.guesses == 1 else f"HG_{question.guesses}"
        if answer.upper is None:
            words = f"{number} >= {answer.lower}"
        elif answer.lower < answer.upper:
            words = f"{answer.lower} <= {number} <= {answer.upper}"
        else:
            words = f"{number} = {answer.lower}"
    return printable(f"{words}  ({answer.reason or 'by ' + ', '.join(answer.rules)})")


def _as_json(question: Question, answer: Decision, output: Path | None) -> dict[str, object]:
    bounds: dict[str, object] = {"guesses": question.guesses, "lower": answer.lower, "upper": answer.upper}
    outcome: dict[str, object] = {"verdict": answer.verdict} if question.guesses is None else bounds
    written = str(output) if output and answer.derivation else None
    return outcome | {"rules": list(answer.rules), "derivation": written, "reason": answer.reason}


def _check_output(output: Path, game: Path) -> None:
    """Before the search, so that none of it is wasted."""
    refuse_to_overwrite(output, [game])
    if os.path.isdir(output) or not os.path.isdir(output.parent):
        fault = "it is a folder" if os.path.isdir(output) else "its folder does not exist"
        raise Problem("file", f"cannot be written: {fault}", file=str(output))
    if os.path.isfile(output):
        try:
            text = read_text(output)
        except Problem:
            text = None
        if text is None or (text.strip() and not text.startswith(HEADING)):
            raise Problem("file", "was not written by decide, and will not be overwritten", file=str(output))


def _write(output: Path, answers: list[Decision]) -> None:
    """The evidence comes first, so that no derivation is ever without it."""
    evidence = {name: text for answer in answers for name, text in answer.evidence.items()}
    if evidence and os.path.exists(output) and not os.path.isfile(output):
        raise Problem("file", "is not a file, so the evidence cannot lie beside it", file=str(output))
    for name, text in evidence.items():
        write_atomically(output.with_name(name), text)
    bodies = ((answer.derivation or "").removeprefix(HEADING) for answer in answers)
    write_atomically(output, HEADING + "".join(bodies))
