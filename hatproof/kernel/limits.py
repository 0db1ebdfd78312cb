"""The two ways in which the kernel says no, and the limits that keep it from hanging."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock

MAX_DEPTH = 400  # nesting of a term or a witness
MAX_SIZE = 2_000_000  # nodes of a term, written out as a tree
MAX_DIGITS = 100_000
MAX_BITS = MAX_DIGITS * 10 // 3
MAX_DEGREE = 256
MAX_VERTICES = 200_000  # of a game that is listed vertex by vertex
FUEL = 20_000_000  # elementary operations in one step


class Refused(Exception):
    """A step, a definition or a certificate is not valid."""


class Exhausted(Exception):
    """A limit was reached before an answer was."""


_tank: ContextVar[list[int] | None] = ContextVar("fuel", default=None)  # each thread has its own


def spend(amount: int) -> None:
    """Charge for work before doing it. Outside `budget` nothing is counted."""
    if tank := _tank.get():
        tank[0] -= amount
        if tank[0] < 0:
            raise Exhausted("the computation is too long (out of fuel)")


@contextmanager
def budget(fuel: int = FUEL) -> Iterator[list[int]]:
    """Run with a fresh tank, which holds the fuel that is left. The enclosing one stays as it was."""
    token = _tank.set(tank := [fuel])
    try:
        yield tank
    finally:
        _tank.reset(token)


_lock = Lock()
_found: list[tuple[int, int]] = []  # the limits that each user of `headroom` met


@contextmanager
def headroom() -> Iterator[None]:
    """Lift Python's own limits above ours. All threads share them, so the last to leave puts them back."""
    with _lock:
        _found.append((sys.getrecursionlimit(), sys.get_int_max_str_digits()))
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 15 * MAX_DEPTH))
        sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        with _lock:
            depth, digits = _found.pop()
            sys.setrecursionlimit(depth)
            sys.set_int_max_str_digits(digits)


def times(a: int, b: int) -> int:
    bits = a.bit_length() + b.bit_length()
    if bits > 256:
        _charge_for(bits)
    return a * b


def raised(base: int, exponent: int) -> int:
    """A total power: 0^0 is 1, and a negative exponent gives 0."""
    if exponent < 0:
        return 0
    if abs(base) > 1:
        _charge_for((abs(base).bit_length() - 1) * exponent)
    elif exponent > 2:
        exponent = 2 - exponent % 2
    return int(base**exponent)


def quotient(a: int, b: int) -> int:
    """A total floor(a/b): 0 where b is 0."""
    spend((a.bit_length() >> 8) * (b.bit_length() >> 8))
    return a // b if b else 0


def _charge_for(bits: int) -> None:
    if bits > MAX_BITS:
        raise Exhausted(f"a number has more than {MAX_DIGITS:,} digits")
    spend(bits >> 3)
