"""Theorems, rules and side conditions, and a step in progress. deriving.py makes the theorems.

A theorem says: for all integer values of the variables, if its hypotheses and its local
assumptions hold, and the axioms and gaps that it trusts are true, then its claim holds.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import FrozenInstanceError, dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeVar, cast, dataclass_transform

from .arithmetic import Checker, Move, Witness
from .claims import Claim, Exists, Holds, Implies, Statement
from .definitions import BUILT_IN, UNKNOWN, Definition, Instance
from .games import Game, Piece, Vertex, check_scope
from .limits import Refused, spend
from .names import check_variables
from .structure import free_names, instantiated
from .terms import FALSE, TRUE, Expr, Formula, Function, Term, any_of, conjuncts, defined, fold, negation

R = TypeVar("R", bound="Rule")
C = TypeVar("C")


@dataclass(frozen=True)
class Condition:
    """A kind of side condition. Its id tells it from the others; the rest is for people to read."""

    id: str
    wording: str = field(compare=False)  # follows "the rule needs"
    meaning: str = field(compare=False)  # a clause without symbols
    about: str = field(default="", compare=False)  # what went wrong, with a {} for each vertex concerned
    gloss: str = field(default="", compare=False)  # follows the wording in an error

    def of(self, *names: str) -> Condition:
        return replace(self, wording=self.wording.format(*names))


POSITIVE_DIVISOR = Condition("positive_divisor", "a positive divisor", "a divisor is positive")
NATURAL_EXPONENT = Condition(
    "natural_exponent", "an exponent that is not negative", "no exponent is negative"
)
PREMISE_APPLIES = Condition("premise_applies", "the hypotheses of its premise", "a hypothesis holds")


class Obligation(NamedTuple):
    """`goal` follows from the step's hypotheses and `given`. The rest is for people to read."""

    rule: str
    condition: Condition
    hypotheses: tuple[Formula, ...]
    given: tuple[Formula, ...]
    goal: Formula
    about: tuple[Vertex, ...]


Oracle = Callable[[Obligation], Witness]


@dataclass_transform(frozen_default=True, eq_default=False)
class Rule:
    """A rule with its arguments. Its id and its typed fields are its certificate format."""

    id: ClassVar[str] = ""

    def __init_subclass__(cls, id: str = "") -> None:
        cls.id = id
        dataclass(init=False, eq=False, repr=False)(cls)

    # All rules share these: a frozen dataclass compiles its own, which would delay every command.

    def __init__(self, *values: object, **named: object) -> None:
        names = [field.name for field in fields(cast(Any, self))]
        in_order = [*values, *(named.pop(name) for name in names[len(values) :] if name in named)]
        if named or len(in_order) != len(names):
            raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
        vars(self).update(zip(names, in_order))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(name)

    def __delattr__(self, name: str) -> NoReturn:
        raise FrozenInstanceError(name)

    def conclude(self, step: Step) -> Claim:
        """State each side condition to the step, and give the conclusion."""
        raise NotImplementedError


class Trusted(Rule):
    """An axiom or a gap: all that rests on it says so."""


class Supposed(Rule):
    """A local assumption, which holds for all values of the variables that are not `fixed`."""

    claim: Claim
    fixed: tuple[str, ...]


class Conjectured(Supposed):
    """A whole statement as a local assumption, so that an induction can apply it to other graphs."""

    statement: Statement


class Stated(Rule):
    """A named statement."""

    statement: Statement


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Theorem:
    hypotheses: tuple[Formula, ...]
    claim: Claim
    assumes: frozenset[Theorem]  # local assumptions
    trusts: frozenset[Theorem]  # axioms and gaps
    rule: Rule
    premises: tuple[Theorem, ...]
    obligations: tuple[tuple[Obligation, Witness | None], ...]  # None where the goal is evident

    def by(self, kind: type[R]) -> R:
        """The rule, for a caller who knows its kind."""
        if not isinstance(self.rule, kind):
            raise TypeError(f"this step is by {self.rule.id}")
        return self.rule

    def all_assumes(self) -> frozenset[Theorem]:
        return self.assumes | {self} if isinstance(self.rule, Supposed) else self.assumes

    def all_trusts(self) -> frozenset[Theorem]:
        return self.trusts | {self} if isinstance(self.rule, Trusted) else self.trusts


def fixed_by(assumptions: Iterable[Theorem]) -> set[str]:
    """The variables in which a local assumption is not known to hold for all values."""
    return {name for assumption in assumptions for name in assumption.by(Supposed).fixed}


Values = tuple[tuple[str, Term | Function], ...]


def check_values(theorem: Theorem, values: Values) -> dict[str, Term | Function]:
    """A theorem holds for all values of the variables that none of its assumptions fixes."""
    check_variables(name for name, _ in values)
    fixed = fixed_by(theorem.all_assumes())
    for name, value in values:
        if name in fixed and value.name != name:
            raise Refused(f"{name} is fixed by an assumption, so it cannot be given another value")
    return dict(values)


def cited_fact(move: Move, known: Collection[Formula]) -> Formula:
    """What a `cite` move teaches: a hypothesis that is not `known` fails, or the fact holds."""
    theorem, pairs = move.theorem, list(zip(move.parts[::2], move.parts[1::2]))
    values = tuple((x.name, t) for x, t in pairs if x.op == "var" and isinstance(t, Term | Function))
    if not isinstance(theorem, Theorem) or not isinstance(theorem.claim, Holds):
        raise Refused("a witness cites what is not a fact of arithmetic")
    hypotheses, fact = instantiated((theorem.hypotheses, theorem.claim.fact), check_values(theorem, values))
    return any_of([*(negation(h) for h in hypotheses if h not in known), fact])


class Ledger:
    """What the steps of one check share."""

    def __init__(self) -> None:
        self.definitions: dict[Definition, Theorem] = {}  # those whose good form is proved
        self.checker = Checker()
        self.checked: dict[tuple[tuple[Formula, ...], Formula], Witness] = {}  # if it cites no theorem


class Step:
    """One application of a rule, in progress."""

    def __init__(self, kernel: Ledger, name: str, hypotheses: tuple[Formula, ...], oracle: Oracle) -> None:
        self.kernel, self.name, self.hypotheses, self.oracle = kernel, name, hypotheses, oracle
        self.premises: dict[Theorem, None] = {}
        self.unused: set[Theorem] = set()
        self.assumes: set[Theorem] = set()
        self.cited: list[Theorem] = []  # by witnesses; the rule cannot discharge what these assume
        self.fresh: set[str] = set()  # no assumption that outlives the step may fix these
        self.obligations: list[tuple[Obligation, Witness | None]] = []
        self._known = {part for claim in hypotheses for part in conjuncts(claim)}

    def under(self, hypotheses: tuple[Formula, ...]) -> Step:
        """The same step, for obligations under other hypotheses."""
        other = copy(self)
        other.hypotheses, other._known = hypotheses, {part for h in hypotheses for part in conjuncts(h)}
        return other

    def admit(self, value: object, given: tuple[Formula, ...] = ()) -> None:
        """Every argument passes here: terms mention parameters alone, and are defined.

        What binds indices (games, pieces, tables by family, statements) is left to the rule.
        """
        spend(1)
        if isinstance(value, Expr):
            check_scope([value])
            self.require_defined(value, given)
        elif isinstance(value, Theorem):
            self.premises[value] = None
            self.unused.add(value)
        elif isinstance(value, Instance):
            self.mention(value.definition)
            value.binding()
            self.admit(value.arguments, given)
        elif isinstance(value, tuple) and not isinstance(value, Game | Piece | Statement | Exists | Implies):
            for item in value:
                self.admit(item, given)
        elif isinstance(value, Iterable) and not isinstance(value, tuple | dict | str):
            raise Refused("a sequence among the arguments must be a tuple")

    def mention(self, definition: Definition) -> None:
        if definition not in BUILT_IN.values() and definition is not UNKNOWN:
            if definition not in self.kernel.definitions:
                raise Refused(f"{definition.name!a} is used before its definition is checked")
            self.premises[self.kernel.definitions[definition]] = None

    def require(
        self,
        goal: Formula,
        condition: Condition,
        given: Iterable[Formula] = (),
        about: tuple[Vertex, ...] = (),
    ) -> None:
        """Prove an obligation, or fail."""
        if goal is TRUE:
            return
        spend(10)
        given = tuple(part for claim in given for part in conjuncts(claim))
        obligation = Obligation(self.name, condition, self.hypotheses, given, goal, about)
        witness = None
        if not self._is_evident(given, goal):
            witness, key = self.oracle(obligation), (self.hypotheses + given, goal)
            if not isinstance(witness, tuple):
                raise Refused(f"it needs {condition.wording}, and there is no witness for that")
            if self.kernel.checked.get(key) is not witness:
                count = len(self.cited)
                try:
                    self.kernel.checker.check(*key, witness, lambda move: self._cite(move, key[0]))
                except Refused as error:
                    raise Refused(f"it needs {condition.wording}, and {error}") from None
                if len(self.cited) == count:
                    self.kernel.checked[key] = witness
        self.obligations.append((obligation, witness))

    def _cite(self, move: Move, known: tuple[Formula, ...]) -> Formula:
        fact, theorem = cited_fact(move, known), cast(Theorem, move.theorem)
        self.premises[theorem] = None
        self.cited.append(theorem)
        return fact

    def remaining(self) -> frozenset[Theorem]:
        """The assumptions that the conclusion rests on."""
        return frozenset(self.assumes).union(*(theorem.all_assumes() for theorem in self.cited))

    def discharge(self, claim: Claim) -> None:
        """The rule vouches for this claim, at the present values of its variables."""
        names = free_names(claim)
        self.assumes -= {a for a in self.assumes if a.claim == claim and names <= fixed_by([a])}

    def _is_evident(self, given: tuple[Formula, ...], goal: Formula) -> bool:
        if all(part in self._known or part in given or fold(part) is TRUE for part in conjuncts(goal)):
            return True
        return any(fold(claim) is FALSE for claim in given if not claim.free)

    def require_defined(self, expr: Expr, given: tuple[Formula, ...] = ()) -> None:
        for guards, goal in defined(expr):
            needed = POSITIVE_DIVISOR if goal.args[1].value else NATURAL_EXPONENT
            self.require(goal, needed, given + guards)

    def use(self, premise: Theorem, kind: type[C], given: tuple[Formula, ...] = ()) -> C:
        """The premise's claim, once its hypotheses are proved from ours and `given`."""
        return self.use_under(premise, kind, premise.hypotheses, given)

    def use_under(
        self,
        premise: Theorem,
        kind: type[C],
        hypotheses: tuple[Formula, ...],
        given: tuple[Formula, ...] = (),
    ) -> C:
        if not isinstance(premise.claim, kind):
            raise Refused("a premise makes the wrong kind of claim")
        if hypotheses != self.hypotheses + given:
            for hypothesis in hypotheses:
                self.require(hypothesis, PREMISE_APPLIES, given)
        self.take(premise)
        return premise.claim

    def take(self, premise: Theorem) -> None:
        """Accept a premise whose hypotheses the rule itself accounts for."""
        self.premises[premise] = None
        self.unused.discard(premise)
        self.assumes |= premise.all_assumes()

    def introduce(
        self,
        names: Collection[str],
        source: object,
        premise: Theorem,
        facts: tuple[Formula, ...],
        claims: Iterable[Claim] = (),
    ) -> Claim:
        """The claim of a premise that speaks of new names, and takes these facts and claims for granted.

        The rule vouches that the names have such values, which depend on `source`. A rule takes its other
        premises after this one, so that they do not get the claims for granted too.
        """
        self.require_fresh(names, (source, premise.claim))
        self.use(premise, object, facts)
        for claim in claims:
            self.discharge(claim)
        return premise.claim

    def require_fresh(self, names: Collection[str], conclusion: object) -> None:
        """What is proved in this step holds for all values of these variables, whatever the others are."""
        if taken := free_names((self.hypotheses, conclusion)).intersection(names):
            raise Refused(f"{min(taken)} must be a fresh variable")
        self.fresh.update(names)
