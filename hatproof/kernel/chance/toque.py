"""Strategies for the toque game, and the placements that they win.

Each player wears a hat of colour 0 or 1, sees all the others, and guesses his own or passes. The
team wins if somebody is right and nobody is wrong.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ..limits import Exhausted, spend
from ..names import check_names
from ..terms import Expr, Formula, Term, defined, evaluate, var
from .flaws import Flaw

MAX_PLAYERS = 16
PASS = var("pass")
_PLAYER = re.compile(r"(\w+)(\[(0|-?[1-9][0-9]*)\])?")

Hats = tuple[int, ...]  # a placement; or a view, which leaves out the player's own hat
Answer = int | None  # a colour, or None for a pass


class Guarded(NamedTuple):
    """`a: 1 - b for b = c`. A player's name is a variable, and stands for the colour of his hat."""

    player: int
    guard: Formula
    answer: Term  # `pass` may be the whole of it, or of a branch of `if`


class ToqueRow(NamedTuple):
    """`a(0, 1): pass`, one row of a table."""

    player: int
    view: Hats
    answer: Term


class Code(NamedTuple):
    """If just one colour of his own hat would make a code word, a player guesses the other.

    With `parity`, the code words are those that share an even number of ones with each of `words`.
    """

    parity: bool
    words: tuple[Hats, ...]


@dataclass(frozen=True, eq=False)
class ToqueStrategy:
    module: str
    name: str
    players: tuple[str, ...]
    lines: tuple[Guarded | ToqueRow | Code, ...]

    @cached_property
    def answers(self) -> tuple[dict[Hats, Answer], ...]:
        """What each player says at each view. Raises `Flaw` unless that is exactly one thing."""
        check_players(self.players)
        n = len(self.players)
        spend(n << n)
        views = list(product((0, 1), repeat=n - 1))
        answers: tuple[dict[Hats, Answer], ...] = tuple({} for _ in range(n))
        for position, line in enumerate(self.lines):
            try:
                for player, view, answer in self._read(line, views):
                    if answers[player].setdefault(view, answer) != answer:
                        said = " and to ".join(_spoken(a) for a in (answers[player][view], answer))
                        raise Flaw(f"{self._seeing(player, view)} is told both to {said}")
            except Flaw as flaw:
                raise Flaw(str(flaw), position) from None
        for player, table in enumerate(answers):
            if len(table) < len(views):
                missing = next(view for view in views if view not in table)
                raise Flaw(f"the strategy is incomplete: {self._seeing(player, missing)} has no answer")
        return answers

    def _read(self, line: Guarded | ToqueRow | Code, views: list[Hats]) -> Iterator[tuple[int, Hats, Answer]]:
        n = len(self.players)
        if isinstance(line, Code):
            if len(self.lines) > 1:
                raise Flaw("a code is a whole strategy, so it must be the only line")
            code = _code_words(line, n)
            for player, view in product(range(n), views):
                zero, one = (view[:player] + (own,) + view[player:] in code for own in (0, 1))
                yield player, view, None if zero == one else int(zero)
            return
        if not 0 <= line.player < n:
            raise Flaw("there is no such player")
        seen = self.players[: line.player] + self.players[line.player + 1 :]
        guard = line.guard if isinstance(line, Guarded) else None
        for expr in [*_parts(line.answer), *([guard] if guard else [])]:
            if unseen := expr.free - set(seen):
                raise Flaw(_cannot_see(self.players[line.player], min(unseen)))
        if isinstance(line, ToqueRow):
            _check_hats(line.view, n - 1, "a row", "hat that the player sees")
            views = [line.view]
        needs = defined(line.answer, (guard,) if guard else ()) + (defined(guard) if guard else [])
        spend(len(views) * (n + line.answer.size + (guard.size if guard else 0)))
        for view in views:
            point = dict(zip(seen, view))
            for given, goal in needs:
                if all(evaluate(claim, point) for claim in given) and not evaluate(goal, point):
                    who = self._seeing(line.player, view)
                    raise Flaw(f"{who} meets a divisor that is not positive, or a negative exponent")
            if guard is None or evaluate(guard, point):
                answer = _answer(line.answer, point)
                if answer not in (0, 1, None):
                    raise Flaw(f"{self._seeing(line.player, view)} guesses neither 0 nor 1")
                yield line.player, view, answer

    def _seeing(self, player: int, view: Hats) -> str:
        seen = self.players[:player] + self.players[player + 1 :]
        hats = ", ".join(f"{name} = {colour}" for name, colour in zip(seen, view))
        return f"{self.players[player]}, seeing {hats}," if view else self.players[player]

    def wins(self, placement: Hats) -> bool:
        right = False
        for player, table in enumerate(self.answers):
            answer = table[placement[:player] + placement[player + 1 :]]
            if answer == 1 - placement[player]:
                return False
            right = right or answer is not None
        return right

    def count_wins(self) -> int:
        n = len(self.answers)
        spend(n << n)
        return sum(map(self.wins, product((0, 1), repeat=n)))


def check_players(players: tuple[str, ...]) -> None:
    if len(players) > MAX_PLAYERS:
        raise Exhausted(f"a toque strategy has at most {MAX_PLAYERS} players")
    if not players or len(set(players)) < len(players):
        raise Flaw("a strategy needs at least one player, and no two with the same name")
    for name in players:
        if not (match := _PLAYER.fullmatch(name)) or name == PASS.name:
            raise Flaw(f"{name!a} cannot name a player")
        check_names([match[1]])


def _cannot_see(player: str, name: str) -> str:
    if name == PASS.name:
        return "`pass` is a whole answer, and not a number"
    return f"{player} cannot see his own hat" if name == player else f"{name!a} is not a player"


def _parts(answer: Term) -> list[Expr]:
    """All of an answer but its passes."""
    if answer.op == "if":
        spend(1)
        return [answer.args[0], *_parts(answer.args[1]), *_parts(answer.args[2])]
    return [] if answer is PASS else [answer]


def _answer(answer: Term, point: dict[str, int]) -> Answer:
    while answer.op == "if":
        answer = answer.args[1 if evaluate(answer.args[0], point) else 2]
    return None if answer is PASS else evaluate(answer, point)


def _spoken(answer: Answer) -> str:
    return "pass" if answer is None else f"guess {answer}"


def _check_hats(hats: Hats, length: int, what: str, each: str) -> None:
    if len(hats) != length or not set(hats) <= {0, 1}:
        raise Flaw(f"{what} needs a 0 or a 1 for each {each}: {length} in all")


def _code_words(code: Code, n: int) -> set[Hats]:
    for word in code.words:
        _check_hats(word, n, "a word", "player")
    if not code.parity:
        return set(code.words)
    words = set(product((0, 1), repeat=n))
    for check in code.words:
        spend(n * len(words))
        words = {word for word in words if sum(a & b for a, b in zip(word, check)) % 2 == 0}
    return words
