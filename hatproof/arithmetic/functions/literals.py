"""Formulas as literals: numbers whose negative stands for the negation.

A literal is an inequality, a disjunction of other literals, or the negation of such a disjunction.
"""

from ...kernel.arithmetic import Move, Witness, unfold
from ...kernel.limits import spend
from ...kernel.polynomials import Frozen
from ...kernel.terms import Formula, Term, negation, remembered, term
from ..rows.claims import ClaimReader
from ..rows.facts import Row
from ..rows.witnesses import row_term

Literal = int
TRUTH: Literal = 1


@remembered
def layer(claim: Formula) -> tuple[str, tuple[Formula, ...]]:
    """As the kernel's `unfold`, but an equation is the conjunction of two inequalities."""
    op, parts = unfold(claim)
    if op != "=":
        return op, parts
    a, b = parts[0].args
    return "and", (a >= b, a <= b)


class Literals:
    def __init__(self, reader: ClaimReader) -> None:
        self.reader = reader
        self.formulas: dict[Literal, Formula] = {}
        self.alternatives: dict[Literal, tuple[Literal, ...]] = {}  # of each disjunction
        self.within: dict[Literal, list[Literal]] = {}  # the disjunctions that have this alternative
        self.rows: dict[Literal, Row] = {}
        self.alike: dict[Frozen, list[Literal]] = {}  # inequalities that differ only in their constant
        self.quantifiers: dict[Term, Literal] = {}  # by its `first`, the literal that says that one exists
        self._of: dict[Formula, Literal] = {}
        self._by_content: dict[object, Literal] = {}
        self._count = TRUTH

    def of(self, claim: Formula) -> Literal:
        if claim not in self._of:
            op, parts = layer(claim)
            spend(15 + 5 * len(parts))
            if op == "or":
                self._of[claim] = self._disjunction(claim, tuple(map(self.of, parts)))
            elif op == "and":
                self._of[claim] = -self._disjunction(negation(claim), tuple([-self.of(x) for x in parts]))
            else:
                self._of[claim] = self._inequality(claim, parts[0])
        return self._of[claim]

    def _new(self, claim: Formula) -> Literal:
        self._count += 1
        self.formulas[self._count], self.formulas[-self._count] = claim, negation(claim)
        return self._count

    def _disjunction(self, claim: Formula, alternatives: tuple[Literal, ...]) -> Literal:
        if not alternatives:
            return -TRUTH
        if (key := frozenset(alternatives)) not in self._by_content:
            self._by_content[key] = self.new_disjunction(claim, tuple(dict.fromkeys(alternatives)))
        return self._by_content[key]

    def new_disjunction(self, claim: Formula, alternatives: tuple[Literal, ...]) -> Literal:
        literal = self._new(claim)
        self.alternatives[literal] = alternatives
        for alternative in alternatives:
            self.within.setdefault(alternative, []).append(literal)
        return literal

    def _inequality(self, claim: Formula, comparison: Formula) -> Literal:
        read = self.reader.claim(comparison)
        if not read.rows:
            return -TRUTH if read.absurd else TRUTH
        (row,) = read.rows
        if (row.key, row.constant) not in self._by_content:
            literal = self._new(comparison)
            for sign, side in ((1, row), (-1, self.reader.claim(negation(comparison)).rows[0])):
                self._by_content[side.key, side.constant] = sign * literal
                self.rows[sign * literal] = side
                self.alike.setdefault(side.key, []).append(sign * literal)
        literal = self._by_content[row.key, row.constant]
        while claim.op == "not":
            claim = claim.args[0]
        if claim.op in ("forall", "exists"):
            self.quantifiers.setdefault(
                self.atom(comparison.args[0]), literal if comparison.op == "<=" else -literal
            )
        return literal

    def atom(self, t: Term) -> Term:
        """The term that stands for all those with the normal form of this call or binder."""
        monomials = list(self.reader.normal(t))
        return self.reader.algebra.atoms[monomials[0][0]] if monomials and monomials[0] else t

    def added(self, one: Literal, other: Literal) -> Witness:
        """For a branch that knows two inequalities whose sum is false."""
        parts = (row_term(self.rows[literal], self.reader.algebra) for literal in (one, other))
        return (Move("sum", (term("+", *parts),)),)

    def clash(self, claim: Formula, contrary: Formula) -> Witness:
        """For a branch that has assumed two formulas with opposite literals."""
        literal = self.of(claim)
        if abs(literal) == TRUTH:
            return ()
        if literal in self.rows:
            return self.added(literal, -literal)
        if literal not in self.alternatives:
            claim, contrary = contrary, claim
        against = {self.of(part): part for part in layer(contrary)[1]}
        branches = tuple(self.clash(part, against[-self.of(part)]) for part in layer(claim)[1])
        return (Move("cases", (claim,), branches),)
