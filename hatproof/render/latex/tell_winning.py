"""Cliques, stars, and the constructors that combine games."""

from fractions import Fraction
from math import comb

from ...kernel.games import Game, generic, restricted
from ...kernel.terms import ONE, ZERO, product
from ...kernel.theorems import Theorem
from ...model.environment import Outline
from .algebra import is_zero
from .conditions import stated
from .games import MOST_LISTED, abridged, assignments, labels, vertices
from .narrator import Narrator, game_in, game_name, outcome, tells
from .notation import PRODUCT, number
from .proofs import children
from .reasons import difference
from .text import counted, formulas, listed, sentences

_SUMS = ("the sum of g/h to be at least 1", "the sum of g/h to be less than 1")


def labelled(narrator: Narrator, step: Theorem, game: Game | None = None) -> str:
    narrator.labels = labels(narrator.notation, narrator.facts(step), game or game_in(step))
    return narrator.labels


@tells("clique")
def _clique(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    for written, block in node.details.get("aliases", ()):
        narrator.call(block.family, written)
    sums, facts = _sums(narrator, step), narrator.facts(step)
    if "aliases" not in node.details and node.theorem:
        for fit in narrator.steps(node, "embed"):
            narrator.covered.add((fit, "embed"))
        game, winning, before = game_in(node.theorem), outcome(step) == "winning", narrator.labels
        if not (told := labelled(narrator, step, game)):
            return "This game has no sages, so it is losing."
        return sentences(
            "The graph is complete." * winning,
            f"The {'labels are' if _several(told) else 'label is'} {told}." * (told != before),
            f"By {narrator.cite('clique')} the game is {outcome(step)}, since {sums}.",
        )
    game = game_in(step)
    members, told = vertices(narrator.notation, facts, game), labelled(narrator, step)
    which = (
        f"complete game on {members} with the labels" if _several(told) else "game of one sage with the label"
    )
    return f"By {narrator.cite('clique')}, the {which} {told} is {outcome(step)}, since {sums}."


def _several(labels: str) -> bool:
    return " and " in labels or "every" in labels


def _sums(narrator: Narrator, step: Theorem) -> str:
    """The sum of g/h, for each choice of the blocks that are there."""
    narrator.covered |= {(step, condition) for condition in _SUMS}
    blocks, notation = step.arguments["blocks"], narrator.notation
    obligation, witness = next(pair for pair in step.obligations if pair[0].condition.wording in _SUMS)
    numbers = [
        t for b in blocks for t in (product(high - low + 1 for low, high in b.bounds), b.guesses, b.hats)
    ]
    relation = r"\ge 1" if step.arguments["winning"] else "< 1"
    cases = narrator.facts(step).cases(obligation.goal, *numbers)
    if cases is None:
        return rf"$\sum_v g(v)/h(v) {relation}$ in every case"
    told = []
    for conditions, facts, (goal, *values) in cases:
        shares = [share for share in zip(values[::3], values[1::3], values[2::3]) if share[0] is not ZERO]
        terms = [
            ("" if size is ONE else notation.math(size, PRODUCT) + r" \cdot ")
            + rf"\frac{{{notation.math(g)}}}{{{notation.math(h)}}}"
            for size, g, h in shares
        ]
        left = " + ".join(terms) if len(terms) <= MOST_LISTED else r"\sum_v g(v)/h(v)"
        gap, why = difference(goal), ""
        if not shares:
            text = "there is no vertex"
        elif gap is not None and is_zero(gap):
            text = f"${left} = 1$"
        elif all(t.op == "num" for share in shares for t in share):
            value = sum((Fraction(n.value * g.value, h.value) for n, g, h in shares), Fraction())
            shown = (
                rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
                if value.denominator > 1
                else number(value.numerator)
            )
            text = f"${left}{f' = {shown}' * (shown != left and len(shown) < 50)} {relation}$"
        else:
            text, why = f"${left} {relation}$", narrator.why(goal, facts, witness)
        text += f" (with the denominators cleared, {why})" if why else ""
        when = formulas(notation.conditions(conditions))
        told.append(text + (f" if {when}" if when else " otherwise" * (len(cases) > 1)))
    return "; ".join(told[:-1]) + "; and " * (len(told) > 1) + told[-1] if told else "this case cannot arise"


@tells("star")
def _star(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    ((_, count),) = game_in(step).families["leaf[?]"].bounds
    star = (
        rf"the star with ${narrator.math(step, count)}$ leaves and the labels "
        rf"{labelled(narrator, step)} is winning"
    )
    if step.rule_id == "star":
        enough = stated(narrator, step, "n >= H^(s+1)")
        return f"By {narrator.cite('star')}, {star}{enough and ', since '}{enough}."
    table, size = step.arguments["table"], step.arguments["guesses"] + 1
    columns = len(table[0])
    checked = (
        f"as one checks on its {counted(comb(columns, min(size, columns)), 'set')} of "
        f"{min(size, columns)} columns"
    )
    ending = f"So by {narrator.cite('star_from_table')}, {star}."
    if len(table) > 40 or columns > 100:
        return (
            f"The certificate holds a perfect hash family with {len(table):,} rows and {columns:,} "
            f"columns. {ending}"
        )
    width = 24 if size <= 10 else 12
    parts = [
        r"\[\hatprooffit{\setlength{\arraycolsep}{3pt}"
        + rf"\begin{{array}}{{*{{{min(width, columns - start)}}}{{c}}}}"
        + "\n"
        + " \\\\\n".join(" & ".join(map(str, row[start : start + width])) for row in table)
        + "\n\\end{array}}\\]"
        for start in range(0, columns, width)
    ]
    cut = f", which is printed in {len(parts)} groups of columns," if len(parts) > 1 else ""
    return "\n".join([f"The following table{cut} is a perfect hash family, {checked}.", *parts, ending])


def operands(node: Outline) -> list[str]:
    return [f"${game_name(name)}$" for name in node.details["operands"]]


def _result(narrator: Narrator, step: Theorem) -> str:
    return f"The resulting game is winning, and its labels are {labelled(narrator, step)}."


@tells("product")
def _product(narrator: Narrator, node: Outline) -> str:
    step = node.details["built"]
    if "copies" in node.details:
        narrator.covered |= {(inner, "") for inner in node.steps[: node.steps.index(step)]}
        (name,), vertex = node.details["operands"], node.details["vertex"]
        narrator.call(f"{name}.shared.vertex", vertex)
        return sentences(
            f"Take ${narrator.math(step, node.details['copies'])}$ copies of ${game_name(name)}$, "
            "told apart by a "
            f"superscript in parentheses, and form {narrator.cite('product')} of all of them at "
            f"${narrator.vertex(step, vertex)}$.",
            _result(narrator, step),
        )
    pairs = []
    for join in narrator.steps(node, "clique_join"):
        kept = vertices(
            narrator.notation, narrator.facts(join), game_in(join.arguments["inner"]), join.arguments["part"]
        )
        pairs.append(f"${narrator.vertex(join, join.arguments['site'].vertex)}$ with {kept}")
    return (
        f"Form {narrator.cite('product')} of {listed(operands(node))}, identifying "
        f"{abridged(pairs)}. {_result(narrator, step)}"
    )


def _site(narrator: Narrator, step: Theorem) -> str:
    condition, z = step.arguments["site"]
    if z.indices and z == generic(z.family):
        return vertices(
            narrator.notation, narrator.facts(step), game_in(step.arguments["outer"]), {z.family: condition}
        )
    return f"${narrator.vertex(step, z)}$"


@tells("substitute")
def _substitute(narrator: Narrator, node: Outline) -> str:
    step, before = node.details["built"], children(narrator, node)
    divisor = next(iter(step.arguments["divisors"].values()), ONE)
    reducing = ""
    if divisor is not ONE:
        divides = stated(narrator, step, "d(u) | g(u)", "d(u) | h'(z)")
        reducing = f", reducing by ${narrator.math(step, divisor)}$" + (
            f"; note that {divides}" if divides else ""
        )
    return sentences(
        before,
        f"By {narrator.cite('substitute')}, put it in the place of {_site(narrator, step)} in "
        f"{operands(node)[0]}{reducing}.",
        _result(narrator, step),
    )


@tells("clique_join", "predictable_join")
def _join(narrator: Narrator, node: Outline) -> str:
    step, (first, second) = node.details["built"], operands(node)
    inner, part, facts = game_in(step.arguments["inner"]), step.arguments["part"], narrator.facts(step)
    told = [
        f"Apply {narrator.cite(node.kind)} to {first} and {second}, where $S$ consists of "
        f"{vertices(narrator.notation, facts, inner, part)}, and the vertex that it replaces is "
        f"{_site(narrator, step)}."
    ]
    if node.kind == "clique_join":
        told.append("Any two vertices of $S$ are adjacent.")
    else:
        divisors = assignments(
            narrator.notation,
            facts,
            restricted(inner, part),
            {name: (d,) for name, d in step.arguments["divisors"].items()},
        )
        divides = stated(narrator, step, "d(u) | g(u)", "d(u) | h'(z)")
        told.append(f"The divisors are {divisors}{f'; indeed {divides}' if divides else ''}.")
        told.append("At most one vertex of $S$ sees outside $S$, and its divisor is~$1$.")
    return sentences(*told, _result(narrator, step))
