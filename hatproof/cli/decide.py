"""`hatproof decide`."""

import csv
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from itertools import chain, combinations
from pathlib import Path

from tqdm import tqdm

from ..base.diagnostics import Problem, Source, printable
from ..base.files import MAX_TEXT_BYTES, read_bytes
from ..decide.answers import Decision, derivation_of
from ..decide.batch.journal import Journal
from ..decide.batch.running import Answer, Batch, open_batch
from ..games.census import Census
from ..games.concrete import whole_number
from ..games.reading import Input, decode_graph_file, read_input
from ..solver.sat import HAS_SOLVER, NO_SOLVER
from .derivations import derivation_output, write_derivations
from .printing import print_json, print_note
from .writing import STANDARD_OUTPUT, Destination, file_named, refuse_sharing, results_beside


def run(arguments: Namespace) -> int:
    _check_flags(arguments)
    source, inputs = _source(arguments.game), [Path(arguments.game)]
    direction = "directed" if arguments.directed else "undirected" if arguments.undirected else None
    given = read_input(
        source, arguments.hats, arguments.guesses, arguments.format, direction, arguments.exact_names
    )
    output = derivation_output(arguments.output, inputs)
    table = Destination(arguments.csv, inputs)
    journal = None if arguments.journal is None else Journal(file_named(arguments.journal), inputs)
    if journal:
        for line in journal.damaged:
            print_note(f"note: line {line} of {arguments.journal} is torn or damaged, and is skipped")
    printed = next((name for name in (arguments.output, arguments.csv) if name in STANDARD_OUTPUT), None)
    tqdm.monitor_interval = 0  # no thread, since workers are forked
    opening = open_batch(len(given.codes) or 1, arguments.timeout, journal, arguments.scheduler, _note)
    with _exiting_on_termination(), opening as batch:
        with results_beside(printed):
            results = _decide_all(source.name, given, batch, arguments.json)
        if arguments.csv is not None:
            table.write(_as_csv(results, list(given.codes.values())))
        if kept := [result for result in results if result.findings.proofs and arguments.output is not None]:
            decisions = (Decision(derivation_of(q, f), batch.folder.read(f.evidence)) for _, q, f in kept)
            write_derivations(output, decisions)
    if arguments.json:
        rows = [_as_json(result, output.path) for result in results]
        listed = [
            {"line": line, "graph6": code, **row} for (line, code), row in zip(given.codes.items(), rows)
        ]
        print_json({"results": listed} if len(listed) > 1 else rows[0])
    elif kept and output.path:
        with results_beside(printed):
            print(printable(f"wrote {output.path}"))
    is_open = not all(result.findings.settled for result in results)
    if is_open and not HAS_SOLVER:
        print_note(f"note: {NO_SOLVER}")
    return int(is_open)


def _check_flags(arguments: Namespace) -> None:
    for flag, least in (("hats", 1), ("guesses", 0)):
        if getattr(arguments, flag) is not None:
            whole_number(getattr(arguments, flag), least, f"--{flag}")
    refuse_sharing(arguments.output, arguments.json)
    refuse_sharing(arguments.csv, arguments.json)
    if arguments.scheduler is not None and not arguments.scheduler.strip():
        raise Problem("usage", "--scheduler needs an address")
    if arguments.journal in STANDARD_OUTPUT:
        raise Problem("usage", "--journal is read again, so it needs a file")
    flags = {"-o": arguments.output, "--csv": arguments.csv, "--journal": arguments.journal}
    places = {
        flag: "-" if name in STANDARD_OUTPUT else os.path.realpath(name)
        for flag, name in flags.items()
        if name is not None and "\0" not in name
    }
    for one, other in combinations(places, 2):
        if places[one] == places[other]:
            raise Problem("usage", f"{one} and {other} cannot share one file")


def _decide_all(name: str, given: Input, batch: Batch, quiet: bool) -> list[Answer]:
    """What was read is said at once, or after the last of many graphs."""
    questions, codes = given
    census, results, many = Census(), [], len(codes) > 1
    labels = [f"{code}  " for code in codes.values()] if many else [""]
    if not many:
        census.add((only := next(questions)).game)
        questions = chain([only], questions)
        print_note(f"{name}: {census}")
    with tqdm(total=len(codes), unit="graph", leave=False, disable=None if many else True) as bar:
        for result in batch.results(questions, bar.update):
            results.append(result)
            if not quiet:
                bar.write(labels[result.number] + _sentence(result))
                sys.stdout.flush()
    if many:
        for result in batch.improvements():
            results[result.number] = result
            print_note(f"note: with a later graph, {labels[result.number]}{_sentence(result)}")
        for result in results:
            census.add(result.question.game)
        print_note(f"{name}: {census}")
    return results


def _note(message: str) -> None:
    tqdm.write(printable(message), sys.stderr)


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


def _sentence(result: Answer) -> str:
    _, question, found = result
    words = found.verdict
    if question.guesses is not None:
        number = "HG" if question.guesses == 1 else f"HG_{question.guesses}"
        if found.upper is None:
            words = f"{number} >= {found.lower}"
        elif found.lower < found.upper:
            words = f"{found.lower} <= {number} <= {found.upper}"
        else:
            words = f"{number} = {found.lower}"
    return printable(f"{words}  ({found.reason or 'by ' + ', '.join(found.rules)})")


def _outcome(result: Answer) -> dict[str, object]:
    if result.question.guesses is None:
        return {"verdict": result.findings.verdict}
    return {"lower": result.findings.lower, "upper": result.findings.upper}


def _as_json(result: Answer, output: Path | None) -> dict[str, object]:
    _, question, found = result
    return {
        **({} if question.guesses is None else {"guesses": question.guesses}),
        **_outcome(result),
        "vertices": len(question.game.names),
        "arcs": len(question.game.arcs),
        "rules": found.rules,
        "derivation": str(output) if output and found.proofs else None,
        "reason": found.reason,
    }


def _as_csv(results: list[Answer], codes: list[str]) -> str:
    """A reason may come from a journal or a cluster, and must not start like a spreadsheet's formula."""
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    writer.writerow(["graph6", *_outcome(results[0]), "rules", "seconds", "reason"])
    for result, code in zip(results, codes or [""]):
        found = result.findings
        reason = printable(found.reason or "").lstrip("=+-@ \t\n")
        writer.writerow(
            [code, *_outcome(result).values(), " ".join(found.rules), f"{found.seconds:.2f}", reason]
        )
    return text.getvalue()
