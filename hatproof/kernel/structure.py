"""Walking through the expressions inside games and claims, which are nested tuples and dicts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, cast

from .terms import Expr, Function, Recursion, Term, parts_of, substitute

T = TypeVar("T")


def leaves(value: object) -> Iterator[object]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            pending += reversed(item)
        elif isinstance(item, dict):
            pending += reversed(item.values())
        else:
            yield item


def applications(value: object) -> list[Expr]:
    """Each part of the expressions that hold a call or a binder."""
    return parts_of(leaf for leaf in leaves(value) if isinstance(leaf, Expr) and not leaf.plain)


def free_names(value: object) -> set[str]:
    """The parameters that occur. Definitions are closed, so they add none."""
    names: set[str] = set()
    for leaf in leaves(value):
        if isinstance(leaf, Expr):
            names |= leaf.free
    return {name for name in names if name[0] not in "#@"}


def written_size(value: object) -> int:
    """Terms are shared in memory, but each use is printed in full. A definition counts as its name."""
    size = 0
    for leaf in leaves(value):
        if isinstance(leaf, Expr):
            size += leaf.size
        elif is_dataclass(leaf) and not hasattr(leaf, "name"):
            size += written_size(fields_in(leaf))
    return size


def fields_in(record: Any) -> tuple[object, ...]:
    if isinstance(record, Recursion):
        return (record.body,)
    return tuple(getattr(record, field.name) for field in fields(record))


def mapped(value: T, change: Callable[[Any], Expr]) -> T:
    if isinstance(value, Expr):
        return cast(T, change(value))
    if isinstance(value, dict):
        return cast(T, {key: mapped(item, change) for key, item in value.items()})
    if isinstance(value, tuple):
        return cast(T, tuple.__new__(type(value), [mapped(item, change) for item in value]))
    return value


def instantiated(value: T, values: Mapping[str, Term | Function]) -> T:
    """Replace parameters all at once. Games and claims bind only indices, which no value mentions."""
    changes = {name: t for name, t in values.items() if t.name != name}
    return mapped(value, lambda expr: substitute(expr, changes)) if changes else value
