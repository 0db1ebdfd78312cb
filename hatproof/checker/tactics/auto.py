"""`auto`: the planner of `hatproof decide`, with a fixed bound on its effort."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...base.diagnostics import Problem, Source
from ...base.lazy import LazyModule
from ...kernel.claims import Outcome
from ...kernel.games import Family, Game, Hint, Piece, Vertex
from ...kernel.rules.embedding import EmbedRule
from ...kernel.terms import TRUE, num
from ...kernel.theorems import Theorem
from ...syntax.making import placed
from ..environment import Module
from ..proving.calls import Call, tactic
from ..proving.fitting import described
from ..scope import Built, Scope
from .finite import concrete_goal

if TYPE_CHECKING:
    from ...games import concrete
    from ...solver import derivations, planner, sat, subgames
else:
    concrete = LazyModule("hatproof.games.concrete")
    derivations = LazyModule("hatproof.solver.derivations")
    planner = LazyModule("hatproof.solver.planner")
    sat = LazyModule("hatproof.solver.sat")
    subgames = LazyModule("hatproof.solver.subgames")

_ROUNDS = 5  # counted in conflicts and steps, never in seconds, so that every run finds the same proof


def auto(call: Call) -> Built:
    call.unpack(0, 0)
    scope, goal = call.scope, call.needed_goal()
    if not isinstance(goal, Outcome):
        raise scope.problem(f"auto decides a concrete game, but the claim is {described(goal)}")
    claimed = concrete_goal(call, goal.winning)
    listed = concrete.concrete(claimed)
    game = subgames.subgame_of(listed)
    plan = planner.find_plan(game, _ROUNDS)
    if plan is None:
        message = "auto does not settle this game; `hatproof decide` can search for longer"
        raise scope.problem(message if sat.HAS_SOLVER else sat.NO_SOLVER, code="undecided")
    derivation = derivations.Derivation()
    derivation.add(plan, "game")
    theorem = _elaborate(scope, derivation)
    if plan.winning != goal.winning:
        raise scope.problem(f"the claim is false: auto proves that this game is {plan.verdict}")
    pairs = zip(game.labels, listed.names) if goal.winning else zip(listed.names, game.labels)
    mapping: dict[str, tuple[Piece, ...]] = {u: (Piece(TRUE, Vertex(v)),) for u, v in pairs}
    return Built(scope.derive(EmbedRule(premise=theorem, game=claimed, mapping=mapping, pointwise=True)))


def _elaborate(outer: Scope, derivation: derivations.Derivation) -> Theorem:
    """Each lemma becomes a step, out of reach of the author's names. The last is the one wanted."""
    source = Source("auto", "", derivation.evidence)
    module = Module(outer.module.name, source, None)
    entry = replace(outer.entry, name="", uses={})
    scope = (
        outer.changed(module=module, entry=entry, prose=[])
        .with_names(terms={}, steps={})
        .with_known(inductions=())
        .with_target(proving="", graph=None)
    )
    try:
        for lemma in derivation.lemmas:
            inner = scope.enter("have", outer.place, name=lemma.name)
            claim = inner.outline.goal = Outcome(lemma.winning, _kernel_game(lemma.game))
            theorem = inner.outline.theorem = inner.prove(placed(lemma.proof, outer.place), claim)
            scope = scope.with_names(steps=scope.names.steps | {lemma.name: Built(theorem)})
    except Problem as problem:
        message = f"auto cannot check the proof that it found: {problem.message}"
        raise outer.problem(message, code="undecided") from None
    return theorem


def _kernel_game(game: subgames.Subgame) -> Game:
    return Game(
        {v: Family((), TRUE, num(hats), num(guesses)) for v, (guesses, hats) in game.labels.items()},
        {(u, v): TRUE for u, seen in game.sees.items() for v in seen},
        Hint(Vertex(game.hint[0]), num(game.hint[1])) if game.hint else None,
    )


TACTICS = (tactic("auto", auto),)
