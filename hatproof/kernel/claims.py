"""What a theorem can say, and the written statements that stand for it."""

from __future__ import annotations

from typing import NamedTuple, cast

from .chance import claims as chance
from .definitions import Instance, matching, solve_binders
from .games import Game, Hint, Vertex, generic
from .limits import Refused
from .parameters import GAMES, Kind, kinds_of, unknown_game
from .structure import instantiated
from .terms import TRUE, E, Formula, Term, choice, num, substitute, var


class Holds(NamedTuple):
    fact: Formula


class Outcome(NamedTuple):
    """The game is of good form, and the sages win it (or lose it)."""

    winning: bool
    game: Game


class Embeds(NamedTuple):
    """The graph is a subgraph of a member of the class."""

    graph: Game
    subject: Instance


class Bound(NamedTuple):
    """HG_guesses(subject) `relation` value. HG is a supremum: possibly infinite, and at least 0."""

    subject: Instance
    guesses: Term
    relation: str
    value: Term


class Positive(NamedTuple):
    """The game is of good form, has no hint, and Z is positive on each induced subgraph.

    Z is the sum, over the independent sets, of the product of -g/h. Any arc counts as an edge.
    """

    game: Game


class Colouring(NamedTuple):
    """The edges of K(rows, columns) can be given so many colours that no connected subgraph of one colour,
    with at most `edges` edges, has more edges than vertices. The first three numbers are at least 1.
    """

    rows: Term
    columns: Term
    colours: Term
    edges: Term


class Exists(NamedTuple):
    """For some integers #e0, #e1, ..., the conditions and the claim hold."""

    values: int
    conditions: tuple[Formula, ...]
    claim: Claim

    def at(self, values: tuple[Term, ...]) -> tuple[tuple[Formula, ...], Claim]:
        if len(values) != self.values:
            raise Refused("the number of values is wrong")
        return instantiated((self.conditions, self.claim), {f"#e{k}": t for k, t in enumerate(values)})


class Implies(NamedTuple):
    premises: tuple[Claim, ...]
    claim: Claim


Claim = Holds | Outcome | Embeds | Bound | Positive | Colouring | Exists | Implies | chance.ChanceClaim


class Selection(NamedTuple):
    """`v[i] for 1 <= i <= n`. A range in place k has the binder #k."""

    vertex: Vertex
    binders: tuple[str, ...] = ()
    conditions: tuple[Formula, ...] = ()

    def predicate(self) -> Formula:
        slots = generic(self.vertex.family).indices
        return matching(slots, self.vertex.indices, self.binders, self.conditions)

    def over_indices(self, t: E) -> E:
        slots = generic(self.vertex.family).indices
        return substitute(t, solve_binders(slots, self.vertex.indices, self.binders))


class Label(NamedTuple):
    kind: str  # "hats" or "guesses"
    value: Term
    at: Selection | None


class WrittenOutcome(NamedTuple):
    """`winning P(n) with guesses s, hats 4s-2`. A later label overrides an earlier one."""

    winning: bool
    graph: Instance
    labels: tuple[Label, ...]
    hint: Hint | None


class WrittenEmbeds(NamedTuple):
    graph: Instance
    subject: Instance


class WrittenPositive(NamedTuple):
    outcome: WrittenOutcome  # for its graph and its labels


class WrittenExists(NamedTuple):
    names: tuple[str, ...]
    conditions: tuple[Formula, ...]
    claim: Written


Written = (
    Holds
    | WrittenOutcome
    | WrittenEmbeds
    | Bound
    | WrittenPositive
    | Colouring
    | WrittenExists
    | chance.ChanceClaim
)

Given = tuple[tuple[str, Written], ...]

# How a certificate tells the kinds of claim apart.
TAGS: dict[type, str] = {
    Holds: "holds",
    Outcome: "outcome",
    Embeds: "embeds",
    Bound: "bound",
    WrittenOutcome: "outcome",
    WrittenEmbeds: "embeds",
    Exists: "exists",
    WrittenExists: "exists",
    Implies: "implies",
    Positive: "positive",
    WrittenPositive: "positive",
    Colouring: "colouring",
    **chance.TAGS,
}


class Statement(NamedTuple):
    """A named claim, for all integer parameters that meet the hypotheses of its step."""

    module: str
    name: str
    parameters: tuple[str, ...]
    claim: Written
    example: tuple[int, ...]  # values that meet the hypotheses, which therefore are consistent
    tables: tuple[tuple[str, int], ...] = ()  # the rest of the example, such as f(1) and G.size
    kinds: tuple[Kind, ...] = ()
    given: Given = ()

    def premises(self) -> dict[str, Claim]:
        """The outcome of each parameter that is a game, and what is given."""
        kinds = kinds_of(self.parameters, self.kinds).items()
        games = {name: game_claim(of, unknown_game(name)) for name, (of, _) in kinds if of in GAMES}
        return games | {name: meaning(claim) for name, claim in self.given}


def game_claim(kind: str, game: Game) -> Claim:
    return Positive(game) if kind == "positive" else Outcome(kind == "winning", game)


def meaning(written: Written) -> Claim:
    if isinstance(written, WrittenEmbeds):
        return Embeds(written.graph.game(), written.subject)
    if isinstance(written, WrittenPositive):
        return Positive(cast(Outcome, meaning(written.outcome)).game)
    if isinstance(written, WrittenExists):
        bound = {name: var(f"#e{k}") for k, name in enumerate(written.names)}
        return Exists(len(bound), *instantiated((written.conditions, meaning(written.claim)), bound))
    if not isinstance(written, WrittenOutcome):
        return written
    game = written.graph.labelled()
    clauses: dict[tuple[str, str], list[tuple[Formula, Term]]] = {}
    for kind, value, where in written.labels:
        if kind not in ("hats", "guesses"):
            raise Refused(f"there is no label {kind!a}")
        if where is None:
            clauses |= {(name, kind): [(TRUE, value)] for name in game.families}
        else:
            game.family(where.vertex)
            clause = where.predicate(), where.over_indices(value)
            clauses.setdefault((where.vertex.family, kind), []).append(clause)
    families = {
        name: family._replace(
            hats=_overridden(family.hats, clauses.get((name, "hats"), [])),
            guesses=_overridden(family.guesses, clauses.get((name, "guesses"), [])),
        )
        for name, family in game.families.items()
    }
    return Outcome(written.winning, Game(families, game.arcs, written.hint))


def _overridden(label: Term, clauses: list[tuple[Formula, Term]]) -> Term:
    """Thousands of labels at numbered vertices become a search tree, not a chain of that depth."""
    while clauses and clauses[0][0] is TRUE:
        label, clauses = clauses[0][1], clauses[1:]
    firsts = [_first_index(condition) for condition, _ in clauses]
    numbers = sorted({first for first in firsts if first is not None})
    if len(numbers) > 16 and None not in firsts:
        middle = numbers[len(numbers) // 2]
        low = [clause for clause, first in zip(clauses, firsts) if first is not None and first < middle]
        high = [clause for clause, first in zip(clauses, firsts) if first is not None and first >= middle]
        return choice(var("#0") < num(middle), _overridden(label, low), _overridden(label, high))
    for condition, value in clauses:
        label = choice(condition, value, label)
    return label


def _first_index(condition: Formula) -> int | None:
    first = condition.args[0] if condition.op == "and" and condition.args else condition
    if first.op == "=" and first.args[0].name == "#0" and first.args[1].op == "num":
        return int(first.args[1].value)
    return None
