"""What a theorem can say about a game of chance. None can speak of the best strategy for towers."""

from dataclasses import dataclass
from typing import NamedTuple

from ..terms import Term
from .toque import Code, Guarded, ToqueRow, ToqueStrategy
from .towers import Goto, Pointer, TowerStrategy

Strategy = ToqueStrategy | TowerStrategy


class Ratio(NamedTuple):
    numerator: Term
    denominator: Term


class ToquePlay(NamedTuple):
    """`chance(Hamming)`: the share of the placements that the strategy wins."""

    strategy: ToqueStrategy


class ToqueBest(NamedTuple):
    """`best(toque(n))`: the greatest chance of any strategy for n players."""

    players: Term


class TowerPlay(NamedTuple):
    """`chance(A, B, white: 1/3)`. The chance of white is in lowest terms."""

    first: TowerStrategy
    second: TowerStrategy
    white: tuple[int, int]


ChanceSubject = ToquePlay | ToqueBest | TowerPlay


class Chance(NamedTuple):
    """subject `relation` value, where the value's denominator is positive."""

    subject: ChanceSubject
    relation: str
    value: Ratio


@dataclass(frozen=True)
class RealFunction:
    """It binds a real variable. It is no tuple, so that no substitution of integers reaches inside."""

    variable: str
    value: Ratio


class ChanceFunction(NamedTuple):
    """For every real chance 0 < p < 1 of white, the function is defined, and is the chance of winning."""

    first: TowerStrategy
    second: TowerStrategy
    function: RealFunction


ChanceClaim = Chance | ChanceFunction

TAGS: dict[type, str] = {
    Chance: "chance",
    ChanceFunction: "chance_function",
    ToquePlay: "toque",
    ToqueBest: "best",
    TowerPlay: "towers",
    Guarded: "rule",
    ToqueRow: "row",
    Code: "code",
    Goto: "goto",
    Pointer: "pointer",
}
