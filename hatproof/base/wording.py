"""Numbers and lists in messages."""

from collections.abc import Sequence

from .diagnostics import shortened


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{shortened(f'{count:,}', 60)} {noun if count == 1 else plural or noun + 's'}"


def counted_range(counts: Sequence[int], noun: str, plural: str = "") -> str:
    low, high = min(counts), max(counts)
    return ("" if low == high else f"{shortened(f'{low:,}', 60)} to ") + counted(high, noun, plural)


def some(names: Sequence[str]) -> str:
    more = f" and {len(names) - 8:,} more" if len(names) > 8 else ""
    return ", ".join(names[:8]) + more
