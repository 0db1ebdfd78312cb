"""The files of a Coq project: the theory, the statements and their proofs."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...base.resources import shipped
from ...kernel.limits import Exhausted, headroom
from ...kernel.parameters import GRAPHS, Kind, kinds_of
from ...kernel.results import ancestry, statement_of
from ...kernel.rules.statements import AxiomRule, RecursionRule
from ...kernel.terms import Expr
from ...kernel.theorems import Stated, Theorem
from ...search.arithmetic.prover import Prover
from .data import Data
from .rules.statements import renamed, split_tables
from .rules.table import EXPORTERS
from .statements import PARTS, Statements, hypotheses_of, with_default
from .step import Replay, derivation
from .syntax import NotExportable, applied, comment, listing

HEADING = "Written by `hatproof coq`, which may overwrite this file unless this line is removed."
_MAKEFILE = """\
# `make` compiles everything, and prints what each theorem rests on.
COQC ?= coqc
COQDEP ?= coqdep
PATHS := -Q Hat Hat -Q Paper Paper
SOURCES := {sources}

.PHONY: assumptions theory
assumptions: Paper/Theorems.vo
\t@$(COQC) -q -noglob $(PATHS) Paper/Assumptions.v

theory: Hat/Replay.vo

%.vo: %.v
\t$(COQC) -q -noglob $(PATHS) $<

.dependencies: $(SOURCES)
\t$(COQDEP) $(PATHS) $^ > $@

include .dependencies
"""


class Project(NamedTuple):
    files: dict[str, str]
    exported: list[Theorem]
    refused: dict[Theorem, str]  # with the reason


class _Stating(Data):
    """The same data, with labels in the shape that Statements.v gives them."""

    def labels(self, labels: Mapping[str, Expr]) -> str:
        return self.table(*with_default(labels))


class _Export:
    def __init__(self, theorems: list[Theorem], prover: Prover) -> None:
        self.steps, self.prover = ancestry(theorems), prover
        rules = (step.rule for step in self.steps)
        self.data = Data({rule.definition: rule.measure for rule in rules if isinstance(rule, RecursionRule)})
        self.statements = Statements(
            (step for step in self.steps if isinstance(step.rule, Stated)), self.data
        )
        self.lemmas = {step: f"step{k}" for k, step in enumerate(self.steps)}
        self.refused: dict[Theorem, str] = {}
        self.names: dict[Theorem, str] = {}
        self.proofs: dict[Theorem, list[str]] = {}

    def run(self) -> None:
        for step in self.steps:
            reason = next(
                (self.refused[premise] for premise in step.premises if premise in self.refused), None
            )
            try:
                if reason is not None:
                    raise NotExportable(reason)
                with headroom():
                    lemmas = self._lemmas(step)
            except (NotExportable, Exhausted) as error:
                self.refused[step] = str(error)
            else:
                self.proofs[step] = [*self.data.take_definitions(), *lemmas]

    def _lemmas(self, step: Theorem) -> list[str]:
        data, name = self.data, self.lemmas[step]
        said = applied(
            "valid",
            data.suppositions(step.all_assumes()),
            data.terms(step.hypotheses),
            data.claim(step.claim),
        )
        if isinstance(step.rule, AxiomRule):
            return self._axiom(step, said)
        if type(step.rule) not in EXPORTERS:
            raise NotExportable(
                "it rests on a gap" if step.rule.id == "gap" else "games of chance have no theory in Coq"
            )
        replay = Replay(step, data, self.lemmas, self.prover)
        proof = replay.proof(applied(f"{step.rule.id}_rule", *EXPORTERS[type(step.rule)](replay)))
        return [_lemma(name, said, proof), *(self._theorem(step) if isinstance(step.rule, Stated) else ())]

    def _as_stated(self, step: Theorem) -> tuple[str, str, str]:
        """The claim as it is stated, its validity, and the tables that match it with the kernel's."""
        self.names[step] = self.statements.statement(step)
        claim = self.data.sharing(_Stating).claim(step.claim)
        tables = split_tables(self.data, step.claim, step.claim, lambda game, _: renamed(game), {})
        return claim, applied("valid []", self.data.terms(hypotheses_of(step)), claim), tables

    def _theorem(self, step: Theorem) -> list[str]:
        name, (claim, said, tables) = self.lemmas[step], self._as_stated(step)
        restated = derivation(
            applied("copy_rule", tables, self.data.claim(step.claim), claim), f"[proved {name}]"
        )
        kinds = _kinds(step)
        cases = "".join(
            f"| {self.data.number(symbol)}%positive => {_as_function(value, arity)} "
            for k, (parameter, kind) in enumerate(kinds.items())
            for symbol, value, arity in _parts(parameter, kind, f"p{k}")
        )
        world = f"(fun f : symbol => match f with {cases}| _ => just 0 end)" if cases else "nothing"
        introduced = f"intros {' '.join(f'p{k}' for k in range(len(kinds)))}. " * bool(kinds)
        final = f"{introduced}exact_no_check (to_statement {name}_restated {world})."
        return [
            _lemma(f"{name}_restated", said, restated),
            _lemma(f"{name}_stated", f"Statements.{self.names[step]}", final),
        ]

    def _axiom(self, step: Theorem, wanted: str) -> list[str]:
        name, (claim, said, tables) = self.lemmas[step], self._as_stated(step)
        values = []
        for parameter, kind in _kinds(step).items():
            fields = [
                _from_world(self.data.symbol(symbol), arity)
                for symbol, _, arity in _parts(parameter, kind, "")
            ]
            values.append(applied("Build_numbered", *fields) if kind.of in GRAPHS else fields[0])
        axiom = applied(f"Axioms.{self.names[step]}", *values)
        assumed = f"apply from_statement. intros w. exact_no_check {axiom}."
        restated = derivation(
            applied("copy_rule", tables, claim, self.data.claim(step.claim)), f"[proved {name}_restated]"
        )
        return [_lemma(f"{name}_restated", said, assumed), _lemma(name, wanted, restated)]


def _kinds(step: Theorem) -> dict[str, Kind]:
    return kinds_of(statement_of(step).parameters, statement_of(step).kinds)


def _parts(parameter: str, kind: Kind, value: str) -> list[tuple[str, str, int]]:
    """The symbols of a parameter, each with its value and its number of arguments."""
    if kind.of in GRAPHS:
        return [
            (f"{parameter}.{part}", f"{field} {value}", n)
            for (part, field), n in zip(PARTS.items(), (0, 2, 1, 1))
        ]
    return [(parameter, value, len(kind.over) if kind.of == "function" else 0)]


def _as_function(value: str, arity: int) -> str:
    return "fun l => " + " ".join([value, *(f"(get {k} l)" for k in range(arity))])


def _from_world(symbol: str, arity: int) -> str:
    holes = [f"x{k}" for k in range(arity)]
    return "(" + f"fun {' '.join(holes)} => " * bool(holes) + f"w {symbol} {listing(holes)})"


def _lemma(name: str, said: str, proof: str) -> str:
    return f"Lemma {name} : {said}.\nProof. {proof} Qed."


def _source(about: str, *lines: str) -> str:
    return "\n".join([comment(HEADING), comment(about), "", *lines, ""])


def _by_file(proofs: Mapping[Theorem, list[str]]) -> list[tuple[str, list[str]]]:
    """A step goes with the next statement, and statements of one derivation file go together."""
    found: list[tuple[str, list[str]]] = []
    pending: list[str] = []
    for step, lines in proofs.items():
        pending += lines
        if isinstance(step.rule, Stated):
            statement = statement_of(step)
            if not found or found[-1][0] != statement.module:
                found.append((statement.module, []))
            found[-1][1].extend([comment(statement.name), *pending, ""])
            pending = []
    return found


def _theory() -> dict[str, str]:
    folder = shipped("coq")
    return {
        f"Hat/{path.relative_to(folder).as_posix()}": comment(HEADING) + "\n" + path.read_text("utf-8")
        for path in sorted(folder.rglob("*.v"))
    }


def project(theorems: Iterable[Theorem], prover: Prover) -> Project:
    wanted = list(theorems)
    export = _Export(wanted, prover)
    export.run()
    stated = {step: name for step, name in export.names.items() if step in export.proofs}
    axioms = [
        f"Axiom {name} : Statements.{name}."
        for step, name in stated.items()
        if isinstance(step.rule, AxiomRule)
    ]
    proved = {step: name for step, name in stated.items() if not isinstance(step.rule, AxiomRule)}
    files = _theory()
    preamble = (
        "From Hat Require Import Definitions.",
        "Local Open Scope string_scope.",
        "Local Open Scope Z_scope.",
        "",
    )
    files["Paper/Statements.v"] = _source(
        "What is claimed. See Hat/Definitions.v.", *preamble, *export.statements.lines
    )
    files["Paper/Axioms.v"] = _source(
        "What the derivation takes on trust.", "From Paper Require Statements.", *axioms
    )
    earlier: list[str] = []
    for number, (module, lines) in enumerate(_by_file(export.proofs), 1):
        imports = ["From Paper Require Axioms.", "From Hat Require Import Replay."]
        imports += [f"From Paper Require Import Proofs.{name}." for name in earlier]
        earlier.append(f"Part{number}_{module[:60]}")
        files[f"Paper/Proofs/{earlier[-1]}.v"] = _source(f"Steps for {module}.hat.", *imports, "", *lines)
    files["Paper/Theorems.v"] = _source(
        "Each statement holds.",
        "From Paper Require Statements.",
        *(f"From Paper Require Import Proofs.{name}." for name in earlier),
        "Module Proofs.",
        *(f"Definition {export.lemmas[step]} := {export.lemmas[step]}_stated." for step in proved),
        "End Proofs.",
        *(
            f"Theorem {name} : Statements.{name}.\nProof. exact Proofs.{export.lemmas[step]}. Qed."
            for step, name in proved.items()
        ),
    )
    shown = (
        f"Check Theorems.{proved[step]}.\nPrint Assumptions Theorems.{proved[step]}."
        for step in wanted
        if step in proved
    )
    files["Paper/Assumptions.v"] = _source(
        "What each theorem rests on.", "From Paper Require Theorems.", *shown
    )
    files["Makefile"] = f"# {HEADING}\n" + _MAKEFILE.format(sources=" \\\n  ".join(files))
    refused = {step: export.refused[step] for step in wanted if step in export.refused}
    return Project(files, [step for step in wanted if step in stated], refused)
