"""What the constructs of the language note in an outline. A rule keeps its own records in its module.

Where one value says it all, that is the note: the term of an abbreviation, the condition of a case, the
graph after `lower`.
"""

from typing import NamedTuple

from ..kernel.claims import Written
from ..kernel.games import Vertex
from ..kernel.terms import Term
from .environment import Entry


class Claimed(NamedTuple):
    """The claim of a `have`, as it was written."""

    claim: Written


class Cited(NamedTuple):
    entry: Entry
    values: dict[str, Term]


class Recalled(NamedTuple):
    """A use of the induction hypothesis."""

    values: dict[str, Term]


class Inducted(NamedTuple):
    variable: str
    start: Term


class Renamed(NamedTuple):
    """Vertices as the author wrote them, each with the name that a rule gave it."""

    aliases: tuple[tuple[Vertex, Vertex], ...]
