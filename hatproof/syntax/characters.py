"""From text as it was typed or pasted to the ASCII that the grammar reads."""

import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple

from ..base.diagnostics import Place, Problem, Source

_SIGNS = {
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("−–‐‑‒", "-"),
    **dict.fromkeys("·⋅×∗∙", "*"),
    **dict.fromkeys("⁄∕", "/"),
    "≠": "!=",
    "∣": "|",
    "→": "->",
    "‥": "..",
    "ˆ": "^",
    "ℎ": "h",
}
UNREADABLE = "\0"  # in the place of a character that no code may hold
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_ADVICE = {
    "—": "write `--` for an edge, or `-` for minus",
    "…": "write a range with two dots, as in `1..n`",
    **dict.fromkeys("“”„", 'put a path in straight quotes: `import "lib/a.hat"`'),
    "÷": "write `floor(a/b)`",
    **dict.fromkeys("⌊⌋", "write `floor(a/b)`"),
    **dict.fromkeys("⌈⌉", "write `ceil(a/b)`"),
    **dict.fromkeys("₀₁₂₃₄₅₆₇₈₉ₛₙ", "write an index as `v[1]`, and a number of guesses as `HG_2`"),
}
# A comment, a path, a run of superscripts, = with a combining stroke, or any other unusual character.
_SPECIAL = re.compile(rf'#[^\n]*|"[^"\n]*"|[{_SUPERSCRIPTS}]+|=\u0338|\u0338=|[^\t\n -~]')


class Prose(NamedTuple):
    """One `##` line."""

    start: int
    text: str


class PlainText:
    """The code of a source, with a way back from its offsets to the source's."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.prose: list[Prose] = []
        self._from, self._shift = [0], [0]
        self.text = _SPECIAL.sub(self._replace, source.text)

    def place(self, start: int, end: int) -> Place:
        if len(self._from) > 1:
            start, end = (x + self._shift[bisect_right(self._from, x) - 1] for x in (start, end))
        return Place(self.source, start, end)

    def offset(self, in_source: int) -> int:
        """The other way."""
        starts = [start + shift for start, shift in zip(self._from, self._shift)]
        return in_source - self._shift[bisect_right(starts, in_source) - 1]

    def _replace(self, match: re.Match[str]) -> str:
        plain = self._plain(match)
        if len(plain) != len(match[0]):
            self._from.append(match.start() - self._shift[-1] + len(plain))
            self._shift.append(match.end() - self._from[-1])
        return plain

    def _plain(self, match: re.Match[str]) -> str:
        found, text = match[0], self.source.text
        if found[0] == "#":
            if found.startswith("##") and not found.startswith("###"):
                self.prose.append(Prose(match.start(), found[2:].strip()))
            return " " * len(found)
        if found[0] == '"':
            return found  # a path is taken letter for letter
        if found[0] in _SUPERSCRIPTS:
            return f"^{unicodedata.normalize('NFKC', found)} "
        if len(found) == 2:
            return "!="
        if found in _SIGNS:
            return _SIGNS[found]
        if unicodedata.category(found) == "Zs":
            return " "
        if found in _INVISIBLE:
            start, end = match.span()
            beside = text[max(0, start - 9) : start].rstrip(_INVISIBLE)[-1:]
            beside += text[end : end + 9].lstrip(_INVISIBLE)[:1]
            return UNREADABLE if len(beside) == 2 and beside.replace("_", "a").isalnum() else " "
        # Ligatures, mathematical italics and full-width forms, as a PDF gives them.
        plain = unicodedata.normalize("NFKC", found)
        style = unicodedata.decomposition(found).partition(" ")[0]
        if plain.isascii() and plain != "#" and (style in ("<font>", "<wide>") or "ﬀ" <= found <= "ﬆ"):
            return plain
        return UNREADABLE


def unreadable(place: Place) -> Problem:
    found = place.text
    described = f"U+{ord(found):04X} {unicodedata.name(found, 'control character').lower()}"
    if found in _INVISIBLE:
        return Problem("syntax", f"an invisible character ({described}) splits a word; delete it", place)
    advice = _ADVICE.get(found, "names are written in ASCII letters" if found.isalpha() else "")
    message = f"the character {described} can stand only in a comment"
    return Problem("syntax", message + (f"; {advice}" if advice else ""), place)
