"""All that a search depends on, and what it can find."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Literal, NamedTuple, cast

from ...kernel.arithmetic import Checker, Move, Witness
from ...kernel.claims import Holds
from ...kernel.limits import Exhausted, Refused
from ...kernel.terms import Expr, Formula, Guards, Recursion, Term, evaluate, negation
from ...kernel.theorems import Theorem, cited_fact, fixed_by
from ..valuations import Valuation

# A witness, a counterexample, or the limit that stopped the search: "" if fuel or methods ran out.
Answer = Witness | Valuation | str
# A move, and what it teaches: that under some guards two calls are equal, at these bound numbers.
EqualCalls = Callable[[Guards, Term, Term, Mapping[str, Term]], tuple[Move, Formula]]


class Citable(NamedTuple):
    """A proved fact that a witness may cite, at any values of these variables."""

    theorem: Theorem
    variables: tuple[str, ...] = ()


class Question(NamedTuple):
    search: Literal["quick", "full", "twin", "values"]
    hypotheses: tuple[Formula, ...]
    goal: Formula
    facts: tuple[Citable, ...] = ()
    own: int | None = None  # how many of the hypotheses are the kernel's; by default all


def is_right(question: Question, answer: Witness | Valuation, checker: Checker) -> bool:
    hypotheses, goal = question.hypotheses, question.goal
    own = frozenset(hypotheses[: question.own])
    try:
        if isinstance(answer, dict):
            return all(evaluate(claim, answer) for claim in (*hypotheses, negation(goal)))
        checker.check(hypotheses, goal, answer, lambda move: cited_fact(move, own))
    except (Refused, Exhausted, RecursionError, KeyError):
        return False
    return True


class Digests:
    """Names for questions, which are the same in every run."""

    def __init__(self) -> None:
        self._known: dict[Expr | Citable, bytes] = {}

    def of(self, question: Question) -> str:
        head = f"{question.search} {question.own} {len(question.hypotheses)}"
        return self._joined(head, (*question.hypotheses, question.goal, *question.facts)).hex()

    def _joined(self, head: str, parts: tuple[Expr | Citable, ...]) -> bytes:
        inner = [self._known.get(part) or self._new(part) for part in parts]
        return blake2b(b"".join([head.encode(errors="replace"), b"\0", *inner]), digest_size=16).digest()

    def _new(self, part: Expr | Citable) -> bytes:
        if isinstance(part, Citable):
            theorem = part.theorem
            head = f"fact {part.variables} {sorted(fixed_by(theorem.all_assumes()))}"
            digest = self._joined(head, (*theorem.hypotheses, cast(Holds, theorem.claim).fact))
        elif isinstance(part, Recursion):
            digest = self._joined(f"def {part.module} {part.name} {part.parameters}", (part.body,))
        else:
            digest = self._joined(f"{part.op} {part.value:x} {part.name}", part.args)
        self._known[part] = digest
        return digest
