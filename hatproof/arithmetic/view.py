"""A branch as it stands between two moves: its facts, and values that nearly meet them."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from ..kernel.limits import Exhausted, budget, quotient, raised, spend
from ..kernel.polynomials import Monomial, Polynomial
from ..kernel.terms import evaluate, var
from .branch import Branch
from .examples.values import holds
from .rows import linear
from .rows.algebra import atoms_of, value_at
from .rows.claims import ClaimReader, NormalClaim
from .rows.equations import Reduced
from .rows.facts import Fact, Facts, Row

_FUEL_FOR_EXACT_VALUES = 5_000


class Satisfied(Exception):
    """These values meet the hypotheses and break the goal. A search among calls names none."""

    def __init__(self, point: dict[str, int]) -> None:
        self.point = point


class AtomValues(dict[int, int]):
    """The values that a solution gives to atoms. Those that it leaves open are worked out, or 0."""

    def __init__(self, reader: ClaimReader, values: dict[Monomial, int]) -> None:
        super().__init__({monomial[0]: value for monomial, value in values.items() if len(monomial) == 1})
        self._reader = reader

    def __missing__(self, number: int) -> int:
        atom = self._reader.algebra.atoms[number]
        try:
            self[number] = 0 if atom.op == "var" or not atom.plain else evaluate(atom, self.point(atom.free))
        except Exhausted:
            self[number] = 0
        return self[number]

    def point(self, names: frozenset[str]) -> dict[str, int]:
        spend(10 * len(names))
        return {name: value_at(self._reader.normal(var(name)), self) for name in sorted(names)}


class _ExactValues(dict[int, int]):
    """Variables, calls and binders have the values given. Floors and powers follow from them."""

    def __init__(self, reader: ClaimReader, given: AtomValues) -> None:
        self._reader, self._given = reader, given

    def __missing__(self, number: int) -> int:
        atom = self._reader.algebra.atoms[number]
        if atom.op in ("floor", "^"):
            a, b = (value_at(self._reader.normal(operand), self) for operand in atom.args)
            self[number] = quotient(a, b) if atom.op == "floor" else raised(a, b)
        else:
            self[number] = self._given[number]
        return self[number]

    def meet(self, rows: Iterable[Row]) -> bool:
        """False too where a number is too large to work out."""
        spend(20)
        with suppress(Exhausted), budget(_FUEL_FOR_EXACT_VALUES):
            return all(value_at(row.poly, self) >= 0 for row in rows)
        return False


class View:
    def __init__(self, branch: Branch) -> None:
        self.branch = branch
        self.reader = branch.reader
        self.solution = self._solve(branch.facts)
        self.values = AtomValues(self.reader, self.solution.values)

    def _solve(self, facts: Facts) -> linear.Solution:
        outcome = linear.solve(facts)
        if isinstance(outcome, Fact):
            raise self.branch.closed_by(outcome)
        return outcome

    def seems_true(self, claim: NormalClaim, surely: bool = False) -> bool:
        """Whether the linear solution meets a claim; `surely`, with no atom that the branch has not met."""
        if claim.absurd or (surely and not claim.atoms.keys() <= self.branch.atoms.keys()):
            return False
        known = self.solution.values
        for row in claim.rows:
            spend(4 + 2 * len(row.varying))
            total = row.constant
            for monomial, value in row.varying.items():
                total += (
                    value * known[monomial] if monomial in known else value_at({monomial: value}, self.values)
                )
            if total < 0:
                return False
        return all(
            any(
                self.seems_true(alternative, surely)
                for _, alternative in self.reader.alternatives(disjunction)
            )
            for disjunction in claim.disjunctions
        )

    def stop_if_satisfied(self, values: AtomValues) -> None:
        search = self.branch.search
        if search.among_calls is not None:
            if _ExactValues(self.reader, values).meet(search.among_calls):
                raise Satisfied({})
            return
        point = values.point(frozenset().union(*[f.free for f in search.assumptions]))
        if holds(reversed(search.assumptions), point):
            raise Satisfied(point)

    @cached_property
    def is_hard(self) -> bool:
        """Whether there is more to the facts than the linear solution knows."""
        has_atoms = any(atom.op in ("floor", "^") for atom in self.branch.atoms.values())
        return has_atoms or any(fact.row.degree > 1 for fact in self.branch.facts.values())

    @cached_property
    def reduced(self) -> Reduced:
        reduced = Reduced(self.branch.facts, self.reader.algebra)
        if reduced.contradiction:
            raise self.branch.closed_by(reduced.contradiction)
        return reduced

    @cached_property
    def reduced_solution(self) -> linear.Solution:
        return self._solve(self.reduced.facts) if self.reduced.solved else self.solution

    @cached_property
    def reduced_values(self) -> AtomValues:
        values = AtomValues(self.reader, self.reduced_solution.values)
        for atom, value in reversed(self.reduced.solved):
            values[atom] = value_at(value, values)
        return values

    @cached_property
    def nonlinear(self) -> list[Fact]:
        """The reduced facts that hold a product, newest first."""
        return [fact for fact in reversed(self.reduced.facts.values()) if fact.row.degree > 1]

    @cached_property
    def multiplied(self) -> list[int]:
        """The atoms of those products."""
        return atoms_of(m for fact in self.nonlinear for m in fact.row.varying if len(m) > 1)

    def extent(self, p: Polynomial) -> tuple[int | None, int | None]:
        return linear.extent(self.reduced.facts, self.reduced.value_of(p))
