"""Instantiation, arithmetic, cases, induction and contradiction."""

from ..claims import Claim, Holds, Outcome
from ..good_form import check_claim
from ..limits import Refused
from ..names import check_names
from ..structure import free_names, instantiated
from ..terms import FALSE, Formula, Term, any_of, var
from ..theorems import Step, Theorem, fixed_by, rule


@rule
def arith(step: Step, fact: Formula) -> Claim:
    step.require(fact, "the claim to hold")
    return Holds(fact)


@rule
def instantiate(step: Step, premise: Theorem, values: tuple[tuple[str, Term], ...]) -> Claim:
    check_names(name for name, _ in values)
    fixed = fixed_by(premise.all_assumes())
    for name, value in values:
        if name in fixed and value.name != name:
            raise Refused(f"{name} is fixed by an assumption, so it cannot be given another value")
    step.use_under(premise, object, instantiated(premise.hypotheses, dict(values)))
    return instantiated(premise.claim, dict(values))


@rule
def use(step: Step, fact: Theorem, premise: Theorem) -> Claim:
    """The premise may take a proved fact as one more hypothesis."""
    step.use(premise, object, (step.use(fact, Holds).fact,))
    return premise.claim


@rule
def cases(step: Step, branches: tuple[tuple[Formula, Theorem], ...]) -> Claim:
    if not branches:
        raise Refused("there must be at least one case")
    claim = branches[0][1].claim
    step.require(any_of(condition for condition, _ in branches), "cases that cover all values")
    for condition, premise in branches:
        if step.use(premise, object, (condition,)) != claim:
            raise Refused("every case must prove the same claim")
    return claim


@rule
def absurd(step: Step, claim: Claim) -> Claim:
    """A case that cannot arise."""
    step.require(FALSE, "hypotheses that contradict each other")
    check_claim(step, claim)
    return claim


@rule
def assume(step: Step, claim: Claim, fixed: tuple[str, ...]) -> Claim:
    """Suppose that the hypotheses imply the claim, for all values of the variables not `fixed`."""
    check_names(fixed)
    check_claim(step, claim)
    return claim


def _check_assumption(assumption: Theorem) -> set[str]:
    if assumption.rule != "assume":
        raise Refused("only an assumption can be discharged")
    return fixed_by([assumption])


def induction_goals(
    assumption: Theorem, variable: str, start: Term
) -> tuple[tuple[tuple[Formula, ...], Claim], tuple[tuple[Formula, ...], Claim]]:
    """The hypotheses and the claim of the base, and those of the step."""
    n, whole = var(variable), (assumption.hypotheses, assumption.claim)
    hypotheses, claim = instantiated(whole, {variable: n + 1})
    return instantiated(whole, {variable: start}), ((n >= start, *hypotheses), claim)


@rule
def induct(
    step: Step, assumption: Theorem, variable: str, start: Term, base: Theorem, successor: Theorem
) -> Claim:
    fixed = _check_assumption(assumption)
    if variable in start.free:
        raise Refused(f"the start of an induction must not mention {variable}")
    if not {variable} | start.free <= fixed:
        raise Refused("the induction hypothesis must fix the variable, and those of the start")
    step.take(assumption)
    if assumption.hypotheses != step.hypotheses:
        raise Refused("the induction hypothesis must have the hypotheses of the claim")
    step.require(var(variable) >= start, "the hypotheses to imply that the variable is at least the start")
    for premise, goal in zip((base, successor), induction_goals(assumption, variable, start)):
        if (premise.hypotheses, premise.claim) != goal:
            raise Refused("the base or the step of the induction proves something else")
        step.take(premise)
    if assumption in base.all_assumes():
        raise Refused("the base of an induction cannot use the induction hypothesis")
    step.assumes.remove(assumption)
    if not fixed_by(step.assumes) <= fixed - {variable}:
        raise Refused("the induction varies a variable that an enclosing assumption fixes")
    return assumption.claim


@rule
def contradict(step: Step, assumption: Theorem, wins: Theorem, loses: Theorem) -> Claim:
    """If a game both wins and loses, the assumed outcome is not the true one."""
    fixed = _check_assumption(assumption)
    assumed = step.use(assumption, Outcome)
    if not free_names(assumed) <= fixed:
        raise Refused("an assumption to be contradicted must fix all its variables")
    won, lost = step.use(wins, Outcome), step.use(loses, Outcome)
    if not won.winning or lost != Outcome(False, won.game):
        raise Refused("a contradiction needs one game that both wins and loses")
    if assumed.game.hint or won.game.hint:
        raise Refused("this rule takes no game with a hint")
    step.assumes.remove(assumption)
    return Outcome(not assumed.winning, assumed.game)


@rule
def gap(step: Step, claim: Claim) -> Claim:
    """Taken on trust, as is all that rests on it."""
    check_claim(step, claim)
    return claim
