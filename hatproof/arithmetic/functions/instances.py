"""Instances of what holds for all values: of a `forall` that is known, and of the facts that may be cited."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from typing import NamedTuple, cast

from ...kernel.arithmetic import Move
from ...kernel.limits import spend
from ...kernel.terms import ZERO, Expr, Formula, Term, conjuncts, var
from ...kernel.theorems import cited_fact
from ..memory.questions import Citable
from .laws import Option, earliest
from .learning import Lemma
from .matching import HOLE, Pattern, Slot, Value
from .model import Model

_MOST_INSTANCES = 200  # of one fact, in one round
# How many generations later an instance is tried, if all that speaks for it is
_SAME_PLACE = 1  # that its value stands in the same place of some call of the same function;
_NEW_BINDER = 2  # that it fits calls inside a binder, which is not at hand;
_NO_SIGN = 2  # or that a counterexample is the least one.

Choice = dict[str, Value]


class Suggestion(NamedTuple):
    delay: int
    choice: Choice
    verdict: int | None  # whether the values at hand meet the instance already


class Instances:
    """The instances that suggest themselves at one model."""

    def __init__(
        self,
        model: Model,
        generation: Callable[[Value], int],
        question: tuple[Formula, ...],
        stated: set[object],
        last: int,
    ) -> None:
        self.stated, self.last = stated, last  # what is stated already, or too late, is not looked into
        self.model, self.matcher, self.generation, self.question = model, model.matcher, generation, question
        self.firsts = [atom for atom in model.atoms.values() if atom.op == "first"]
        self.found: list[Value] = [first for first in self.firsts if model.is_found(first)]
        self.offered: dict[Slot, dict[Value, None]] = {}
        self.calls: dict[Expr, dict[tuple[Term | None, ...], None]] = {}
        for atom in model.atoms.values():
            spend(10)
            for slot, value in self.matcher.offers(atom):
                self.offered.setdefault(slot, {})[value] = None
            for function, arguments in self.matcher.calls(atom):
                self.calls.setdefault(function, {})[arguments] = None

    def of_quantifiers(self) -> Iterator[Option]:
        for first in self.firsts:
            is_found = self.model.is_found(first)
            if is_found and first in self.model.literals.quantifiers and first not in self.matcher.named:
                continue  # any counterexample serves as well as the least
            body = self.matcher.body(first)
            solved = [t for part in conjuncts(body) for t in self.matcher.solutions(part)]
            found = [] if solved else self._by_calls(body, False, (HOLE,))
            suggested = [(delay, choice[HOLE], verdict) for delay, choice, verdict in found]
            # One that solves the equation of a condition is the only value that matters.
            others = [(0, solved[0])] if solved else self._guesses_for(first)
            for delay, value, verdict in (*suggested, *((delay, t, None) for delay, t in others)):
                age = max(self.generation(value) + 1, self.generation(first)) + delay + _NO_SIGN * is_found
                if age > self.last or (key := (first, self.matcher.key(value))) in self.stated:
                    continue
                is_met = self._is_met(first, cast(Term, value))
                yield Option(
                    key,
                    age,
                    partial(earliest, self.model.literals, first, cast(Term, value)),
                    verdict if is_met is None and not is_found else is_met,
                )

    def _by_calls(self, claim: Formula, holds: bool, names: tuple[str, ...]) -> list[Suggestion]:
        """Values at which the claim speaks of calls at hand."""
        found = []
        for clause, inner in self.matcher.clauses(claim, holds):
            patterns = self.matcher.patterns(clause, every := (*names, *inner))
            is_direct = any(pattern.is_closed for pattern in patterns)
            for choice in islice(self._joined(patterns, every, {}), _MOST_INSTANCES):
                verdict = self.model.verdict(clause, {name: self._number(x) for name, x in choice.items()})
                found.append(
                    Suggestion(0 if is_direct or verdict is not None else _NEW_BINDER, choice, verdict)
                )
        return found

    def _guesses_for(self, first: Term) -> Iterator[tuple[int, Term]]:
        """Values that no call speaks for, each with its delay."""
        matcher, body = self.matcher, self.matcher.body(first)
        same_place = _SAME_PLACE + self._is_tight(body, False, (HOLE,))
        yield from ((same_place, cast(Term, t)) for t in self._in_same_place(body, HOLE, ()))
        yield from ((_SAME_PLACE, t) for t in matcher.singled_out(first))
        is_blind = not matcher.wants(body, HOLE)
        others = [cast(Term, t) for t in self.found if t is not first]
        yield from ((0 if is_blind else same_place + 1, t) for t in (*first.args[:2], *others))
        if is_blind:
            yield from (
                (0, cast(Term, t))
                for t in (*self._remainders(first), *matcher.in_like_roles(first, self.question))
            )
            if (goal := self.question[0]).plain:
                yield from ((_SAME_PLACE, var(name)) for name in sorted(goal.free))

    def _is_tight(self, claim: Formula, holds: bool, names: tuple[str, ...]) -> bool:
        """Whether each variable can be read off a call."""
        return all(
            {*names, *inner}
            <= {x for pattern in self.matcher.patterns(clause, (*names, *inner)) for x in pattern.names}
            for clause, inner in self.matcher.clauses(claim, holds)
        )

    def _remainders(self, first: Term) -> list[Term]:
        """A number that runs from 0 to b - 1 may well be meant as a remainder modulo b."""
        normal = self.model.reader.normal
        floors = (
            atom.args for atom in self.model.atoms.values() if atom.op == "floor" and first.args[0] is ZERO
        )
        return [a % b for a, b in floors if normal(b) == normal(first.args[1] + 1)]

    def _is_met(self, first: Term, value: Term) -> int | None:
        model = self.model
        if (number := self._number(value)) is None:
            return None
        if not model.of(first.args[0]) <= number < min(model.of(first), model.of(first.args[1]) + 1):
            return True
        meets = model.verdict(self.matcher.body(first), {HOLE: number})
        return None if meets is None else not meets

    def _number(self, value: Value) -> int | None:
        return self.model.of(value) if isinstance(value, Term) and not self.model.is_hard(value) else None

    def of_fact(self, fact: Citable, statement: Formula, known: frozenset[Formula]) -> Iterator[Option]:
        names = fact.variables
        delay = (_SAME_PLACE + 1) * self._is_tight(statement, True, names)
        choices = self._by_calls(statement, True, names)
        loose = [self._loose_values(statement, name, names) for name in names]
        for values in islice(product(*loose), _MOST_INSTANCES // 3):
            numbers = {name: self._number(value) for name, value in zip(names, values)}
            are_numbers = all(isinstance(value, Term) for value in values)
            verdict = self.model.verdict(statement, numbers) if are_numbers else None
            choices.append(Suggestion(delay, dict(zip(names, values)), verdict))
        for delay, choice, verdict in choices:
            values = tuple(choice[name] for name in names)
            generation = max(map(self.generation, values), default=0) + 1 + delay
            yield Option(
                (fact, *map(self.matcher.key, values)),
                generation,
                partial(_cited, fact, values, known),
                verdict,
            )

    def _loose_values(self, statement: Formula, name: str, names: tuple[str, ...]) -> list[Value]:
        """A number that stands in no call may be any of the goal, or any that is known to exist."""
        is_blind = not self.matcher.wants(statement, name, names) and not self.matcher.is_called(
            statement, name
        )
        if not is_blind:
            return self._in_same_place(statement, name, names)
        return [*(x for x in self.model.atoms.values() if x.name in self.question[0].free), *self.found]

    def _joined(self, patterns: list[Pattern], names: tuple[str, ...], choice: Choice) -> Iterator[Choice]:
        """Values for all the names, from as few calls as possible."""
        missing = set(names) - choice.keys()
        if not missing:
            yield choice
            return
        useful = [pattern for pattern in patterns if not missing.isdisjoint(pattern.names)]
        most = max((len(pattern.names) for pattern in useful), default=0)
        for pattern in useful:
            for more in self._matches(pattern, choice) if len(pattern.names) == most else ():
                yield from self._joined(patterns, names, more | choice)

    def _are_alike(self, one: Value, other: Value) -> bool:
        return self.model.of(cast(Term, one)) == self.model.of(cast(Term, other))

    def _matches(self, pattern: Pattern, choice: Choice) -> Iterator[Choice]:
        """The values that make the pattern a call at hand. A bound argument fits any, but gives none."""
        for arguments in self.calls.get(pattern.function, ()):
            spend(10)
            if all((x := arguments[k]) is None or self._are_alike(t, x) for k, t in pattern.fixed):
                found = {
                    name: self.matcher.solved(x, sign, rest)
                    for k, name, sign, rest in pattern.places
                    if (x := arguments[k]) is not None
                }
                agree = (self._are_alike(found[name], choice[name]) for name in found.keys() & choice.keys())
                if pattern.names <= found.keys() | choice.keys() and all(agree):
                    yield found

    def _in_same_place(self, expr: Expr, name: str, others: tuple[str, ...]) -> list[Value]:
        found: dict[object, Value] = {}
        for slot, sign, rest in self.matcher.wants(expr, name, others):
            for value in self.offered.get(slot, ()):
                spend(10)
                solution = self.matcher.solved(value, sign, rest)
                found.setdefault(self.matcher.key(solution), solution)
        return sorted(found.values(), key=self.generation)


def _cited(fact: Citable, values: tuple[Value, ...], known: frozenset[Formula]) -> list[Lemma]:
    parts = tuple(x for name, value in zip(fact.variables, values) for x in (var(name), value))
    move = Move("cite", parts, (), fact.theorem)
    return [Lemma(cited_fact(move, known), lambda: (move,))]
