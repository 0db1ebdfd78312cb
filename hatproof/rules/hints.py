"""`hint_base`, `hint_transfer`, `hint_to_hats`, and a whole chain of them."""

from ..elaborate.calls import Call, tactic
from ..elaborate.embedding import game_of
from ..elaborate.scope import Built, Scope
from ..elaborate.simplify import decided, tidy
from ..elaborate.terms import read_fraction, read_term
from ..elaborate.vertices import find_vertex
from ..kernel.claims import Outcome
from ..kernel.games import Game, Hint, Piece, Vertex, same, with_hats, without
from ..kernel.good_form import require_vertex
from ..kernel.rules.hints import HintBaseRule, HintToHatsRule, HintTransferRule
from ..kernel.terms import ONE, TRUE, Term, term
from ..kernel.theorems import Condition, Theorem
from .leaves import neighbour_of

HAS_THE_HINT = Condition(
    "has_the_hint", "A to be the vertex with the claim's hint", "the new vertex has the hint"
)


def _hinted_goal(call: Call) -> tuple[Game, Hint]:
    game = call.goal_game(True)
    if game.hint is None:
        raise call.scope.problem(f"{call.name} proves a claim with a hint, and this claim has none")
    return game, game.hint


def _labels(scope: Scope, game: Game, vertex: Vertex) -> dict[str, Term]:
    require_vertex(scope.step(), game, vertex)
    return {"hats": decided(scope, game.hats(vertex)), "guesses": decided(scope, game.guesses(vertex))}


def _new_name(game: Game) -> str:
    """A name that no declared vertex can have, so that nothing maps to it by accident."""
    return next(
        name
        for k in range(len(game.families), 2 * len(game.families) + 1)
        if (name := f"hint.v{k}") not in game.families
    )


@tactic
def hint_base(call: Call) -> Built:
    call.unpack("hint_base", 0, 0)
    game, (vertex, width) = _hinted_goal(call)
    theorem = call.scope.derive(
        HintBaseRule(name="hint.v0", width=width, **_labels(call.scope, game, vertex))
    )
    call.scope.outline.details["vertex"] = vertex
    return Built(theorem, (), {"hint.v0": (Piece(TRUE, vertex),)})


@tactic
def hint_transfer(call: Call) -> Built:
    (node, new), keyed = call.unpack("hint_transfer(premise, A)", 2, 2, "hint")
    scope, (game, hint) = call.scope, _hinted_goal(call)
    a = scope.outline.details["vertex"] = find_vertex(scope, new, game)
    labels = _labels(scope.at(new.place), game, a)
    scope.at(new.place).require(same(a, hint.at), HAS_THE_HINT, about=(a, hint.at))
    built = None if keyed else call.peek(node)
    if built is None:
        b = neighbour_of(scope.at(new.place), game, a)
        needed = term("ceil", (hint.width - labels["guesses"]) * game.hats(b), hint.width)
        width = read_term(scope, keyed["hint"]) if keyed else tidy(term("max", needed, ONE))
        built = Built(call.premise(node, Outcome(True, without(game, a)._replace(hint=Hint(b, width)))))
    name = _new_name(game_of(built))
    theorem = scope.derive(HintTransferRule(premise=built.theorem, name=name, width=hint.width, **labels))
    return Built(theorem, built.aliases, {name: (Piece(TRUE, a),)})


@tactic
def hint_to_hats(call: Call) -> Built:
    usage = "hint_to_hats(premise)` or `hint_to_hats(premise, v, hats: h)"
    (node, *named), keyed = call.unpack(usage, 1, 2, "hats")
    scope = call.scope
    if named:
        game = call.goal_game(True)
        vertex = find_vertex(scope, named[0], game)
        width = _labels(scope, game, vertex)["hats"]
        wider = with_hats(game, vertex, read_term(scope, keyed["hats"])) if keyed else game
        built = Built(call.premise(node, Outcome(True, wider._replace(hint=Hint(vertex, width)))))
    elif keyed or (peeked := call.peek(node)) is None:
        raise scope.problem("say which vertex has the hint: `hint_to_hats(premise, v)`")
    else:
        built = peeked
    return built._replace(theorem=scope.derive(HintToHatsRule(premise=built.theorem)))


@tactic
def hint_chain(call: Call) -> Built:
    """Each vertex with the width of its hint, or `width/hats` to play with more hats than it has."""
    usage = "hint_chain(v[1]: w1, v[2]: w2, ...)"
    nodes, _ = call.unpack(usage, 1, None, labelled=True)
    game = call.goal_game(True)
    theorem: Theorem | None = None
    images: dict[str, tuple[Piece, ...]] = {}
    for node in nodes:
        if node.kind != "keyed":
            raise call.misused(usage)
        scope, (key, value) = call.scope.at(node.place), node.parts
        vertex, name = find_vertex(scope, key, game), f"hint.v{len(images)}"
        labels = _labels(scope, game, vertex)
        if any(part.text == "/" for part in value.parts):
            labels["width"], labels["hats"] = read_fraction(scope, value, "`width/hats`")
        else:
            labels["width"] = read_term(scope, value)
        if theorem is None:
            theorem = scope.changed(rule="hint_base").derive(HintBaseRule(name=name, **labels))
        else:
            theorem = scope.changed(rule="hint_transfer").derive(
                HintTransferRule(premise=theorem, name=name, **labels)
            )
        images[name] = (Piece(TRUE, vertex),)
    call.scope.outline.details["vertices"] = [pieces[0].vertex for pieces in images.values()]
    if theorem is None:
        raise call.misused(usage)
    if game.hint is None:
        theorem = call.scope.derive(HintToHatsRule(premise=theorem))
    return Built(theorem, (), images)
