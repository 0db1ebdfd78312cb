"""Following a derivation at given values, past the steps that only do logic."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..base.diagnostics import Problem
from ..kernel.claims import Bound, Outcome
from ..kernel.games import Game, Vertex, is_index
from ..kernel.limits import spend
from ..kernel.listing import Point, points
from ..kernel.results import axioms_of, statement_of
from ..kernel.structure import mapped
from ..kernel.terms import E, Expr, evaluate, fold, num, substitute
from ..kernel.theorems import Theorem

Key = tuple[str, Point]  # a vertex: its family and its indices


class Moment(NamedTuple):
    """A theorem at values that meet its hypotheses. It holds for any value of the others, so they are 0."""

    theorem: Theorem
    values: dict[str, int]
    inductions: dict[Theorem, Moment]  # for each induction hypothesis in force, its induction
    lemma: str

    def argument(self, name: str) -> Any:
        return self.theorem.arguments[name]

    def premise(self, name: str = "premise") -> Moment:
        return self._replace(theorem=self.argument(name))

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
        match theorem.rule_id:
            case "state":
                moment = moment.premise()._replace(lemma=statement_of(theorem).name)
            case "use":
                refuse_trust(moment.premise("fact"))
                moment = moment.premise()
            case "instantiate":
                changes = {name: moment.number(value) for name, value in moment.argument("values")}
                moment = moment.premise()._replace(values=moment.values | changes)
            case "cases":
                branches = moment.argument("branches")
                moment = moment._replace(theorem=next(b for holds, b in branches if moment.number(holds)))
            case "induct":
                moment = _unrolled(moment)
            case "assume":
                # The step is taken at n - 1, so the hypothesis is the same induction at the present values.
                moment = moment.inductions[theorem]._replace(values=moment.values)
            case "compare" if moment.argument("below") is not None:
                moment = moment.premise("below")
            case _:
                return moment


def _unrolled(induction: Moment) -> Moment:
    variable = induction.argument("variable")
    value = induction.values.get(variable, 0)
    if value == induction.number(induction.argument("start")):
        return induction.premise("base")
    return induction.premise("successor")._replace(
        values=induction.values | {variable: value - 1},
        inductions=induction.inductions | {induction.argument("assumption"): induction},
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
        if moment.theorem.rule_id != "lower":
            refuse_trust(moment)
            raise Problem("usage", f"the lower bound of {name} is trivial, and its proof has no game")
        moment = moment.premise("wins")
    elif not isinstance(claim, Outcome):
        raise Problem("usage", f"{name} does not say that a game is winning, so it has no strategy")
    elif not claim.winning:
        raise Problem("usage", f"{name} says that its game is losing, so there is no winning strategy")
    refuse_trust(moment)
    return moment
