"""The search for an instance whose premises hold and whose claim does not."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..arithmetic.valuations import Valuation
from ..games.concrete import ConcreteGame, concrete
from ..kernel.claims import Holds, Positive, Statement, meaning
from ..kernel.games import Game
from ..kernel.limits import Exhausted, Refused, budget
from ..kernel.listing import points
from ..kernel.parameters import arities, kinds_of
from ..kernel.rules.positivity import first_not_positive
from ..kernel.structure import instantiated
from ..kernel.terms import Formula, evaluate, var
from ..solver.orders import narrow_order
from ..solver.planner import find_plan
from ..solver.plans import Plan
from ..solver.subgames import subgame_of
from .instances import Instances, as_arguments
from .trials import Inside, Trial, embeds, reading, trials_of

_MOST_VERTICES = 200
_FUEL = 2_000_000  # for one trial of one instance
_ROUNDS = (2, 4, 12)  # of the planner: for each new instance, and then for those that stay open
_LONGEST_QUEUE = 1000


class Finding(NamedTuple):
    """Whether a trial holds at an instance, or None if that stays open."""

    holds: bool | None
    trial: Trial | None = None  # at the instance
    game: ConcreteGame | None = None
    plan: Plan | None = None


class Counterexample(NamedTuple):
    point: Valuation
    premises: list[tuple[str, Finding]]
    failure: Finding


class Hunt:
    """`tried` counts the instances that meet the hypotheses, and `open` those of them that are not settled.

    At the `confirmed` ones the claim itself was found to hold. `obstacle` says why no instance can be tried.
    """

    def __init__(self, statement: Statement, hypotheses: tuple[Formula, ...], deadline: float) -> None:
        self.tried = self.open = self.confirmed = 0
        self._kinds = kinds_of(statement.parameters, statement.kinds)
        self._deadline = deadline
        self._plan = lru_cache(10_000)(lambda game, rounds: find_plan(subgame_of(game), rounds, deadline))
        claims, _ = trials_of(meaning(statement.claim))
        self.obstacle = None if claims else "no small instance can refute a claim of this kind"
        self._premises: list[tuple[str, Trial]] = []
        for name, premise in statement.premises().items():
            trials, exact = trials_of(premise)
            self._premises += [(name, trial) for trial in trials]
            if not exact:
                self.obstacle = f"the premise {name} cannot be settled at an instance"
        numbers = [var(name) for name, arity in arities(self._kinds).items() if arity is None]
        shared = [*hypotheses, *(x.equals(x) for x in numbers)]
        shared += [formula for _, trial in self._premises for formula in reading(trial)]
        self._sources = []
        for trial in claims:
            facts = [trial.claim.fact] if isinstance(trial.claim, Holds) else []
            formulas = [*shared, trial.condition, *reading(trial)]
            self._sources.append((trial, Instances(self._kinds, formulas, facts)))

    def counterexamples(self, tick: Callable[[], object]) -> Iterator[Counterexample]:
        """It ends at the deadline, or when it has no instance left."""
        with suppress(TimeoutError, RecursionError):
            queue: list[tuple[Trial, Valuation]] = []
            hard: list[tuple[Trial, Valuation]] = []
            for weight in count():
                sources = [(trial, source) for trial, source in self._sources if source.heavier]
                if self.obstacle or not sources:
                    break
                for trial, source in sources:
                    for point in source.weighing(weight, self._deadline):
                        self.tried, self.open = self.tried + 1, self.open + 1
                        tick()
                        yield from self._try(trial, point, _ROUNDS[0], queue)
                # One more try for each weight, so that neither new nor hard instances starve.
                if queue:
                    yield from self._try(*queue.pop(0), _ROUNDS[1], hard)
            for rounds, waiting, still_open in ((_ROUNDS[1], queue, hard), (_ROUNDS[2], hard, [])):
                for trial, point in waiting:
                    yield from self._try(trial, point, rounds, still_open)

    def _try(
        self, trial: Trial, point: Valuation, rounds: int, queue: list[tuple[Trial, Valuation]]
    ) -> Iterator[Counterexample]:
        premises = []
        for name, premise in self._premises:
            premises.append((name, found := self._find(premise, point, rounds)))
            if found.holds is False:
                self.open -= 1
                return
        failure = self._find(trial, point, rounds)
        if failure.holds:
            self.open, self.confirmed = self.open - 1, self.confirmed + 1
        elif failure.holds is False and all(found.holds for _, found in premises):
            yield Counterexample(point, premises, failure)
        elif len(queue) < _LONGEST_QUEUE:
            queue.append((trial, point))

    def _find(self, trial: Trial, point: Valuation, rounds: int) -> Finding:
        with suppress(Exhausted, Refused), budget(_FUEL):
            condition, claim = trial = instantiated(trial, as_arguments(self._kinds, point))
            if not evaluate(condition, {}):
                return Finding(True)
            if isinstance(claim, Holds):
                return Finding(bool(evaluate(claim.fact, {})), trial)
            if isinstance(claim, Inside):
                game, host = _listed(claim.graph), claim.host
                return Finding(embeds(game, _listed(host) if isinstance(host, Game) else host), trial, game)
            game = _listed(claim.game)
            if isinstance(claim, Positive):
                sages = subgame_of(game).sages
                return Finding(first_not_positive(list(sages), narrow_order(sages)) is None, trial, game)
            if plan := self._plan(game, rounds):
                return Finding(plan.winning == claim.winning, trial, game, plan)
        return Finding(None)


def _listed(game: Game) -> ConcreteGame:
    points(game, _MOST_VERTICES)  # gives up early on a large one
    listed = concrete(game)
    width, most = (listed.hint[1], listed.hats[listed.hint[0]]) if listed.hint else (1, 1)
    labels_fit = all(h >= 1 and g >= 0 for h, g in zip(listed.hats, listed.guesses)) and 1 <= width <= most
    if not labels_fit or any(u == v for u, v in listed.arcs):
        raise Refused("the game is not of good form")
    return listed
