"""The chance that two tower strategies win, from the Markov chain of both stacks drawn hat by hat.

The chance x(s) of winning from the situation s is the mean of those after the next two hats. Where a
win is out of reach, x(s) = 0: that covers a player who reads for ever. From every other situation the
chain leaves those situations with positive chance, so for 0 < p < 1 their equations have one solution,
and no pivot vanishes.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import product

from ..limits import Exhausted, spend
from .functions import Poly, RationalFunction, cancelled, multiplied, plus
from .towers import Progress, TowerStrategy

MAX_SITUATIONS = 20_000
_DRAWS = list(product((True, False), repeat=2))
_WON = -1

# Row s says that the sum of row[t] x(t) is 0, where x(_WON) = 1.
Rows = dict[int, dict[int, Poly]]


def winning_chance(first: TowerStrategy, second: TowerStrategy, white: Poly, whole: Poly) -> RationalFunction:
    """In lowest terms, if each hat is white with chance white/whole, which lies strictly between 0 and 1."""
    successors = _explore(first, second)
    alive = _able_to_win(successors)
    if 0 not in alive:
        return (), (1,)
    weight = {True: white, False: plus(whole, white, -1)}
    weights = [multiplied(weight[a], weight[b]) for a, b in _DRAWS]
    rows: Rows = {}
    for situation in sorted(alive - {_WON}):
        row = rows[situation] = {situation: plus((), multiplied(whole, whole), -1)}
        for target, share in zip(successors[situation], weights):
            if target in alive:
                row[target] = plus(row.get(target, ()), share)
    row = _eliminated(rows)
    numerator, denominator = cancelled([plus((), row[_WON], -1), row[0]])
    sign = -1 if next(x for x in denominator if x) < 0 else 1
    return plus((), numerator, sign), plus((), denominator, sign)


def _explore(first: TowerStrategy, second: TowerStrategy) -> list[list[int | None]]:
    """For each situation, from the start, where each draw leads. None is a loss."""
    situations: list[tuple[Progress, Progress]] = [(first.start(), second.start())]
    numbers = {situations[0]: 0, (True, True): _WON}
    successors: list[list[int | None]] = []
    for one, other in situations:
        spend(40)
        successors.append([])
        for a, b in _DRAWS:
            after = first.advance(one, a, b), second.advance(other, b, a)
            if after not in numbers and False not in after:
                numbers[after] = len(situations)
                situations.append(after)
            successors[-1].append(numbers.get(after))
        if len(situations) > MAX_SITUATIONS:
            raise Exhausted(f"the two automata can be in more than {MAX_SITUATIONS:,} situations")
    return successors


def _able_to_win(successors: list[list[int | None]]) -> set[int]:
    sources = defaultdict(list)
    for situation, targets in enumerate(successors):
        for target in targets:
            sources[target].append(situation)
    alive, pending = {_WON}, [_WON]
    while pending:
        found = set(sources[pending.pop()]) - alive
        alive |= found
        pending += found
    return alive


def _eliminated(rows: Rows) -> dict[int, Poly]:
    """The row of the start, once every other unknown is gone from it."""
    users = defaultdict(set)
    for situation, row in rows.items():
        for target in row:
            users[target].add(situation)
    # Any order is right. Taking the unknown with the least work first keeps the rows short.
    queue = [(0, -situation) for situation in reversed(rows) if situation]
    while queue:
        expected, key = heappop(queue)
        gone = -key
        spend(5)
        if (work := len(rows[gone]) * len(users[gone])) > expected:
            heappush(queue, (work, key))
            continue
        row = rows.pop(gone)
        for target in row:
            users[target].remove(gone)
        pivot_row = dict(zip(row, cancelled(row.values())))
        pivot = pivot_row.pop(gone)
        for situation in sorted(users.pop(gone)):
            factor = rows[situation].pop(gone)
            row = {target: multiplied(entry, pivot) for target, entry in rows[situation].items()}
            for target, entry in pivot_row.items():
                row[target] = plus(row.get(target, ()), multiplied(entry, factor), -1)
                users[target].add(situation)
            rows[situation] = dict(zip(row, cancelled(row.values())))
    return rows[0]
