"""How hard one round of planning may try, and the solver's answers so far."""

import json
from functools import partial
from math import inf
from time import monotonic

from ..base.files import PROOF_SUFFIX, TABLES_SUFFIX
from ..base.pauses import pause
from ..kernel.games import Family, Game
from ..kernel.limits import FUEL, Exhausted, budget
from ..kernel.rules.contraction import most_saved
from ..kernel.rules.finite import Sage, Table
from ..kernel.terms import TRUE, num
from ..syntax.making import by, call, keyed
from .local_search import Walk
from .plans import Evidence, Plan, needed
from .sat import (
    HAS_SOLVER,
    MOST_LITERALS,
    SolverRun,
    literals_to_refute,
    literals_to_win,
    literals_with_counters,
)
from .saving import Savings
from .subgames import Odds, Subgame

_INLINE_ROWS = 60
_STEPS_PER_CONFLICT = 64  # of the local search
_FUEL_PER_CONFLICT = 100
_SAVING_FUEL = 7500  # times eight in each round, so that it is little while easy games are settled


class Effort:
    """Round 0 uses no solver, and each later round may do four times the work of the one before.

    Work is counted, not timed, so the same game always gets the same plan. A `deadline` only ends the
    search, with a TimeoutError. With `library`, a plan may cite the library, so must be checked as a file.
    """

    def __init__(self, deadline: float = inf, library: bool = False) -> None:
        self._deadline, self.library = deadline, library
        self._searches: dict[tuple[Sage, ...], SolverRun] = {}
        self._walks: dict[tuple[Sage, ...], Walk] = {}
        self._contractions: dict[tuple[Odds, tuple[int, ...]], Odds] = {}
        self._savings = Savings()
        self.begin(0)

    def begin(self, round_: int) -> None:
        self.round, self.conflicts = round_, 250 * 4**round_ if round_ else 0
        self.cut_short = round_ == 0  # a later round might find more
        self._steps = self._solver_work = self._fuel = 0
        fuel = _SAVING_FUEL * 8**round_
        self._savings.allow(fuel, 2 * fuel)

    def allow(self, game: Subgame) -> None:
        """Give the next method of the round a share of its own."""
        self._steps = 4000 * 2**self.round + 20 * game.size
        self._solver_work = 3 * self.conflicts + 40 * len(game)
        self._fuel = 2 * _FUEL_PER_CONFLICT * self.conflicts  # for all contractions together

    def step(self, cost: int) -> bool:
        """Whether the constructors may take a step that costs this much."""
        self._watch_the_clock()
        self._steps -= cost
        self.cut_short |= self._steps < 0
        return self._steps >= 0

    def _watch_the_clock(self) -> None:
        pause()
        if monotonic() > self._deadline:
            raise TimeoutError

    def solved(self, game: Subgame, winning: bool, share: int = 1) -> Plan | None:
        """A proof of this outcome, if one part in `share` of the round's conflicts finds it."""
        if not self.round or self.is_known(game, not winning):
            return None
        search = self._search(game, winning, self.conflicts // share)
        if search and search.winning is False:
            evidence = Evidence(PROOF_SUFFIX, lambda: search.proof)
            refuted = search.can_refute and not winning
            return Plan(game, False, by(call("refutation", file=needed(0))), (evidence,)) if refuted else None
        if not winning:
            return None
        found = search.tables if search and search.winning else self._walk(game, share)
        return None if found is None else _strategy(game, found)

    def contracted(self, centre: Odds, around: tuple[int, ...]) -> Odds | None:
        """The label of a sage together with neighbours who have these hats, if this round can afford it."""
        if (key := (centre, around)) not in self._contractions:
            fuel = min(FUEL // 4, _FUEL_PER_CONFLICT * self.conflicts, self._fuel)
            try:
                with budget(fuel) as left:
                    self._contractions[key] = Odds(*most_saved(centre.hats, centre.guesses, around))
                self._fuel -= fuel - left[0]
            except Exhausted:
                self.cut_short |= fuel < FUEL // 4
        return self._contractions.get(key)

    def saves_at_most(self, piece: Subgame, interior: tuple[str, ...], saved: int) -> bool:
        """Whether this round can show it. The piece is the interior with its boundary."""
        families = {
            v: Family((), TRUE, num(hats), num(guesses)) for v, (guesses, hats) in piece.labels.items()
        }
        game = Game(families, {(u, v): TRUE for u, seen in piece.sees.items() for v in seen})
        found = self._savings.witness(game, interior, saved)
        self.cut_short |= self._savings.gave_up
        return found is not None

    def is_known(self, game: Subgame, winning: bool) -> bool:
        search, walk = self._searches.get(game.sages), self._walks.get(game.sages)
        return bool(search and search.winning == winning or winning and walk and walk.tables)

    def _walk(self, game: Subgame, share: int) -> list[Table] | None:
        """The solver is left alone for a round. On a small game it stays the better of the two."""
        if game.hint or not game.labels or literals_to_win(game.sages) > MOST_LITERALS:
            return None
        walk = self._walks.setdefault(game.sages, Walk(game.sages))
        work = min(_STEPS_PER_CONFLICT * self.conflicts, walk.placements << self.round + 2) // share
        if self.round > 1 and self._solver_work > 0 and work >= walk.placements:
            before = walk.work
            walk.run(work, self._watch_the_clock)
            self._solver_work -= (walk.work - before) // _STEPS_PER_CONFLICT
        self.cut_short |= walk.tables is None
        return walk.tables

    def _search(self, game: Subgame, winning: bool, conflicts: int) -> SolverRun | None:
        search = self._searches.get(game.sages)
        if not HAS_SOLVER or (search and search.winning is not None):
            return search
        size = literals_to_refute(game.sages)
        if size > MOST_LITERALS and (
            not winning or (size := literals_with_counters(game.sages)) > MOST_LITERALS
        ):
            return None
        conflicts //= 1 + size // 200_000  # they take longer in a large formula
        if self._solver_work <= 0 or size > 400 * self.conflicts:
            self.cut_short = True
            return None
        if search is None:
            search = self._searches[game.sages] = SolverRun(game.sages)
            self._solver_work -= 20 + size // 50
        before = search.conflicts
        search.run(conflicts, self._watch_the_clock)
        self._solver_work -= (search.conflicts - before) * (1 + size // 200_000)
        self.cut_short |= search.winning is None
        return search


def _strategy(game: Subgame, found: list[Table]) -> Plan:
    tables = dict(zip(game.labels, found))
    if sum(map(len, found)) <= _INLINE_ROWS:
        inline = (keyed(v, table) for v, table in tables.items())
        return Plan(game, True, by(call("strategy", *inline)))
    evidence = Evidence(TABLES_SUFFIX, partial(_tables_text, tables))
    return Plan(game, True, by(call("strategy", file=needed(0))), (evidence,))


def _tables_text(tables: dict[str, Table]) -> str:
    lines = (f'"{v}": {json.dumps(table, separators=(",", ":"))}' for v, table in tables.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
