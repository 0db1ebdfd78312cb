"""Following a derivation at given values, past the steps that only do logic."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..base.diagnostics import Problem
from ..kernel.claims import Bound, Outcome
from ..kernel.games import Game, Piece, Vertex, generic, is_index
from ..kernel.limits import spend
from ..kernel.listing import Point, points
from ..kernel.results import axioms_of, statement_of
from ..kernel.rules.classes import CompareRule, LowerRule
from ..kernel.rules.logic import AssumeRule, CasesRule, InductRule, InstantiateRule, UseRule
from ..kernel.rules.statements import StateRule
from ..kernel.structure import mapped
from ..kernel.terms import TRUE, E, Expr, evaluate, fold, num, substitute
from ..kernel.theorems import Theorem

Key = tuple[str, Point]  # a vertex: its family and its indices


class Moment(NamedTuple):
    """A theorem at values that meet its hypotheses. It holds for any value of the others, so they are 0."""

    theorem: Theorem
    values: dict[str, int]
    inductions: dict[Theorem, Moment]  # for each induction hypothesis in force, its induction
    lemma: str

    def at(self, premise: Theorem) -> Moment:
        return self._replace(theorem=premise)

    @property
    def game(self) -> Game:
        """Still in terms of the parameters."""
        if not isinstance(self.theorem.claim, Outcome):
            raise TypeError("this step is not about a game")
        return self.theorem.claim.game

    def number(self, expr: Expr) -> int:
        return evaluate(expr, {name: self.values.get(name, 0) for name in expr.free})

    def fixed(self, expr: E) -> E:
        """With numbers for the parameters. Only indices remain."""
        numbers = {name: num(self.values.get(name, 0)) for name in expr.free if not is_index(name)}
        return fold(substitute(expr, numbers))

    def function(self, expr: Expr) -> Callable[[Point], int]:
        """An expression in a family's indices."""
        known = self.fixed(expr)
        if not known.free:
            value = evaluate(known, {})
            return lambda point: value
        places = [(name, int(name[1:])) for name in known.free]
        if known.op == "var":
            return lambda point: point[places[0][1]]
        return lambda point: evaluate(known, {name: point[place] for name, place in places})

    def key(self, vertex: Vertex) -> Key:
        return vertex.family, tuple(map(self.number, vertex.indices))

    def vertices(self) -> list[Key]:
        return points(Game(mapped(self.game.families, self.fixed), {}))


def settled(moment: Moment) -> Moment:
    """The first step from here that constructs something."""
    while True:
        spend(30)
        theorem = moment.theorem
        match theorem.rule:
            case StateRule(premise=premise):
                moment = moment.at(premise)._replace(lemma=statement_of(theorem).name)
            case UseRule(fact, premise):
                refuse_trust(moment.at(fact))
                moment = moment.at(premise)
            case InstantiateRule(premise, values):
                changes = {name: moment.number(value) for name, value in values}
                moment = moment.at(premise)._replace(values=moment.values | changes)
            case CasesRule(branches):
                moment = moment.at(next(b for holds, b in branches if moment.number(holds)))
            case InductRule() as rule:
                moment = _unrolled(moment, rule)
            case AssumeRule():
                # The step is taken at n - 1, so the hypothesis is the same induction at the present values.
                moment = moment.inductions[theorem]._replace(values=moment.values)
            case CompareRule(below=Theorem() as below):
                moment = moment.at(below)
            case _:
                return moment


def _unrolled(induction: Moment, rule: InductRule) -> Moment:
    variable = rule.variable
    value = induction.values.get(variable, 0)
    if value == induction.number(rule.start):
        return induction.at(rule.base)
    return induction.at(rule.successor)._replace(
        values=induction.values | {variable: value - 1},
        inductions=induction.inductions | {rule.assumption: induction},
    )


def refuse_trust(moment: Moment) -> None:
    if axioms := axioms_of(moment.theorem):
        name = statement_of(axioms[0]).name
        subject = (
            f"{name} is an axiom" if name == moment.lemma else f"{moment.lemma} rests on the axiom {name}"
        )
        raise Problem("unproved", f"{subject}, and an axiom gives no strategy")
    if moment.theorem.all_trusts():
        raise Problem("unproved", f"{moment.lemma} rests on a gap or on a lemma that is not proved")


def winning_step(theorem: Theorem, values: dict[str, int]) -> Moment:
    """The step that says that a game wins: the statement itself, or the lower bound of a claim about HG."""
    name = statement_of(theorem).name
    moment, claim = Moment(theorem, values, {}, name), theorem.claim
    if isinstance(claim, Bound):
        if claim.relation in ("<", "<="):
            raise Problem("usage", f"{name} is an upper bound; only a lower bound has a strategy")
        moment = settled(moment)
        if not isinstance(moment.theorem.rule, LowerRule):
            refuse_trust(moment)
            raise Problem("usage", f"the lower bound of {name} is trivial, and its proof has no game")
        moment = moment.at(moment.theorem.rule.wins)
    elif not isinstance(claim, Outcome):
        raise Problem("usage", f"{name} does not say that a game is winning, so it has no strategy")
    elif not claim.winning:
        raise Problem("usage", f"{name} says that its game is losing, so there is no winning strategy")
    refuse_trust(moment)
    return moment


def image_map(moment: Moment, name: str, pieces: tuple[Piece, ...]) -> Callable[[Point], Key | None]:
    """The vertex that the first piece to apply gives for a vertex of the family, if one does."""
    if pieces and pieces[0].condition is TRUE and pieces[0].vertex.indices == generic(name).indices:
        family = pieces[0].vertex.family
        return lambda point: (family, point)
    known = [
        (moment.function(condition), vertex.family, [moment.function(index) for index in vertex.indices])
        for condition, vertex in pieces
    ]

    def image(point: Point) -> Key | None:
        for applies, family, indices in known:
            if applies(point):
                return family, tuple([index(point) for index in indices])
        return None

    return image
