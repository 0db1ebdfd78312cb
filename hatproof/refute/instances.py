"""Values of the parameters that meet some formulas, smallest first.

A graph is its size and the tables `G.sees`, `G.h` and `G.g`. An entry of a table is chosen only when a
formula reads it. Each unknown has its values in an order, and an instance weighs as much as it passes over.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from time import monotonic

from ..arithmetic.valuations import Valuation, entries_of, numbers_in, read_key
from ..kernel.limits import Exhausted, budget
from ..kernel.parameters import Kinds, arities
from ..kernel.terms import (
    COMPARISONS,
    ZERO,
    Formula,
    Function,
    Term,
    all_of,
    choice,
    conjuncts,
    entry,
    evaluate,
    function,
    num,
    parts_of,
    var,
)

_SMALL = (0, 1, 2, -1, 3, 4, -2, 5, 6, 7, 8, -3, 9, 10, 11, 12)
_FUEL = 200_000  # for one formula at one point


class _Unchosen(Exception):
    pass


class _Partial(dict[str, int]):
    def __missing__(self, name: str) -> int:
        raise _Unchosen(name)


def as_arguments(kinds: Kinds, point: Valuation) -> dict[str, Term | Function]:
    """An entry that no formula has read is 0."""
    found: dict[str, Term | Function] = {name: num(x) for name, x in numbers_in(point).items()}
    for name, arity in arities(kinds).items():
        if arity is not None:
            holes, body = [f"#x{k}" for k in range(arity)], ZERO
            for arguments, value in entries_of(name, point):
                here = all_of(var(hole).equals(x) for hole, x in zip(holes, arguments))
                body = choice(here, num(value), body)
            found[name] = function(holes, body)
    return found


class Instances:
    """`heavier` says whether the latest weight left any instance out."""

    def __init__(self, kinds: Kinds, formulas: Iterable[Formula], landmarks: Iterable[Formula]) -> None:
        """Values near the two sides of a comparison, there or in the `landmarks`, are tried early."""
        self._kinds, self.heavier = kinds, True
        self._formulas = [part for formula in formulas for part in conjuncts(formula)]
        compared = (part for part in parts_of([*self._formulas, *landmarks]) if part.op in COMPARISONS)
        self._sides = list(dict.fromkeys(side for part in compared for side in part.args if side.plain))

    def weighing(self, weight: int, deadline: float) -> Iterator[Valuation]:
        self.heavier, point = False, _Partial()
        if (state := self._advance(point, 0)) is not None:
            yield from self._completed(point, *state, weight, deadline)

    def _advance(self, point: _Partial, done: int) -> tuple[int, str] | None:
        """How many formulas hold, and the unknown that the next asks for. None if one fails."""
        for k in range(done, len(self._formulas)):
            try:
                with budget(_FUEL):
                    if not evaluate(self._formulas[k], point):
                        return None
            except _Unchosen as unchosen:
                return k, unchosen.args[0]
            except Exhausted:
                return None
        return len(self._formulas), ""

    def _completed(
        self, point: _Partial, done: int, name: str, left: int, deadline: float
    ) -> Iterator[Valuation]:
        if monotonic() > deadline:
            raise TimeoutError
        if not name:
            if not left:
                yield dict(point)
            return
        step, values = self._choices(name, point, left)
        for value in values:
            point[name] = value
            if (state := self._advance(point, done)) is None:
                continue
            if left < 0:
                self.heavier = True
                break
            yield from self._completed(point, *state, left, deadline)
            left -= step
        del point[name]

    def _choices(self, name: str, point: _Partial, left: int) -> tuple[int, Iterable[int]]:
        """What it weighs to pass over a value, and the values."""
        head, kind = read_key(name).name, self._kinds.get(name)
        owner, _, part = head.partition(".")
        if kind and kind.of == "vertex":
            # No statement depends on how the vertices are numbered, so one new vertex stands for all.
            named = [point.get(other, 0) for other in self._kinds if self._kinds[other] == kind]
            return 0, range(1, max(named) + 2)
        if owner not in self._kinds or not part:
            return 1, dict.fromkeys([*_SMALL, *self._larger(point, left)])
        if part == "sees":
            back = point.get(entry(head, read_key(name).arguments[::-1]))
            return (0, (0, 1)) if back is None else (2, (back, 1 - back))
        step, first = {"size": (2, (1, 2, 0)), "h": (1, (2, 3, 1)), "g": (2, (1, 2, 0))}[part]
        return step, dict.fromkeys([*first, *(x for x in (*_SMALL, *self._larger(point, left)) if x > 0)])

    def _larger(self, point: _Partial, count: int) -> list[int]:
        near = set()
        for side in (side for side in self._sides if side.free <= point.keys()):
            with suppress(Exhausted), budget(_FUEL):
                value = evaluate(side, point)
                near |= {value - 1, value, value + 1}
        starts = sorted({_SMALL[-1], max(near, default=0)})
        beyond = (start + k for k in range(1, count + 3) for start in starts)
        return [*sorted(near, key=lambda x: (abs(x), x)), *beyond]
