"""Syntax errors, in the author's words."""

from ..base.diagnostics import Place, Problem, did_you_mean
from ..kernel.names import KEYWORDS
from .items import DECLARATIONS
from .tree import Node

_STARTS_TERM = {
    "NAME",
    "NUMBER",
    "(",
    "-",
    "if",
    "not",
    "floor",
    "ceil",
    "min",
    "max",
    "sum",
    "forall",
    "exists",
}
_OPERATORS = {
    "+",
    "*",
    "/",
    "^",
    "mod",
    "<=",
    "<",
    ">=",
    ">",
    "=",
    "!=",
    "|",
    "and",
    "or",
    "--",
    "->",
    "in",
    "..",
    ".",
}
_STARTS_DECLARATION = set(DECLARATIONS)
_SPOKEN = {
    "NAME": "a name",
    "NUMBER": "a number",
    "PATH": "a path in double quotes",
    "GAME": "a strategy",
    "CUT": "`cut`",
    "HG": "`HG`",
}
_CHARACTERS = {
    "%": "write `a mod b`; a comment starts with `#`",
    "&": "write `and`",
    "!": "there is no factorial; for negation write `not`, or `!=`",
    ";": "statements need no separator",
    "\\": "LaTeX belongs in `##` prose, between `$` signs",
    "$": "LaTeX belongs in `##` prose",
    "'": "a name is made of letters, digits and `_`",
    '"': "a path needs its closing quote on the same line",
    "_": "a name starts with a letter",
}
_PAIRS = {
    ("=", "="): "write `=` for equality",
    ("=", "<"): "write `<=`",
    ("=", ">"): "write `>=`; for an implication, put the premise among the hypotheses",
    ("<", ">"): "write `!=`",
    ("*", "*"): "write `^` for a power",
    ("/", "/"): "write `floor(a/b)`; a comment starts with `#`",
    ("|", "|"): "write `or`",
    ("<", "->"): "write an edge as `u -- v`",
    ("..", "."): "a range has two dots",
    ("^", "{"): "an exponent takes round brackets: `2^(n+1)`",
}


def unexpected_character(place: Place) -> Problem:
    advice = f"; {_CHARACTERS[place.text]}" if place.text in _CHARACTERS else ""
    return Problem("syntax", f"the character `{place.text}` has no meaning here{advice}", place)


def unexpected_word(word: Node, expected: set[str], recent: list[Node]) -> Problem:
    """`recent` are the words before the unexpected one."""
    if "GAME" in expected and word.text in ("toque", "tower", "towers", "strategy"):
        return Problem("syntax", "declare a `toque strategy` or a `tower strategy`", word.place)
    keywords = expected & KEYWORDS - _STARTS_TERM - _OPERATORS
    # A misspelt keyword reads as a name, or as one more factor, so the parser stops some words later.
    for suspect in [word, *_line_starts(recent)]:
        if advice := _misspelt(
            suspect.text, keywords if suspect is word else KEYWORDS - _STARTS_TERM - _OPERATORS
        ):
            return Problem("syntax", f"`{suspect.text}` is not a keyword{advice}", suspect.place)
    if not word.text:
        message = f"expected {_spoken(expected)}, but the declaration ends here"
        return Problem("syntax", message, word.place)
    found = f"`{word.text[:40]}`"
    previous = recent[-1].text if recent else ""
    if (previous, word.text) in _PAIRS:
        advice = f"; {_PAIRS[previous, word.text]}"
    elif word.text == "in" and previous != "embeds":
        advice = "; bound an index by inequalities, as in `1 <= i <= n`"
    elif word.text.partition("_")[0] == "HG":
        advice = "; a claim about HG starts with it, and has one comparison"
    elif previous.isdigit() and word.text == ".":
        advice = "; all numbers are integers"
    elif word.text == "." and previous.isdigit():
        advice = "; all numbers are integers, and a chance is a fraction such as `7/20`"
    elif word.text in ("if", "-", "not") and "NUMBER" in expected:
        advice = f"; put the term that starts with {found} in parentheses"
    elif word.text in KEYWORDS and "NAME" in expected and (previous in ",([" or "NUMBER" not in expected):
        advice = ", which is a reserved word and cannot be a name"
    else:
        advice = ""
    return Problem("syntax", f"expected {_spoken(expected)}, but found {found}{advice}", word.place)


def _line_starts(recent: list[Node]) -> list[Node]:
    """The words since the last keyword that may have been meant as keywords, latest first."""
    suspects = []
    for word in reversed(recent):
        if word.text in KEYWORDS - _STARTS_TERM - _OPERATORS:
            break
        if len(word.text) > 2 and word.text not in KEYWORDS:
            suspects.append(word)
    first = [
        w
        for w in suspects
        if not w.place.source.text[w.place.start - w.place.column + 1 : w.place.start].strip()
    ]
    return first + suspects


def _misspelt(word: str, keywords: set[str] | frozenset[str]) -> str:
    if word in KEYWORDS or not word[:1].isalpha():
        return ""
    similar = [k for k in keywords if abs(len(k) - len(word)) <= 1 and (len(k) > 2 or k == word.lower())]
    close = did_you_mean(word, similar, 0.74)
    glued = [
        k for k in sorted(keywords, key=lambda k: (-len(k), k)) if word.startswith(k) and word != k + "s"
    ]
    glued = [k for k in glued if len(k) > 2 or k == "by"]
    return close or (f"; did you mean `{glued[0]} {word[len(glued[0]) :]}`?" if glued else "")


def _spoken(expected: set[str]) -> str:
    phrases = []
    if {"+", "NUMBER"} <= expected or {"*", "NUMBER"} <= expected:
        expected = expected - _STARTS_TERM - _OPERATORS - {"["}  # the term before could also go on
    elif {"winning", "NUMBER"} <= expected:
        return "a claim"
    elif {"induction", "NUMBER"} <= expected:
        return "a rule, a lemma, `induction`, `cases` or `sorry`"
    elif "NUMBER" in expected:
        phrases, expected = ["a name or a term"], expected - _STARTS_TERM - {"[", "sorry", "proof"}
    if expected >= _STARTS_DECLARATION:
        expected = expected - _STARTS_DECLARATION - {"$END", "GAME"}
        phrases.append("a declaration such as `lemma` or `graph`")
    words = [_SPOKEN.get(word, f"`{word}`") for word in sorted(expected)] + phrases
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "something else"
