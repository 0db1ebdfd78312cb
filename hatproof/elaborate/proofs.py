"""The structure of proofs: blocks, cases and induction."""

from ..base.diagnostics import Problem
from ..kernel.claims import Bound, Claim, Embeds, Holds, Outcome, Written, WrittenEmbeds, WrittenOutcome
from ..kernel.games import Vertex
from ..kernel.rules.embedding import CopyRule
from ..kernel.rules.logic import FROM_THE_START, AssumeRule, CasesRule, GapRule, InductRule, induction_goals
from ..kernel.rules.statements import check_written
from ..kernel.structure import free_names, instantiated
from ..kernel.terms import Term
from ..kernel.theorems import Theorem, fixed_by
from ..model.environment import Outline
from ..model.notes import Claimed, Inducted
from ..syntax import tree
from .calls import build, instantiate
from .claims import read_claim
from .declarations import split_call
from .fitting import described
from .scope import Built, Hypothesis, Scope, discharge
from .terms import read_formula, read_term

MAX_COPY_DEPTH = 32  # names of steps before a vertex's own; a further copy takes the place of the last


def pose(scope: Scope, written: Written) -> tuple[Scope, Claim]:
    """Check that a claim makes sense, and note its graph and its class."""
    variables = tuple(sorted(free_names(tuple(scope.terms.values()))))
    claim = check_written(scope.step("the statement"), written, variables)
    graph = written.graph if isinstance(written, WrittenOutcome | WrittenEmbeds) else None
    subject = written.subject if isinstance(written, WrittenEmbeds | Bound) else None
    return scope.changed(graph=graph, subject=subject), claim


def prove(scope: Scope, proof: tree.Proof, goal: Claim) -> Theorem:
    if isinstance(proof, tree.Apply):
        return scope.language.prove_by_call(scope, proof, goal)
    scope = scope.enter(type(proof).__name__.lower(), proof.place)
    match proof:
        case tree.Block():
            theorem = _block(scope, proof, goal)
        case tree.Cases():
            theorem = _cases(scope, proof, goal)
        case tree.Induction():
            theorem = _induction(scope, proof, goal)
        case tree.Levels():
            theorem = scope.language.prove_levels(scope, proof, goal)
        case tree.Sides():
            theorem = scope.language.prove_sides(scope, proof, goal)
        case tree.Sorry():
            note = Problem("gap", "the proof has a gap here", proof.place)
            scope.entry.diagnostics.append(note.diagnostic(scope.entry.name))
            theorem = scope.derive(GapRule(claim=goal))
    scope.outline.goal, scope.outline.theorem = goal, theorem
    return theorem


def _with_fact(scope: Scope, theorem: Theorem, users: list[tuple[Scope, Theorem]]) -> Scope:
    """Add a proved fact to the hypotheses; `discharge` takes it out again."""
    if not isinstance(theorem.claim, Holds) or theorem.claim.fact in scope.hypotheses:
        return scope
    users.append((scope, theorem))
    return scope.assuming(theorem.claim.fact).changed(facts=scope.facts | {theorem.claim.fact: theorem})


def _block(scope: Scope, block: tree.Block, goal: Claim) -> Theorem:
    users: list[tuple[Scope, Theorem]] = []
    # The block fills its own tables: a copy for each step would take quadratic time.
    terms, steps, prefixed = dict(scope.terms), dict(scope.steps), set(scope.prefixed)
    scope = scope.changed(terms=terms, steps=steps, prefixed=prefixed)
    for step in block.steps:
        name = step.name
        if isinstance(step, tree.Let) and _is_term(scope, step.value):
            value = read_term(scope, step.value)
            scope.check_fresh(name.text, name.place)
            terms[name.text] = value
            scope.enter("abbreviation", name.place, name=name.text, note=value)
            continue
        scope.check_fresh(name.text, name.place)
        inner = scope.enter(type(step).__name__.lower(), name.place, name=name.text)
        if isinstance(step, tree.Let):
            built, copied = _let(inner, step)
            if copied:
                prefixed.add(name.text)
        elif isinstance(step, tree.Have):
            written = read_claim(inner, step.claim)
            inner.outline.note = Claimed(written)
            inner, claim = pose(inner.at(step.claim.place), written)
            built = Built(prove(inner.changed(proving=name.text), step.proof, claim))
        else:
            built = Built(_assume_opposite(inner, goal))
            scope = scope.changed(assumptions=(*scope.assumptions, built.theorem))
        inner.outline.theorem, steps[name.text] = built.theorem, built
        scope = _with_fact(scope, built.theorem, users)
    return discharge(prove(scope, block.conclusion, goal), users)


def _is_term(scope: Scope, node: tree.Node) -> bool:
    call = split_call(node)
    return node.proof is None and (call is None or call[0].name in scope.terms)


def _let(scope: Scope, step: tree.Let) -> tuple[Built, bool]:
    built, inner, _ = build(scope, step.value, None)
    if _keeps_names(scope, inner.outline) or not isinstance(built.theorem.claim, Outcome | Embeds):
        return built, False
    if inner.outline.kind in scope.language.tactics and _mentions_step(scope, inner.outline):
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
    tactic = scope.language.tactics.get(outline.kind)
    return tactic is not None and tactic.keeps_names


def _mentions_step(scope: Scope, outline: Outline) -> bool:
    """A rule applied to an earlier step keeps that step's names for the vertices."""
    return any(
        child.kind == "step" or _keeps_names(scope, child) or _mentions_step(scope, child)
        for child in outline.children
    )


def _assume_opposite(scope: Scope, goal: Claim) -> Theorem:
    if not isinstance(goal, Outcome):
        raise scope.problem(
            f"`assume` supposes the other outcome of a game, but the claim is {described(goal)}"
        )
    fixed = tuple(sorted(free_names((scope.hypotheses, goal))))
    return scope.derive(AssumeRule(claim=Outcome(not goal.winning, goal.game), fixed=fixed))


def _cases(scope: Scope, proof: tree.Cases, goal: Claim) -> Theorem:
    branches = []
    for node, branch in proof.branches:
        condition = read_formula(scope, node)
        inner = scope.enter("case", node.place, note=condition)
        branches.append((condition, prove(inner.assuming(condition), branch, goal)))
    return scope.changed(rule="cases").derive(CasesRule(branches=tuple(branches)))


def _induction(scope: Scope, proof: tree.Induction, goal: Claim) -> Theorem:
    name = proof.variable.text
    if name not in scope.terms or scope.terms[name].name != name:
        raise scope.problem(f"induction needs a parameter, and `{name}` is not one", proof.variable, "name")
    n, start = scope.terms[name], read_term(scope, proof.start)
    if name in start.free:
        raise scope.problem(f"the start of an induction must not mention {name}", proof.start)
    # Proved facts are set aside and brought back in each branch, or the hypothesis would ask for them.
    bare = scope.changed(
        hypotheses=tuple(h for h in scope.hypotheses if h not in scope.facts), rule="induction"
    )
    bare.at(proof.start.place).require(n >= start, FROM_THE_START)
    outer = [hypothesis.assumption for hypothesis in scope.inductions] + list(scope.assumptions)
    fixed = tuple(sorted({name} | start.free | fixed_by(outer)))
    assumption = bare.derive(AssumeRule(claim=goal, fixed=fixed))
    scope.outline.note = Inducted(name, start)
    hypothesis = Hypothesis(scope.proving, assumption, scope.arguments)
    branches = []
    for kind, (hypotheses, claim) in zip(("base", "successor"), induction_goals(assumption, name, start)):
        branch, value = (proof.base, start) if kind == "base" else (proof.step, n + 1)
        inner = scope.enter(kind, branch.place).changed(hypotheses=hypotheses, facts={})
        if kind == "base":
            inner = inner.changed(terms=instantiated(scope.terms, {name: start}))
        else:
            inner = inner.changed(inductions=(*scope.inductions, hypothesis))
        branches.append(_branch(inner, scope, {name: value}, branch, claim))
    base, successor = branches
    return bare.derive(
        InductRule(assumption=assumption, variable=name, start=start, base=base, successor=successor)
    )


def _branch(scope: Scope, outer: Scope, values: dict[str, Term], proof: tree.Proof, goal: Claim) -> Theorem:
    """The base or the step: earlier steps and facts hold here too, with the variable replaced."""
    arguments, graph, subject = instantiated((outer.arguments, outer.graph, outer.subject), values)
    start = scope = scope.changed(arguments=arguments, graph=graph, subject=subject)
    users: list[tuple[Scope, Theorem]] = []
    for fact in outer.facts.values():
        if fixed_by(fact.all_assumes()).isdisjoint(values):
            scope = _with_fact(scope, instantiate(scope, fact, values), users)
    steps = {
        name: Built(instantiate(scope, built.theorem, values), instantiated(built.aliases, values))
        for name, built in outer.steps.items()
        if fixed_by(built.theorem.all_assumes()).isdisjoint(values)
    }
    theorem = discharge(prove(scope.changed(steps=outer.steps | steps), proof, goal), users)
    scope.outline.goal = goal
    scope.outline.theorem = (
        theorem if theorem.hypotheses == start.hypotheses else instantiate(start, theorem, {})
    )
    return scope.outline.theorem
