"""Room for deep recursion.

CPython keeps its frames in chunks of 16 kB, and frees a chunk as soon as it is empty. Where a loop calls
across the end of one, each call maps and unmaps memory, and a whole check can take 1.6 times as long.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def on_roomy_stack(function: Callable[P, T]) -> Callable[P, T]:
    """A large frame gets a chunk of twice its size. The other half holds thousands of calls."""

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        return function(*arguments, **named)

    call.__code__ = call.__code__.replace(co_stacksize=1 << 16)  # type: ignore[attr-defined]
    return call
