"""Reading the keys of a valuation: `n` for a number, and `f(1, 2)` for one entry of a function.

Certificates and the JSON of a counterexample spell them so. The kernel's `entry` writes them.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

Valuation = dict[str, int]


class ValueKey(NamedTuple):
    name: str
    inside: str | None  # the text between the brackets, if this is an entry of a function

    @property
    def arguments(self) -> tuple[int, ...]:
        return tuple(int(x) for x in (self.inside or "").split(",") if x)


def read_key(key: str) -> ValueKey:
    name, bracket, rest = key.partition("(")
    return ValueKey(name, rest.removesuffix(")") if bracket else None)


def numbers_in(values: Mapping[str, int]) -> dict[str, int]:
    """Without the entries of functions."""
    return {key: value for key, value in values.items() if read_key(key).inside is None}


def entries_of(function: str, values: Mapping[str, int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Arguments, each with the function's value there."""
    for written, value in values.items():
        key = read_key(written)
        if key.name == function and key.inside is not None:
            yield key.arguments, value
