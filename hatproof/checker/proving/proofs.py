"""The structure of proofs: blocks and their steps, cases, and gaps."""

from typing import TYPE_CHECKING, cast

from ...base.diagnostics import Place, Problem, shortened
from ...base.lazy import LazyModule
from ...kernel.claims import (
    Bound,
    Claim,
    Embeds,
    Holds,
    Outcome,
    Positive,
    Written,
    WrittenEmbeds,
    WrittenExists,
    WrittenOutcome,
)
from ...kernel.games import Vertex
from ...kernel.parameters import Kind, arities
from ...kernel.rules.embedding import CopyRule
from ...kernel.rules.logic import AssumeRule, CasesRule, ContradictRule, GapRule
from ...kernel.rules.statements import check_written
from ...kernel.structure import applications, free_names
from ...kernel.terms import Formula, Term, substitute, var
from ...kernel.theorems import Theorem
from ...syntax import tree
from ..environment import Outline
from ..naming import shorthands_in, understood
from ..notes import Claimed, Defined, Gap
from ..reading.arguments import split_call
from ..reading.claims import read_claim
from ..reading.parameters import as_themselves, declare_local, graph_after_colon
from ..reading.terms import (
    dotted,
    hole_terms,
    is_binder,
    read_conditions,
    read_expr,
    read_formula,
    with_placement_names,
    with_sort_of,
)
from ..scope import Applicable, Built, Scope
from .calls import build
from .context import Endings, about_real_colours, ended, supposing, with_assumptions, with_step
from .fitting import described
from .obtaining import obtain
from .placements import let_foil, let_placement, with_listings
from .runs import is_word, let_run, on_stage

if TYPE_CHECKING:
    from .. import goals
else:
    goals = LazyModule("hatproof.checker.goals")

MAX_COPY_DEPTH = 32  # names of steps before a vertex's own; a further copy takes the place of the last


def pose(scope: Scope, written: Written) -> tuple[Scope, Claim]:
    """Check that a claim makes sense, and note its graph and its class."""
    kinds = {name: Kind(of) for name, of in scope.names.graphs.items()} | scope.entry.kinds
    declared = arities(kinds)
    names = free_names((tuple(scope.names.terms.values()), tuple(scope.names.functions.values())))
    names |= free_names(tuple(listing.placements.total for listing in scope.names.listings.values()))
    kinds |= {name: Kind() for name in sorted(names) if name not in declared}
    calls = ((part.args[0].name, len(part.args) - 1) for part in applications(written) if part.op == "call")
    kinds |= {name: Kind("function", ("",) * count) for name, count in calls if name not in declared}
    if isinstance(written, WrittenExists):
        kinds = {name: kind for name, kind in kinds.items() if name not in written.names}
    claim = check_written(scope.step("the statement"), written, kinds)
    graph = written.graph if isinstance(written, WrittenOutcome | WrittenEmbeds) else None
    subject = written.subject if isinstance(written, WrittenEmbeds | Bound) else None
    return scope.with_target(graph=graph, subject=subject), claim


def prove_gap(scope: Scope, goal: Claim) -> Theorem:
    known = understood(scope)
    told = tuple(h for h in scope.hypotheses if h.plain or h not in known)
    lines = goals.claim_lines("to prove", goal, told, scope.entry.kinds, shorthands_in(scope))
    if names := [*scope.names.steps, *(f"{known.name} (by induction)" for known in scope.known.inductions)]:
        lines.append(f"may use   {shortened(', '.join(names))}")
    scope.outline.note = Gap(lines)
    scope.entry.problems.append(Problem("gap", "the proof has a gap here", scope.place, notes=lines))
    return scope.derive(GapRule(claim=goal))


def prove_from_premises(
    scope: Scope, premises: dict[str, Claim], places: dict[str, Place], proof: tree.Proof, goal: Claim
) -> Theorem:
    """Each game among the parameters, and each `given`, is a step of the proof under its name."""
    endings: Endings = []
    for name, claim in premises.items():
        if name in places:
            scope.check_fresh(name, places[name])
        inner = scope.enter("given", places.get(name, scope.place), name=name)
        scope = supposing(scope, inner, claim, endings)
    return ended(scope.prove(proof, goal), endings)


def prove_block(scope: Scope, block: tree.Block, goal: Claim) -> Theorem:
    endings: Endings = []
    # The block fills its own tables: a copy for each step would take quadratic time.
    names = scope.names
    scope = scope.with_names(terms=dict(names.terms), steps=dict(names.steps), prefixed=set(names.prefixed))
    scope = on_stage(scope, goal)
    gives_guesses = isinstance(goal, Outcome) and goal.winning and _mentions_strategy(block.conclusion)
    for step in block.steps:
        scope = with_listings(scope, step, endings)
        if isinstance(step, tree.Obtain):
            scope = obtain(scope, step, endings)
            continue
        scope.check_fresh(step.name.text, step.name.place)
        if not isinstance(step, tree.Let):
            scope = _with_claim(scope, step, goal, endings)
        elif is_word(scope, step.value, "run"):
            scope = let_run(scope, step, endings, of_strategy=gives_guesses)
        elif is_word(scope, step.value, "foil"):
            scope = let_foil(scope, step, endings)
        elif is_word(scope, step.value, "placement"):
            scope = let_placement(scope, step, endings)
        elif step.name.parts or step.conditions:
            raise Problem(
                "syntax", "only a run, a foil or a placement has indices and a `for`", step.name.place
            )
        elif step.parameters is not None or _is_term(scope, step.value):
            scope = _abbreviate(scope, step)
        else:
            scope = _with_claim(scope, step, goal, endings)
    if isinstance(block.conclusion, tree.Apply):
        scope = with_listings(scope, block.conclusion.call, endings)
    return ended(scope.prove(block.conclusion, goal), endings)


def _mentions_strategy(proof: tree.Proof) -> bool:
    return any(node.name == "strategy" for node in tree.nodes_in(proof))


def _with_claim(
    scope: Scope, step: tree.Let | tree.Have | tree.Assume, goal: Claim, endings: Endings
) -> Scope:
    """A step that proves or supposes something, which later steps may use by its name."""
    name = step.name.text
    inner = scope.enter(type(step).__name__.lower(), step.name.place, name=name)
    if isinstance(step, tree.Let):
        built, copied = _let(inner, step)
        if copied:
            cast(set[str], scope.names.prefixed).add(name)
    elif isinstance(step, tree.Have):
        built = _have(inner, step)
    else:
        built = Built(assume_opposite(inner, goal, endings))
        scope = with_assumptions(scope, built.theorem)
    inner.outline.theorem, inner.outline.aliases = built.theorem, built.aliases
    scope.names.steps[name] = built
    return with_step(scope, built, endings)


def _have(scope: Scope, step: tree.Have) -> Built:
    scope, kinds, conditions = declare_local(scope, step.parameters)
    scope = with_placement_names(scope, step.conditions)
    conditions += read_conditions(scope, step.conditions)
    if conditions and not kinds:
        raise Problem(
            "syntax", "only a `have` with parameters has a `for`; else use `cases`", step.name.place
        )
    if kinds:
        scope = scope.with_target(arguments=as_themselves(kinds), kinds=kinds)
    written = read_claim(scope.assuming(*conditions), step.claim)
    scope.outline.note = Claimed(written, tuple(kinds.items()), conditions)
    if supposed := about_real_colours(scope, (written, conditions)):
        if not isinstance(written, Holds):
            raise scope.problem("before `strategy`, only a fact of arithmetic can speak of the real colours")
        conditions = supposed + conditions
    scope, claim = pose(scope.assuming(*conditions).at(step.claim.place), written)
    theorem = scope.with_target(proving=step.name.text).prove(step.proof, claim)
    return Built(theorem, kinds=tuple(kinds.items()), conditions=conditions)


def _abbreviate(scope: Scope, step: tree.Let) -> Scope:
    """A name for a term or a condition, perhaps with holes. It goes into the block's own table."""
    name, holes = step.name.text, step.parameters or ()
    over, values = tuple(graph_after_colon(scope, hole) for hole in holes), hole_terms(len(holes))
    inner = scope
    for hole, graph, value in zip(holes, over, values):
        inner = inner.naming(hole.name.text, hole.name.place, value)
        inner = inner.with_names(sorts=inner.names.sorts | {hole.name.text: graph}) if graph else inner
    body = read_expr(with_placement_names(inner, tuple(x.within for x in holes if x.within)), step.value)
    if isinstance(body, Term) and not holes:
        scope.names.terms[name] = body
        scope.enter("abbreviation", step.name.place, name=name, note=body)
        return with_sort_of(scope, name, body)
    names = tuple(hole.name.text for hole in holes)
    shown = substitute(body, {value.name: var(x) for value, x in zip(values, names)})
    scope.enter("function", step.name.place, name=name, note=Defined(names, cast(Term | Formula, shown)))
    return scope.with_names(functions=scope.names.functions | {name: Applicable(over, body)})


def _is_term(scope: Scope, node: tree.Node) -> bool:
    head, arguments = split_call(node) or (None, ())
    if head is None or dotted(head) in scope.names.terms or dotted(head) in scope.names.functions:
        return node.proof is None
    if entry := scope.find(head):
        return entry.kind in ("function", "definition")
    if arguments and is_binder(head, arguments):
        return True
    own = head.parts[0].text
    return own in scope.names.placements or (
        own in scope.names.readers and head.name not in scope.names.steps
    )


def _let(scope: Scope, step: tree.Let) -> tuple[Built, bool]:
    built, inner, _ = build(scope, step.value, None)
    if _keeps_names(scope, inner.outline) or not isinstance(built.theorem.claim, Outcome | Embeds | Positive):
        return built, False
    if inner.outline.kind in scope.tools.tactics and _mentions_step(scope, inner.outline):
        return built, False
    theorem, prefix, dropped = built.theorem, step.name.text + ".", ""
    if isinstance(theorem.rule, CopyRule) and _copy_depth(theorem) >= MAX_COPY_DEPTH:
        dropped, theorem = theorem.rule.prefix, theorem.rule.premise

    def renamed(vertex: Vertex) -> Vertex:
        return Vertex(prefix + vertex.family.removeprefix(dropped), vertex.indices)

    aliases = tuple((renamed(old), renamed(new)) for old, new in built.aliases)
    return Built(scope.derive(CopyRule(premise=theorem, prefix=prefix)), aliases), True


def _copy_depth(theorem: Theorem) -> int:
    depth = 0
    while isinstance(theorem.rule, CopyRule):
        theorem, depth = theorem.rule.premise, depth + 1
    return depth


def _keeps_names(scope: Scope, outline: Outline) -> bool:
    tactic = scope.tools.tactics.get(outline.kind)
    return tactic is not None and tactic.keeps_names


def _mentions_step(scope: Scope, outline: Outline) -> bool:
    """A rule applied to an earlier step keeps that step's names for the vertices."""
    return any(
        child.kind == "step" or _keeps_names(scope, child) or _mentions_step(scope, child)
        for child in outline.children
    )


def assume_opposite(scope: Scope, goal: Claim, endings: Endings) -> Theorem:
    """If the rest proves the goal from its opposite, then the opposite is false."""
    if not isinstance(goal, Outcome):
        raise scope.problem(
            f"`assume` supposes the other outcome of a game, but the claim is {described(goal)}"
        )
    fixed = tuple(sorted(free_names((scope.hypotheses, goal))))
    opposite = scope.derive(AssumeRule(claim=Outcome(not goal.winning, goal.game), fixed=fixed))

    def withdraw(rest: Theorem) -> Theorem:
        if opposite not in rest.assumes:
            return rest
        wins, loses = (rest, opposite) if goal.winning else (opposite, rest)
        return scope.derive(ContradictRule(opposite, wins, loses))

    endings.append(withdraw)
    return opposite


def prove_cases(scope: Scope, proof: tree.Cases, goal: Claim) -> Theorem:
    branches = []
    for node, branch in proof.branches:
        condition = read_formula(scope, node)
        inner = scope.enter("case", node.place, note=condition)
        branches.append((condition, inner.assuming(condition).prove(branch, goal)))
    return scope.changed(rule="cases").derive(CasesRule(branches=tuple(branches)))
