"""`remove_half_edges`, and `cut` into two parts or into levels."""

from collections.abc import Callable
from functools import partial

from ..base.diagnostics import Problem
from ..elaborate.calls import Call, tactic
from ..elaborate.embedding import game_of
from ..elaborate.fitting import described
from ..elaborate.mappings import completed, read_values
from ..elaborate.scope import Built, Scope, Unproved
from ..elaborate.terms import read_term
from ..elaborate.vertices import Aliases, choose, find_vertex
from ..kernel.claims import Claim, Outcome
from ..kernel.games import Game, Piece
from ..kernel.rules.losing import (
    CutAllLevelsRule,
    CutRule,
    RemoveHalfEdgesRule,
    check_half_edges,
    check_rank,
    level_game,
    without_half_edges,
)
from ..kernel.terms import FALSE, ONE, ZERO, Formula, Term, all_of, any_of, choice, fold, negation, var
from ..kernel.theorems import Condition, Theorem
from ..syntax import tree
from ..syntax.tree import Node

ONE_WAY = Condition(
    "one_way",
    "that no arc runs from the second part to the first, or none the other way",
    "the arcs between the parts run one way",
)
Removal = tuple[str, Piece]


def _read_arcs(scope: Scope, node: Node, game: Game, aliases: Aliases) -> Removal:
    arc, condition = node.parts if node.kind == "qualified" else (node, None)
    if arc.kind != "link" or [part.text for part in arc.parts[1::2]] != ["->"]:
        raise Problem("syntax", "expected arcs, such as `u -> v` or `u[1..n] -> v`", node.place)
    viewers = choose(scope, arc.parts[0], game, aliases, condition)
    seen = find_vertex(viewers.pattern.scope, arc.parts[2], game, aliases)
    indices = tuple(map(viewers.pattern.selection.over_indices, seen.indices))
    return viewers.family, Piece(viewers.condition, seen._replace(indices=indices))


def losing_without(
    scope: Scope, game: Game, removals: list[tuple[Scope, Removal]], prove: Callable[[Game], Theorem]
) -> Theorem:
    """The game loses, if `prove` shows that it does without the arcs."""
    games = [game]
    for here, removal in removals:
        check_half_edges(here.step(), games[-1], *removal)
        games.append(without_half_edges(games[-1], *removal))
    theorem = prove(games.pop())
    for before, (_, (viewers, seen)) in zip(reversed(games), reversed(removals)):
        theorem = scope.derive(RemoveHalfEdgesRule(premise=theorem, game=before, viewers=viewers, seen=seen))
    return theorem


@tactic
def remove_half_edges(call: Call) -> Built:
    (premise, *nodes), _ = call.unpack("remove_half_edges(premise, u -> v, ...)", 2, None)
    scope = call.scope
    if isinstance(call.goal, Outcome) and not call.goal.winning:
        removals = [(scope.at(node.place), _read_arcs(scope, node, call.goal.game, ())) for node in nodes]
        return Built(
            losing_without(
                scope, call.goal.game, removals, lambda game: call.premise(premise, Outcome(False, game))
            )
        )
    built = call.forward(premise)
    if not isinstance(claim := built.theorem.claim, Outcome) or not claim.winning:
        call.needed_goal()
        raise scope.problem(
            "remove_half_edges goes from a winning game to a winning one, or proves a loss", premise
        )
    for node in nodes:
        game = game_of(built)
        viewers, seen = _read_arcs(scope, node, game, built.aliases)
        built = Built(
            scope.at(node.place).derive(RemoveHalfEdgesRule(built.theorem, game, viewers, seen)),
            built.aliases,
        )
    return built


Prover = Callable[[Game], Theorem]


def cut_in_two(scope: Scope, game: Game, part: dict[str, Formula], first: Prover, second: Prover) -> Theorem:
    """`first` shows that the part loses, and `second` the rest. Either may be the one that sees."""

    def ranked(inside: Term, outside: Term) -> dict[str, Term]:
        rank = {name: choice(fold(part.get(name, FALSE)), inside, outside) for name in game.families}
        check_rank(scope.step(), game, rank)
        return rank

    try:
        rank, order = ranked(ONE, ZERO), (ONE, ZERO)
    except Unproved as failure:
        try:
            rank, order = ranked(ZERO, ONE), (ZERO, ONE)
        except Unproved:
            raise Unproved(failure.obligation._replace(condition=ONE_WAY), scope) from None
    levels = tuple(
        (level, prove(level_game(game, rank, level))) for level, prove in zip(order, (first, second))
    )
    return scope.derive(CutRule(game=game, rank=rank, levels=levels))


def _named_by(game: Game, built: Built) -> dict[str, Formula]:
    """The vertices of the game whose names the premise's game has."""
    other = game_of(built)
    mapping = completed([], game, (), other, built.aliases)
    return {
        name: any_of(all_of([condition, other.exists(image)]) for condition, image in pieces)
        for name, pieces in mapping.items()
    }


@tactic
def cut(call: Call) -> Built:
    nodes, keyed = call.unpack("cut(first, second, part: [a, v[1..k]])", 2, 2, "part")
    scope, game = call.scope, call.goal_game(False)
    built: list[Built | None] = [None, None]
    part: dict[str, Formula] = {}
    if keyed:
        for node in keyed["part"].parts if keyed["part"].kind == "list" else (keyed["part"],):
            chosen = choose(scope, node, game)
            part[chosen.family] = any_of([part.get(chosen.family, FALSE), chosen.condition])
    else:
        built = [call.peek(node) for node in nodes]
        if built[0]:
            part = _named_by(game, built[0])
        elif built[1]:
            part = {name: negation(inside) for name, inside in _named_by(game, built[1]).items()}
        else:
            raise scope.problem("say which vertices the first premise is about, with `part: [a, v[1..k]]`")
    mapping = call.take_mapping()
    if mapping:
        raise scope.problem(
            "give each part its own mapping, inside `proof ... qed`", mapping[0].pattern, "syntax"
        )
    first, second = (
        partial(lambda node, known, game: call.premise(node, Outcome(False, game), known), *pair)
        for pair in zip(nodes, built)
    )
    return Built(cut_in_two(scope, game, part, first, second))


def prove_levels(scope: Scope, proof: tree.Levels, goal: Claim) -> Theorem:
    from ..elaborate.proofs import prove

    scope = scope.changed(rule="cut")
    if not isinstance(goal, Outcome) or goal.winning:
        raise scope.problem(f"cut proves that a game is losing, but the claim is {described(goal)}")
    game, values = goal.game, read_values(scope, proof.ranks, goal.game, "rank")
    if any(len(value) != 1 for value in values.values()):
        raise Problem("syntax", "a rank is one number", proof.ranks[0].image.place)
    rank = {name: value[0] for name, value in values.items()}
    check_rank(scope.step(), game, rank)
    levels = []
    for node, branch in proof.levels:
        inner = scope.enter("level", node.place)
        if node.name and node.name not in scope.terms and len(proof.levels) == 1:
            inner = inner.naming(node.name, node.place, var(node.name))
        level = inner.outline.details["level"] = read_term(inner, node)
        levels.append((level, prove(inner, branch, Outcome(False, level_game(game, rank, level)))))
        if inner.terms is not scope.terms:
            return scope.derive(
                CutAllLevelsRule(game=game, rank=rank, level=level.name, premise=levels[0][1])
            )
    return scope.derive(CutRule(game=game, rank=rank, levels=tuple(levels)))
