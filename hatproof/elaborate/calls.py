"""What follows `by`: a lemma with its arguments, an earlier step, or a rule with its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..base.diagnostics import Problem, did_you_mean
from ..kernel.claims import Claim, Outcome
from ..kernel.games import Game
from ..kernel.notation import text
from ..kernel.rules.logic import InstantiateRule
from ..kernel.terms import Term
from ..kernel.theorems import Theorem, fixed_by
from ..model.environment import Broken, Entry
from ..model.notes import Cited, Recalled
from ..syntax.tree import Node
from .declarations import check_arity, split_call
from .fitting import described, fit
from .scope import Built, Hypothesis, Maplets, Scope, Tactic
from .terms import read_term


class NeedsGoal(Problem):
    """A rule that takes its game from the claim was used where there is none."""


@dataclass
class Call:
    """One use of a rule. The goal is None in a `let`, and in a premise that is built forwards."""

    scope: Scope
    name: str
    arguments: tuple[Node, ...]
    goal: Claim | None
    mapping: Maplets

    def unpack(
        self, usage: str, least: int, most: int | None, *keys: str, labelled: bool = False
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
                advice = did_you_mean(word or "", keys) or f"; write `{usage}`"
                raise Problem("syntax", f"{self.name} takes no `{key.place.text}:`{advice}", key.place)
            else:
                positional.append(argument)
        if len(positional) < least or (most is not None and len(positional) > most):
            raise self.misused(usage)
        return positional, keyed

    def misused(self, usage: str) -> Problem:
        return self.scope.problem(f"write `{usage}`", code="syntax")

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


def as_tactic(name: str, function: Callable[[Call], Built], keeps_names: bool) -> Tactic:
    def run(
        scope: Scope, nodes: tuple[Node, ...], goal: Claim | None, mapping: Maplets
    ) -> tuple[Built, Maplets]:
        call = Call(scope, name, nodes, goal, mapping)
        return function(call), call.mapping

    return Tactic(run, keeps_names)


def build(
    scope: Scope, node: Node, goal: Claim | None, mapping: Maplets = ()
) -> tuple[Built, Scope, Maplets]:
    """What the node proves, the scope inside it, and the mapping if no rule has used it."""
    if node.proof is not None:
        if goal is None:
            raise NeedsGoal("rule", "this proof needs a claim, so state one with `have`", node.place)
        return Built(scope.language.prove(scope, node.proof, goal)), scope, mapping
    if not (parts := split_call(node)):
        raise Problem("syntax", "expected a lemma or a rule here", node.place)
    head, arguments = parts
    name = head.name or ""
    if name in scope.steps:
        check_arity(node, name, (), len(arguments))
        inner, built = scope.enter("step", head.place, name=name), scope.steps[name]
    elif hypotheses := [hypothesis for hypothesis in scope.inductions if hypothesis.name == name]:
        inner = scope.enter("hypothesis", head.place, name=name)
        built = _use_hypothesis(inner.changed(rule="the induction hypothesis"), node, arguments, hypotheses)
    elif entry := scope.find(head):
        inner = scope.enter("lemma", head.place)
        built = _use_lemma(inner.changed(rule=entry.name), node, arguments, entry)
    elif name in scope.language.tactics:
        inner = scope.enter(name, head.place).changed(rule=name)
        built, mapping = scope.language.tactics[name].run(inner, arguments, goal, mapping)
    elif name in (scope.entry.name, scope.proving):
        raise Problem("name", f"`{name}` can use itself only in the step of an induction", head.place)
    else:
        raise scope.module.unknown(
            head, "lemma or rule", [*scope.language.tactics, *scope.steps, "induction", "cases", "sorry"]
        )
    inner.outline.goal, inner.outline.theorem = goal, built.theorem
    inner.outline.built = built.theorem
    return built, inner, mapping


def prove_call(scope: Scope, node: Node, goal: Claim, mapping: Maplets = ()) -> Theorem:
    built, inner, mapping = build(scope, node, goal, mapping)
    theorem = inner.outline.theorem = fit(inner, built, goal, mapping)
    return theorem


def instantiate(scope: Scope, theorem: Theorem, values: dict[str, Term]) -> Theorem:
    changes = tuple((name, value) for name, value in values.items() if value.name != name)
    return scope.derive(InstantiateRule(premise=theorem, values=changes))


def _use_lemma(scope: Scope, node: Node, arguments: tuple[Node, ...], entry: Entry) -> Built:
    if not entry.is_claim:
        raise scope.problem(f"`{entry.name}` is a {entry.kind}, not a lemma or a rule", code="name")
    if entry.theorem is None:
        raise Broken(entry, scope.place)
    check_arity(node, entry.name, entry.parameters, len(arguments))
    values = {name: read_term(scope, argument) for name, argument in zip(entry.parameters, arguments)}
    scope.outline.note = Cited(entry, values)
    return Built(instantiate(scope, entry.theorem, values))


def _use_hypothesis(
    scope: Scope, node: Node, arguments: tuple[Node, ...], hypotheses: list[Hypothesis]
) -> Built:
    """Of nested inductions, the innermost whose fixed arguments agree."""
    parameters = tuple(hypotheses[-1].arguments)
    if arguments:
        check_arity(node, hypotheses[-1].name, parameters, len(arguments))
    given = {name: (read_term(scope, argument), argument) for name, argument in zip(parameters, arguments)}
    refusals = []
    for _, assumption, current in reversed(hypotheses):
        fixed = fixed_by([assumption])
        free = {name for name in given if current[name].name == name and name not in fixed}
        values = {name: given[name][0] for name in given if name in free}
        wrong = [
            name
            for name in given
            if name not in free and not scope.knows(given[name][0].equals(current[name]))
        ]
        if not wrong:
            scope.outline.note = Recalled({name: value for name, (value, _) in given.items()})
            return Built(instantiate(scope, assumption, values))
        message = f"the induction hypothesis holds only with `{text(current[wrong[0]])}` as this argument"
        refusals.append(scope.problem(message, given[wrong[0]][1]))
    raise refusals[0]
