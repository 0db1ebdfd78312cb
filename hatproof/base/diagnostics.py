"""Places in files, and what went wrong there."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from .lazy import LazyModule

if TYPE_CHECKING:
    import difflib
else:
    difflib = LazyModule("difflib")

# Exit status 2: the input cannot be used. Any other error gives 1.
UNUSABLE = frozenset(["file", "encoding", "syntax", "name", "import", "usage", "size"])
WARNINGS = frozenset(["gap"])
_WIDTH = 100  # of the part of a line that is shown


class Source:
    """A text. `unsaved` holds, by name, the texts of files that are to lie beside it."""

    def __init__(self, name: str, text: str, unsaved: dict[str, str] | None = None) -> None:
        self.name, self.text, self.unsaved = name, text, unsaved or {}

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]


class Place(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def snippet(self) -> tuple[str, ...]:
        starts = self.source.line_starts
        left = (
            max(starts[self.line - 1], self.start - _WIDTH * 2 // 3)
            if self.column > _WIDTH
            else starts[self.line - 1]
        )
        right = min(starts[self.line] - 1, left + _WIDTH * 3 // 2)
        cuts = (left, self.start, max(self.start, min(self.end, right)), max(self.start, right))
        before, marked, after = (
            printable(self.source.text[a:b].replace("\t", "  ")) for a, b in zip(cuts, cuts[1:])
        )
        margin = f"{self.line:5} | "
        return (
            margin + before + marked + after,
            f"{'| ':>{len(margin)}}{' ' * len(before)}{'^' * max(1, len(marked))}",
        )


@dataclass(frozen=True)
class Diagnostic:
    """A message about a place. `counterexample` holds values that break a condition."""

    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    counterexample: dict[str, int] | None = None
    notes: tuple[str, ...] = ()
    _snippet: tuple[str, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        head = printable(f"{place}: {self.message}" if place else self.message)
        return "\n".join([head, *self._snippet, *("  " + printable(note) for note in self.notes)])


class Problem(Exception):
    """Something that the user must mend."""

    def __init__(
        self,
        code: str,
        message: str,
        place: Place | None = None,
        *,
        file: str | None = None,
        notes: Iterable[str] = (),
        counterexample: dict[str, int] | None = None,
        missing_imports: Iterable[str] = (),
    ) -> None:
        super().__init__(code, message)
        self.code, self.message, self.place, self.file = code, message, place, file
        self.notes, self.counterexample = tuple(notes), counterexample
        self.missing_imports = tuple(missing_imports)  # files of the library, any of which would mend it

    def diagnostic(self, subject: str = "") -> Diagnostic:
        message = f"{subject}: {self.message}" if subject else self.message
        at = self.place
        if at is None:
            return Diagnostic(self.code, message, self.file, None, None, self.counterexample, self.notes)
        return Diagnostic(
            self.code,
            message,
            at.source.name,
            at.line,
            at.column,
            self.counterexample,
            self.notes,
            at.snippet(),
        )

    def __str__(self) -> str:
        return str(self.diagnostic())


def printable(text: str) -> str:
    """Control characters are spelt out, so that no file can steer the terminal."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() else " " if unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text
    )


def shortened(text: str, most: int = 400) -> str:
    return text if len(text) <= most else f"{text[: most - 30]} ... {text[-25:]}"


def did_you_mean(word: str, candidates: Iterable[str], likeness: float = 0.66) -> str:
    known = sorted(set(candidates) - {word})
    close = [name for name in known if name.lower() == word.lower()] or difflib.get_close_matches(
        word[:80], known, 1, likeness
    )
    return f"; did you mean `{close[0]}`?" if close else ""
