"""The good form of claims of chance, and the rules that prove them."""

from math import gcd

from ..limits import Refused, spend
from ..names import check_names
from ..structure import leaves
from ..terms import Term, formula, num
from ..theorems import Condition, Rule, Step, Theorem
from .chains import winning_chance
from .claims import (
    Chance,
    ChanceClaim,
    ChanceFunction,
    ChanceSubject,
    Ratio,
    RealFunction,
    Strategy,
    ToqueBest,
    ToquePlay,
    TowerPlay,
)
from .functions import RationalFunction, multiplied, polynomial, value_at, vanishes_inside
from .toque import ToqueStrategy
from .towers import TowerStrategy

POSITIVE_DENOMINATOR = Condition(
    "positive_denominator", "a positive denominator", "the denominator is positive"
)
SOME_PLAYER = Condition("some_player", "at least one player", "there is a player")
PLAYERS_FIT = Condition(
    "players_fit", "a premise with a fitting number of players", "the numbers of players fit"
)
BOUND_GIVES_VALUE = Condition(
    "bound_gives_value", "the {} bound to give the value", "the known bound gives the value"
)

# The relations that give a lower bound, and those that give an upper one.
BELOW, ABOVE = (">=", ">", "="), ("<=", "<", "=")


def check_strategy(strategy: Strategy) -> object:
    """Working out what a strategy does is what checks it."""
    return strategy.answers if isinstance(strategy, ToqueStrategy) else strategy.table


def quotient_of(function: RealFunction) -> RationalFunction:
    numerator, denominator = (polynomial(t, function.variable) for t in function.value)
    return numerator, denominator


def check_chance(step: Step, claim: ChanceClaim) -> None:
    for leaf in leaves(claim):
        if isinstance(leaf, Strategy):
            step.mention(leaf)
    if isinstance(claim, ChanceFunction):
        p = claim.function.variable
        check_names([p])
        if vanishes_inside(quotient_of(claim.function)[1]):
            raise Refused(f"the denominator is 0 at some real {p} with 0 < {p} < 1")
        return
    if claim.relation not in BELOW + ABOVE:
        raise Refused(f"a chance cannot be compared by {claim.relation!a}")
    step.require(claim.value.denominator >= 1, POSITIVE_DENOMINATOR)
    if isinstance(claim.subject, ToqueBest):
        step.require(claim.subject.players >= 1, SOME_PLAYER)
    elif isinstance(claim.subject, TowerPlay):
        _check_white(claim.subject.white)


def _check_white(white: tuple[int, int]) -> None:
    spend((white[1].bit_length() >> 8) ** 2)
    if not 0 < white[0] < white[1] or gcd(*white) != 1:
        raise Refused("the chance of white must lie strictly between 0 and 1, and be in lowest terms")


def _exactly(subject: ChanceSubject, numerator: int, denominator: int) -> Chance:
    common = gcd(numerator, denominator) * (1 if denominator > 0 else -1)
    return Chance(subject, "=", Ratio(num(numerator // common), num(denominator // common)))


def _check_same(known: RationalFunction, claimed: RealFunction) -> None:
    """Both are continuous on 0 < p < 1, so they agree there if they agree as rational functions."""
    numerator, denominator = quotient_of(claimed)
    if multiplied(numerator, known[1]) != multiplied(known[0], denominator):
        raise Refused("the chance is another function of the chance of white")


class ToqueChanceRule(Rule, id="toque_chance"):
    """Play the strategy at every placement."""

    strategy: ToqueStrategy

    def conclude(self, step: Step) -> Chance:
        step.mention(self.strategy)
        return _exactly(ToquePlay(self.strategy), self.strategy.count_wins(), 1 << len(self.strategy.players))


class CountingBoundRule(Rule, id="counting_bound"):
    """At a placement that is won, change the hat of a player who is right: that placement is lost.

    A lost placement arises so from at most n won ones. So won <= n (2^n - won), and won is an integer.
    """

    players: Term

    def conclude(self, step: Step) -> Chance:
        step.require(self.players >= 1, SOME_PLAYER)
        placements = num(2) ** self.players
        return Chance(
            ToqueBest(self.players),
            "<=",
            Ratio((self.players * placements) // (self.players + 1), placements),
        )


class TowerChanceRule(Rule, id="tower_chance"):
    first: TowerStrategy
    second: TowerStrategy
    white: tuple[int, int]

    def conclude(self, step: Step) -> Chance:
        step.mention(self.first)
        step.mention(self.second)
        _check_white(self.white)
        numerator, denominator = winning_chance(self.first, self.second, self.white[:1], self.white[1:])
        return _exactly(TowerPlay(self.first, self.second, self.white), sum(numerator), sum(denominator))


class TowerFunctionRule(Rule, id="tower_function"):
    claim: ChanceFunction

    def conclude(self, step: Step) -> ChanceFunction:
        check_chance(step, self.claim)
        _check_same(winning_chance(self.claim.first, self.claim.second, (0, 1), (1,)), self.claim.function)
        return self.claim


class SameFunctionRule(Rule, id="same_function"):
    """Write the function in another way."""

    premise: Theorem
    function: RealFunction

    def conclude(self, step: Step) -> ChanceFunction:
        known = step.use(self.premise, ChanceFunction)
        claim = known._replace(function=self.function)
        check_chance(step, claim)
        _check_same(quotient_of(known.function), self.function)
        return claim


class FunctionAtRule(Rule, id="function_at"):
    premise: Theorem
    white: tuple[int, int]

    def conclude(self, step: Step) -> Chance:
        first, second, function = step.use(self.premise, ChanceFunction)
        _check_white(self.white)
        parts = quotient_of(function)
        numerator, denominator = (value_at(part, self.white, max(map(len, parts))) for part in parts)
        return _exactly(TowerPlay(first, second, self.white), numerator, denominator)


def players_of(subject: ToquePlay | ToqueBest) -> Term:
    return subject.players if isinstance(subject, ToqueBest) else num(len(subject.strategy.players))


def _check_no_greater(step: Step, small: ChanceSubject, large: ChanceSubject) -> None:
    """No strategy beats the best, and more players do no worse, since they can pass."""
    if isinstance(large, ToqueBest) and not isinstance(small, TowerPlay):
        step.require(players_of(small) <= large.players, PLAYERS_FIT)
    elif small != large:
        raise Refused("a premise speaks of another chance")


class CompareChanceRule(Rule, id="compare_chance"):
    """A claim from a lower bound, an upper bound, or both."""

    claim: Chance
    below: Theorem | None
    above: Theorem | None

    def conclude(self, step: Step) -> Chance:
        check_chance(step, self.claim)
        for premise, relations, side in ((self.below, BELOW, "lower"), (self.above, ABOVE, "upper")):
            if self.claim.relation not in relations:
                continue
            known = step.use(premise, Chance) if premise else None
            if known is None or known.relation not in relations:
                raise Refused(f"the claim needs a premise that gives the {side} bound")
            subjects = (known.subject, self.claim.subject)
            _check_no_greater(step, *(subjects if side == "lower" else subjects[::-1]))
            weak, strict, _ = relations
            needed = strict if self.claim.relation == strict != known.relation else weak
            (a, b), (c, d) = known.value, self.claim.value
            step.require(formula(needed, a * d, c * b), BOUND_GIVES_VALUE.of(side))
        return self.claim
