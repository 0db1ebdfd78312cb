"""Parsing a source with the grammar in grammar/hat.lark."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from ..base.diagnostics import Place, Problem, Source
from ..base.resources import shipped
from ..kernel.limits import MAX_DIGITS
from ..kernel.names import KEYWORDS
from .builder import Builder
from .characters import PlainText, Prose
from .errors import unexpected_character, unexpected_word
from .tree import File, Item, Node

MAX_NESTING = 600  # open brackets, calls and proofs, counted on the parser's stack
MAX_NAME = 200
_LONGEST = {"NUMBER": MAX_DIGITS, "PATH": 4096}
DECLARATIONS = ("import", "def", "graph", "class", "lemma", "theorem", "axiom")


class _Word:
    """A token as the parser reads it; the tree receives its `node`."""

    __slots__ = ("type", "node")

    def __init__(self, kind: str, node: Node) -> None:
        self.type, self.node = kind, node


@cache
def _lark() -> Lark:
    grammar = (shipped("grammar") / "hat.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", transformer=Builder())


def _words(plain: PlainText) -> Iterator[_Word]:
    lexer: Any = _lark().parse_interactive(plain.text).lexer_thread
    try:
        for token in lexer.lex(None):
            node = Node("word", plain.place(token.start_pos or 0, token.end_pos or 0), token.value)
            if len(token) > (longest := _LONGEST.get(token.type, MAX_NAME)):
                limit = f"{longest:,} {'digits' if token.type == 'NUMBER' else 'characters'}"
                raise Problem("size", f"this is longer than the limit of {limit}", node.place)
            if token.type == "NAME" and token.value in KEYWORDS:
                raise Problem(
                    "syntax",
                    f"`{token}` is a reserved word: it has no use yet, and cannot be a name",
                    node.place,
                )
            yield _Word(token.type, node)
    except UnexpectedCharacters as error:
        start = error.pos_in_stream or 0
        raise unexpected_character(plain.place(start, start + 1)) from None


def parse(source: Source) -> File:
    plain = PlainText(source)
    parser: Any = _lark().parse_interactive("")
    extents: list[list[int]] = []
    recent: list[Node] = []

    def feed(word: _Word) -> Any:
        try:
            return parser.feed_token(word)
        except UnexpectedToken:
            terminals = {t.name: t.pattern.value for t in _lark().terminals if t.pattern.type == "str"}
            expected = {terminals.get(name, name) for name in parser.accepts()}
            raise unexpected_word(word.node, expected, recent) from None

    for word in _words(plain):
        feed(word)
        place = word.node.place
        if len(parser.parser_state.state_stack) > MAX_NESTING:
            raise Problem("size", "this is nested too deeply", place)
        if (
            word.node.text in DECLARATIONS and not (recent and recent[-1].text == ":")
        ) or word.type == "GAME":
            extents.append([place.start, place.end])
        extents[-1][1] = place.end
        recent.append(word.node)
        del recent[:-40]
    end = recent[-1].place.end if recent else 0
    declarations = feed(_Word("$END", Node("word", Place(source, end, end))))
    prose = plain.prose[::-1]

    def prose_before(offset: int) -> tuple[Prose, ...]:
        taken = []
        while prose and prose[-1].start < offset:
            taken.append(prose.pop())
        return tuple(taken)

    items = tuple(
        Item(declaration, Place(source, start, end), prose_before(start), prose_before(end))
        for declaration, (start, end) in zip(declarations, extents)
    )
    return File(items, tuple(reversed(prose)))
