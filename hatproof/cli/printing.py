"""Reports on the terminal."""

import json
import sys
from collections import Counter
from collections.abc import Iterable

from ..base.diagnostics import WARNINGS, Diagnostic, printable
from ..base.wording import counted
from ..checker.reports.report import Report, Result, as_json, exit_status


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def refuse(diagnostics: Iterable[Diagnostic], as_document: bool) -> int:
    """Say why there is no result, and give the exit status."""
    report = Report((), tuple(diagnostics))
    if as_document:
        print_json(as_json(report))
    else:
        print_diagnostics(report)
    return exit_status(report)


def result_lines(results: tuple[Result, ...] | list[Result]) -> list[str]:
    names = Counter(result.name for result in results)
    labels = [r.name if names[r.name] == 1 else f"{r._module}.{r.name}" for r in results]
    status_width = max((len(result.status) for result in results), default=0)
    width = name_width(labels)
    return [result_line(result, label, status_width, width) for label, result in zip(labels, results)]


def name_width(names: Iterable[str]) -> int:
    return min(24, max(map(len, names), default=0))


def result_line(result: Result, label: str, status_width: int, width: int, most: int | None = None) -> str:
    sentence = result._sentence(most, as_written=True)
    axioms = f"   [axioms: {', '.join(result.axioms)}]" if result.axioms else ""
    return f"{result.status:{status_width}}  {label:{width}}   {sentence}{axioms}".rstrip()


def print_diagnostics(report: Report) -> None:
    sys.stdout.flush()
    for diagnostic in report.diagnostics:
        print(
            diagnostic, end="\n\n" if report.results or len(report.diagnostics) > 1 else "\n", file=sys.stderr
        )
    sys.stderr.flush()


def print_summary(report: Report) -> None:
    """Said only where something is amiss: the lines above speak for themselves otherwise."""
    counts = Counter(result.status for result in report.results)
    if counts and not report.ok:
        print(f"\n{_listed(counts)}{_advice(report)}")


def print_total(report: Report, seconds: float) -> None:
    """On standard error, so that standard output is the same in every run."""
    if counts := Counter(result.status for result in report.results):
        proved = counts.pop("proved", 0)
        others = f"{counts.total()} not proved" + (f" ({_listed(counts)})" if counts else "")
        # One in an imported file, or in a definition, need not spoil any result.
        errors = sum(diagnostic.code not in WARNINGS for diagnostic in report.diagnostics)
        if errors and counts.keys() <= {"conditional"}:
            others += f", but {counted(errors, 'error')}"
        print(f"{proved} proved, {others}, in {seconds:.1f} s{_advice(report)}", file=sys.stderr)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {status}" for status, count in counts.items())


def _advice(report: Report) -> str:
    is_refused = not report._allow_axioms and any(result.status == "conditional" for result in report.results)
    return " (--allow-axioms accepts conditional results)" if is_refused else ""
