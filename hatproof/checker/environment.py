"""Files, the things that they declare, and how a name finds one."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..base.diagnostics import Diagnostic, Place, Problem, Source, did_you_mean
from ..base.files import Stamp, real_path
from ..base.resources import shipped
from ..kernel.chance.claims import ChanceClaim
from ..kernel.claims import Claim, Given, Written
from ..kernel.definitions import BUILT_IN, Argument, Definition
from ..kernel.games import Game, Vertex
from ..kernel.parameters import Kinds, implicit_hypotheses
from ..kernel.terms import Expr, Formula, Function, Recursion, Term
from ..kernel.theorems import Theorem
from ..syntax.catalogue import listings
from ..syntax.items import Item
from ..syntax.tree import Node
from .notes import Note

CLAIMS = ("lemma", "theorem", "axiom")
N = TypeVar("N", bound="Note | Cited | Applied")


class Cited(NamedTuple):
    """The note on a use of a lemma about numbers."""

    entry: Entry
    values: dict[str, Term | Function]


class Applied(NamedTuple):
    """The note on a use of a theorem about graphs, or of one with premises. The children prove those."""

    entry: Entry
    arguments: dict[str, Argument | Game]


@dataclass(eq=False, repr=False)
class Outline:
    """A part of a proof as its author wrote it, with the kernel steps that it made itself.

    `kind` is a rule's name, "lemma" for the use of one, or the keyword of the construct. `steps`
    may hold abandoned attempts: those that count are the ancestors of the lemma's theorem.
    """

    kind: str
    place: Place
    children: list[Outline] = field(default_factory=list)
    steps: list[Theorem] = field(default_factory=list)
    goal: Claim | None = None
    theorem: Theorem | None = None
    prose: list[str] = field(default_factory=list)
    name: str = ""  # of the step that it makes or cites
    built: Theorem | None = None  # what a call proves, before that is fitted to the goal
    hypotheses: tuple[Formula, ...] = ()  # in force where it starts
    aliases: tuple[tuple[Vertex, Vertex], ...] = ()  # of a step: other names for its vertices
    note: Note | Cited | Applied | None = None

    def gives(self) -> Theorem:
        if self.built is None:
            raise TypeError(f"this {self.kind} is not a finished call")
        return self.built

    def noted(self, kind: type[N]) -> N:
        """The note, for a caller who knows its kind."""
        if not isinstance(self.note, kind):
            raise TypeError(f"this {self.kind} has no note of the kind {kind.__name__}")
        return self.note


class Wording(NamedTuple):
    """The parts of a statement, as its author wrote them."""

    claim: str  # with its premises
    where: tuple[str, ...]
    conditions: tuple[str, ...]
    names: frozenset[str]  # the declarations that it mentions


@dataclass(eq=False, repr=False)
class Entry:
    """A declaration. One that has an error has no `definition`, or no `theorem`, or only a gap."""

    # "function", "definition", "graph", "class", "toque strategy", "tower strategy",
    # "lemma", "theorem" or "axiom"
    kind: str
    name: str
    module: str
    place: Place  # of its name
    extent: Place
    prose: list[str] = field(default_factory=list)
    kinds: Kinds = field(default_factory=dict)  # of its parameters
    abbreviations: dict[str, Term] = field(default_factory=dict)
    hypotheses: tuple[Formula, ...] = ()  # first those that the kinds imply
    given: Given = ()
    definition: Definition | None = None
    body: Expr | None = None  # of a "definition", which is written out wherever it is used
    claim: Written | None = None
    wording: Wording | None = None
    theorem: Theorem | None = None
    outline: Outline | None = None
    status: str = "proved"
    parsed: bool = True  # without a syntax error
    problems: list[Problem] = field(default_factory=list)
    reads_files: dict[Path, Stamp] = field(default_factory=dict)  # evidence that its proof names
    uses: dict[tuple[str, ...], list[Entry]] = field(default_factory=dict)  # every name that it looked up
    offered: dict[Recursion, list[Entry]] = field(default_factory=dict)  # lemmas that its search could cite

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [problem.diagnostic(self.name) for problem in self.problems]

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(self.kinds)

    @property
    def written_hypotheses(self) -> tuple[Formula, ...]:
        return self.hypotheses[len(implicit_hypotheses(self.kinds)) :]

    @property
    def is_claim(self) -> bool:
        return self.kind in CLAIMS

    @property
    def is_of_chance(self) -> bool:
        return self.kind.endswith("strategy") or isinstance(self.claim, ChanceClaim)


_NOWHERE = Place(Source("", ""), 0, 0)
_BUILT_IN = {
    name: Entry("class", name, "", _NOWHERE, _NOWHERE, definition=value) for name, value in BUILT_IN.items()
}


class Broken(Problem):
    """The use of a declaration that has an error of its own."""

    def __init__(self, entry: Entry, place: Place) -> None:
        super().__init__("broken", f"`{entry.name}` cannot be used until its own error is mended", place)


def source_stem(source: Source) -> str:
    """What stands before the dot in `file.name`: `my_lemmas` for my-lemmas.hat."""
    return re.sub(r"[^A-Za-z0-9_]", "_", Path(source.name).stem).strip("_") or "file"


class Deferred(NamedTuple):
    """A declaration of the shipped library. It is checked when it is first used."""

    item: Item
    check: Callable[[], None]


@dataclass(eq=False, repr=False)
class Module:
    name: str  # unique in a run
    source: Source
    path: Path | None
    key: str = ""  # in its project
    is_shipped: bool = False  # as the library grows, its names must not clash with those of a user's files
    entries: dict[str, Entry] = field(default_factory=dict)  # those that are checked, in the file's order
    deferred: dict[str, Deferred] = field(default_factory=dict)  # checked or not
    horizon: int | None = None  # a deferred declaration sees a copy of its module, which ends at this offset
    likely_facts: dict[Recursion, list[str]] = field(default_factory=dict)  # among the deferred
    imports: dict[str, Module] = field(default_factory=dict)  # by name or real path; also its imports' own
    later: set[str] = field(default_factory=set)  # names that the file declares further down
    reading: Place | None = None  # the declaration that is being checked
    closing_prose: list[str] = field(default_factory=list)
    import_lines: dict[Place, Module] = field(default_factory=dict)
    facts: dict[Recursion, list[Entry]] = field(default_factory=dict)  # its lemmas about each function
    problems: list[Problem] = field(default_factory=list)  # those of no entry
    usable: bool = True  # it and its imports were read to the end, with no syntax error

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [problem.diagnostic() for problem in self.problems]

    def names(self) -> list[str]:
        return list(self.deferred or self.entries)

    def entry(self, name: str) -> Entry | None:
        if deferred := self.deferred.get(name):
            if not self.reaches(deferred.item.place):
                return None
            if name not in self.entries:
                deferred.check()
        return self.entries.get(name)

    def reaches(self, place: Place) -> bool:
        return self.horizon is None or place.start < self.horizon

    def candidates(self, path: tuple[str, ...]) -> list[Entry]:
        """What `name` or `file.name` could mean. The file's own names come first, and the library's last."""
        if len(path) == 2 or path[1:-1] == ("hat",):  # `G.hat.h`, where a game G would take `G.h`
            return [entry] if (file := self.file_called(path[0])) and (entry := file.entry(path[-1])) else []
        if len(path) != 1:
            return []
        if entry := self.entry(path[0]) or _BUILT_IN.get(path[0]):
            return [entry]
        modules = dict.fromkeys(self.imports.values())
        own = [entry for file in modules if not file.is_shipped and (entry := file.entry(path[0]))]
        return own or [entry for file in modules if (entry := file.entry(path[0]))]

    def file_called(self, name: str) -> Module | None:
        """Files with one stem are told apart as `lib`, `lib_2`, ..., which is how statements print them."""
        if name in self.imports:
            return self.imports[name]
        files = [*self.imports.values(), self]
        named = [file for file in files if file.name == name]
        return next(iter(named or [file for file in files if source_stem(file.source) == name]), None)

    def visible(self) -> list[str]:
        imported = (name for module in self.imports.values() for name in module.names())
        return [*self.names(), *_BUILT_IN, *imported]

    def unknown(self, node: Node, what: str, others: list[str]) -> Problem:
        name = ".".join(segment.text for segment in node.parts)
        if name in self.later:
            message = f"`{name}` is not declared yet; a declaration can use only what stands before it"
            return Problem("name", message, node.place)
        qualified = [f"{module.name}.{entry}" for module in self.imports.values() for entry in module.names()]
        known = qualified if "." in name else self.visible() + others
        return self.advised(f"there is no {what} `{name}`", did_you_mean(name, known), name, node.place)

    def advised(self, message: str, guess: str, name: str, place: Place) -> Problem:
        """An unknown name. If the library has it, then that is said before any guess at a misspelling."""
        files = [
            x.file for x in listings() if name in (x.name, f"{x.file}.{x.name}") and self._can_import(x.file)
        ]
        if not files:
            return Problem("name", message + guess, place)
        lines = " or ".join(f"`import {file}`" for file in files)
        notes = [f"or {guess.removeprefix('; ')}"] if guess else []
        return Problem(
            "name", f"{message}; to use the library's, add {lines}", place, notes=notes, missing_imports=files
        )

    def _can_import(self, file: str) -> bool:
        """A file of that name beside this one would be taken in the place of the library's."""
        folder = self.path.parent if self.path else shipped("proofs")
        is_in_library = real_path(folder) == real_path(shipped("proofs"))
        is_hidden = not is_in_library and os.path.isfile(folder / f"{file}.hat")
        return not is_hidden and file != self.name and file not in self.imports


def walk(outline: Outline) -> Iterator[Outline]:
    yield outline
    for child in outline.children:
        yield from walk(child)
