"""Figures of the lemmas' games, at values that are small and still show the structure."""

from collections.abc import Iterator
from itertools import islice
from math import log

from ...kernel.claims import Outcome, WrittenOutcome, meaning
from ...kernel.definitions import Graph, Instance
from ...kernel.games import Game, generic, shape
from ...kernel.limits import Exhausted, budget
from ...kernel.results import statement_of
from ...kernel.structure import instantiated
from ...kernel.terms import FALSE, Formula, Term, any_of, evaluate, num, var
from ...kernel.theorems import Stated
from ...model.environment import Entry
from ...model.notes import Cited
from ..pictures.games import draw_game
from ..pictures.tikz import as_tikz
from .notation import number, symbol
from .page import Page
from .text import formulas

_WIDTH_CM = 11.5  # the text of article at 10pt is 12.1 cm wide
_SMALL = (2, 3, 4, 5, 1, 6, 0)
_COLUMN_CM = 6  # of amsart in two columns; a wider figure spans both
_MOST_TRIES, _MOST_LOOKED_AT = 3000, 60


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


def _values(page: Page, entry: Entry, graph: Instance, game: Game) -> dict[str, int] | None:
    """The graph should have a few members in each family, and no two parameters should look alike."""

    def cost(point: dict[str, int]) -> float:
        sizes = [evaluate(t, point) for t in graph.arguments if isinstance(t, Term)]
        wanted = [4] if len(sizes) == 1 else [2, *[3] * len(sizes)]
        others = [value for name, value in point.items() if var(name) not in graph.arguments]
        distance = sum(2 * abs(log(abs(size) + 1) - log(ideal + 1)) for size, ideal in zip(sizes, wanted))
        distance += sum(abs(log(abs(value) + 1) - log(3)) + 3 * (value < 1) for value in others)
        return distance + (len(point) - len(set(point.values()))) / 2

    with budget():
        points = sorted((p for p in islice(_points(entry, {}), _MOST_TRIES) if p is not None), key=cost)
    best, fewest = _example(entry), None
    for point in points[:_MOST_LOOKED_AT] if entry.parameters else ():
        flaws = _flaws(page, graph, game, {name: num(value) for name, value in point.items()})
        if fewest is None or flaws < fewest:
            best, fewest = point, flaws
        if not flaws:
            break
    return best if entry.parameters else {}


def _flaws(page: Page, graph: Instance, game: Game, values: dict[str, Term]) -> int:
    """How many ranges shrink to one index, kinds of edge vanish, and labels make the game trivial."""

    def occurs(*claims: Formula) -> bool:
        return page.prover.prove(instantiated(claims, values), FALSE, quick=True) is None

    flaws = 0
    for name, family in game.families.items():
        exists = game.exists(generic(name))
        flaws += sum(not occurs(exists, low < high) for low, high in family.bounds)
        if game != shape(game):
            flaws += occurs(exists, any_of([family.hats <= family.guesses, family.guesses < 1]))
    if isinstance(graph.definition, Graph):
        arguments = dict(zip(graph.definition.parameters, instantiated(graph.arguments, values)))
        for link in graph.definition.links:
            given = instantiated(link.conditions, arguments)
            flaws += page.prover.prove(given, FALSE, quick=True) is not None
    return flaws


def _example(entry: Entry) -> dict[str, int] | None:
    statement = (
        statement_of(entry.theorem) if entry.theorem and isinstance(entry.theorem.rule, Stated) else None
    )
    return dict(zip(statement.parameters, statement.example)) if statement else None


def shows_game(entry: Entry) -> bool:
    """A lemma that only repeats another on the same graph needs no picture of its own."""
    if not isinstance(entry.claim, WrittenOutcome):
        return False
    proof = entry.outline.children if entry.outline else []
    cited = proof[0].note.entry.claim if proof and isinstance(proof[0].note, Cited) else None
    return not (isinstance(cited, WrittenOutcome) and cited.graph.definition is entry.claim.graph.definition)


def figure(page: Page, entry: Entry) -> str:
    """The game of a lemma, or the graph of a definition. Nothing, if it cannot be drawn well."""
    claim = meaning(entry.claim) if isinstance(entry.claim, WrittenOutcome) else None
    if isinstance(entry.claim, WrittenOutcome) and isinstance(claim, Outcome):
        graph, game = entry.claim.graph, claim.game
        known = entry.status in ("proved", "conditional")
        what = f"The {'winning' if claim.winning else 'losing'} game" if known else "The game"
    elif isinstance(entry.definition, Graph) and len(entry.definition.links) > (0 if entry.parameters else 1):
        graph = Instance(entry.definition, tuple(map(var, entry.parameters)))
        game, what = graph.game(), "The graph"
    else:
        return ""
    try:
        if (point := _values(page, entry, graph, game)) is None:
            return ""
        values = {name: num(value) for name, value in point.items()}
        drawing = draw_game(instantiated(game, values), _WIDTH_CM, labelled=game != shape(game))
    except Exhausted:
        return ""
    if drawing is None or not drawing.discs:
        return ""
    at = (
        f", for {formulas(f'{symbol(name)} = {number(value)}' for name, value in point.items())}"
        if point
        else ""
    )
    caption = rf"\caption{{{what} of {page.reference(entry)}{at}.}}\label{{{page.label(entry)}:figure}}"
    kind = "figure" if drawing.box.width <= _COLUMN_CM else "figure*"
    centred = r"\centering\columnwidth=\hsize"  # amsart centres a caption in one column
    return f"\\begin{{{kind}}}[!htbp]\n{centred}\n{as_tikz(drawing)}{caption}\n\\end{{{kind}}}"
