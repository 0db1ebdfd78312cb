"""The good form of claims of chance, and the rules that prove them."""

from math import gcd

from ..limits import Refused, spend
from ..names import check_names
from ..structure import leaves
from ..terms import Term, formula, num
from ..theorems import Step, Theorem, rule
from .chains import winning_chance
from .claims import (
    Chance,
    ChanceClaim,
    ChanceFunction,
    Ratio,
    RealFunction,
    Strategy,
    Subject,
    ToqueBest,
    ToquePlay,
    TowerPlay,
)
from .functions import Quotient, multiplied, polynomial, value_at, vanishes_inside
from .toque import ToqueStrategy
from .towers import TowerStrategy

# The relations that give a lower bound, and those that give an upper one.
BELOW, ABOVE = (">=", ">", "="), ("<=", "<", "=")


def check_strategy(strategy: Strategy) -> object:
    """Working out what a strategy does is what checks it."""
    return strategy.answers if isinstance(strategy, ToqueStrategy) else strategy.table


def quotient_of(function: RealFunction) -> Quotient:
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
    step.require(claim.value.denominator >= 1, "a positive denominator")
    if isinstance(claim.subject, ToqueBest):
        step.require(claim.subject.players >= 1, "at least one player")
    elif isinstance(claim.subject, TowerPlay):
        _check_white(claim.subject.white)


def _check_white(white: tuple[int, int]) -> None:
    spend((white[1].bit_length() >> 8) ** 2)
    if not 0 < white[0] < white[1] or gcd(*white) != 1:
        raise Refused("the chance of white must lie strictly between 0 and 1, and be in lowest terms")


def _exactly(subject: Subject, numerator: int, denominator: int) -> Chance:
    common = gcd(numerator, denominator) * (1 if denominator > 0 else -1)
    return Chance(subject, "=", Ratio(num(numerator // common), num(denominator // common)))


def _check_same(known: Quotient, claimed: RealFunction) -> None:
    """Both are continuous on 0 < p < 1, so they agree there if they agree as rational functions."""
    numerator, denominator = quotient_of(claimed)
    if multiplied(numerator, known[1]) != multiplied(known[0], denominator):
        raise Refused("the chance is another function of the chance of white")


@rule
def toque_chance(step: Step, strategy: ToqueStrategy) -> Chance:
    """Play the strategy at every placement."""
    step.mention(strategy)
    return _exactly(ToquePlay(strategy), strategy.count_wins(), 1 << len(strategy.players))


@rule
def counting_bound(step: Step, players: Term) -> Chance:
    """At a placement that is won, change the hat of a player who is right: that placement is lost.

    A lost placement arises so from at most n won ones. So won <= n (2^n - won), and won is an integer.
    """
    step.require(players >= 1, "at least one player")
    placements = num(2) ** players
    return Chance(ToqueBest(players), "<=", Ratio((players * placements) // (players + 1), placements))


@rule
def tower_chance(step: Step, first: TowerStrategy, second: TowerStrategy, white: tuple[int, int]) -> Chance:
    step.mention(first)
    step.mention(second)
    _check_white(white)
    numerator, denominator = winning_chance(first, second, white[:1], white[1:])
    return _exactly(TowerPlay(first, second, white), sum(numerator), sum(denominator))


@rule
def tower_function(step: Step, claim: ChanceFunction) -> ChanceFunction:
    check_chance(step, claim)
    _check_same(winning_chance(claim.first, claim.second, (0, 1), (1,)), claim.function)
    return claim


@rule
def same_function(step: Step, premise: Theorem, function: RealFunction) -> ChanceFunction:
    """Write the function in another way."""
    known = step.use(premise, ChanceFunction)
    claim = known._replace(function=function)
    check_chance(step, claim)
    _check_same(quotient_of(known.function), function)
    return claim


@rule
def function_at(step: Step, premise: Theorem, white: tuple[int, int]) -> Chance:
    first, second, function = step.use(premise, ChanceFunction)
    _check_white(white)
    parts = quotient_of(function)
    numerator, denominator = (value_at(part, white, max(map(len, parts))) for part in parts)
    return _exactly(TowerPlay(first, second, white), numerator, denominator)


def players_of(subject: ToquePlay | ToqueBest) -> Term:
    return subject.players if isinstance(subject, ToqueBest) else num(len(subject.strategy.players))


def _check_no_greater(step: Step, small: Subject, large: Subject) -> None:
    """No strategy beats the best, and more players do no worse, since they can pass."""
    if isinstance(large, ToqueBest) and not isinstance(small, TowerPlay):
        step.require(players_of(small) <= large.players, "a premise with a fitting number of players")
    elif small != large:
        raise Refused("a premise speaks of another chance")


@rule
def compare_chance(step: Step, claim: Chance, below: Theorem | None, above: Theorem | None) -> Chance:
    """A claim from a lower bound, an upper bound, or both."""
    check_chance(step, claim)
    for premise, relations, side in ((below, BELOW, "lower"), (above, ABOVE, "upper")):
        if claim.relation not in relations:
            continue
        known = step.use(premise, Chance) if premise else None
        if known is None or known.relation not in relations:
            raise Refused(f"the claim needs a premise that gives the {side} bound")
        subjects = (known.subject, claim.subject)
        _check_no_greater(step, *(subjects if side == "lower" else subjects[::-1]))
        weak, strict, _ = relations
        needed = strict if claim.relation == strict != known.relation else weak
        (a, b), (c, d) = known.value, claim.value
        step.require(formula(needed, a * d, c * b), f"the {side} bound to give the value")
    return claim
