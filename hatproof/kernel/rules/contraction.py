"""A sage and his neighbours become one sage, whose hats are the colourings of the neighbours."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations, combinations_with_replacement, product
from math import comb
from operator import and_

from ..claims import Claim, Outcome
from ..games import Family, Game
from ..good_form import check_game, check_unhinted, expect_game
from ..limits import Refused, spend, times
from ..listing import listed
from ..terms import TRUE, num
from ..theorems import Rule, Step, Theorem


def most_saved(hats: int, guesses: int, around: Sequence[int]) -> tuple[int, int]:
    """At how many colourings of the neighbours, and of how many, somebody can be right at every hat of his.

    At each hat of his, the neighbours name one colouring. He must name each hat at which all are wrong.
    """
    count, guesses = reduce(times, around, 1), min(guesses, hats)
    spend(count * count * len(around) + hats * hats)
    # All is paid for first, so that a search that is too long is never begun.
    each = hats + comb(hats, guesses + 1) * (1 + guesses * (1 + count // 64))
    spend(comb(count + hats - 1, hats) * each)
    cells = list(product(*map(range, around)))
    missed = [
        sum(1 << k for k, cell in enumerate(cells) if all(x != y for x, y in zip(cell, named)))
        for named in cells
    ]
    most = 0
    for rows in combinations_with_replacement(missed, hats):
        lost = 0
        for too_many in combinations(rows, guesses + 1):
            lost |= reduce(and_, too_many)
        most = max(most, count - lost.bit_count())
    return most, count


def contracted(game: Game, centre: str) -> Game:
    """The game is concrete, and each of its families is one vertex."""
    if game != listed(game) or centre not in game.families:
        raise Refused("this needs one of the vertices of a listed game")
    around = {v for arc in game.arcs if centre in arc for v in arc} - {centre}
    if any(u in around and v in around for u, v in game.arcs):
        raise Refused(f"a neighbour of {centre} sees another")
    if any(game.families[v].guesses.value != 1 for v in around):
        raise Refused(f"each neighbour of {centre} must have one guess")
    own, hats = game.families[centre], [game.families[v].hats.value for v in sorted(around)]
    # Under contradictory hypotheses, `check_game` lets anything through.
    if min([own.hats.value, own.guesses.value + 1, *hats]) < 1:
        raise Refused("the game is not of good form")
    saved, count = most_saved(own.hats.value, own.guesses.value, hats)
    families = {v: family for v, family in game.families.items() if v not in around}
    arcs = ((centre if u in around else u, centre if v in around else v) for u, v in game.arcs)
    return Game(
        families | {centre: Family((), TRUE, num(count), num(saved))},
        {(u, v): TRUE for u, v in arcs if u != v},
    )


class ContractRule(Rule, id="contract"):
    """Nobody else sees the centre. So he gets a hat at which all of them are wrong, where there is one."""

    premise: Theorem
    game: Game
    centre: str

    def conclude(self, step: Step) -> Claim:
        check_unhinted(self.game)
        check_game(step, self.game)
        expect_game(step, self.premise, False, contracted(self.game, self.centre))
        return Outcome(False, self.game)
