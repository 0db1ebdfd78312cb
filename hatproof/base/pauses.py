"""Points in long work at which its caller may do something else, or end the work with an exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)  # of this thread


def pause() -> None:
    if listener := _listener.get():
        listener()


@contextmanager
def at_each_pause(listener: Callable[[], None] | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
