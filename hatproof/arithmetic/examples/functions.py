"""Looking for values that meet formulas with unknown functions, one entry of a table at a time."""

from typing import NamedTuple

from ...kernel.limits import Exhausted, budget, spend
from ...kernel.terms import Formula, evaluate, parts_of
from ..rows.claims import ClaimReader
from ..valuations import Valuation
from .values import conjuncts_of, find_values

_SMALL = (1, 0, 2, 3, 4, -1)


class _Values(NamedTuple):
    """What to try for a number, and for an entry of a table."""

    numbers: tuple[int, ...]
    entries: tuple[int, ...]


class _Unknown(Exception):
    """The formula asks for a value that has not been chosen."""


class _Watched(dict[str, int]):
    """A point that notes which of its values are read."""

    read: set[str]

    def __getitem__(self, name: str) -> int:
        if name not in self:
            raise _Unknown(name)
        self.read.add(name)
        return super().__getitem__(name)


def find_tables(reader: ClaimReader, formulas: tuple[Formula, ...], fuel: int) -> Valuation | None:
    """The numbers that occur, and each value such as `f(1)` that the formulas look at."""
    parts = sorted((part for f in formulas for part in conjuncts_of(f)), key=lambda part: not part.plain)
    start = find_values(reader, tuple(part for part in parts if part.plain), fuel // 4)
    if start is None:
        return None
    numbers = [part.value for part in parts_of(parts) if part.op == "num"] + list(start.values())
    near = sorted({number + step for number in numbers for step in (0, 1, -1)} - set(_SMALL), key=abs)
    # The numbers that suit the plain formulas are tried first, since they can be large.
    few, many = _SMALL[:3], (*_SMALL, *near)
    for fixed, values in (
        (start, _Values(few, few)),
        ({}, _Values(few, few)),
        ({}, _Values(_SMALL, (0, 1))),  # larger graphs and sets, of which there are far fewer than tables
        (start, _Values(many, many)),
        ({}, _Values(many, many)),
    ):
        point = _Watched(fixed)
        try:
            with budget(fuel // 5):
                if _extend(parts, 0, point, values) is None:
                    return dict(point)
        except (Exhausted, RecursionError):
            continue
    return None


def _extend(parts: list[Formula], done: int, point: _Watched, values: _Values) -> set[str] | None:
    """None if the point could be completed; else the values that are to blame."""
    try:
        while done < len(parts):
            point.read = set()
            if not evaluate(parts[done], point):
                return point.read
            done += 1
        return None
    except _Unknown as unknown:
        name = unknown.args[0]
    blamed: set[str] = set()
    for value in values.entries if name.endswith(")") else values.numbers:
        spend(20)
        point[name] = value
        if (culprits := _extend(parts, done, point, values)) is None:
            return None
        del point[name]
        if name not in culprits:
            return culprits
        blamed |= culprits - {name}
    return blamed
