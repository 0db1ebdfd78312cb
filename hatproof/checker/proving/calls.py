"""What follows `by`: a lemma with its arguments, an earlier step, or a rule with its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...base.diagnostics import Problem, did_you_mean
from ...kernel.binding import Piecewise
from ...kernel.claims import (
    Bound,
    Claim,
    Embeds,
    Exists,
    Outcome,
    Positive,
    WrittenEmbeds,
    WrittenOutcome,
    arities_of,
    game_claim,
)
from ...kernel.definitions import Instance
from ...kernel.games import Game, Vertex
from ...kernel.limits import Refused
from ...kernel.notation import text
from ...kernel.parameters import GRAPHS, Kind, Kinds
from ...kernel.rules.general import Application, ApplyRule, ExhibitRule
from ...kernel.rules.logic import InstantiateRule
from ...kernel.terms import FALSE, Function, Term, unknown_function, var
from ...kernel.theorems import Conjectured, Theorem, fixed_by
from ...syntax.tree import Apply, Node
from ..environment import Applied, Broken, Cited, Entry
from ..notes import Obtained, Recalled
from ..proved import game_in
from ..reading.arguments import (
    by_parameter,
    is_condition,
    names_graph,
    read_arguments,
    read_instance,
    split_call,
    value_of,
)
from ..reading.parameters import as_themselves, with_value
from ..reading.vertices import Aliases
from ..scope import Built, Hypothesis, Maplets, Scope, Tactic, Unproved
from .fitting import described, fit


class NeedsGoal(Problem):
    """A rule that takes its game from the claim was used where there is none."""


@dataclass(eq=False, repr=False)
class Call:
    """One use of a rule. The goal is None in a `let`, and in a premise that is built forwards."""

    scope: Scope
    name: str
    usage: tuple[str, ...]
    arguments: tuple[Node, ...]
    goal: Claim | None
    mapping: Maplets

    def unpack(
        self, least: int, most: int | None, *keys: str, labelled: bool = False
    ) -> tuple[list[Node], dict[str, Node]]:
        """The arguments by position, and those with one of the keys.

        `most` None allows any number. With `labelled`, `v: 1/2` is an argument by position.
        """
        positional, keyed = [], {}
        for argument in self.arguments:
            key = argument.parts[0] if argument.kind == "keyed" else None
            word = key and (key.name or key.text)
            if key and word in keys:
                if word in keyed:
                    raise Problem("syntax", f"`{word}:` is given twice", key.place)
                keyed[str(word)] = argument.parts[1]
            elif key and not labelled:
                advice = did_you_mean(word or "", keys) or f"; {self.misused().message}"
                raise Problem("syntax", f"{self.name} takes no `{key.place.text}:`{advice}", key.place)
            else:
                positional.append(argument)
        if len(positional) < least or (most is not None and len(positional) > most):
            raise self.misused()
        return positional, keyed

    def misused(self) -> Problem:
        return self.scope.problem(f"write `{'` or `'.join(self.usage)}`", code="syntax")

    def needed_goal(self) -> Claim:
        if self.goal is None:
            message = f"{self.name} takes its game from the claim here, so state that claim with `have`"
            raise NeedsGoal("rule", message, self.scope.place)
        return self.goal

    def goal_game(self, winning: bool) -> Game:
        goal = self.needed_goal()
        if not isinstance(goal, Outcome) or goal.winning != winning:
            proves = f"that a game is {'winning' if winning else 'losing'}"
            raise self.scope.problem(f"{self.name} proves {proves}, but the claim is {described(goal)}")
        return goal.game

    def take_mapping(self) -> Maplets:
        mapping, self.mapping = self.mapping, ()
        return mapping

    def forward(self, node: Node) -> Built:
        return build(self.scope, node, None)[0]

    def peek(self, node: Node) -> Built | None:
        """The premise, if it can be built without being told its goal."""
        children = self.scope.outline.children
        count = len(children)
        try:
            return self.forward(node)
        except NeedsGoal:
            del children[count:]
            return None

    def premise(self, node: Node, goal: Claim, built: Built | None = None) -> Theorem:
        """Prove a premise that the rule has worked out. The `by`'s own mapping fits it."""
        if built is None:
            return prove_call(self.scope, node, goal, self.take_mapping())
        return fit(self.scope.at(node.place), built, goal, self.take_mapping())


def build(
    scope: Scope, node: Node, goal: Claim | None, mapping: Maplets = ()
) -> tuple[Built, Scope, Maplets]:
    """What the node proves, the scope inside it, and the mapping if no rule has used it."""
    if node.proof is not None:
        if goal is None:
            raise NeedsGoal("rule", "this proof needs a claim, so state one with `have`", node.place)
        return Built(scope.prove(node.proof, goal)), scope, mapping
    if not (parts := split_call(node)) and node.text != "exists":
        raise Problem("syntax", "expected a lemma or a rule here", node.place)
    head, arguments = parts or (node, ())
    name = head.name or ""
    if not parts:
        inner = scope.enter("exhibit", node.place).changed(rule="exists")
        built, mapping = _exhibit(inner, node, goal, mapping), ()
    elif name in scope.names.steps:
        inner = scope.enter("step", head.place, name=name)
        built = _use_step(inner, node, name, arguments)
    elif conjectured := _conjectured(scope, name):
        inner = scope.enter("hypothesis", head.place, name=name).changed(rule="the induction hypothesis")
        built = _apply(inner, scope.entry, conjectured, _arguments_of(scope.entry, node, arguments))
    elif hypotheses := [hypothesis for hypothesis in scope.known.inductions if hypothesis.name == name]:
        inner = scope.enter("hypothesis", head.place, name=name)
        built = _use_hypothesis(inner.changed(rule="the induction hypothesis"), node, arguments, hypotheses)
    elif entry := scope.find(head):
        inner = scope.enter("lemma", head.place)
        built = _use_lemma(inner.changed(rule=entry.name), node, arguments, entry)
    elif name in scope.tools.tactics:
        inner = scope.enter(name, head.place).changed(rule=name)
        inner.outline.goal = goal  # to be shown if the rule fails
        built, mapping = scope.tools.tactics[name].run(inner, arguments, goal, mapping)
    elif name in (scope.entry.name, scope.target.proving):
        raise Problem("name", f"`{name}` can use itself only in the step of an induction", head.place)
    else:
        raise scope.module.unknown(
            head, "lemma or rule", [*scope.tools.tactics, *scope.names.steps, "induction", "cases", "sorry"]
        )
    inner.outline.goal, inner.outline.theorem = goal, built.theorem
    inner.outline.built = built.theorem
    return built, inner, mapping


def prove_call(scope: Scope, node: Node, goal: Claim, mapping: Maplets = ()) -> Theorem:
    built, inner, mapping = build(scope, node, goal, mapping)
    theorem = inner.outline.theorem = fit(inner, built, goal, mapping)
    return theorem


def _prove_argument(scope: Scope, node: Node, goal: Claim, mapping: Maplets = ()) -> Theorem:
    """An argument proves a stated claim just as it would after `by`."""
    if node.proof is not None:
        return prove_call(scope, node, goal, mapping)
    return scope.prove(Apply(node.place, node, mapping), goal)


def instantiate(scope: Scope, theorem: Theorem, values: Mapping[str, Term | Function]) -> Theorem:
    def is_itself(name: str, value: Term | Function) -> bool:
        return value is (unknown_function(name, value.args[0].value) if value.op == "function" else var(name))

    changes = tuple((name, value) for name, value in values.items() if not is_itself(name, value))
    return scope.derive(InstantiateRule(premise=theorem, values=changes))


def _values(scope: Scope, kinds: Kinds, nodes: dict[str, list[Node]]) -> dict[str, Term | Function]:
    """Arguments that leave each graph as it is, so that a vertex is a number."""

    def same_graph(node: Node, _: str) -> tuple[Instance, Aliases]:
        if not any(node.name == name and node is value_of(nodes[name]) for name in kinds):
            raise scope.problem("the induction hypothesis is about the same graphs as the claim", node)
        return read_instance(scope, node), ()

    found = read_arguments(scope, kinds, nodes, same_graph).items()
    plain = {
        k: x.indices[0] if isinstance(x, Vertex) else x.cases[0][1] if isinstance(x, Piecewise) else x
        for k, x in found
    }
    return {name: value for name, value in plain.items() if isinstance(value, Term | Function)}


def _use_step(scope: Scope, node: Node, name: str, arguments: tuple[Node, ...]) -> Built:
    built, kinds = scope.names.steps[name], dict(scope.names.steps[name].kinds)
    nodes = by_parameter(node, name, tuple(kinds), arguments)
    if not kinds:
        return built
    scope.outline.note = Recalled(values := _values(scope, kinds, nodes))
    return Built(instantiate(scope.changed(rule=name), built.theorem, values))


def _use_lemma(scope: Scope, node: Node, arguments: tuple[Node, ...], entry: Entry) -> Built:
    if not entry.is_claim:
        raise scope.problem(f"`{entry.name}` is a {entry.kind}, not a lemma or a rule", code="name")
    if entry.theorem is None:
        raise Broken(entry, scope.place)
    nodes = _arguments_of(entry, node, arguments)
    if entry.given or any(kind.of in GRAPHS for kind in entry.kinds.values()):
        return _apply(scope, entry, entry.theorem, nodes)
    values = _values(scope, entry.kinds, nodes)
    if any(map(is_condition, values.values())):
        return _apply(scope, entry, entry.theorem, nodes)  # which reads `P(i) >= 1` as the condition itself
    scope.outline.note = Cited(entry, values)
    return Built(instantiate(scope, entry.theorem, values))


def _arguments_of(entry: Entry, node: Node, arguments: tuple[Node, ...]) -> dict[str, list[Node]]:
    return by_parameter(node, entry.name, (*entry.kinds, *(name for name, _ in entry.given)), arguments)


def _conjectured(scope: Scope, name: str) -> Theorem | None:
    """The innermost induction hypothesis of this name, if it is about all graphs."""
    found = [hypothesis.assumption for hypothesis in scope.known.inductions if hypothesis.name == name]
    return found[-1] if found and isinstance(found[-1].rule, Conjectured) else None


def _apply(scope: Scope, entry: Entry, theorem: Theorem, nodes: dict[str, list[Node]]) -> Built:
    """A theorem about graphs, or one with premises, is a constructor."""
    proved: list[Theorem] = []
    inherited: list[tuple[Vertex, Vertex]] = []

    def read_game(node: Node, kind: str) -> tuple[Instance | Game, Aliases]:
        if kind == "graph" and names_graph(scope, node):
            return read_instance(scope, node), ()
        built = build(scope, node, None)[0]
        claim = built.theorem.claim
        if not isinstance(claim, Outcome | Positive | Embeds) or (
            kind != "graph" and claim != game_claim(kind, game_in(built.theorem))
        ):
            advice = "; state the game with `have`" if isinstance(claim, Bound) else ""
            raise scope.problem(
                f"{entry.name} needs a {kind} game here, but this proves {described(claim)}{advice}", node
            )
        if game_in(built.theorem).hint:
            raise scope.problem(f"{entry.name} takes no game with a hint", node)
        proved.extend([built.theorem] * (kind != "graph"))
        inherited.extend(built.aliases)
        return game_in(built.theorem), built.aliases

    arguments = read_arguments(scope, entry.kinds, nodes, read_game)
    scope.outline.note = Applied(entry, arguments)
    try:
        application = Application(theorem, tuple(arguments.values()))
        premises = application.premises()
    except Refused as error:
        raise scope.problem(f"{entry.name}: {error}") from None
    for name, written in entry.given:
        about = written.graph.unknown() if isinstance(written, WrittenOutcome | WrittenEmbeds) else None
        graph = arguments.get(about or "")
        inner = scope.with_target(graph=graph) if isinstance(graph, Instance) else scope
        proved.append(_prove_argument(inner, value_of(nodes[name]), premises[name]))
    try:
        result = scope.derive(ApplyRule(theorem, tuple(arguments.values()), tuple(proved)))
    except Unproved as failure:
        if failure.obligation.goal is not FALSE or FALSE not in (needed := application.hypotheses()):
            raise
        # The kernel has worked the hypothesis out, so the obligation no longer shows which it was.
        stated = theorem.hypotheses[needed.index(FALSE) - len(needed)]
        raise Problem(
            "false",
            f"{entry.name} needs its hypotheses to hold",
            scope.place,
            notes=[f"false     {text(stated)}"],
        ) from None
    families = result.claim.game.families if isinstance(result.claim, Outcome | Positive) else {}
    return Built(result, tuple((old, new) for old, new in inherited if new.family in families))


def _use_hypothesis(
    scope: Scope, node: Node, arguments: tuple[Node, ...], hypotheses: list[Hypothesis]
) -> Built:
    """Of nested inductions, the innermost whose fixed arguments agree."""
    owner, _, _, kinds = hypotheses[-1]
    nodes = by_parameter(node, owner, tuple(kinds), arguments) if arguments else {}
    given = _values(scope, kinds, nodes) if arguments else {}
    refusals = []
    for _, assumption, current, _ in reversed(hypotheses):
        fixed, same = fixed_by([assumption]), as_themselves(kinds)
        values = {x: t for x, t in given.items() if current[x] is same[x] and x not in fixed}
        wrong = [x for x, t in given.items() if x not in values and not _is_same(scope, t, current[x])]
        if not wrong:
            scope.outline.note = Recalled(given)
            return Built(instantiate(scope, assumption, values))
        value = current[wrong[0]]
        shown = text(value) if isinstance(value, Term) else wrong[0]
        message = f"the induction hypothesis holds only with `{shown}` as this argument"
        refusals.append(scope.problem(message, nodes[wrong[0]][0]))
    raise refusals[0]


def _is_same(scope: Scope, one: Term | Function, other: Term | Function) -> bool:
    return one is other or (
        isinstance(one, Term) and isinstance(other, Term) and scope.knows(one.equals(other))
    )


def _exhibit(scope: Scope, node: Node, goal: Claim | None, mapping: Maplets) -> Built:
    """`exists(n: 5, proof)`."""
    if goal is None:
        raise NeedsGoal("rule", "`exists` needs a claim, so state one with `have`", node.place)
    *nodes, premise = node.parts[0].parts or (node,)
    if not isinstance(goal, Exists) or len(nodes) != goal.values or any(x.kind != "keyed" for x in nodes):
        raise scope.problem(
            "`exists(n: 5, proof)` proves a claim `exists n: ...`, with a value for each name"
        )
    values: dict[str, Term | Function] = {}
    for keyed, arity in zip(nodes, arities_of(goal.arities, goal.values)):
        head = (split_call(keyed.parts[0]) or (keyed.parts[0], ()))[0]
        name, kind = head.place.text, Kind("function", ("",) * arity) if arity else Kind()
        if name in values:
            raise Problem("name", f"`{name}` is given twice", head.place)
        values |= _values(scope, {name: kind}, {name: [keyed]})
        if not scope.is_bound(name):
            scope = with_value(scope, name, values[name])
    conditions, claim = goal.at(tuple(values.values()))
    scope.outline.note = Obtained(values, conditions)
    below = _prove_argument(scope, premise, claim, mapping)
    return Built(scope.derive(ExhibitRule(goal, tuple(values.values()), below)))


def tactic(
    name: str,
    function: Callable[[Call], Built],
    usage: tuple[str, ...] = (),
    keeps_names: bool = False,
    takes_using: bool = False,
) -> Tactic:
    """The entry of a rule in the table. `usage` lists the ways to call it, unless its name alone does."""
    usage = usage or (name,)

    def run(
        scope: Scope, nodes: tuple[Node, ...], goal: Claim | None, mapping: Maplets
    ) -> tuple[Built, Maplets]:
        call = Call(scope, name, usage, nodes, goal, mapping)
        return function(call), call.mapping

    return Tactic(name, run, usage, keeps_names, takes_using)
