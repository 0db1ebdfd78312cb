"""Side conditions: those that a sentence states, those left over, and the full list."""

import re
from collections.abc import Iterator

from ...kernel.arithmetic import Witness
from ...kernel.claims import Outcome
from ...kernel.polynomials import constant_value
from ...kernel.rules.embedding import INJECTIVE, KEEPS_ARCS, EmbedRule
from ...kernel.structure import instantiated
from ...kernel.terms import ONE, Formula, Term, conjuncts, disjuncts, substitute, term
from ...kernel.theorems import Condition, Obligation, Theorem
from .algebra import Case, Facts, expanded, is_zero
from .games import abridged, lettered
from .narrator import Narrator, game_in
from .reasons import difference, is_linear, is_routine
from .text import capitalised, escaped, formulas, listed, typewriter

Simple = tuple[Formula, Facts, Witness | None]
_FORMULA = re.compile(r"(?:(?:[a-zA-Z](?:[0-9']|_[AB])?|[0-9]+)(?![a-zA-Z])|[-+()^/ ]|[<>]=?|[=|])+")


def simple_goals(
    narrator: Narrator, step: Theorem, obligation: Obligation, witness: Witness | None
) -> Iterator[Simple]:
    """The obligation as comparisons without choices, each with what is known in its case."""
    facts = narrator.facts(step, *obligation.given)
    if obligation.given and facts.impossible():
        return
    for goal in conjuncts(obligation.goal):
        for _, here, (simple,) in facts.cases(goal) or [Case((), facts, (goal,))]:
            yield simple, here, witness


def goals_of(narrator: Narrator, step: Theorem, *conditions: Condition) -> list[Simple]:
    narrator.covered |= {(step, condition) for condition in conditions}
    found = (
        simple
        for obligation, witness in step.obligations
        if obligation.condition in conditions
        for simple in simple_goals(narrator, step, obligation, witness)
    )
    return list({simple[0]: simple for simple in found}.values())


def stated(narrator: Narrator, step: Theorem, *conditions: Condition) -> str:
    """These conditions of the step, with their reasons."""
    goals = goals_of(narrator, step, *conditions)
    return listed([narrator.justified(*simple) for simple in goals if not _is_empty(simple[0])])


def _is_empty(goal: Formula) -> bool:
    return (
        len(set(goal.args)) == 1
        and bool(goal.free)
        or (goal.op == "|" and goal.args[0] in (ONE, goal.args[1]))
    )


def unequal(narrator: Narrator, step: Theorem, *conditions: Condition) -> str:
    """Those of the comparisons whose sides differ."""
    goals = [simple for simple in goals_of(narrator, step, *conditions) if not _is_identity(simple[0])]
    return abridged([narrator.justified(*simple) for simple in goals])


def _is_identity(goal: Formula) -> bool:
    gap = difference(goal)
    return gap is not None and is_zero(gap)


def left_over(narrator: Narrator, steps: list[Theorem]) -> str:
    """The conditions that no sentence has given, unless they are routine."""
    items = []
    for step in steps:
        for obligation, witness in step.obligations:
            if (
                is_linear(witness)
                or (step, obligation.condition) in narrator.covered
                or step in narrator.settled
            ):
                continue
            if obligation.condition in narrator.phrases.said_in_words or _keeps_arcs_plainly(
                narrator, step, obligation
            ):
                continue
            if told := _injective(narrator, step, obligation):
                items.append(told)
                continue
            for goal, facts, recorded in simple_goals(narrator, step, obligation, witness):
                if goal not in narrator.said and not is_routine(goal, facts):
                    items.append(_with_given(narrator, obligation, goal, facts, recorded))
        narrator.settled.add(step)
    return f"Here {', and '.join(dict.fromkeys(items))}." if items else ""


def _with_given(
    narrator: Narrator, obligation: Obligation, goal: Formula, facts: Facts, recorded: Witness | None
) -> str:
    indices = {name for name in goal.free if name[0] in "#@"}
    given = [facts.simple(claim) for claim in dict.fromkeys(obligation.given) if claim.free & indices]
    if not given:
        return narrator.justified(goal, facts, recorded)
    narrator.said.add(goal)
    notation, why = narrator.notation, narrator.why(goal, facts, recorded)
    own = notation.letters(indices)
    others = {name for claim in given for name in claim.free if name[0] in "#@"} - indices
    letters = own | notation.letters(others, (t.name for t in own.values()))
    shown, when = instantiated((goal, tuple(given)), letters)
    return f"${notation.math(shown)}$ for {formulas(notation.conditions(when))}" + (
        f" ({why})" if why else ""
    )


def _keeps_arcs_plainly(narrator: Narrator, step: Theorem, obligation: Obligation) -> bool:
    """Once the images are known to exist, each kind of arc is often kept for a linear reason."""
    if obligation.condition != KEEPS_ARCS:
        return False
    grows = isinstance(step.claim, Outcome) and step.claim.winning
    large = game_in(step if grows else step.by(EmbedRule).premise)
    *given, arc = obligation.given
    for kind in disjuncts(arc):
        claims = (obligation.goal, *given, *conjuncts(kind), *map(large.exists, obligation.about[2:]))
        for position in range(1, len(claims)):
            sides = claims[position].args if claims[position].op == "=" else ()
            if solved := [{x.name: t} for x, t in zip(sides, sides[::-1]) if x.name.startswith("@")]:
                claims = instantiated(claims, solved[0])
        if not is_routine(claims[0], narrator.facts(step, *claims[1:])):
            return False
    return True


def _injective(narrator: Narrator, step: Theorem, obligation: Obligation) -> str:
    """An index a j + i determines j and i, if i keeps to a consecutive values."""
    if obligation.condition != INJECTIVE:
        return ""
    u, v, image = obligation.about
    if u.family != v.family or len(u.indices) != 2 or len(image.indices) != 1:
        return ""
    facts, (index,) = narrator.facts(step, *obligation.given), image.indices
    first = substitute(index, {b.name: a for a, b in zip(u.indices, v.indices)})
    for (j, i), (_, other) in zip((u.indices, u.indices[::-1]), (v.indices, v.indices[::-1])):
        slopes = [substitute(first, {x.name: x + 1}) - first for x in (j, i)]
        if not (forms := expanded(*slopes)) or constant_value(forms[0][1]) not in (1, -1):
            continue
        stride = _stride(first, j)
        if stride is None or not is_zero(stride - slopes[0]) or any(name[0] in "#@" for name in stride.free):
            continue
        ranges = narrator.facts(step, *(claim for claim in obligation.given if claim.op != "="))
        if first.equals(index) in obligation.given and ranges.knows(i - other < stride):
            whole, digit, size = map(
                narrator.notation.math,
                lettered(narrator.notation, (facts.simple(first), i, facts.simple(stride))),
            )
            return f"the map is injective, as the ${digit}$ in ${whole}$ keeps to ${size}$ consecutive values"
    return ""


def _stride(t: Term, index: Term) -> Term | None:
    """The other factors of the one product in the sum that mentions the index."""
    found = [x for x in (t.args if t.op == "+" else (t,)) if index.name in x.free]
    if len(found) != 1 or found[0].op != "*":
        return None
    others = [x for x in found[0].args if index.name not in x.free]
    return term("*", *others) if len(others) > 1 else others[0] if others else None


def _condition_text(condition: str) -> str:
    """The kernel's name for a condition, with its formulas set as such."""
    pieces, done = [], 0
    for match in _FORMULA.finditer(condition):
        formula = match[0].strip()
        inside_word = match.start() and match[0][0] != " " and condition[match.start() - 1].isalpha()
        if re.search("[<>=|]", formula) and not inside_word:
            for old, new in (("<=", r"\le "), (">=", r"\ge "), ("|", r"\mid "), ("^(s+1)", "^{s+1}")):
                formula = formula.replace(old, new)
            formula = re.sub("([gh])([12])", r"\1_\2", formula)
            pieces += [escaped(condition[done : match.start()]), f" ${formula}$ "]
            done = match.end()
    return "".join([*pieces, escaped(condition[done:])]).strip()


def full_list(narrator: Narrator, steps: list[Theorem]) -> str:
    """Every obligation of the steps, once."""
    items: dict[str, None] = {}
    notation = narrator.notation
    for step in steps:
        for obligation, witness in step.obligations:
            claims = (obligation.goal, *obligation.given, *step.hypotheses)
            hidden = {
                x for claim in claims for x in claim.free if x[0] in "#@" or re.fullmatch(r"copies\d+", x)
            }
            letters = notation.letters(hidden - set(narrator.entry.parameters))
            local = [h for h in step.hypotheses if h not in narrator.entry.hypotheses]
            goal, given = instantiated((obligation.goal, (*local, *obligation.given)), letters)
            when = formulas(notation.conditions(dict.fromkeys(given)))
            text = f"if {when}, then ${notation.math(goal)}$" if when else f"${notation.math(goal)}$"
            if not goal.args:
                text = f"it cannot be that {when}" if when else "the hypotheses contradict each other"
            if not is_linear(witness):
                facts = Facts(narrator.page.prover, instantiated(step.hypotheses, letters) + given)
                parts = [
                    narrator.why(g, here, instantiated(witness, letters))
                    for part in conjuncts(goal)
                    for _, here, (g,) in facts.cases(part) or ()
                ]
                why = "; ".join(dict.fromkeys(filter(None, parts)))
                text += f" ({why})" if why else ""
            needed = narrator.phrases.wordings.get(obligation.condition) or _condition_text(
                obligation.condition.wording
            )
            user = narrator.phrases.titles.get(obligation.rule, f"the rule {typewriter(obligation.rule)}")
            items[rf"\item {capitalised(user)} needs {needed}: {text}.".replace(" :", ":")] = None
    if not items:
        return ""
    head = r"\begingroup\small\noindent\emph{All side conditions of this proof.}"
    head += r"\begin{enumerate}\raggedright\setlength{\itemsep}{0pt}"
    return "\n".join([head, *items, r"\end{enumerate}\endgroup"])
