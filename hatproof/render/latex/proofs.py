"""Telling a proof: the walk through its outline, and the step from what a rule gives to what is needed."""

from ...kernel.claims import Embeds, Holds, Outcome
from ...kernel.terms import conjuncts
from ...kernel.theorems import Theorem
from ...model.environment import Outline
from .conditions import left_over, unequal
from .games import abridged, moves_of, same_graph
from .narrator import TELLERS, Narrator, game_in
from .text import listed, prose, sentences, typewriter

# These rules are told in terms of the claim, so their own vertices need no map to it.
_FITTED = ("hint_base", "hint_transfer", "hint_chain", "point")
_FITS = ("embed", "apex", "same_class", "use", "compare")


def tell(narrator: Narrator, node: Outline) -> str:
    """Sentences that establish the node's theorem."""
    remark = prose(node.prose)
    if node.kind != "step" or remark:
        narrator.latest = ""
    teller = TELLERS.get(node.kind)
    body = teller(narrator, node) if teller else f"This follows by the rule {typewriter(node.kind)}."
    built = node.details.get("built")
    fitted = fitting(narrator, node, node.theorem, built) if built and node.theorem else ""
    lead, body = ("\n\n", body.lstrip()) if body.startswith("\n") else ("", body)
    return sentences(lead + remark + lead, body, fitted, left_over(narrator, narrator.steps(node)))


def premise(narrator: Narrator, node: Outline, theorem: Theorem) -> str:
    """The child that proves a premise of the node's rule, and the embedding that makes it fit."""
    below = theorem
    while True:
        for child in node.children:
            if child.theorem is below:
                return sentences(tell(narrator, child), fitting(narrator, node, theorem, below))
        if below.rule_id not in _FITS or "premise" not in below.arguments:
            return children(narrator, node)
        below = below.arguments["premise"]


def children(narrator: Narrator, node: Outline) -> str:
    return sentences(*(tell(narrator, child) for child in node.children))


def fitting(narrator: Narrator, node: Outline, theorem: Theorem, built: Theorem) -> str:
    told: list[str] = []
    while theorem is not built and theorem.rule_id in _FITS:
        if theorem.rule_id == "embed":
            told.append(embedding(narrator, theorem, node.kind in _FITTED))
        elif theorem.rule_id == "apex":
            told.append("An outerplanar graph is planar.")
        elif theorem.rule_id == "compare":
            told.append(comparison(narrator, theorem))
        elif theorem.rule_id == "use" and isinstance(theorem.claim, Holds):
            told.append(f"Hence {arithmetic(narrator, theorem.arguments['premise'])}.")
        if theorem.rule_id in ("compare", "use"):
            break
        theorem = theorem.arguments["premise"]
    return sentences(*reversed(told))


def arithmetic(narrator: Narrator, step: Theorem) -> str:
    narrator.covered.add((step, "the claim to hold"))
    facts, witness = narrator.facts(step), step.obligations[-1][1] if step.obligations else None
    parts = conjuncts(step.arguments["fact"])
    return (
        listed([narrator.justified(part, facts, witness if len(parts) == 1 else None) for part in parts])
        or "$0 = 0$"
    )


def comparison(narrator: Narrator, step: Theorem) -> str:
    needs = {
        obligation.condition.wording
        for obligation, _ in step.obligations
        if "not negative" not in obligation.condition.wording
    }
    compared = unequal(narrator, step, *sorted(needs))
    if not compared:
        return ""
    guesses = any(
        p and p.claim.guesses is not step.arguments["claim"].guesses
        for p in (step.arguments["below"], step.arguments["above"])
    )
    return f"The bound follows, since {compared}{', and more guesses never hurt' * guesses}."


def embedding(narrator: Narrator, step: Theorem, fitted: bool = False) -> str:
    if (step, "embed") in narrator.covered:
        return ""
    narrator.covered.add((step, "embed"))
    claim, facts, known, needed = (
        step.claim,
        narrator.facts(step),
        game_in(step.arguments["premise"]),
        game_in(step),
    )
    grows = isinstance(claim, Outcome) and claim.winning
    small, large = (known, needed) if grows else (needed, known)
    moved, stays = moves_of(narrator.notation, facts, small, step.arguments["mapping"])
    compared = unequal(narrator, step, "h'(f v) <= h(v)", "g'(f v) >= g(v)", "w' <= w")
    if fitted and not isinstance(claim, Outcome):
        return ""
    same = not moved and (fitted or same_graph(facts, small, large))
    if same and not compared:
        return ""
    by = f" by {abridged(moved)}{', with all other names kept' * stays}" if moved else ""
    if isinstance(claim, Embeds):
        return f"The required graph is a subgraph of this one{',' * bool(by)}{by}."
    if same:
        change = "at least as easy" if grows else "at least as hard"
        return f"As {compared}, the required game is {change} for the sages, by {narrator.cite('embed')}."
    by = by or " under the same names"
    direction = "This game embeds in the required one" if grows else "The required game embeds in this one"
    labels = f"; for the labels, note that {compared}" if compared else ""
    return (
        f"{direction}{by}{labels}. So {narrator.cite('embed')} applies."
        if compared
        else f"{direction}{by}, so {narrator.cite('embed')} applies."
    )
