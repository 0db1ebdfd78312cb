"""Cutting a source into its declarations without parsing it, so that each stands or falls alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..base.diagnostics import Place, Source
from ..kernel.names import KEYWORDS
from .characters import PlainText, Prose
from .tree import Node

DECLARATIONS = ("import", "def", "graph", "class", "lemma", "theorem", "axiom")
_KINDS = {"def": "function", "toque": "toque strategy", "tower": "tower strategy", "towers": "tower strategy"}
# A keyword and what follows it; or a path or a name, in which no keyword is looked for.
_HEAD = re.compile(
    rf"(?:(?P<keyword>{'|'.join(DECLARATIONS)})|(?P<game>toque|towers?)\s+strategy)\b"
    r'(?=\s*(?:(?P<name>[A-Za-z]\w*|"[^"\n]*")|(?P<sign>.?)))|"[^"\n]*"|[A-Za-z]\w*'
)


class Item(NamedTuple):
    """The text of one declaration. Whatever precedes the first has no kind, and can only be an error."""

    kind: str  # "import", or that of its entry
    name: Node | None
    place: Place
    before: tuple[Prose, ...]
    inside: tuple[Prose, ...]
    plain: PlainText
    span: tuple[int, int]  # in the plain text


class File(NamedTuple):
    items: tuple[Item, ...]
    closing: tuple[Prose, ...]


def _heads(plain: PlainText) -> Iterator[tuple[int, str, Node | None]]:
    """A keyword with no name after it counts only at the start of a line. Elsewhere it is meant as one."""
    text, previous = plain.text, 0
    yield 0, "", None
    for match in _HEAD.finditer(text):
        if match.lastgroup is None:
            continue
        word, name, start = match["keyword"] or match["game"], match["name"], match.start()
        if name and name not in KEYWORDS and (name[0] != '"' or word == "import"):
            yield start, _KINDS.get(word, word), Node("word", plain.place(*match.span("name")), name)
        elif match["sign"] not in (",", ")") and text[previous:start].rstrip(" \t").endswith("\n"):
            yield start, _KINDS.get(word, word), None
        previous = start


def split(source: Source) -> File:
    plain = PlainText(source)
    prose, heads, items = plain.prose[::-1], list(_heads(plain)), []

    def prose_before(offset: int) -> tuple[Prose, ...]:
        taken = []
        while prose and prose[-1].start < offset:
            taken.append(prose.pop())
        return tuple(taken)

    for (start, kind, name), limit in zip(heads, [head[0] for head in heads[1:]] + [len(plain.text)]):
        if code := plain.text[start:limit].rstrip():
            span = start + len(code) - len(code.lstrip()), start + len(code)
            place = plain.place(*span)
            before, inside = prose_before(place.start), prose_before(place.end)
            items.append(Item(kind, name, place, before, inside, plain, span))
    return File(tuple(items), tuple(reversed(prose)))
