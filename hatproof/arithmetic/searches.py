"""The search for each kind of question, and the fuel that it gets.

No search sees what another has worked out, so that its answer and its fuel depend on its question alone.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import compress
from typing import cast

from ..kernel.arithmetic import Move, Witness
from ..kernel.limits import Exhausted, budget, spend
from ..kernel.terms import Formula, Guards, Term, conjuncts, negation
from ..kernel.theorems import Theorem, cited_fact
from .branch import MAX_CASES, Branch, Closed, Reach, Search, Stuck, TooManyCases
from .examples.functions import find_tables
from .examples.values import find_values
from .functions.relevance import selections
from .functions.search import FunctionSearch
from .functions.twins import twin_lemmas
from .memory.questions import Answer, Citable, EqualCalls, Question
from .rows.claims import ClaimReader
from .rows.facts import Inference
from .rows.witnesses import gather
from .schedule import advance
from .view import Satisfied

# A unit of fuel is roughly a fifth of a microsecond.
_FUEL = {Reach.QUICK: 6_000, Reach.FULL: 7_000_000}
_FUEL_FOR_SMALL_VALUES = 10_000
_FUEL_FOR_ANY_VALUES = 3_000_000
# For a question with functions or binders: the last generation of instances, and the fuel.
# Each search has more of the facts than the one before.
_QUICKLY, _EFFORTS = (1, 100_000), [(2, 300_000), (3, 800_000), (4, 3_000_000), (7, 15_000_000)]


def settle(question: Question) -> Answer:
    is_plain = all(claim.plain for claim in (question.goal, *question.hypotheses))
    return _settle_plainly(question) if is_plain else _settle_with_functions(question)


def find_point(question: Question, settled: Callable[[Question], Answer]) -> Answer:
    """The search for a witness often meets a counterexample, so its answer is asked for on the way."""
    try:
        formulas = (*question.hypotheses, negation(question.goal))
    except Exhausted:
        return ""
    if not all(claim.plain for claim in formulas):
        point = find_tables(ClaimReader(), formulas, _FUEL_FOR_ANY_VALUES)
    elif (point := find_values(ClaimReader(), formulas, _FUEL_FOR_SMALL_VALUES)) is None:
        answer = settled(question._replace(search="full"))
        if not isinstance(answer, str):
            return answer if isinstance(answer, dict) else ""
        point = find_values(ClaimReader(), formulas, _FUEL_FOR_ANY_VALUES)
    return "" if point is None else point


class TwinSearch:
    """For a goal with the shape of `twin`. `facts` are those that `equal` gives, where their calls differ."""

    def __init__(self, twin: Formula, goal: Formula, equal: EqualCalls) -> None:
        self.facts: dict[Citable, None] = {}

        def noting(
            guards: Guards, one: Term, other: Term, values: Mapping[str, Term]
        ) -> tuple[Move, Formula]:
            move, fact = equal(guards, one, other, values)
            self.facts[Citable(cast(Theorem, move.theorem))] = None
            return move, fact

        self._search = FunctionSearch(conjuncts(twin), goal, {}, frozenset())
        self._lemmas = list(twin_lemmas(self._search.literals, goal, twin, noting))

    def settle(self, _: Question) -> Answer:
        with suppress(Stuck, Exhausted, RecursionError), budget(_EFFORTS[-1][1]):
            return self._search.witness_from(self._lemmas)
        return ""


def _settle_with_functions(question: Question) -> Answer:
    """Each part of a conjunction gets a search of its own."""
    with suppress(Exhausted, RecursionError):
        if question.goal in question.hypotheses:
            return ClaimReader().clash(question.goal)
        if question.goal.op != "and" or question.goal.plain:
            return _search_with_functions(question)
        branches = []
        for part in question.goal.args:
            if not isinstance(witness := _settle_with_functions(question._replace(goal=part)), tuple):
                return ""
            branches.append(witness)
        return (Move("cases", (negation(question.goal),), tuple(branches)),)
    return ""


def _search_with_functions(question: Question) -> Answer:
    search, hypotheses, goal, facts, own = question
    known = frozenset(hypotheses[:own])
    statements = {fact: cited_fact(Move("cite", (), (), fact.theorem), known) for fact in facts}
    tried = selections(hypotheses, tuple(statements.values()), goal)
    attempts = zip(tried[-2:], [_QUICKLY]) if search == "quick" else zip(tried, _EFFORTS[-len(tried) :])
    for taken, (generations, fuel) in attempts:
        cited = dict(compress(statements.items(), taken[len(hypotheses) :]))
        with suppress(Stuck, Exhausted), budget(fuel):
            return FunctionSearch(tuple(compress(hypotheses, taken)), goal, cited, known).witness(generations)
    return ""


def _settle_plainly(question: Question) -> Answer:
    try:
        return _search(
            question.hypotheses, question.goal, Reach.QUICK if question.search == "quick" else Reach.FULL
        )
    except Satisfied as found:
        return found.point
    except TooManyCases:
        return f"{MAX_CASES} cases, one inside another"
    except (Stuck, Exhausted, RecursionError):
        return ""


def _search(hypotheses: tuple[Formula, ...], goal: Formula, reach: Reach) -> Witness:
    reader, denial = ClaimReader(), negation(goal)
    if reader.claim(denial).absurd:
        return ()
    if goal in hypotheses:
        return reader.clash(goal)
    known = Branch(Search(reader, (*hypotheses, denial), ({}, {}), advance), Reach.FULL)
    given = Inference(None)
    try:
        for hypothesis in hypotheses:
            known.assume(hypothesis, given)
    except Closed as closed:
        return gather(closed.step, 0)[0]
    root = known.child(reach)
    for disjunction in (*known.disjunctions, *reader.claim(denial).disjunctions):
        spend(len(reader.alternatives(disjunction)))
    with budget(_FUEL[reach]):
        conclusion = root.conclude(denial)
    return gather(conclusion, 0)[0]
