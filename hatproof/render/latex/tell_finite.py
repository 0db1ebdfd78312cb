"""Concrete games that are decided by looking at every case."""

from fractions import Fraction
from functools import cache
from math import prod

from ...kernel.games import Vertex
from ...kernel.rules.finite import Sage, sages_of
from ...model.environment import Outline
from .games import abridged
from .narrator import Narrator, game_in, tells
from .text import counted, formulas, itemised, listed, sentences, typewriter

_MOST_VIEWS = 400
_MOST_SAGES = 20  # for whom Z is worked out here


def _names(narrator: Narrator, sages: list[Sage]) -> list[str]:
    return [narrator.notation.vertex(Vertex(sage.name)) for sage in sages]


@tells("strategy")
def _strategy(narrator: Narrator, node: Outline) -> str:
    step = narrator.steps(node, "strategy")[0]
    sages, tables = sages_of(game_in(step)), step.arguments["tables"]
    names, placements = _names(narrator, sages), prod(sage.hats for sage in sages)
    hinted = ", whichever hint is given" * any(sage.width for sage in sages)
    ending = (
        f"Going through the {counted(placements, 'placement')} of hats shows that somebody is "
        f"always right{hinted}."
    )
    views = sum(map(len, tables))
    if "formulas" in node.details and views > _MOST_VIEWS:
        rows = [
            f"{typewriter(name)} guesses {listed(list(map(typewriter, guesses))) or 'nothing'}."
            for name, guesses in node.details["formulas"]
        ]
        return (
            "The sages play as follows, where a vertex stands for the colour of its "
            f"hat.{itemised(rows)}{ending}"
        )
    if views > _MOST_VIEWS:
        return f"The certificate holds a strategy, as a table with the guesses for {views:,} views. {ending}"
    rows = []
    for name, sage, table in zip(names, sages, tables):
        seen = [f"${names[k]}$" for k in sage.seen] + ["the first colour of the hint"] * bool(sage.width)
        guesses = [str(row[0]) if len(row) == 1 else rf"\{{{','.join(map(str, row))}\}}" for row in table]
        rows.append(
            f"${name}$ sees {listed(seen) or 'nobody'}, and guesses {', '.join(f'${g}$' for g in guesses)}."
        )
    return (
        "Here is a strategy. Colours are numbered from~$0$, and the guesses of each sage are "
        "listed for all that he "
        f"can see, in lexicographic order.{itemised(rows)}{ending}"
    )


@tells("refutation")
def _refutation(narrator: Narrator, node: Outline) -> str:
    step = narrator.steps(node, "refutation")[0]
    sages = sages_of(game_in(step))
    return (
        "Take a Boolean variable for each sage, each view that he can have and each colour, true "
        "if he then guesses "
        "that colour. A winning strategy satisfies a clause for each of the "
        f"{prod(s.hats for s in sages):,} placements"
        f"{' and each hint' * any(s.width for s in sages)} (somebody is right), and clauses that "
        "limit the number of "
        "guesses. The certificate refutes these clauses in "
        f"{counted(len(step.arguments['lemmas']), 'step')}, each "
        "checked by unit propagation, so the game is losing. This part of the proof is checked "
        "by machine only."
    )


@tells("shearer")
def _shearer(narrator: Narrator, node: Outline) -> str:
    step = narrator.steps(node, "shearer")[0]
    sages, order = sages_of(game_in(step)), step.arguments["order"]
    names = _names(narrator, sages)

    @cache
    def z(chosen: tuple[int, ...]) -> Fraction:
        if not chosen:
            return Fraction(1)
        last, rest = chosen[-1], chosen[:-1]
        apart = tuple(k for k in rest if k not in sages[last].seen and last not in sages[k].seen)
        return z(rest) - Fraction(sages[last].guesses, sages[last].hats) * z(apart)

    values = "is positive"
    if len(order) <= _MOST_SAGES:
        values = "takes the positive values " + formulas(
            str(z(tuple(order[: k + 1]))) for k in range(len(order))
        )
    return sentences(
        f"Take the vertices in the order {abridged([f'${names[k]}$' for k in order])}.",
        f"On the initial segments $Z$ {values}, so the game is losing by {narrator.cite('shearer')}.",
    )
