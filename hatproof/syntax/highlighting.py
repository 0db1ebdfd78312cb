"""A Pygments lexer for .hat files, registered as an entry point."""

from collections.abc import Callable
from typing import Any

from pygments import lexer
from pygments.lexer import RegexLexer, words
from pygments.token import (
    Comment,
    Generic,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Text,
    Whitespace,
)

from ..kernel.names import KEYWORDS

bygroups: Callable[..., Any] = lexer.bygroups  # its stub has no types
_DECLARATIONS = ("def", "graph", "class", "lemma", "theorem", "axiom")
_OPERATORS = ("and", "or", "not", "mod")
_FUNCTIONS = ("floor", "ceil", "min", "max", "sum", "forall", "exists")


class HatLexer(RegexLexer):
    name = "hatproof"
    aliases = ["hat", "hatproof"]
    filenames = ["*.hat"]
    mimetypes = ["text/x-hatproof"]

    tokens = {
        "root": [
            (r"\s+", Whitespace),
            (r"##(?!#).*", String.Doc),
            (r"#.*", Comment.Single),
            (
                rf"({'|'.join(_DECLARATIONS)})(\s+)(\w+)",
                bygroups(Keyword.Declaration, Whitespace, Name.Function),
            ),
            (
                r"((?:toque|towers?)\s+strategy)(\s+)(\w+)",
                bygroups(Keyword.Declaration, Whitespace, Name.Function),
            ),
            (r'import(?=\s*")', Keyword.Namespace),
            (r"(import)(\s+)(\w+)", bygroups(Keyword.Namespace, Whitespace, Name.Namespace)),
            (r'"[^"\n]*"', String),
            (r"sorry\b", Generic.Error),
            (words(_OPERATORS, suffix=r"\b"), Operator.Word),
            (words(_FUNCTIONS, suffix=r"\b"), Name.Builtin),
            (r"(product|first|colour|run)(?=\s*\()", Name.Builtin),
            (r"positive\b", Keyword),
            (r"(HG(_\w*)?|Planar|Outerplanar)\b", Name.Builtin),
            (words(sorted(KEYWORDS), suffix=r"\b"), Keyword),
            (r"[0-9]+", Number.Integer),
            (r"[^\W\d]\w*", Name),
            (r"--|->|\.\.|[<>!]=|[-+*/^<>=|≥≤≠−·×]", Operator),
            (r"[()\[\]{},.:]", Punctuation),
            (r".", Text),
        ]
    }
