"""The way in: proofs, counterexamples and examples, from memory or else from a search."""

from typing import TYPE_CHECKING

from ..base.cache import Shelf
from ..base.lazy import LazyModule
from ..kernel.arithmetic import Witness
from ..kernel.terms import FALSE, Formula
from .memory.questions import Answer, Citable, EqualCalls, Question
from .memory.recall import Memory
from .valuations import Valuation

if TYPE_CHECKING:
    from . import searches
else:  # not needed where the cache has every answer
    searches = LazyModule("hatproof.arithmetic.searches")


class Prover:
    """Remembers its answers. With a shelf of the cache, it remembers them from run to run."""

    def __init__(self, shelf: Shelf | None = None) -> None:
        self.memory = Memory(shelf)

    def prove(
        self,
        hypotheses: tuple[Formula, ...],
        goal: Formula,
        *,
        quick: bool = False,
        facts: tuple[Citable, ...] = (),
        own: int | None = None,
        for_kernel: bool = False,
    ) -> Witness | None:
        """A witness, if one is found. `quick` gives up within milliseconds.

        The first `own` hypotheses are the kernel's; by default all are. With `for_kernel`, the caller has the
        kernel check the witness, so one from the cache is not checked here too.
        """
        plain = tuple(h for h in hypotheses if h.plain)
        if goal.plain:
            question = Question("quick" if quick else "full", plain, goal)
            if isinstance(answer := self.memory.answer(question, _settle, for_kernel=for_kernel), tuple):
                return answer
            if len(plain) == len(hypotheses):
                return None
        question = Question("quick" if quick else "full", hypotheses, goal, facts, own)
        answer = self.memory.answer(question, _settle, for_kernel=for_kernel)
        return answer if isinstance(answer, tuple) else None

    def prove_twin(
        self, known: tuple[Formula, ...], twin: Formula, goal: Formula, equal: EqualCalls
    ) -> Witness | None:
        """For the kernel. The goal has the shape of `twin`, but for calls that `equal` accounts for."""
        search = searches.TwinSearch(twin, goal, equal)
        question = Question("twin", (*known, twin), goal, tuple(search.facts), len(known))
        answer = self.memory.answer(question, search.settle, for_kernel=True)
        return answer if isinstance(answer, tuple) else None

    def limit(self, hypotheses: tuple[Formula, ...], goal: Formula) -> str | None:
        """The limit that stops `prove`, in words. None if its methods or its fuel run out instead."""
        if not all(claim.plain for claim in (*hypotheses, goal)):
            return None
        answer = self.memory.answer(Question("full", hypotheses, goal), _settle)
        return answer if answer and isinstance(answer, str) else None

    def counterexample(self, hypotheses: tuple[Formula, ...], goal: Formula) -> Valuation | None:
        """Values for all free variables that meet the hypotheses and break the goal, if any are found."""
        point = self.memory.answer(Question("values", hypotheses, goal), self._find_point)
        return dict(point) if isinstance(point, dict) else None

    def example(self, hypotheses: tuple[Formula, ...]) -> Valuation | None:
        """Values that meet the hypotheses, if any are found."""
        return self.counterexample(hypotheses, FALSE)

    def _find_point(self, question: Question) -> Answer:
        return searches.find_point(question, lambda full: self.memory.answer(full, _settle))


def _settle(question: Question) -> Answer:
    return searches.settle(question)
