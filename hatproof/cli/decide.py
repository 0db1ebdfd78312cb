"""`hatproof decide`."""

import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import tee
from pathlib import Path

from tqdm import tqdm

from ..app.answers import Decision
from ..app.workers import answer_all
from ..base.diagnostics import Problem, Source, printable
from ..base.files import MAX_TEXT_BYTES, read_bytes
from ..games.census import Census
from ..games.concrete import Question, whole_number
from ..games.reading import Input, decode_graph_file, read_input
from .derivations import derivation_output, write_derivations
from .printing import print_json, print_note
from .writing import refuse_sharing, results_beside


def run(arguments: Namespace) -> int:
    for flag, least in (("hats", 1), ("guesses", 0)):
        if getattr(arguments, flag) is not None:
            whole_number(getattr(arguments, flag), least, f"--{flag}")
    refuse_sharing(arguments.output, arguments.json)
    source = _source(arguments.game)
    direction = "directed" if arguments.directed else "undirected" if arguments.undirected else None
    given = read_input(source, arguments.hats, arguments.guesses, arguments.format, direction)
    output = derivation_output(arguments.output, [Path(arguments.game)])
    with results_beside(arguments.output):
        decided = _decide_all(source.name, given, arguments)
    if kept := [answer for answer, _ in decided if answer.derivation]:
        write_derivations(output, kept)
    if arguments.json:
        results = [fields | _as_json(answer, output.path) for answer, fields in decided]
        print_json({"results": results} if given.codes else results[0])
    elif kept and output.path:
        print(printable(f"wrote {output.path}"))
    return int(any(answer.verdict == "unknown" for answer, _ in decided))


def _decide_all(name: str, given: Input, arguments: Namespace) -> list[tuple[Decision, dict[str, object]]]:
    """Each answer with its JSON fields. What was read is said at once, or after the last of many graphs."""
    questions, codes, doubt = given
    asked, answered, first = tee(questions, 3)
    census, lines, decided = Census(), iter(codes.items()), []
    if not codes:
        census.add(next(first).game)
        print_note(f"{name}: {census}" + (f"; {doubt}" if doubt else ""))
    del first  # or it would keep every graph in memory
    tqdm.monitor_interval = 0  # no thread, since workers are forked
    bar = tqdm(total=len(codes), unit="graph", leave=False, disable=None if codes else True)
    with _exiting_on_termination(), bar, closing(answer_all(asked, arguments.timeout, bar.update)) as answers:
        for answer, question in zip(answers, answered):
            fields, sentence = _outcome(question, answer), _sentence(question, answer)
            if codes:
                census.add(question.game)
                line, code = next(lines)
                fields, sentence = {"line": line, "graph6": code, **fields}, f"{code}  {sentence}"
            if not arguments.json:
                bar.write(sentence)
                sys.stdout.flush()
            unwanted = arguments.output is None
            decided.append((replace(answer, derivation=None, evidence={}) if unwanted else answer, fields))
    if codes:
        print_note(f"{name}: {census}")
    return decided


def _source(name: str) -> Source:
    if name != "-":
        return decode_graph_file(read_bytes(Path(name)), name)
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_TEXT_BYTES:
        raise Problem("file", f"is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB", file="<stdin>")
    return decode_graph_file(data, "<stdin>")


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


def _outcome(question: Question, answer: Decision) -> dict[str, object]:
    size = {"vertices": len(question.game.names), "arcs": len(question.game.arcs)}
    if question.guesses is None:
        return {"verdict": answer.verdict, **size}
    return {"guesses": question.guesses, "lower": answer.lower, "upper": answer.upper, **size}


def _as_json(answer: Decision, output: Path | None) -> dict[str, object]:
    written = str(output) if output and answer.derivation else None
    return {"rules": list(answer.rules), "derivation": written, "reason": answer.reason}
