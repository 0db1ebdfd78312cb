"""Blocks, lemmas, cases, induction and contradiction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from ...kernel.chance.claims import ChanceClaim
from ...kernel.claims import Bound, Embeds, Holds, Outcome, Written, WrittenOutcome
from ...kernel.games import Vertex
from ...kernel.structure import free_names, instantiated, mapped
from ...kernel.terms import FALSE, Formula, Term
from ...kernel.theorems import Theorem
from ...model.environment import Outline
from .conditions import left_over
from .games import listed_game
from .narrator import Narrator, game_in, game_name, outcome, tells
from .notation import symbol, word
from .proofs import arithmetic, children, premise, tell
from .reasons import is_linear
from .statements import claim_clause, inside
from .text import capitalised, formulas, listed, prose, sentences, typewriter

GAP = r"\textbf{[Gap: this step is not proved.]}"


def heading(text: str) -> str:
    return f"\n\n\\emph{{{text}}}"


@contextmanager
def nested(narrator: Narrator) -> Iterator[None]:
    """What is said or named inside a branch does not hold outside it."""
    said, named, notation = set(narrator.said), dict(narrator.named), narrator.notation
    narrator.depth += 1
    yield
    narrator.depth -= 1
    narrator.said, narrator.named, narrator.notation = said, named, notation


@tells("embed")
def _embed(narrator: Narrator, node: Outline) -> str:
    return premise(narrator, node, node.details["built"])


@tells("auto")
def _auto(narrator: Narrator, node: Outline) -> str:
    """The proof that was found is a list of claims, of which the last is the game itself."""
    *claims, last = node.children
    step = node.details["built"]
    with nested(narrator):
        for name, ((_, image),) in step.arguments["mapping"].items():
            own, written = (name, image.family) if outcome(step) == "winning" else (image.family, name)
            narrator.call(own, Vertex(written))
        told = [tell(narrator, claim) for claim in claims]
        return sentences(*told, heading("The game itself.") * bool(claims), children(narrator, last))


@tells("block")
def _block(narrator: Narrator, node: Outline) -> str:
    told = [tell(narrator, child) for child in node.children]
    starts = [
        k for k, child in enumerate(node.children) if child.kind not in ("let", "abbreviation", "assume")
    ]
    if starts and sum(map(len, told[: starts[0]])) > 350 and node.children[starts[0]].kind != "step":
        told.insert(starts[0], "\n\n")
    return sentences(*told)


@tells("sorry")
def _sorry(narrator: Narrator, node: Outline) -> str:
    return GAP


@tells("abbreviation")
def _abbreviation(narrator: Narrator, node: Outline) -> str:
    name, value = node.details["name"], node.details["value"]
    if not value.args or value in narrator.notation.abbreviations:
        return ""
    text = f"Put ${symbol(name)} = {narrator.notation.math(value)}$."
    narrator.abbreviate(name, value)
    return text


@tells("let")
def _let(narrator: Narrator, node: Outline) -> str:
    name, (child,) = node.details["name"], node.children[-1:]
    twins = [
        other
        for other, earlier in narrator.named.items()
        if earlier.kind == "let"
        and earlier.steps
        and earlier.children[-1].details["built"].claim == child.details["built"].claim
    ]
    narrator.named[name] = node
    if not isinstance(child.details["built"].claim, Outcome | Embeds):
        return tell(narrator, child)
    marked = (
        f", and mark its vertices with the superscript ${word(name)}$"
        if narrator.notation.copies[name]
        else ""
    )
    if twins and node.steps and not child.prose:
        return (
            f"Let ${game_name(name)}$ be another copy of "
            f"${game_name(twins[0])}${marked and ', marked likewise'}."
        )
    told = sentences(tell(narrator, child), f"Call it ${game_name(name)}${marked}.")
    for written, block in child.details.get("aliases", ()):
        narrator.call(f"{name}.{block.family}", written._replace(family=f"{name}.{written.family}"))
    narrator.latest = name
    return told


@tells("have")
def _have(narrator: Narrator, node: Outline) -> str:
    name, claim = node.details["name"], node.details.get("claim")
    if isinstance(claim, ChanceClaim):
        return ""  # nothing about a graph or a number can follow from it
    if isinstance(claim, Holds) and [(c.kind, c.children, c.prose) for c in node.children] == [
        ("arith", [], [])
    ]:
        narrator.named[name] = node
        return tell(narrator, node.children[0])
    if claim is not None:
        clause = claim_clause(narrator.notation, claim)
    elif (theorem := node.theorem) is not None:
        clause = listed_game(narrator.notation, narrator.facts(theorem), game_in(theorem))
        clause += f" is {outcome(theorem)}"
    head = f"{heading(f'Claim {typewriter(name)}.')} {capitalised(clause)}."
    if claim is None or isinstance(claim, WrittenOutcome):
        head += f" Call this game ${game_name(name)}$."
    with nested(narrator):
        narrator.named[name] = node
        body = children(narrator, node)
    narrator.named[name] = node
    return sentences(head, "\n\n", body, f"This proves Claim {typewriter(name)}.\n\n")


@tells("assume")
def _assume(narrator: Narrator, node: Outline) -> str:
    name = node.details["name"]
    narrator.named[name] = node
    return (
        f"Suppose to the contrary that the game is {outcome(node.steps[0])}, and call it ${game_name(name)}$."
    )


@tells("step")
def _step(narrator: Narrator, node: Outline) -> str:
    name, built = node.details["name"], node.details["built"]
    earlier = narrator.named[name]
    changes = (
        built.arguments["values"] if built.rule_id == "instantiate" and built is not earlier.theorem else ()
    )
    taking = _taking(narrator, built, dict(changes))
    if isinstance(built.claim, Holds):
        return f"We know that {claim_clause(narrator.notation, built.claim)}."
    if isinstance(built.claim, Bound):
        return f"We know that ${narrator.notation.bound(built.claim)}$."
    source = f"By Claim {typewriter(name)}{taking}, " if earlier.kind == "have" else ""
    if isinstance(built.claim, Embeds):
        subject = "its graph" if source else f"${game_name(name)}${taking}"
        return f"{source or 'Recall that '}{subject} {inside(narrator.notation, built.claim.subject)}."
    if source or taking:
        return capitalised(
            f"{source}the game ${game_name(name)}${taking * (not source)} is {outcome(built)}."
        )
    return "" if narrator.latest == name else f"Take the {outcome(built)} game ${game_name(name)}$."


def _taking(narrator: Narrator, step: Theorem, values: dict[str, Term]) -> str:
    changes = [
        f"${narrator.math(step, t)}$ for ${symbol(name)}$" for name, t in values.items() if t.name != name
    ]
    return f" with {listed(changes)}" if changes else ""


def _restated(narrator: Narrator, step: Theorem, claim: Written, values: dict[str, Term]) -> str:
    if isinstance(claim, WrittenOutcome):
        # A label's own index must not capture a variable of the values.
        taken = free_names(values)
        clashes = {x for label in claim.labels if label.at for x in label.at.binders} & taken
        letters = narrator.notation.letters(clashes, taken | free_names(claim))
        values = values | letters
    return claim_clause(narrator.notation, mapped(instantiated(claim, values), narrator.facts(step).simple))


@tells("lemma")
def _lemma(narrator: Narrator, node: Outline) -> str:
    entry, values, step = node.details["entry"], node.details["arguments"], node.details["built"]
    source = narrator.page.reference(entry) + _taking(narrator, step, values)
    return sentences(
        f"By {source}, {_restated(narrator, step, entry.claim, values)}.", left_over(narrator, [step])
    )


@tells("hypothesis")
def _hypothesis(narrator: Narrator, node: Outline) -> str:
    name, values, step = node.details["name"], node.details["arguments"], node.details["built"]
    claim = narrator.named[name].details["claim"] if name in narrator.named else narrator.entry.claim
    claim = cast(Written, claim)
    source = "the induction hypothesis" + _taking(narrator, step, values)
    return sentences(f"By {source}, {_restated(narrator, step, claim, values)}.", left_over(narrator, [step]))


@tells("induction")
def _induction(narrator: Narrator, node: Outline) -> str:
    n, start = symbol(node.details["variable"]), narrator.notation.math(node.details["start"])
    titles = {"base": f"Base, ${n} = {start}$.", "successor": f"Step from ${n}$ to ${n}+1$."}
    told = [f"We use induction on ${n}$."]
    for branch in node.children:
        with nested(narrator):
            title, theorem = heading(titles[branch.kind]), branch.theorem
            setting = ""
            if branch.kind == "successor" and theorem is not None:
                known = mapped(theorem.hypotheses, narrator.facts(theorem).simple)
                changed = [h for h in dict.fromkeys(known) if node.details["variable"] in h.free]
                needed = [
                    h
                    for k, h in enumerate(changed)
                    if k == 0 or not _implied(narrator, theorem, changed[0], h)
                ]
                setting = f"Let {formulas(narrator.notation.conditions(needed))}."
            body = children(narrator, branch)
            told += [title, prose(branch.prose), setting, body, left_over(narrator, narrator.steps(branch))]
    return sentences(*told, f"This ends the induction on ${n}$." if narrator.depth else "")


def _implied(narrator: Narrator, step: Theorem, first: Formula, other: Formula) -> bool:
    return replace(narrator.facts(step), known=(first,)).knows(other)


@tells("cases")
def _cases(narrator: Narrator, node: Outline) -> str:
    conditions = [narrator.notation.conditions([case.details["condition"]]) for case in node.children]
    told = ["The following cases cover all values.", left_over(narrator, narrator.steps(node))]
    for case, condition in zip(node.children, conditions):
        with nested(narrator):
            told += [heading(f"Case {formulas(condition)}."), prose(case.prose), children(narrator, case)]
    return sentences(*told, "This ends the list of cases." if narrator.depth else "")


@tells("arith")
def _arith(narrator: Narrator, node: Outline) -> str:
    (step,) = narrator.steps(node, "arith")[:1]
    return sentences(
        children(narrator, node), f"{'Hence' if node.children else 'We have'} {arithmetic(narrator, step)}."
    )


@tells("contradiction")
def _contradiction(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    if step.rule_id == "absurd":
        narrator.covered.add((step, "hypotheses that contradict each other"))
        why = (
            narrator.why(FALSE, narrator.facts(step), step.obligations[0][1])
            if not is_linear(step.obligations[0][1])
            else ""
        )
        known = formulas(narrator.notation.conditions(step.hypotheses))
        return f"This cannot arise, since no integers satisfy {known}{f' ({why})' if why else ''}."
    loses, wins = (step.arguments[side] for side in ("loses", "wins"))
    told = [
        premise(narrator, node, loses),
        "We require the same game to be winning.",
        premise(narrator, node, wins),
    ]
    return sentences(*told, "No game is both winning and losing, so the supposition was false.")
