"""Definitions and named statements: all that is ever printed as proved passes through here."""

from ..chance.rules import check_strategy
from ..claims import (
    Claim,
    Holds,
    Selection,
    Statement,
    Written,
    WrittenOutcome,
    meaning,
)
from ..definitions import BUILT_IN, Class, Definition, Graph, Instance
from ..games import Game, check_scope, generic, is_index
from ..good_form import GRAPH_DEFINED, check_claim, check_game, require_vertex
from ..limits import MAX_SIZE, Exhausted, Refused
from ..names import check_module, check_names
from ..structure import fields_in, free_names, instantiated, leaves, written_size
from ..terms import TRUE, Expr, Formula, Term, evaluate, var
from ..theorems import Rule, Stated, Step, Theorem, Trusted


def _check_closed(value: object, names: tuple[str, ...]) -> None:
    check_names(names)
    if unbound := free_names(value) - set(names):
        raise Refused(f"{min(unbound)!a} is not bound")


def check_printable(value: object) -> None:
    if written_size(value) > MAX_SIZE:
        raise Exhausted(f"this has more than {MAX_SIZE:,} parts when written out")


def _check_conditions(step: Step, conditions: tuple[Formula, ...]) -> None:
    """A condition may lean on the total ones and on those before it, but never on itself."""
    total = tuple(condition for condition in conditions if not condition.partial)
    partial = tuple(condition for condition in conditions if condition.partial)
    for position, condition in enumerate(partial):
        step.require_defined(condition, total + partial[:position])


def check_hypotheses(step: Step) -> None:
    bare = Step(step.kernel, step.name, (), step.oracle)
    _check_conditions(bare, step.hypotheses)
    step.obligations += bare.obligations


def _check_selection(step: Step, game: Game, where: Selection, names: tuple[str, ...], *uses: Term) -> None:
    ranges = [binder for binder in where.binders if binder and is_index(binder)]
    _check_closed((where, uses), names + tuple(b for b in where.binders if b not in ranges))
    # Naming the ranges' binders shows that no other index occurs.
    for leaf in leaves(instantiated((where, uses), {binder: var("range") for binder in ranges})):
        if isinstance(leaf, Expr):
            check_scope([leaf])
    _check_conditions(step, where.conditions)
    for t in where.vertex.indices + uses:
        step.require_defined(t, where.conditions)
    require_vertex(step, game, where.vertex, where.conditions)


def _check_instance(step: Step, instance: Instance) -> None:
    step.admit(instance)
    for hypothesis in instance.hypotheses():
        step.require(hypothesis, GRAPH_DEFINED.of(instance.definition.name))


def _check_graph(step: Step, graph: Graph) -> None:
    if step.hypotheses != graph.hypotheses:
        raise Refused("a graph is defined under its own hypotheses")
    _check_closed((graph.hypotheses, graph.vertices), graph.parameters)
    check_hypotheses(step)
    check_names(declared.family.partition("[")[0] for declared in graph.vertices)
    game = graph.game
    for family, bounds, guard in graph.vertices:
        within: tuple[Formula, ...] = ()
        for index, (low, high) in zip(generic(family).indices, bounds):
            step.require_defined(low, within)
            step.require_defined(high, within)
            within += (low <= index, index <= high)
        step.require_defined(guard, within)
    for link in graph.links:
        check_names(link.binders)
        for end in (link.viewer, link.seen):
            _check_selection(step, game, Selection(end, link.binders, link.conditions), graph.parameters)
    check_game(step, game)


def _check_class(step: Step, definition: Class) -> None:
    if step.hypotheses or not definition.members:
        raise Refused("a class has at least one family, and no hypotheses")
    for member in definition.members:
        _check_closed(member, definition.parameters + member.binders)
        check_scope(member.conditions)
        _check_conditions(step, member.conditions)
        step.admit(member.graph, member.conditions)
        game, given = member.graph.game(), member.conditions + member.graph.hypotheses()
        if (member.root is not None) != definition.glued:
            raise Refused("each block of a glued class has a root, and nothing else has")
        if member.root is not None:
            step.admit(member.root, given)
            require_vertex(step, game, member.root, given)


class DefineRule(Rule, id="define"):
    definition: Definition

    def conclude(self, step: Step) -> Claim:
        check_printable(fields_in(self.definition))
        check_module(self.definition.module)
        check_names([self.definition.name])
        if self.definition.name in BUILT_IN:
            raise Refused(f"{self.definition.name} is built in, and cannot be redefined")
        if isinstance(self.definition, Graph):
            _check_graph(step, self.definition)
        elif isinstance(self.definition, Class):
            _check_class(step, self.definition)
        elif step.hypotheses:
            raise Refused("a strategy has no hypotheses")
        else:
            check_strategy(self.definition)
        return Holds(TRUE)


def check_written(step: Step, written: Written, names: tuple[str, ...]) -> Claim:
    """A written claim has its everyday meaning: all is bound, defined and in range."""
    unlabelled = written._replace(labels=()) if isinstance(written, WrittenOutcome) else written
    _check_closed(unlabelled, names)
    step.admit(unlabelled)
    for part in written:
        if isinstance(part, Instance):
            _check_instance(step, part)
    claim = meaning(written)
    if isinstance(written, WrittenOutcome):
        game = written.graph.game()
        for label in written.labels:
            if label.at is None:
                _check_closed(label, names)
                step.admit(label.value)
            else:
                _check_selection(step, game, label.at, names, label.value)
                # In print, any other condition could be taken for a hypothesis.
                if any(condition.free.isdisjoint(label.at.binders) for condition in label.at.conditions):
                    raise Refused("each condition of a label must mention an index that it binds")
    check_claim(step, claim)
    return claim


def _check_statement(step: Step, statement: Statement) -> Claim:
    check_printable((step.hypotheses, statement.claim))
    check_module(statement.module)
    check_names([statement.name])
    _check_closed(step.hypotheses, statement.parameters)
    check_hypotheses(step)
    point = dict(zip(statement.parameters, statement.example))
    if len(point) != len(statement.parameters) or not all(evaluate(h, point) for h in step.hypotheses):
        raise Refused("the example does not meet the hypotheses, which may contradict each other")
    return check_written(step, statement.claim, statement.parameters)


class StateRule(Stated, id="state"):
    premise: Theorem

    def conclude(self, step: Step) -> Claim:
        claim = _check_statement(step, self.statement)
        if step.use(self.premise, type(claim)) != claim:
            raise Refused(f"the proof of {self.statement.name} proves something else")
        if step.assumes:
            raise Refused(f"the proof of {self.statement.name} rests on an assumption that is not discharged")
        return claim


class AxiomRule(Stated, Trusted, id="axiom"):
    def conclude(self, step: Step) -> Claim:
        return _check_statement(step, self.statement)
