"""What `check` and `verify` find. This needs only the standard library."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple

from ...base.diagnostics import UNUSABLE, WARNINGS, Diagnostic, Problem, shortened
from ...base.lazy import LazyModule
from ...kernel.chance.claims import Chance, ChanceFunction
from ...kernel.claims import Bound, Given, Outcome, Positive, Written, meaning
from ...kernel.limits import Exhausted, Refused, budget, headroom
from ...kernel.parameters import Kinds, kinds_of
from ...kernel.printer import Printer, could_seem_bound, has_parameter_like_an_index, signature
from ...kernel.results import axioms_of, statement_of, status_of
from ...kernel.structure import instantiated
from ...kernel.terms import Formula, num
from ...kernel.theorems import Theorem
from ..environment import Entry, Wording
from .certificate import certificate_text
from .values import check_assignment, refuse_general

if TYPE_CHECKING:
    from ...games import concrete
    from ...games.concrete import ConcreteGame
    from . import symbolic
else:  # only the Python API asks for these, and SymPy is slow to load
    concrete = LazyModule("hatproof.games.concrete")
    symbolic = LazyModule("hatproof.checker.reports.symbolic")


@dataclass(frozen=True, eq=False)
class Result:
    """One lemma, theorem or axiom. `assumptions` are its hypotheses; `axioms` name those it rests on."""

    name: str
    parameters: tuple[str, ...]
    status: str
    statement: str
    assumptions: tuple[str, ...]
    axioms: tuple[str, ...]
    _module: str = field(repr=False)
    _claim: Written | None = field(repr=False)
    _hypotheses: tuple[Formula, ...] = field(repr=False)
    _theorem: Theorem | None = field(repr=False)
    signature: tuple[str, ...] = field(default=(), repr=False)  # the parameters with their kinds
    _kinds: Kinds = field(default_factory=dict, repr=False)
    _given: Given = field(default=(), repr=False)
    _wording: Wording | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.status}  {self.name}   {self._sentence()}"

    def bound(self) -> Any:
        """The right side of a claim about HG or a chance, as a SymPy expression in plain symbols."""
        claim = self._claim
        with _as_value_error():
            if isinstance(claim, Bound):
                return symbolic.to_sympy(claim.value)
            if isinstance(claim, Chance | ChanceFunction):
                ratio = claim.value if isinstance(claim, Chance) else claim.function.value
                return symbolic.to_sympy(ratio.numerator) / symbolic.to_sympy(ratio.denominator)
        raise ValueError(f"{self.name} is not a claim about HG or a chance")

    def game(self, /, **values: int) -> ConcreteGame:
        """The game of a `winning` or `losing` claim, at these values of the parameters."""
        with _as_value_error():
            claim = meaning(self._claim) if self._theorem and self._claim else None
            if not isinstance(claim, Outcome | Positive):
                raise ValueError(f"{self.name} is not a claim that a game is winning or losing")
            refuse_general(self.name, self._kinds)
            check_assignment(self.name, self.parameters, self._hypotheses, values)
            return concrete.concrete(
                instantiated(claim.game, {name: num(index(value)) for name, value in values.items()})
            )

    def _sentence(self, most: int | None = None, *, as_written: bool = False) -> str:
        """The claim may be cut to `most` characters, but never a hypothesis."""
        numbers = [name for name, kind in self._kinds.items() if kind.of == "number"]
        header = f"({', '.join(self.signature)})"
        plain = Wording(self.statement, (), self.assumptions, frozenset())
        claim, names, conditions, _ = self._wording if as_written and self._wording else plain
        claim = shortened(claim, most) if most and not self._given else claim
        where = f"where {', '.join(names)}" if names else ""
        hypotheses = f"for {', '.join(conditions)}" if conditions else ""
        if self.parameters and self._claim and could_seem_bound(self._claim, numbers):
            return (
                " ".join(filter(None, (header, where, hypotheses))) + (" " if self._given else ": ") + claim
            )
        statement = self._claim, self._given, self._hypotheses
        is_declared = self.signature != self.parameters or has_parameter_like_an_index(statement, numbers)
        return "   ".join(filter(None, (header if is_declared else "", claim, where, hypotheses)))


@contextmanager
def _as_value_error() -> Iterator[None]:
    try:
        with headroom(), budget():
            yield
    except (Problem, Refused, Exhausted) as error:
        raise ValueError(str(error)) from None


def result_of_theorem(printer: Printer, theorem: Theorem, status: str | None = None) -> Result:
    stated = statement_of(theorem)
    text = _Text(kinds_of(stated.parameters, stated.kinds), theorem.hypotheses, stated.given, stated.claim)
    return _result(printer, stated.module, stated.name, status or status_of(theorem), text, theorem)


def has_result(entry: Entry) -> bool:
    return entry.is_claim and (entry.parsed or entry.claim is not None)


def result_of_entry(printer: Printer, entry: Entry) -> Result:
    if entry.theorem is not None:
        result = result_of_theorem(printer, entry.theorem, entry.status if entry.status != "proved" else None)
    else:
        text = _Text(entry.kinds, entry.hypotheses, entry.given, entry.claim)
        result = _result(printer, entry.module, entry.name, entry.status, text, None)
    # Beside another file's results, the author's name for a graph could be taken for that file's.
    is_clear = entry.wording is not None and entry.wording.names.isdisjoint(printer.ambiguous)
    return replace(result, _wording=entry.wording) if is_clear else result


class _Text(NamedTuple):
    kinds: Kinds
    hypotheses: tuple[Formula, ...]
    given: Given
    claim: Written | None


def _result(
    printer: Printer, module: str, name: str, status: str, text: _Text, theorem: Theorem | None
) -> Result:
    kinds, hypotheses, given, claim = text
    axioms = tuple(statement_of(axiom).name for axiom in axioms_of(theorem)) if theorem else ()
    with headroom():
        statement = printer.statement(claim, given, kinds) if claim else ""
        assumptions = printer.hypotheses(hypotheses, kinds) if claim else ()
    public = (name, tuple(kinds), status, statement, assumptions, axioms)
    return Result(*public, module, claim, hypotheses, theorem, signature(kinds), kinds, given)


@dataclass(frozen=True, eq=False)
class Report:
    """The results and diagnostics of one run. `report["name"]` gives a result."""

    results: tuple[Result, ...]
    diagnostics: tuple[Diagnostic, ...]
    _allow_axioms: bool = field(default=False, repr=False)
    _printer: Printer = field(default_factory=Printer, repr=False)

    @property
    def ok(self) -> bool:
        """Whether there was something to check, and all of it is proved."""
        accepted = ("proved", "conditional") if self._allow_axioms else ("proved",)
        errors = any(diagnostic.code not in WARNINGS for diagnostic in self.diagnostics)
        return bool(self.results) and not errors and all(result.status in accepted for result in self.results)

    def __bool__(self) -> bool:
        return self.ok

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __contains__(self, name: object) -> bool:
        return any(name in (result.name, f"{result._module}.{result.name}") for result in self.results)

    def __getitem__(self, name: str) -> Result:
        """By its name, or as `file.name` where several files use the name."""
        found = [
            result for result in self.results if name in (result.name, f"{result._module}.{result.name}")
        ]
        if len(found) != 1:
            raise KeyError(f"{len(found) or 'no'} results are named {name!r}")
        return found[0]

    def __str__(self) -> str:
        return "\n".join(map(str, (*self.diagnostics, *self.results)))

    def certificate(self) -> str:
        """The certificate's text. Raises ValueError unless each result is proved or conditional."""
        if not Report(self.results, self.diagnostics, True).ok:
            raise ValueError("there is no certificate, since not everything is proved")
        return certificate_text(result._theorem for result in self.results if result._theorem)


def exit_status(report: Report) -> int:
    if any(d.code in UNUSABLE for d in report.diagnostics):
        return 2
    return 0 if report.ok else 1


def as_json(report: Report) -> dict[str, object]:
    def public(record: object) -> dict[str, object]:
        return {key: value for key, value in vars(record).items() if key[0] != "_"}

    diagnostics = [public(diagnostic) for diagnostic in report.diagnostics]
    for diagnostic in diagnostics:
        if diagnostic["counterexample"] is None:
            del diagnostic["counterexample"]
    return {"ok": report.ok, "results": list(map(public, report.results)), "diagnostics": diagnostics}
