"""Rounds of growing effort, until a game or a hat guessing number is settled."""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import NamedTuple

from .effort import Effort
from .losing import lose
from .plans import Plan
from .subgames import Odds, Subgame
from .winning import win

_LAST_ROUND = 12
_LARGE = 200  # vertices and arcs; on a larger graph, time can run out within the first round


def find_plan(game: Subgame, rounds: int = _LAST_ROUND, deadline: float = inf) -> Plan | None:
    effort = Effort(deadline)
    for round_ in range(rounds):
        effort.begin(round_)
        if (plan := _attempt(game, effort)) or not effort.cut_short:
            return plan
    return None


def _attempt(game: Subgame, effort: Effort) -> Plan | None:
    if not effort.round and (plan := win(game, effort)):
        return plan
    effort.allow(game)
    return lose(game, effort) or (win(game, effort) if effort.round else None)


class Bounds(NamedTuple):
    """The graph wins with `lower` hats, unless that is 0, and loses with `upper` + 1."""

    lower: int
    wins: Plan | None
    upper: int | None
    loses: Plan | None


def improving_bounds(graph: Subgame, guesses: int) -> Iterator[Bounds]:
    """The bounds on HG as they improve."""
    effort, bounds = Effort(), Bounds(0, None, None, None)

    def attempt(hats: int) -> bool | None:
        nonlocal bounds
        plan = _attempt(Subgame(dict.fromkeys(graph.labels, Odds(guesses, hats)), graph.sees), effort)
        if plan and plan.winning:
            bounds = bounds._replace(lower=hats, wins=plan)
        elif plan:
            bounds = bounds._replace(upper=hats - 1, loses=plan)
        return plan.winning if plan else None

    for round_ in range(_LAST_ROUND):
        effort.begin(round_)
        reported = bounds
        if round_ == 0:
            # Even a complete graph loses with more than n s hats.
            most = len(graph) * guesses + 1
            for hats in (min(most, max(1, guesses) << k) for k in count()):
                if (outcome := attempt(hats)) is False or hats == most:
                    break
                if outcome and graph.size > _LARGE:
                    yield (reported := bounds)
        for side in (True, False):
            low, high = bounds.lower, len(graph) * guesses if bounds.upper is None else bounds.upper
            while low < high:
                # The constructors are cheap enough to bisect with; the solver starts where it is easiest.
                hats = (low + high + 1) // 2 if round_ == 0 else low + 1 if side else high
                outcome = attempt(hats)
                low, high = (hats, high) if outcome or (outcome is None and not side) else (low, hats - 1)
                if round_ and outcome is None:
                    break
                if round_:
                    yield (reported := bounds)
        if bounds is not reported:
            yield bounds
        if bounds.lower == bounds.upper or not effort.cut_short:
            return
