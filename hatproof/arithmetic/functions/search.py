"""The rounds of one search: choose, find values, and state the true facts that those values call for."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice

from ...kernel.arithmetic import Witness
from ...kernel.limits import Exhausted, budget, spend
from ...kernel.polynomials import Monomial
from ...kernel.terms import TRUE, Formula, Term, negation
from ..branch import Branch, Reach, Search, Stuck
from ..memory.questions import Citable
from ..rows import linear
from ..rows.algebra import atoms_of
from ..rows.claims import ClaimReader
from ..rows.facts import Fact, Facts, Inference
from ..rows.witnesses import establish, gather
from ..schedule import advance
from ..view import Satisfied
from . import laws
from .instances import Instances
from .laws import Option
from .learning import Conflict, Lemma, Refuted, Solver
from .literals import Literal, Literals
from .matching import Matcher, Value
from .model import Model, Wishes
from .writing import witness_for

_FUEL_FOR_PRODUCTS = (30_000, 200_000, 400_000, 400_000, 400_000, 2_500_000)  # by generation


class FunctionSearch:
    """Each fact comes with what citing it teaches, given that the kernel's step has the hypotheses `own`."""

    def __init__(
        self,
        hypotheses: tuple[Formula, ...],
        goal: Formula,
        facts: dict[Citable, Formula],
        own: frozenset[Formula],
    ) -> None:
        self.reader = reader = ClaimReader()
        self.facts, self.own, self.question = facts, own, (goal, *hypotheses)
        self.literals = Literals(reader)
        self.matcher, self.solver = Matcher(reader), Solver(self.literals)
        self.wishes = Wishes()
        self.model = Model(self.literals, self.matcher, {}, self.wishes)
        self.generations: dict[object, int] = {}
        self.stated: set[object] = set()
        self.assumed: dict[Literal, Fact] = {}  # each inequality that has been chosen at some time
        self.literal_of: dict[Inference, Literal] = {}  # by the step that assumes it
        self.early_atoms: set[int] = set()  # those met in generation 0
        self.facts_at_hand, self.signs = Facts(), _signs(())
        self.has_gaps = False  # the linear values are not all integers
        self.reached = 0  # the latest generation that has been stated

    def witness(self, last_generation: int) -> Witness:
        """Raises `Stuck` if there is nothing more to try."""
        try:
            self._state_hypotheses()
            self._go_on(last_generation)
        except Refuted as refuted:
            return witness_for(self.solver, refuted)
        raise Stuck

    def witness_from(self, lemmas: list[Lemma]) -> Witness:
        """With no instances but these."""
        try:
            self._state_hypotheses()
            self.solver.state(lemmas)
            while True:
                self._find_model()
                known = chain(laws.meanings(self.model, self._generation), laws.congruences(self.model))
                if not (self._state(known) or self._refute_products(_FUEL_FOR_PRODUCTS[-1])):
                    raise Stuck
        except Refuted as refuted:
            return witness_for(self.solver, refuted)

    def _state_hypotheses(self) -> None:
        claims = *self.question[1:], negation(self.question[0])
        for claim in claims:
            self._note(claim, 0)
            self.matcher.note_names(claim, self.literals.atom)
        self.solver.state([Lemma(claim) for claim in claims])

    def _go_on(self, last: int) -> None:
        while True:
            self._find_model()
            if self._state(laws.meanings(self.model, self._generation)):
                continue
            options = [x for x in self._options(last) if x.generation <= last]
            urgent = [x for x in options if x.is_broken or not x.generation]
            if self._state(chain(laws.congruences(self.model), urgent)):
                continue
            if self._state(islice(filter(self._would_settle, sorted(options, key=_urgency)), 1)):
                continue
            earliest = min((x.generation for x in options), default=last + 1)
            if earliest > self.reached:
                effort = min(earliest - 1, last)
                if self._is_hard() and self._refute_products(_FUEL_FOR_PRODUCTS[: effort + 1][-1]):
                    continue
                self.reached = earliest
            if not self._state(x for x in options if x.generation <= self.reached):
                return

    def _would_settle(self, option: Option) -> bool:
        """Whether what the option aims at contradicts the inequalities at hand."""
        if option.aim is None or option.verdict or not (rows := self.reader.claim(option.aim).rows):
            return False
        if not {(m, c < 0) for m, c in rows[0].varying.items()} <= self.signs:
            return False
        facts = Facts(self.facts_at_hand)
        return bool(facts.learn(Fact(rows[0], Inference(None)))) or isinstance(linear.solve(facts), Fact)

    def _options(self, last: int) -> list[Option]:
        """Those that are new, each at the earliest generation that suggests it.

        What the linear values meet already is not needed, unless there are products, which they ignore.
        """
        is_hard = self._is_hard()
        instances = Instances(self.model, self._generation, self.question, self.stated, last)
        rows = [self.literals.rows[literal].poly for literal in self.solver.inequalities()]
        suggested: list[Iterable[Option]] = [
            instances.of_quantifiers(),
            *(instances.of_fact(fact, statement, self.own) for fact, statement in self.facts.items()),
            laws.about_sums(self.model, rows, self._generation),
            laws.possible_congruences(self.model) if is_hard else (),
        ]
        found: dict[object, Option] = {}
        for option in chain(*suggested):
            spend(20)
            if option.key in self.stated or (option.verdict and not is_hard):
                continue
            if option.verdict:
                option = option._replace(generation=option.generation + 1)
            if option.key not in found or _urgency(option) < _urgency(found[option.key]):
                found[option.key] = option
        return list(found.values())

    def _state(self, options: Iterable[Option]) -> bool:
        lemmas = []
        for option in options:
            if option.key not in self.stated:
                self.stated.add(option.key)
                for lemma in option.lemmas():
                    self._note(lemma.claim, option.generation)
                    lemmas.append(lemma)
        if lemmas:
            self.solver.state(lemmas)
        return bool(lemmas)

    def _note(self, claim: Formula, generation: int) -> None:
        for key in self.matcher.terms(claim):
            self.generations.setdefault(key, generation)

    def _generation(self, value: Value) -> int:
        return self.generations.get(self.matcher.key(value), self.reached)

    def _find_model(self) -> None:
        while True:
            self.solver.choose(self.model.promise)
            facts = self._facts()
            outcome = linear.solve(facts, self.wishes.__getitem__)
            if not isinstance(outcome, Fact):
                break
            self.solver.learn(_conflict(establish(outcome, self.reader.algebra), self.literal_of))
        self.facts_at_hand, self.signs = facts, _signs(facts.values())
        self.wishes.update(outcome.values)
        self.model, self.has_gaps = (
            Model(self.literals, self.matcher, outcome.values, self.wishes),
            bool(outcome.gaps),
        )
        for literal in self.solver.inequalities():
            self.model.take_in(self.literals.formulas[literal])
        if not self.reached:
            self.early_atoms.update(self.model.atoms)

    def _facts(self) -> Facts:
        facts, literals = Facts(), self.solver.inequalities()
        spend(10 * len(literals))
        for literal in literals:
            if literal not in self.assumed:
                self.assumed[literal] = Fact(self.literals.rows[literal], step := Inference(None))
                self.literal_of[step] = literal
            facts.learn(self.assumed[literal])
        return facts

    def _is_hard(self) -> bool:
        """Whether there is more to the inequalities than the linear values know."""
        has_atoms = any(atom.op in ("floor", "^") for atom in self.model.atoms.values())
        return self.has_gaps or has_atoms or any(len(monomial) > 1 for monomial in self.model.values)

    def _refute_products(self, fuel: int) -> bool:
        """Hand the inequalities to the methods for products, floors and powers, and learn what they find.

        Each floor or power slows those methods, so at first they get only the ones of the question.
        """
        facts = self._facts()
        atoms = {k: atom for k, atom in self.model.atoms.items() if atom.op in ("floor", "^")}
        late = atoms.keys() - self.early_atoms
        for left_out in (late, set()) if late else (late,):
            kept = [fact for fact in facts.values() if left_out.isdisjoint(atoms_of(fact.row.varying))]
            if conclusion := self._refutation(kept, {k: atoms[k] for k in atoms if k not in left_out}, fuel):
                self.solver.learn(_conflict(conclusion, self.literal_of))
                return True
        return False

    def _refutation(self, facts: list[Fact], atoms: dict[int, Term], fuel: int) -> Inference | None:
        operands = (m for atom in atoms.values() for t in atom.args for m in self.reader.normal(t))
        products = (m for fact in facts for m in fact.row.varying if len(m) > 1)
        if not self.has_gaps:
            facts = _bearing_on({*atoms, *atoms_of(chain(operands, products))}, facts)
        rows = [fact.row for fact in facts]
        known = Branch(Search(self.reader, (), ({}, {}), advance, among_calls=rows), Reach.FULL)
        known.facts.update({fact.row.key: fact for fact in facts})
        known.atoms.update(atoms)
        conclusion = None
        with suppress(Stuck, Satisfied, Exhausted), budget(fuel) as tank:
            conclusion = known.child().conclude(TRUE)
        spend(fuel - tank[0])
        return conclusion


def _urgency(option: Option) -> tuple[bool, int]:
    return not option.is_broken, option.generation


def _signs(facts: Iterable[Fact]) -> set[tuple[Monomial, bool]]:
    """Each unknown, with whether a fact bounds it from below or from above."""
    return {(m, value > 0) for fact in facts for m, value in fact.row.varying.items()}


def _bearing_on(hard: set[int], kept: list[Fact]) -> list[Fact]:
    """Without the inequalities that another unknown can always meet, or that these atoms do not touch."""
    while True:
        spend(5 * len(kept))
        signs = _signs(kept)
        free = {m for m, sign in signs if (m, not sign) not in signs and m[0] not in hard}
        if not free:
            break
        kept = [fact for fact in kept if free.isdisjoint(fact.row.varying)]
    linked, count = set(hard), 0
    while count < (count := len(linked)):
        for fact in kept:
            if not linked.isdisjoint(atoms := atoms_of(fact.row.varying)):
                linked.update(atoms)
    return [fact for fact in kept if not linked.isdisjoint(atoms_of(fact.row.varying))]


def _conflict(conclusion: Inference, assumed: dict[Inference, Literal]) -> Conflict:
    used = dict.fromkeys(pending := [conclusion])
    for step in pending:
        pending += (new := [need for need in dict.fromkeys(step.needs) if need not in used])
        used |= dict.fromkeys(new)
    return Conflict(tuple(assumed[step] for step in used if step in assumed), moves=gather(conclusion, 0)[0])
