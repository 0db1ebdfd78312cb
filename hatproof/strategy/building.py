"""From a theorem to its strategy."""

from collections.abc import Callable

from ..base.diagnostics import Problem
from ..games.concrete import concrete
from ..games.sizes import count_vertices, least_arcs
from ..kernel.games import Game
from ..kernel.limits import MAX_VERTICES, Exhausted, budget, spend
from ..kernel.structure import mapped
from ..kernel.theorems import Theorem
from . import blocks, easing, hints, joins, tables
from .circuit import Wire
from .derivation import Moment, settled, winning_step
from .sages import Strategy
from .seats import Play, Rest, Seat

FUEL = 100_000_000
MAX_ARCS = 2_000_000

CONSTRUCTORS: dict[str, Callable[[Play], Rest]] = {
    "clique": blocks.clique,
    "star": blocks.star,
    "star_from_table": blocks.star_from_table,
    "hint_base": hints.hint_base,
    "hint_transfer": hints.hint_transfer,
    "hint_to_hats": hints.hint_to_hats,
    "copy": easing.copy,
    "embed": easing.embed,
    "remove_half_edges": easing.remove_half_edges,
    "clique_join": joins.clique_join,
    "predictable_join": joins.predictable_join,
    "strategy": tables.from_tables,
}


def strategy_of(theorem: Theorem, values: dict[str, int]) -> Strategy:
    """The strategy of a stated theorem, at values that meet its hypotheses."""
    with budget(FUEL):
        try:
            return strategy_at(winning_step(theorem, values))
        except Exhausted as limit:
            raise Problem("size", f"the strategy is too large at these values: {limit}") from None


def strategy_at(moment: Moment) -> Strategy:
    whole = mapped(moment.game, moment.fixed)
    _check_size(whole)
    keys, game = moment.vertices(), concrete(whole)
    seats, window = [Seat(hats, Wire(), Wire()) for hats in game.hats], Wire()
    pending: list[Play | Callable[[], None]] = [Play(moment, dict(zip(keys, seats, strict=True)), window)]
    while pending:
        task = pending.pop()
        if isinstance(task, Play):
            pending += reversed(list(_construct(task)))
        else:
            task()
    return Strategy(game, [seat.colour for seat in seats], window, [seat.guesses for seat in seats])


def _check_size(game: Game) -> None:
    if (vertices := count_vertices(game)).number > MAX_VERTICES:
        raise Exhausted(
            f"the game has {vertices.of('vertex', 'vertices')}, and the limit is {MAX_VERTICES:,}"
        )
    if least_arcs(game, MAX_ARCS) > MAX_ARCS:
        raise Exhausted(f"the game has more than {MAX_ARCS:,} arcs")


def _construct(play: Play) -> Rest:
    moment = settled(play.moment)
    spend(100 + len(play.seats))
    rule = moment.theorem.rule_id
    if rule not in CONSTRUCTORS:
        how = "by contradiction" if rule == "contradict" else f"by the rule `{rule}`"
        raise Problem(
            "usage", f"{moment.lemma} wins {how}, which shows that a strategy exists but gives none"
        )
    return CONSTRUCTORS[rule](play._replace(moment=moment))
