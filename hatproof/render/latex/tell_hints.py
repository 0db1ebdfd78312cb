"""Games with a hint."""

from ...kernel.games import Vertex
from ...kernel.terms import ONE, Term
from ...kernel.theorems import Theorem
from ...model.environment import Outline
from .conditions import stated
from .games import fraction
from .narrator import Narrator, game_in, tells
from .proofs import premise
from .tell_winning import labelled
from .text import itemised, sentences


def _label(narrator: Narrator, step: Theorem, guesses: Term, hats: Term) -> str:
    return fraction(narrator.notation, *map(narrator.facts(step).simple, (guesses, hats)))


def _lone(narrator: Narrator, step: Theorem, vertex: Vertex) -> str:
    narrator.call(step.arguments["name"], vertex)
    narrator.covered.add((step, "w <= g"))
    width, guesses = (narrator.facts(step).simple(step.arguments[key]) for key in ("width", "guesses"))
    enough = (
        f", as {narrator.justified(width <= guesses, narrator.facts(step))}" if width is not guesses else ""
    )
    return (
        f"With ${narrator.notation.math(guesses)}$ {'guess' if guesses is ONE else 'guesses'} and a hint of "
        f"width ${narrator.notation.math(width)}$, the sage ${narrator.vertex(step, vertex)}$ wins alone "
        f"by naming every colour of the hint{enough}."
    )


@tells("hint_base")
def _hint_base(narrator: Narrator, node: Outline) -> str:
    return _lone(narrator, node.details["built"], node.details["vertex"])


def _transfer(narrator: Narrator, step: Theorem, vertex: Vertex) -> tuple[str, str, str, str, str]:
    """A, B, their widths, and the two conditions."""
    narrator.call(step.arguments["name"], vertex)
    b, old = game_in(step.arguments["premise"]).hint or (vertex, ONE)
    widths = narrator.math(step, step.arguments["width"]), narrator.math(step, old)
    conditions = stated(narrator, step, "h(B) | w_B h(A)", "w_A w_B >= (w_A - g(A)) h(B)")
    return narrator.vertex(step, vertex), narrator.vertex(step, b), *widths, conditions


@tells("hint_transfer")
def _hint_transfer(narrator: Narrator, node: Outline) -> str:
    step, lead = node.details["built"], ""
    below = step.arguments["premise"]
    if node.children[-1].goal is not None and (hint := game_in(below).hint):
        lead = (
            f"We require the game without ${narrator.vertex(step, node.details['vertex'])}$ to be winning "
            f"with a hint of width ${narrator.math(step, hint.width)}$ at ${narrator.vertex(step, hint.at)}$."
        )
    before = premise(narrator, node, below)
    a, b, new, old, conditions = _transfer(narrator, step, node.details["vertex"])
    return sentences(
        lead,
        before,
        f"Apply {narrator.cite('hint_transfer')} with $B = {b}$, $A = {a}$, $w_B = {old}$ and $w_A = {new}$.",
        f"Its conditions hold: {conditions}." if conditions else "",
        f"So the game with ${a}$ added is winning with a hint of width ${new}$ at ${a}$.",
    )


def _exchanged(narrator: Narrator, step: Theorem) -> str:
    at, width = game_in(step.arguments["premise"]).hint or (Vertex(""), ONE)
    return (
        f"By {narrator.cite('hint_to_hats')}, the game is winning without a hint when "
        f"${narrator.vertex(step, at)}$ has ${narrator.math(step, width)}$ hats."
    )


@tells("hint_to_hats")
def _hint_to_hats(narrator: Narrator, node: Outline) -> str:
    step, lead = node.details["built"], ""
    below = step.arguments["premise"]
    if node.children[-1].goal is not None and (hint := game_in(below).hint):
        lead = (
            f"We first require a win with a hint of width ${narrator.math(step, hint.width)}$ at "
            f"${narrator.vertex(step, hint.at)}$, and the labels {labelled(narrator, below)}."
        )
    return sentences(lead, premise(narrator, node, below), _exchanged(narrator, step))


@tells("hint_chain")
def _hint_chain(narrator: Narrator, node: Outline) -> str:
    (first, *transfers), chain = narrator.steps(node, "hint_base", "hint_transfer"), node.details["vertices"]
    told, rows = [_lone(narrator, first, chain[0])], []
    for step, vertex in zip(transfers, chain[1:]):
        a, _, new, _, conditions = _transfer(narrator, step, vertex)
        label = _label(narrator, step, step.arguments["guesses"], step.arguments["hats"])
        rows.append(f"$A = {a}$, with the label ${label}$ and $w_A = {new}$: {conditions}.")
    if rows:
        told.append(
            "Start with the label "
            f"${_label(narrator, first, first.arguments['guesses'], first.arguments['hats'])}$ "
            f"there, and pass the hint on by {narrator.cite('hint_transfer')}. Each line gives the "
            "next vertex "
            "and the two conditions." + itemised(rows)
        )
    return sentences(*told, *(_exchanged(narrator, step) for step in narrator.steps(node, "hint_to_hats")))
