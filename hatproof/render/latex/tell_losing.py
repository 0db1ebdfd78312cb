"""Rules that take a game apart: leaves, half-edges, cuts, strong vertices; and gluing."""

from ...kernel.games import Game, Vertex, generic
from ...kernel.rules.losing import without_leaf
from ...kernel.structure import mapped
from ...kernel.terms import ONE, Term, term
from ...kernel.theorems import Theorem
from ...model.environment import Outline
from .algebra import exact_quotient, expansion
from .conditions import left_over
from .games import MOST_LISTED, abridged, assignments, fraction, lettered, pinned, qualified, vertices
from .narrator import Narrator, game_in, outcome, tells
from .notation import POWER, PRODUCT, SUM
from .proofs import children, premise
from .tell_logic import heading, nested
from .tell_winning import labelled, operands
from .text import itemised, listed, prose, sentences


def _kept(narrator: Narrator, step: Theorem, game: Game, a: Vertex, b: Vertex) -> str:
    """How many hats B keeps, with the division written out."""
    facts, math = narrator.facts(step), narrator.notation.math
    hats, guesses, own = map(facts.simple, (game.hats(b), game.guesses(a), game.hats(a)))
    above = guesses * hats
    quotient, kept = facts.simple(above // own), facts.simple(hats - above // own)
    written = rf"{math(hats)}-\lfloor {math(above, PRODUCT)}/{math(own, POWER)}\rfloor "
    if quotient.op == "floor":
        return f"${written}$ hats"
    text = f"${written} = {math(kept)}$ {'hat' if kept is ONE else 'hats'}"
    if above.free and exact_quotient(above, own) is None:
        remainder = expansion(above - own * quotient)
        text += f" (as ${math(above)} = {math(term('*', own, quotient))}+{math(remainder, SUM)}$)".replace(
            "+-", "-"
        )
    return text


@tells("remove_leaf")
def _remove_leaf(narrator: Narrator, node: Outline) -> str:
    (step,) = narrator.steps(node, "remove_leaf")
    narrator.covered.add((step, "h' <= h(B) - floor(g(A) h(B) / h(A))"))
    game = step.arguments["game"]
    rows: list[tuple[str, str, str]] = []
    for removal in step.arguments["removals"]:
        if len(rows) > MOST_LISTED:
            break
        a, b = (narrator.vertex(step, v) for v in removal[:2])
        rows.append((a, b, _kept(narrator, step, game, *removal[:2])))
        game = without_leaf(game, removal)
    below = step.arguments["premise"]
    if len(rows) == 1:
        ((a, b, kept),) = rows
        lead = (
            f"The sage ${a}$ sees nobody but ${b}$. By {narrator.cite('remove_leaf')}, it is enough "
            "that the game "
            f"without ${a}$ is losing when ${b}$ has {kept}."
        )
    else:
        lines = [f"Without ${a}$, the sage ${b}$ keeps {kept}." for a, b, kept in rows]
        more = len(step.arguments["removals"]) - len(rows)
        lead = (
            f"We apply {narrator.cite('remove_leaf')} repeatedly, each time to a sage who sees only "
            "one other."
            f"{itemised(lines)}{f'The certificate lists {more:,} further removals. ' * bool(more)}"
            "It is enough that the remaining game is losing."
        )
    return sentences(lead, left_over(narrator, [step]), premise(narrator, node, below))


def _arcs(narrator: Narrator, step: Theorem) -> str:
    u, (condition, seen) = generic(step.arguments["viewers"]), step.arguments["seen"]
    facts, notation = narrator.facts(step), narrator.notation
    u, condition, seen = pinned(facts, u, [condition, step.arguments["game"].exists(u)], seen)
    indexed = any(name[0] == "#" for name in condition.free)
    u, condition, seen = lettered(notation, (u, condition, mapped(seen, facts.simple)))
    return qualified(notation, rf"${notation.vertex(u)} \to {notation.vertex(seen)}$", condition, indexed)


@tells("remove_half_edges")
def _remove_half_edges(narrator: Narrator, node: Outline) -> str:
    steps = narrator.steps(node, "remove_half_edges")
    below, winning = steps[0].arguments["premise"], outcome(steps[0]) == "winning"
    if winning:
        before = premise(narrator, node, below)
        arcs = abridged([_arcs(narrator, step) for step in steps])
        return sentences(
            before,
            f"By {narrator.cite('remove_half_edges')}, it stays winning without {arcs}, when the "
            f"labels become {labelled(narrator, steps[-1])}.",
        )
    arcs = abridged([_arcs(narrator, step) for step in reversed(steps)])
    lead = (
        f"Delete {arcs}. By {narrator.cite('remove_half_edges')}, it is enough that the new game is losing; "
        f"its labels are {labelled(narrator, below)}."
    )
    return sentences(lead, premise(narrator, node, below))


def _members(narrator: Narrator, theorem: Theorem) -> str:
    return vertices(narrator.notation, narrator.facts(theorem), game_in(theorem)) or "no vertex"


@tells("cut")
def _cut(narrator: Narrator, node: Outline) -> str:
    (step,) = narrator.steps(node, "cut")
    (rank, first), (_, second) = step.arguments["levels"]
    blind = "second part sees the first" if rank is ONE else "first part sees the second"
    told = [
        f"Split the vertices into a first part with {_members(narrator, first)}, and a second part "
        f"with {_members(narrator, second)}. Nobody in the {blind}, so by {narrator.cite('cut')} "
        "it is enough that both are losing."
    ]
    narrator.labels = ""
    for title, theorem in (("First part.", first), ("Second part.", second)):
        with nested(narrator):
            told += [heading(title), premise(narrator, node, theorem)]
    return sentences(*told)


@tells("levels")
def _levels(narrator: Narrator, node: Outline) -> str:
    (step,) = narrator.steps(node, "cut", "cut_all_levels")
    table: dict[str, tuple[Term, ...]] = {name: (t,) for name, t in step.arguments["rank"].items()}
    ranks = assignments(narrator.notation, narrator.facts(step), game_in(step), table)
    told = [
        f"Give the vertices the ranks {ranks}. Nobody sees a higher rank, so by "
        f"{narrator.cite('cut')} it is enough "
        "that the game of each rank is losing.",
        left_over(narrator, [step]),
    ]
    for level in node.children:
        rank, theorem = narrator.notation.math(level.details["level"]), level.children[-1].theorem or step
        title = (
            heading(f"Rank ${rank}$.") + " It"
            if step.rule_id == "cut"
            else f"For an integer ${rank}$, the game of rank ${rank}$"
        )
        with nested(narrator):
            told += [
                f"{title} consists of {_members(narrator, theorem)}.",
                prose(level.prose),
                children(narrator, level),
            ]
    return sentences(*told)


@tells("strong_vertex")
def _strong_vertex(narrator: Narrator, node: Outline) -> str:
    step, (a, whole, rest) = node.details["built"], (node.details[key] for key in ("vertex", "whole", "rest"))
    # The kernel derives the lemma afresh each time; the reader has it from its source.
    narrator.covered |= {(inner, "") for inner in node.steps[: node.steps.index(step) + 1]}
    before = children(narrator, node) if node.details.get("converse") else ""
    label = fraction(narrator.notation, *map(narrator.facts(step).simple, (whole.guesses(a), whole.hats(a))))
    name = narrator.vertex(step, a)
    lead = (
        f"The vertex ${name}$ has the label ${label}$ and is adjacent to all others. By "
        f"{narrator.cite('strong_vertex')},"
    )
    smaller = (
        f"the game without ${name}$, with the labels {labelled(narrator, step, rest)}, is {outcome(step)}."
    )
    if before:
        return sentences(before, lead, smaller)
    below = [
        s
        for s in narrator.steps(node, "embed")
        if game_in(s) == rest and s.arguments["premise"] is node.children[-1].theorem
    ]
    return sentences(
        lead,
        "it is enough that",
        smaller,
        premise(narrator, node, below[0]) if below else children(narrator, node),
    )


@tells("glue")
def _glue(narrator: Narrator, node: Outline) -> str:
    pairs = []
    for step in narrator.steps(node, "glue"):
        ends = []
        for game, vertex in (("second", "strong"), ("first", "kept")):
            game_, v = game_in(step.arguments[game]), step.arguments[vertex]
            label = fraction(
                narrator.notation, *map(narrator.facts(step).simple, (game_.guesses(v), game_.hats(v)))
            )
            ends.append(f"${narrator.vertex(step, v)}$ (labelled ${label}$)")
        pairs.append(" with ".join(ends))
    return (
        f"Glue {listed(operands(node))} together, identifying {abridged(pairs)}. By "
        f"{narrator.cite('glue')} the "
        f"resulting game is losing; its labels are {labelled(narrator, node.details['built'])}."
    )
