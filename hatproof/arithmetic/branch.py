"""One branch of a refutation: what it knows, and the moves by which it learns more."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum

from ..kernel import laws
from ..kernel.arithmetic import Move, Witness
from ..kernel.limits import MAX_DEPTH, spend
from ..kernel.terms import Expr, Formula, Term, negation
from .rows.claims import ClaimReader, NormalClaim
from .rows.facts import Fact, Facts, Inference, Row
from .rows.witnesses import establish, gather

MAX_CASES = MAX_DEPTH // 2  # one inside another

BranchProof = tuple[
    Witness, list[Inference]
]  # the moves of a branch, and the steps that it needs from outside


class Reach(IntEnum):
    """How hard to try."""

    GUARD = 0  # from the facts at hand
    QUICK = 1  # also with the basic laws of floors and powers
    FULL = 2


class Stuck(Exception):
    """No method within reach applies to a branch that is still open."""


class TooManyCases(Stuck):
    """A witness could not nest any deeper."""


class Closed(Exception):
    """The current branch has reached a contradiction."""

    def __init__(self, step: Inference) -> None:
        self.step = step


Also = Callable[["Branch", "Inference"], None]  # told of a new assumption
Lemmas = dict[Hashable, tuple[Formula, Inference]]  # by formula, or by law and arguments


@dataclass
class Search:
    """What the branches of one refutation share. Level 0 holds the hypotheses, and level 1 the goal."""

    reader: ClaimReader
    assumptions: tuple[Formula, ...]  # the hypotheses and the negated goal
    lemmas: tuple[Lemmas, Lemmas]  # by level
    advance: Callable[[Branch], None]  # makes progress on a branch, or raises Stuck
    fuel_for_values: int = 0  # the most that has gone into looking for a counterexample
    # Where some atoms are calls or binders, these rows are refuted, and there are no `assumptions`.
    among_calls: list[Row] | None = None


class Branch:
    __slots__ = ("search", "reader", "reach", "level", "facts", "disjunctions", "atoms", "tried", "splits")

    def __init__(self, search: Search, reach: Reach, level: int = 0) -> None:
        self.search, self.reader, self.reach, self.level = search, search.reader, reach, level
        self.facts = Facts()
        self.disjunctions: dict[Formula, Inference] = {}  # not yet split
        self.atoms: dict[int, Term] = {}  # the floors, powers and choices that have been met
        self.tried: set[Hashable] = set()
        self.splits = 0  # on the way to this branch

    def child(self, reach: Reach | None = None) -> Branch:
        if self.level >= MAX_CASES:
            raise TooManyCases
        spend(20 + (len(self.facts) + len(self.disjunctions) + len(self.tried)) // 8)
        child = Branch(self.search, self.reach if reach is None else reach, self.level + 1)
        child.facts.update(self.facts)
        child.disjunctions.update(self.disjunctions)
        child.atoms.update(self.atoms)
        child.tried.update(self.tried)
        child.splits = self.splits
        return child

    def blank_child(self) -> Branch:
        """A child for proving what holds whatever the facts are."""
        return Branch(self.search, self.reach, self.level + 1)

    def first_time(self, *what: Hashable) -> bool:
        if what in self.tried:
            return False
        self.tried.add(what)
        return True

    def first_time_since_split(self, *what: Hashable) -> bool:
        return self.first_time(self.splits, *what)

    def assume(self, f: Formula, step: Inference) -> NormalClaim:
        claim = self.reader.claim(f)
        if claim.absurd:
            raise Closed(step)
        spend(5 + 8 * len(claim.rows))
        for row in claim.rows:
            self.learn(Fact(row, step))
        for disjunction in claim.disjunctions:
            self.disjunctions.setdefault(disjunction, step)
        self.atoms.update(claim.atoms)
        return claim

    def learn(self, fact: Fact) -> None:
        if contradiction := self.facts.learn(fact):
            raise self.closed_by(contradiction)

    def closed_by(self, contradiction: Fact) -> Closed:
        return Closed(establish(contradiction, self.reader.algebra))

    def plainly_denies(self, claim: NormalClaim) -> bool:
        return claim.absurd or any(map(self.facts.exclude, claim.rows))

    def plainly_knows(self, claim: NormalClaim) -> bool:
        return not claim.absurd and not claim.disjunctions and all(map(self.facts.imply, claim.rows))

    def conclude(self, f: Formula, also: Also | None = None) -> Inference:
        """Assume a formula, and work until the branch is closed."""
        try:
            assumption = Inference(None, (), self.level)
            claim = self.assume(f, assumption)
            if also:
                also(self, assumption)
            if len(claim.disjunctions) == 1 and not claim.rows and len(f.args) <= 2:
                self.split_cases(claim.disjunctions[0])
            while True:
                self.search.advance(self)
        except Closed as closed:
            return closed.step

    def refute(self, f: Formula, child: Branch, also: Also | None = None) -> BranchProof:
        """Refute a formula in a child. If the formula was not needed, that closes this branch too."""
        step = child.conclude(f, also)
        if step.level < child.level:
            raise Closed(step)
        return gather(step, child.level)

    def split_cases(self, disjunction: Formula) -> None:
        needs = [self.disjunctions.pop(disjunction)]
        witnesses = []
        self.splits += 1
        for alternative, claim in self.reader.alternatives(disjunction):
            witness, outside = ((), []) if claim.absurd else self.refute(alternative, self.child())
            witnesses.append(witness)
            needs += outside
        raise Closed(Inference(Move("cases", (disjunction,), tuple(witnesses)), needs))

    def split(self, f: Formula, also: Also | None = None) -> Inference:
        """Settle the case in which the formula is false, and go on with the case in which it is true."""
        self.splits += 1
        return self.have(f, self.refute(negation(f), self.child(), also))

    def split_once(self, f: Formula) -> bool:
        if not self.first_time("split", f):
            return False
        self.split(f)
        return True

    def have(self, f: Formula, proof: BranchProof) -> Inference:
        step = Inference(Move("have", (f,), (proof[0],)), proof[1])
        self.assume(f, step)
        return step

    def prove(self, f: Formula, child: Branch | None = None) -> BranchProof | None:
        """Try to prove a formula, by default from the facts at hand."""
        denial = negation(f)
        if self.reader.claim(denial).absurd:
            return (), []
        try:
            return self.refute(denial, child or self.child(Reach.GUARD))
        except Stuck:
            return None

    def try_to_have(self, f: Formula, child: Branch | None = None) -> bool:
        if self._recall(f):
            return True
        proof = self.prove(f, child)
        if proof is not None:
            self._keep(f, f, Inference(Move("have", (f,), (proof[0],)), proof[1]))
        return proof is not None

    def cite(self, law: str, *parts: Expr, proof: BranchProof | None = None) -> bool:
        """Learn what a law says, if its guard has a proof."""
        if self._recall((law, parts)):
            return True
        spend(150)
        guard, fact = laws.instance(law, parts)
        proof = proof or self.prove(guard)
        if proof is not None:
            self._keep((law, parts), fact, Inference(Move(law, parts, (proof[0],)), proof[1]))
        return proof is not None

    def _keep(self, key: Hashable, f: Formula, step: Inference) -> None:
        if step.level < len(self.search.lemmas):
            self.search.lemmas[step.level][key] = f, step
        self.assume(f, step)

    def _recall(self, key: Hashable) -> bool:
        for lemmas in self.search.lemmas:
            if key in lemmas:
                self.assume(*lemmas[key])
                return True
        return False

    def has_cited(self, law: str, *parts: Expr) -> bool:
        return (law, parts) in self.tried

    def cite_once(self, law: str, *parts: Expr) -> bool:
        """Cite a law that is new here. A guard that failed is tried again only after a split."""
        spend(5)
        if self.has_cited(law, *parts) or not self.first_time_since_split(law, parts):
            return False
        return self.cite(law, *parts) and self.first_time(law, parts)
