"""`auto`: the planner of `hatproof decide`, with a fixed bound on its effort."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..base.diagnostics import Problem, Source
from ..elaborate.calls import Call, tactic
from ..elaborate.fitting import described
from ..elaborate.scope import Built, Scope
from ..games.concrete import concrete
from ..kernel.claims import Outcome
from ..kernel.games import Family, Game, Hint, Piece, Vertex
from ..kernel.rules.embedding import EmbedRule
from ..kernel.terms import TRUE, num
from ..kernel.theorems import Theorem
from ..model.environment import Module
from ..syntax import tree
from ..syntax.parser import parse
from .evidence import unsaved_evidence
from .tables import concrete_goal

if TYPE_CHECKING:
    from ..search.decide.boards import Board
    from ..search.decide.derivations import Derivation

_ROUNDS = 5  # counted in conflicts and steps, never in seconds, so that every run finds the same proof


@tactic
def auto(call: Call) -> Built:
    from ..search.decide.boards import board_of
    from ..search.decide.derivations import Derivation
    from ..search.decide.planner import find_plan

    call.unpack("auto", 0, 0)
    scope, goal = call.scope, call.needed_goal()
    if not isinstance(goal, Outcome):
        raise scope.problem(f"auto decides a concrete game, but the claim is {described(goal)}")
    claimed = concrete_goal(call, goal.winning)
    game = concrete(claimed)
    board = board_of(game)
    plan = find_plan(board, _ROUNDS)
    if plan is None:
        message = "auto does not settle this game; `hatproof decide` can search for longer"
        raise scope.problem(message, code="undecided")
    derivation = Derivation()
    derivation.add(plan, "game")
    theorem = _elaborate(scope, derivation)
    if plan.winning != goal.winning:
        raise scope.problem(f"the claim is false: auto proves that this game is {plan.verdict}")
    pairs = zip(board.labels, game.names) if goal.winning else zip(game.names, board.labels)
    mapping: dict[str, tuple[Piece, ...]] = {u: (Piece(TRUE, Vertex(v)),) for u, v in pairs}
    return Built(scope.derive(EmbedRule(premise=theorem, game=claimed, mapping=mapping, pointwise=True)))


def _elaborate(outer: Scope, derivation: Derivation) -> Theorem:
    """Each lemma becomes a step, out of reach of the author's names. The last is the one wanted."""
    from ..elaborate.proofs import prove

    text = "\n".join(f"lemma {lemma.name}: 0 = 0 {lemma.proof}" for lemma in derivation.lemmas)
    source = Source("auto", text)
    module, entry = Module(outer.module.name, source, None), replace(outer.entry, name="", uses={})
    scope = outer.changed(
        module=module, entry=entry, prose=[], terms={}, steps={}, inductions=(), proving="", graph=None
    )
    outer.outline.details["derivation"] = derivation.text()
    try:
        with unsaved_evidence(derivation.evidence):
            for lemma, item in zip(derivation.lemmas, parse(source).items):
                if isinstance(item.declaration, tree.LemmaDeclaration) and item.declaration.proof:
                    inner = scope.enter("have", outer.place, name=lemma.name)
                    claim = inner.outline.goal = Outcome(lemma.winning, _game_of(lemma.board))
                    theorem = inner.outline.theorem = prove(inner, item.declaration.proof, claim)
                    scope = scope.changed(steps=scope.steps | {lemma.name: Built(theorem)})
    except Problem as problem:
        message = f"auto cannot check the proof that it found: {problem.message}"
        raise outer.problem(message, code="undecided") from None
    return theorem


def _game_of(board: Board) -> Game:
    return Game(
        {v: Family((), TRUE, num(hats), num(guesses)) for v, (guesses, hats) in board.labels.items()},
        {(u, v): TRUE for u, seen in board.sees.items() for v in seen},
        Hint(Vertex(board.hint[0]), num(board.hint[1])) if board.hint else None,
    )
