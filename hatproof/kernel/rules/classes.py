"""Membership in a class, and bounds on the hat guessing number."""

from ..claims import Bound, Claim, Embeds, Outcome
from ..definitions import BUILT_IN, Instance
from ..games import Family, Game, Piece, Vertex, grafted, is_at, prefixed, uniform, with_hats
from ..good_form import check_claim, check_game, expect_game, require_vertex
from ..limits import Refused
from ..names import check_family, check_names
from ..terms import ONE, TRUE, ZERO, Formula, Term, fold, var
from ..theorems import Step, Theorem, rule


def _member(
    step: Step, subject: Instance, family: int, values: tuple[Term, ...]
) -> tuple[Game, Vertex | None]:
    conditions, graph, root = subject.member(family, values)
    for condition in conditions:
        step.require(condition, f"the hypotheses of {graph.definition.name} in {subject.definition.name}")
    return graph.game(), root


@rule
def member(step: Step, subject: Instance, family: int, values: tuple[Term, ...]) -> Claim:
    return Embeds(_member(step, subject, family, values)[0], subject)


@rule
def point(step: Step, subject: Instance, name: str) -> Claim:
    """A glued class grows from one vertex."""
    if not subject.is_glued():
        raise Refused(f"{subject.definition.name} is not a glued class")
    check_family(name, 0)
    return Embeds(Game({name: Family((), TRUE, ONE, ZERO)}, {}), subject)


@rule
def attach(
    step: Step, premise: Theorem, family: int, values: tuple[Term, ...], onto: Vertex, prefix: str
) -> Claim:
    """Glue the root of a new block onto a vertex."""
    graph, subject = step.use(premise, Embeds)
    block, root = _member(step, subject, family, values)
    if root is None:
        raise Refused(f"{subject.definition.name} is not a glued class")
    check_family(prefix + "v", 0)
    require_vertex(step, graph, onto)
    site = Piece(TRUE, root._replace(family=prefix + root.family))
    return Embeds(grafted(graph, {onto.family: is_at(onto)}, prefixed(block, prefix), site), subject)


@rule
def lower(step: Step, wins: Theorem, inside: Theorem, guesses: Term, hats: Term) -> Claim:
    graph, subject = step.use(inside, Embeds)
    expect_game(step, wins, True, uniform(graph, hats, guesses))
    return Bound(subject, guesses, ">=", hats)


def upper_goal(claim: Bound, family: int, names: tuple[str, ...]) -> tuple[tuple[Formula, ...], Game]:
    """The hypotheses under which a member must lose, and its game."""
    conditions, graph, root = claim.subject.member(family, tuple(map(var, names)))
    game = uniform(graph.game(), fold(claim.value + 1), claim.guesses)
    return conditions, game if root is None else with_hats(game, root, fold(claim.guesses + 1))


@rule
def upper(
    step: Step,
    subject: Instance,
    guesses: Term,
    hats: Term,
    families: tuple[tuple[tuple[str, ...], Theorem], ...],
) -> Claim:
    """Every member of every family loses with one hat more. Glued classes rest on `glue` (3.5.1)."""
    claim = Bound(subject, guesses, "<=", hats)
    check_claim(step, claim)
    if subject.definition in BUILT_IN.values():
        raise Refused(f"no rule gives an upper bound for {subject.definition.name}")
    if len(families) != len(subject.families()):
        raise Refused(f"an upper bound must deal with every family of {subject.definition.name}")
    if subject.is_glued():
        step.require(hats >= guesses, "k >= s in a glued class")
    for family, (names, premise) in enumerate(families):
        check_names(names)
        step.require_fresh(names, premise, claim)
        conditions, game = upper_goal(claim, family, names)
        expect_game(step, premise, False, game, conditions)
    return claim


def least(claim: Bound) -> Term | None:
    """The number that the claim says HG is at least."""
    return {">=": claim.value, "=": claim.value, ">": fold(claim.value + 1)}.get(claim.relation)


def most(claim: Bound) -> Term | None:
    return {"<=": claim.value, "=": claim.value, "<": fold(claim.value - 1)}.get(claim.relation)


def _same_subject(step: Step, one: Instance, other: Instance) -> None:
    if one.definition is not other.definition:
        raise Refused(f"a premise speaks of {one.definition.name}, not of {other.definition.name}")
    for a, b in zip(one.arguments, other.arguments, strict=True):
        step.require(a.equals(b), f"the same arguments of {one.definition.name}")


@rule
def compare(step: Step, claim: Bound, below: Theorem | None, above: Theorem | None) -> Claim:
    """A claim about HG from a lower bound, an upper bound, or both. More guesses never hurt."""
    check_claim(step, claim)
    low, high = least(claim), most(claim)
    if low is not None and below is None:
        step.require(low <= 0, "a lower bound")
    if high is not None and above is None:
        raise Refused("the claim needs an upper bound")
    for premise, wanted, side in ((below, low, least), (above, high, most)):
        if premise is not None and wanted is not None:
            known = step.use(premise, Bound)
            _same_subject(step, known.subject, claim.subject)
            have = side(known)
            if have is None:
                raise Refused("a premise bounds HG from the wrong side")
            if side is least:
                step.require(known.guesses <= claim.guesses, "a lower bound with no more guesses")
                step.require(have >= wanted, "a lower bound that is large enough")
            else:
                step.require(known.guesses >= claim.guesses, "an upper bound with no fewer guesses")
                step.require(have <= wanted, "an upper bound that is small enough")
    return claim


@rule
def exceed(step: Step, bound: Theorem, inside: Theorem) -> Claim:
    """A graph that embeds in a class loses with more hats than the class's upper bound."""
    known, (graph, subject) = step.use(bound, Bound), step.use(inside, Embeds)
    _same_subject(step, known.subject, subject)
    high = most(known)
    if high is None:
        raise Refused("a premise bounds HG from the wrong side")
    game = uniform(graph, fold(high + 1), known.guesses)
    check_game(step, game)
    return Outcome(False, game)


@rule
def same_class(step: Step, premise: Theorem, subject: Instance) -> Claim:
    """The class, with its arguments written another way."""
    graph, known = step.use(premise, Embeds)
    _same_subject(step, known, subject)
    return Embeds(graph, subject)
