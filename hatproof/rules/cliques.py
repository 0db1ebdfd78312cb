"""`clique`, with its blocks written out or taken from the claim."""

from ..base.diagnostics import Problem
from ..elaborate.calls import Call, tactic
from ..elaborate.fitting import described
from ..elaborate.scope import Built, Unproved
from ..elaborate.terms import read_fraction, read_term
from ..elaborate.vertices import family_name, index_nodes, read_vertex
from ..kernel.claims import Outcome
from ..kernel.games import Vertex
from ..kernel.rules.winning import Block, CliqueRule
from .clique_blocks import blocks_of


@tactic
def clique(call: Call) -> Built:
    scope, usage = call.scope, "clique(a: 1/2, u[1..n]: 1/(2n))"
    if call.goal is not None and not isinstance(call.goal, Outcome):
        raise scope.problem(f"clique decides a game, but the claim is {described(call.goal)}")
    if not call.arguments:
        goal = call.needed_goal()
        game = call.goal_game(winning := isinstance(goal, Outcome) and goal.winning)
        blocks, mapping = blocks_of(scope, game, winning)
        return Built(scope.derive(CliqueRule(blocks=blocks, winning=winning)), (), mapping)
    written: list[Block] = []
    aliases = []
    for argument in call.arguments:
        if argument.kind != "keyed":
            raise call.misused(usage)
        key, label = argument.parts
        guesses, hats = read_fraction(scope, label, "a label `guesses/hats`, such as `1/2`")
        name, indices = family_name(key), index_nodes(key)
        if indices and all(index.kind != "range" for index in indices):
            name = f"{key.parts[0].text}_{len(written) + 1}"
            aliases.append((read_vertex(scope, key), Vertex(name)))
            indices = ()
        ends = [
            [read_term(scope, end) for end in (i.parts if i.kind == "range" else (i, i))] for i in indices
        ]
        if any(block.family == name for block in written):
            raise Problem("name", "each block of a clique needs a name of its own", key.place)
        written.append(Block(name, tuple((low, high) for low, high in ends), guesses, hats))

    scope.outline.details["aliases"] = tuple(aliases)

    def derive(winning: bool) -> Built:
        return Built(scope.derive(CliqueRule(blocks=tuple(written), winning=winning)), tuple(aliases))

    if call.goal is not None:
        return derive(call.goal.winning)
    try:
        return derive(True)
    except Unproved as failure:
        try:
            return derive(False)
        except Unproved:
            raise failure from None
