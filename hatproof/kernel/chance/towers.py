"""Strategies for towers of hats: automata that read the other player's stack from the bottom.

Hats are numbered from 0, and True is white. A player who never stops points at nothing, and loses.
"""

from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from ..limits import Exhausted, spend
from ..names import check_names
from .flaws import Flaw

MAX_OFFSET = 1000  # of a pointer, and the length of a word

Word = tuple[bool, ...]


class Goto(NamedTuple):
    state: str


class Pointer(NamedTuple):
    """`hat[here + offset]` if `relative`, else `hat[offset]`. `here` is the first hat of the word."""

    relative: bool
    offset: int


class Transition(NamedTuple):
    """In this state, if the next hats are `word`, pass over them and do `then`."""

    state: str
    word: Word
    then: Goto | Pointer


class Reading(NamedTuple):
    """A player who has not stopped, with those of his own hats that he may yet point at."""

    state: str
    word: Word  # read in this state so far
    recent: Word  # his own hats, from as far below `here` as a pointer reaches
    height: int  # of the next hat; it stops rising once it is above every absolute pointer
    white: frozenset[int]  # the absolute pointers below `height` that would hit a white hat


class Waiting(NamedTuple):
    """A player who points this many hats above the next one."""

    ahead: int


# True and False: he points at a hat that has been drawn, and it is white or black.
Progress = Reading | Waiting | bool


@dataclass(frozen=True, eq=False)
class TowerStrategy:
    module: str
    name: str
    lines: tuple[Transition, ...]  # the first one's state is the start

    @cached_property
    def table(self) -> dict[tuple[str, Word], Goto | Pointer]:
        """Raises `Flaw` unless, in each state, every stack starts with exactly one word."""
        if not self.lines:
            raise Flaw("an automaton needs at least one state")
        states = {line.state for line in self.lines}
        check_names(sorted(states))
        table: dict[tuple[str, Word], Goto | Pointer] = {}
        begun: dict[tuple[str, Word], int] = {}  # each proper prefix of a word, and a line that has it
        for position, (state, word, then) in enumerate(self.lines):
            if max(len(word), abs(then.offset) if isinstance(then, Pointer) else 0) > MAX_OFFSET:
                raise Exhausted(f"a word or a pointer reaches over more than {MAX_OFFSET:,} hats")
            spend(1 + len(word) ** 2)
            prefixes = [(state, word[:k]) for k in range(len(word))]
            if (state, word) in begun or any(key in table for key in [*prefixes, (state, word)]):
                raise Flaw(f"two lines apply to {situation(state, word)}", position)
            if isinstance(then, Goto) and (then.state not in states or not word):
                why = f"there is no state {then.state!a}" if word else "read a hat before going to a state"
                raise Flaw(why, position)
            table[state, word] = then
            begun |= dict.fromkeys(prefixes, position)
        for (state, word), position in begun.items():
            for longer in (word + (True,), word + (False,)):
                if (state, longer) not in table and (state, longer) not in begun:
                    missing = situation(state, longer)
                    raise Flaw(f"the strategy is incomplete: no line applies to {missing}", position)
        self._check_pointers()
        return table

    def _check_pointers(self) -> None:
        """No pointer is below hat 0, even if its state is reached by the shortest way."""
        lines_of: dict[str, list[int]] = {}
        for position, line in enumerate(self.lines):
            lines_of.setdefault(line.state, []).append(position)
        pending = [(0, self.lines[0].state)]
        while pending:
            here, state = heappop(pending)
            for position in lines_of.pop(state, ()):
                _, word, then = self.lines[position]
                if isinstance(then, Goto):
                    heappush(pending, (here + len(word), then.state))
                elif then.offset + (here if then.relative else 0) < 0:
                    raise Flaw("this can point below the lowest hat, which is hat[0]", position)

    @cached_property
    def _memory(self) -> tuple[int, frozenset[int], int]:
        """How far below `here` a pointer reaches, the absolute pointers, and a height above them."""
        pointers = [then for then in self.table.values() if isinstance(then, Pointer)]
        absolute = frozenset(offset for relative, offset in pointers if not relative)
        below = max([0, *(-offset for relative, offset in pointers if relative)])
        return below, absolute, max(absolute, default=-1) + 1

    def start(self) -> Progress:
        return self._act(Reading(self.lines[0].state, (), (), 0, frozenset()))

    def advance(self, progress: Progress, own: bool, seen: bool) -> Progress:
        """After one more hat is drawn for each stack."""
        if isinstance(progress, bool):
            return progress
        if isinstance(progress, Waiting):
            return Waiting(progress.ahead - 1) if progress.ahead else own
        state, word, recent, height, white = progress
        _, absolute, top = self._memory
        spend(10 + len(recent) + len(white))
        white = white | {height} if own and height in absolute else white
        return self._act(Reading(state, (*word, seen), (*recent, own), min(height + 1, top), white))

    def _act(self, reading: Reading) -> Progress:
        state, word, recent, height, white = reading
        then = self.table.get((state, word))
        if then is None:
            return reading
        if isinstance(then, Goto):
            kept = recent[max(0, len(recent) - self._memory[0]) :]
            return self._act(Reading(then.state, (), kept, height, white))
        ahead = then.offset - (len(word) if then.relative else height)
        if ahead >= 0:
            return Waiting(ahead)
        return recent[ahead] if then.relative else then.offset in white


def situation(state: str, word: Word) -> str:
    return f"{state}({', '.join('white' if hat else 'black' for hat in word)})" if word else state
