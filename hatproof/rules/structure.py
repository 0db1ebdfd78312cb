"""The sentences for the constructs of elaborate/proofs.py: blocks, steps, lemmas, cases and induction."""

from dataclasses import replace
from typing import cast

from ..kernel.chance.claims import ChanceClaim
from ..kernel.claims import Bound, Embeds, Holds, Outcome, Written, WrittenOutcome
from ..kernel.good_form import NO_LOOP
from ..kernel.rules.logic import InstantiateRule
from ..kernel.structure import free_names, instantiated, mapped
from ..kernel.terms import Formula, Term
from ..kernel.theorems import Theorem
from ..model.environment import Outline
from ..model.notes import Cited, Claimed, Inducted, Recalled, Renamed
from ..render.latex.conditions import left_over
from ..render.latex.games import listed_game
from ..render.latex.narrator import Narrator, game_in, game_name, heading, nested, outcome
from ..render.latex.notation import symbol, word
from ..render.latex.proofs import children, tell
from ..render.latex.statements import claim_clause, inside
from ..render.latex.text import capitalised, formulas, listed, prose, sentences, typewriter
from .entry import RuleEntry

GAP = r"\textbf{[Gap: this step is not proved.]}"


def _block(narrator: Narrator, node: Outline) -> str:
    told = [tell(narrator, child) for child in node.children]
    starts = [
        k for k, child in enumerate(node.children) if child.kind not in ("let", "abbreviation", "assume")
    ]
    if starts and sum(map(len, told[: starts[0]])) > 350 and node.children[starts[0]].kind != "step":
        told.insert(starts[0], "\n\n")
    return sentences(*told)


def _sorry(narrator: Narrator, node: Outline) -> str:
    return GAP


def _abbreviation(narrator: Narrator, node: Outline) -> str:
    name, value = node.name, node.noted(Term)
    if not value.args or value in narrator.notation.abbreviations:
        return ""
    text = f"Put ${symbol(name)} = {narrator.notation.math(value)}$."
    narrator.abbreviate(name, value)
    return text


def _let(narrator: Narrator, node: Outline) -> str:
    name, (child,) = node.name, node.children[-1:]
    twins = [
        other
        for other, earlier in narrator.named.items()
        if earlier.kind == "let"
        and earlier.steps
        and earlier.children[-1].gives().claim == child.gives().claim
    ]
    narrator.named[name] = node
    if not isinstance(child.gives().claim, Outcome | Embeds):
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
    for written, block in child.note.aliases if isinstance(child.note, Renamed) else ():
        narrator.call(f"{name}.{block.family}", written._replace(family=f"{name}.{written.family}"))
    narrator.latest = name
    return told


def _have(narrator: Narrator, node: Outline) -> str:
    name, claim = node.name, node.note.claim if isinstance(node.note, Claimed) else None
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


def _assume(narrator: Narrator, node: Outline) -> str:
    name = node.name
    narrator.named[name] = node
    return (
        f"Suppose to the contrary that the game is {outcome(node.steps[0])}, and call it ${game_name(name)}$."
    )


def _step(narrator: Narrator, node: Outline) -> str:
    name, built = node.name, node.gives()
    earlier = narrator.named[name]
    changes = (
        built.rule.values if isinstance(built.rule, InstantiateRule) and built is not earlier.theorem else ()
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


def _lemma(narrator: Narrator, node: Outline) -> str:
    (entry, values), step = node.noted(Cited), node.gives()
    source = narrator.page.reference(entry) + _taking(narrator, step, values)
    return sentences(
        f"By {source}, {_restated(narrator, step, cast(Written, entry.claim), values)}.",
        left_over(narrator, [step]),
    )


def _hypothesis(narrator: Narrator, node: Outline) -> str:
    name, values, step = node.name, node.noted(Recalled).values, node.gives()
    claim = narrator.named[name].noted(Claimed).claim if name in narrator.named else narrator.entry.claim
    claim = cast(Written, claim)
    source = "the induction hypothesis" + _taking(narrator, step, values)
    return sentences(f"By {source}, {_restated(narrator, step, claim, values)}.", left_over(narrator, [step]))


def _induction(narrator: Narrator, node: Outline) -> str:
    variable, first = node.noted(Inducted)
    n, start = symbol(variable), narrator.notation.math(first)
    titles = {"base": f"Base, ${n} = {start}$.", "successor": f"Step from ${n}$ to ${n}+1$."}
    told = [f"We use induction on ${n}$."]
    for branch in node.children:
        with nested(narrator):
            title, theorem = heading(titles[branch.kind]), branch.theorem
            setting = ""
            if branch.kind == "successor" and theorem is not None:
                known = mapped(theorem.hypotheses, narrator.facts(theorem).simple)
                changed = [h for h in dict.fromkeys(known) if variable in h.free]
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


def _cases(narrator: Narrator, node: Outline) -> str:
    conditions = [narrator.notation.conditions([case.noted(Formula)]) for case in node.children]
    told = ["The following cases cover all values.", left_over(narrator, narrator.steps(node))]
    for case, condition in zip(node.children, conditions):
        with nested(narrator):
            told += [heading(f"Case {formulas(condition)}."), prose(case.prose), children(narrator, case)]
    return sentences(*told, "This ends the list of cases." if narrator.depth else "")


RULES = (
    RuleEntry("block", teller=_block),
    RuleEntry("sorry", teller=_sorry),
    RuleEntry("abbreviation", teller=_abbreviation),
    RuleEntry("let", teller=_let),
    RuleEntry("have", teller=_have),
    RuleEntry("step", teller=_step),
    RuleEntry("lemma", teller=_lemma),
    RuleEntry("hypothesis", teller=_hypothesis),
    RuleEntry("induction", teller=_induction),
    RuleEntry("cases", teller=_cases),
    RuleEntry("assume", teller=_assume, title="the assumption"),
    RuleEntry("state", title="the statement", said_in_words=(NO_LOOP,)),
    RuleEntry("instantiate", title="the cited result"),
    RuleEntry("induct", title="the induction"),
)
