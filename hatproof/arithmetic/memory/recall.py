"""Asking each question once.

A search depends on its question alone, so an answer that is recalled is the one that would be found.
What the cache says is checked: a witness for the kernel by the kernel, and any other witness or
counterexample here. That there is no answer cannot be checked. It can only make a proof fail, and
then `amend` searches again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...base.cache import Shelf, edition
from ...kernel.arithmetic import Checker
from ...kernel.limits import budget, headroom
from .pages import Page
from .questions import Answer, Digests, Question, is_right

Search = Callable[[Question], Answer]


@dataclass(eq=False, repr=False)
class Sitting:
    """The work on one declaration."""

    stored: Page
    asked: dict[Question, Search] = field(default_factory=dict)
    is_finished: bool = False  # if not, the stored answers that were not asked for may be wanted yet
    is_amended: bool = False
    is_misled: bool = False  # since the last `amend`


class Memory:
    def __init__(self, shelf: Shelf | None) -> None:
        self._shelf = shelf
        self._answers: dict[Question, Answer] = {}
        self._unchecked: set[Question] = set()
        self._digests = Digests()
        self._sitting: Sitting | None = None

    def answer(self, question: Question, search: Search, *, for_kernel: bool = False) -> Answer:
        sitting, answer = self._sitting, self._answers.get(question)
        if sitting:
            sitting.asked[question] = search
        if answer is None:
            with headroom(), budget():
                if sitting and sitting.stored.answers:
                    answer = sitting.stored.get(self._digests.of(question), question)
                if answer is None:
                    answer = search(question)
                else:
                    self._unchecked.add(question)
            self._answers[question] = answer
        if not for_kernel and not isinstance(answer, str) and self._amend(question, search):
            return self._answers[question]
        return answer

    def amend(self) -> bool:
        """Make sure of each answer in this sitting. True if a wrong one came to light since the last call."""
        if (sitting := self._sitting) is None:
            return False
        for question, search in list(sitting.asked.items()):
            self._amend(question, search)
        was_misled, sitting.is_misled = sitting.is_misled, False
        return was_misled

    def _amend(self, question: Question, search: Search) -> bool:
        if question not in self._unchecked:
            return False
        stored = self._answers[question]
        with headroom():
            with budget():
                is_sure = not isinstance(stored, str) and is_right(question, stored, Checker())
            with budget():
                answer = self._answers[question] = stored if is_sure else search(question)
        self._unchecked.remove(question)
        if answer != stored and self._sitting:
            self._sitting.is_amended = self._sitting.is_misled = True
            self._sitting.stored.answers.clear()  # or each further wrong answer would cost another attempt
        return answer != stored

    @contextmanager
    def sitting(self, name: str) -> Iterator[Sitting]:
        """Meanwhile, answers come from the page of this name and go to it."""
        if self._shelf is None:
            yield Sitting(Page())
            return
        name, outer = f"{edition('arithmetic', 'kernel')} {name}", self._sitting
        sitting = self._sitting = Sitting(Page(self._shelf.read(name)))
        try:
            yield sitting
        finally:
            self._sitting = outer
            if page := self._changed(sitting):
                self._shelf.write(name, page)

    def _changed(self, sitting: Sitting) -> bytes | None:
        asked = {
            self._digests.of(question): question for question in sitting.asked if question in self._answers
        }
        kept = sitting.stored.answers
        if asked.keys() <= kept.keys() and not sitting.is_amended:
            return None
        page = Page() if sitting.is_finished else sitting.stored
        for digest, question in asked.items():
            if digest not in page.answers or sitting.is_amended:
                page.put(digest, question, self._answers[question])
        return bytes(page)
