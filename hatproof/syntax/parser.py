"""Parsing one declaration with the grammar in grammar/hat.lark."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lark import UnexpectedCharacters, UnexpectedToken

from ..base.diagnostics import Place, Problem
from ..kernel.limits import MAX_DIGITS
from ..kernel.names import KEYWORDS
from .characters import UNREADABLE, unreadable
from .errors import unexpected_character, unexpected_word
from .items import Item
from .lalr import lark_parser
from .tree import Declaration, Node

MAX_NESTING = 600  # open brackets, calls and proofs, counted on the parser's stack
MAX_NAME = 200
_LONGEST = {"NUMBER": MAX_DIGITS, "PATH": 4096}
_END = "$END"
_STEPS = ("by", "proof", "let", "have", "assume", "obtain")
_AFTER_A_STEP = {"QED", "STEP", "BY"}
_CLOSERS = (_END, "QED", "CLOSE", "CLOSE_SQUARE", "STEP", "SORRY", "BY")  # the first that fits is taken


class Parsed(NamedTuple):
    """With an error in its proof, a lemma still has a tree: it is cut short at the error, with `sorry`."""

    declaration: Declaration | None
    error: Problem | None


class _Word:
    """A token as the parser reads it; the tree receives its `node`."""

    __slots__ = ("type", "node")

    def __init__(self, kind: str, node: Node) -> None:
        self.type, self.node = kind, node


def _words(item: Item) -> Iterator[_Word]:
    plain, (start, end) = item.plain, item.span
    lexer: Any = lark_parser().parse_interactive(plain.text[start:end]).lexer_thread
    try:
        for token in lexer.lex(None):
            node = Node("word", plain.place(start + token.start_pos, start + token.end_pos), token.value)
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
        at = start + (error.pos_in_stream or 0)
        raise unexpected_character(plain.place(at, at + 1)) from None
    yield _Word(_END, Node("word", item.place._replace(start=item.place.end)))


def parse(item: Item) -> Parsed:
    read: list[_Word] = []
    try:
        return Parsed(_declaration(item, read), None)
    except Problem as problem:
        # A character that cannot be read may have broken a word, and so is the likelier cause.
        at = item.plain.text.find(UNREADABLE, *item.span)
        error = problem if at < 0 else unreadable(item.plain.place(at, at + 1))
    return Parsed(_cut_short(read), error)


def _declaration(item: Item, read: list[_Word]) -> Declaration:
    parser: Any = lark_parser().parse_interactive("")
    for word in _words(item):
        try:
            declarations: list[Declaration] = parser.feed_token(word)
        except UnexpectedToken:
            terminals = {t.name: t.pattern.value for t in lark_parser().terminals if t.pattern.type == "str"}
            expected = {terminals.get(name, name) for name in parser.accepts()}
            raise unexpected_word(word.node, expected, [word.node for word in read[-40:]]) from None
        if len(parser.parser_state.state_stack) > MAX_NESTING:
            raise Problem("size", "this is nested too deeply", word.node.place)
        read.append(word)
    (declaration,) = declarations
    return declaration


def _cut_short(read: list[_Word]) -> Declaration | None:
    """The words up to the end of the last whole step, and then the shortest way to an end."""
    last = next((k for k in reversed(range(len(read))) if read[k].node.text in _STEPS), None)
    if last is None:
        return None
    end = read[-1].node.place
    return _closed(read, end._replace(start=end.end), _AFTER_A_STEP) or _closed(
        read[:last], read[last].node.place, set(_CLOSERS)
    )


def _closed(words: list[_Word], place: Place, followers: set[str]) -> Declaration | None:
    """Only if one of the followers can come next."""
    parser: Any = lark_parser().parse_interactive("")
    try:
        for word in words:
            parser.feed_token(word)
        if followers.isdisjoint(parser.accepts()):
            return None
        while kind := next(filter(parser.accepts().__contains__, _CLOSERS), None):
            declarations: list[Declaration] = parser.feed_token(_Word(kind, Node("word", place)))
            if kind == _END:
                return declarations[0]
    except Problem:
        pass  # closing a bracket has shown a second error
    return None
