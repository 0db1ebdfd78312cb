"""How hard one round of planning may try, and the solver's answers so far."""

import json
from functools import partial
from math import inf
from time import monotonic

from ...base.pauses import pause
from ...kernel.rules.finite import Sage, Table
from .plans import PROOF_SUFFIX, TABLES_SUFFIX, Evidence, Infix, Plan, use
from .solver import MOST_LITERALS, SolverRun, literals_to_refute, literals_with_counters
from .subgames import Subgame

_INLINE_ROWS = 60


class Effort:
    """Round 0 uses no solver, and each later round may do four times the work of the one before.

    Work is counted, not timed, so the same game always gets the same plan. A `deadline` only ends the
    search, with a TimeoutError.
    """

    def __init__(self, deadline: float = inf) -> None:
        self._deadline = deadline
        self._searches: dict[tuple[Sage, ...], SolverRun] = {}
        self.begin(0)

    def begin(self, round_: int) -> None:
        self.round, self.conflicts = round_, 250 * 4**round_ if round_ else 0
        self.cut_short = round_ == 0  # a later round might find more
        self._steps = self._solver_work = 0

    def allow(self, game: Subgame) -> None:
        """Give the next method of the round a share of its own."""
        self._steps = 4000 * 2**self.round + 20 * game.size
        self._solver_work = 3 * self.conflicts + 40 * len(game)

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
        """The solver's proof of this outcome, if one part in `share` of the round's conflicts finds it."""
        search = self._search(game, winning, self.conflicts // share) if self.round else None
        if search is None or search.winning != winning:
            return None
        if not winning:
            evidence = Evidence(PROOF_SUFFIX, lambda: search.proof)
            return Plan(game, False, use("refutation", file=evidence)) if search.can_refute else None
        tables = dict(zip(game.labels, search.tables))
        if sum(map(len, search.tables)) <= _INLINE_ROWS:
            inline = (Infix(v, ":", [list(row) for row in table]) for v, table in tables.items())
            return Plan(game, True, use("strategy", *inline))
        evidence = Evidence(TABLES_SUFFIX, partial(_tables_text, tables))
        return Plan(game, True, use("strategy", file=evidence))

    def is_known(self, game: Subgame, winning: bool) -> bool:
        return game.sages in self._searches and self._searches[game.sages].winning == winning

    def _search(self, game: Subgame, winning: bool, conflicts: int) -> SolverRun | None:
        search = self._searches.get(game.sages)
        if search and search.winning is not None:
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


def _tables_text(tables: dict[str, Table]) -> str:
    lines = (f'"{v}": {json.dumps(table, separators=(",", ":"))}' for v, table in tables.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
