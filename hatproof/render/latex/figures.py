"""Figures of the lemmas' games, at values that are small and still show the structure."""

from collections.abc import Iterator
from itertools import islice
from math import log

from ...kernel.claims import Outcome, WrittenOutcome, meaning
from ...kernel.definitions import Graph, Instance
from ...kernel.limits import Exhausted, budget
from ...kernel.structure import instantiated
from ...kernel.terms import evaluate, num, var
from ...model.environment import Entry
from ..pictures.games import tikz_figure
from .notation import number, symbol
from .page import Page
from .text import formulas

_WIDTH_CM = 11.5  # the text of article at 10pt is 12.1 cm wide
_SMALL = (2, 3, 4, 5, 1, 6, 0)
_MOST_TRIES = 3000


def _points(entry: Entry, point: dict[str, int]) -> Iterator[dict[str, int] | None]:
    """Small values, and those at which a hypothesis starts to hold. None stands for a failed try."""
    if len(point) == len(entry.parameters):
        yield point
        return
    name = entry.parameters[len(point)]
    sides = [t for h in entry.hypotheses if var(name) in h.args for t in h.args if t.free <= point.keys()]
    try:
        edges = [evaluate(t, point) + step for t in sides for step in (0, 1)]
        values = [
            value
            for value in dict.fromkeys([*_SMALL, *edges])
            if all(evaluate(h, point | {name: value}) for h in entry.hypotheses if h.free <= {*point, name})
        ]
    except Exhausted:
        values = []
    yield None
    for value in values:
        yield from _points(entry, point | {name: value})


def _values(entry: Entry, graph: Instance) -> dict[str, int] | None:
    """The graph should have a few members in each family, and no two parameters should look alike."""

    def cost(point: dict[str, int]) -> float:
        sizes = [evaluate(t, point) for t in graph.arguments]
        wanted = [4] if len(sizes) == 1 else [2, *[3] * len(sizes)]
        others = [value for name, value in point.items() if var(name) not in graph.arguments]
        distance = sum(2 * abs(log(abs(size) + 1) - log(ideal + 1)) for size, ideal in zip(sizes, wanted))
        distance += sum(abs(log(abs(value) + 1) - log(3)) + 3 * (value < 1) for value in others)
        return distance + (len(point) - len(set(point.values()))) / 2

    with budget():
        points = [point for point in islice(_points(entry, {}), _MOST_TRIES) if point is not None]
        return min(points, key=cost) if points else _example(entry)


def _example(entry: Entry) -> dict[str, int] | None:
    statement = entry.theorem.arguments.get("statement") if entry.theorem else None
    return dict(zip(statement.parameters, statement.example)) if statement else None


def shows_game(entry: Entry) -> bool:
    """A lemma that only repeats another on the same graph needs no picture of its own."""
    if not isinstance(entry.claim, WrittenOutcome):
        return False
    proof = entry.outline.children if entry.outline else []
    cited = proof[0].details["entry"].claim if proof and proof[0].kind == "lemma" else None
    return not (isinstance(cited, WrittenOutcome) and cited.graph.definition is entry.claim.graph.definition)


def figure(page: Page, entry: Entry) -> str:
    """The game of a lemma, or the graph of a definition. Nothing, if it cannot be drawn well."""
    claim = meaning(entry.claim) if isinstance(entry.claim, WrittenOutcome) else None
    if isinstance(entry.claim, WrittenOutcome) and isinstance(claim, Outcome):
        graph, game = entry.claim.graph, claim.game
        known = entry.status in ("proved", "conditional")
        what = f"The {'winning' if claim.winning else 'losing'} game" if known else "The game"
    elif isinstance(entry.definition, Graph) and (entry.parameters or len(entry.definition.links) > 1):
        graph = Instance(entry.definition, tuple(map(var, entry.parameters)))
        game, what = graph.game(), "The graph"
    else:
        return ""
    try:
        if (point := _values(entry, graph)) is None:
            return ""
        values = {name: num(value) for name, value in point.items()}
        picture = tikz_figure(instantiated(game, values), _WIDTH_CM)
    except Exhausted:
        return ""
    if picture is None:
        return ""
    at = (
        f", for {formulas(f'{symbol(name)} = {number(value)}' for name, value in point.items())}"
        if point
        else ""
    )
    caption = rf"\caption{{{what} of {page.reference(entry)}{at}.}}\label{{{page.label(entry)}:figure}}"
    return "\n".join([r"\begin{figure}[!htbp]", r"\centering", picture.strip(), caption, r"\end{figure}"])
