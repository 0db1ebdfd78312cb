"""What a theorem can say, and the written statements that stand for it."""

from __future__ import annotations

from typing import NamedTuple

from .chance import claims as chance
from .definitions import Instance, matching, solve_binders
from .games import Game, Hint, Vertex, generic, uniform
from .limits import Refused
from .terms import ONE, TRUE, ZERO, Formula, Term, choice, num, substitute, var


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


Claim = Holds | Outcome | Embeds | Bound | chance.ChanceClaim


class Selection(NamedTuple):
    """`v[i] for 1 <= i <= n`. A range in place k has the binder #k."""

    vertex: Vertex
    binders: tuple[str, ...] = ()
    conditions: tuple[Formula, ...] = ()

    def predicate(self) -> Formula:
        slots = generic(self.vertex.family).indices
        return matching(slots, self.vertex.indices, self.binders, self.conditions)

    def over_indices(self, t: Term) -> Term:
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


Written = Holds | WrittenOutcome | WrittenEmbeds | Bound | chance.ChanceClaim

# How a certificate tells the kinds of claim apart.
TAGS: dict[type, str] = {
    Holds: "holds",
    Outcome: "outcome",
    Embeds: "embeds",
    Bound: "bound",
    WrittenOutcome: "outcome",
    WrittenEmbeds: "embeds",
    **chance.TAGS,
}


class Statement(NamedTuple):
    """A named claim, for all integer parameters that meet the hypotheses of its step."""

    module: str
    name: str
    parameters: tuple[str, ...]
    claim: Written
    example: tuple[int, ...]  # values that meet the hypotheses, which therefore are consistent


def meaning(written: Written) -> Claim:
    if isinstance(written, WrittenEmbeds):
        return Embeds(written.graph.game(), written.subject)
    if not isinstance(written, WrittenOutcome):
        return written
    game = uniform(written.graph.game(), ZERO, ONE)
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
