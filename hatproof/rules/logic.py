"""`arith`, `embed` and `contradiction`."""

from ..elaborate.calls import Call, tactic
from ..elaborate.embedding import embed as embed_game
from ..elaborate.fitting import described
from ..elaborate.scope import Built, Scope, discharge
from ..kernel.claims import Holds, Outcome
from ..kernel.rules.logic import AbsurdRule, ArithRule, ContradictRule
from ..kernel.theorems import Theorem


@tactic
def arith(call: Call) -> Built:
    """Its arguments are facts that may help."""
    nodes, _ = call.unpack("arith(fact, ...)", 0, None)
    goal = call.needed_goal()
    if not isinstance(goal, Holds):
        raise call.scope.problem(f"arith proves a fact of arithmetic, but the claim is {described(goal)}")
    scope, users = call.scope, []
    for node in nodes:
        fact = call.forward(node).theorem
        if not isinstance(fact.claim, Holds):
            raise scope.problem("arith takes only facts of arithmetic", node)
        users.append((scope, fact))
        scope = scope.assuming(fact.claim.fact)
    return Built(discharge(scope.derive(ArithRule(fact=goal.fact)), users))


@tactic
def embed(call: Call) -> Built:
    """Every `by` ends with an embedding, so this only says so."""
    (node,), _ = call.unpack("embed(premise)", 1, 1)
    return Built(call.premise(node, call.needed_goal()))


def contradict(scope: Scope, assumption: Theorem, wins: Theorem, loses: Theorem) -> Theorem:
    return scope.derive(ContradictRule(assumption=assumption, wins=wins, loses=loses))


@tactic
def contradiction(call: Call) -> Built:
    """Without arguments, the hypotheses of a case contradict each other."""
    usage = "contradiction(winning_step, losing_step)"
    nodes, _ = call.unpack(usage, 0, 2)
    scope, goal = call.scope, call.needed_goal()
    if not nodes:
        return Built(scope.derive(AbsurdRule(claim=goal)))
    if len(nodes) == 1:
        raise call.misused(usage)
    sides = {}
    for node in nodes:
        built = call.forward(node)
        if isinstance(claim := built.theorem.claim, Outcome):
            sides[claim.winning] = built, claim.game
    if len(sides) != 2 or not isinstance(goal, Outcome):
        raise scope.problem("contradiction needs a winning game and a losing one, and a claim about a game")
    opposite = [a for a in scope.assumptions if a.claim == Outcome(not goal.winning, goal.game)]
    if not opposite:
        raise scope.problem("contradiction needs an `assume` of the other outcome earlier in this proof")
    wins = embed_game(scope, sides[True][0], sides[False][1], call.take_mapping())
    return Built(contradict(scope, opposite[-1], wins, sides[False][0].theorem))
