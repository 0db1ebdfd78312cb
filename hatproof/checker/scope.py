"""What is in force at a point of a proof, and the way from there to the kernel and the search."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypedDict, Unpack

from ..arithmetic import Citable, Prover
from ..base.diagnostics import Place, Problem
from ..base.pauses import pause
from ..kernel.arithmetic import Witness
from ..kernel.claims import Claim, Placements, Statement
from ..kernel.definitions import Instance
from ..kernel.deriving import Kernel
from ..kernel.games import Game, Piece, Vertex, generic
from ..kernel.limits import Exhausted, Refused
from ..kernel.parameters import Kind, Kinds
from ..kernel.rules.playing import Run, colour_facts, colour_of
from ..kernel.structure import free_names
from ..kernel.terms import FALSE, TRUE, Expr, Formula, Function, Term, conjuncts, fold
from ..kernel.theorems import Condition, Obligation, Oracle, Rule, Step, Theorem
from ..syntax import tree
from ..syntax.characters import Prose
from ..syntax.tree import Node
from .agreement import KnownRun, agreements
from .citing import Earlier, about_definitions, prove_citing
from .environment import Entry, Module, Outline
from .notes import Note


class Unproved(Exception):
    """No witness was found. It is explained only if nothing else is tried: see failures.py."""

    def __init__(self, obligation: Obligation, scope: Scope) -> None:
        super().__init__(obligation.condition.wording)
        self.obligation, self.scope = obligation, scope


class Built(NamedTuple):
    """A theorem, with what the author may call its vertices."""

    theorem: Theorem
    aliases: tuple[tuple[Vertex, Vertex], ...] = ()  # a name that has gone, and the vertex that answers to it
    defaults: dict[str, tuple[Piece, ...]] | None = None  # the mapping that fits it to the goal
    kinds: tuple[tuple[str, Kind], ...] = ()  # the parameters of a `have`
    conditions: tuple[Formula, ...] = ()  # on those


class Hypothesis(NamedTuple):
    """An induction hypothesis, and the arguments at which the lemma is being proved."""

    name: str
    assumption: Theorem
    arguments: dict[str, Term | Function]
    kinds: Kinds


class Applicable(NamedTuple):
    """A function or a condition with arguments. Its body calls them #h0, #h1, ..."""

    over: tuple[str, ...]  # the graph of each argument, or ""
    body: Expr


class Stage(NamedTuple):
    """The game that a strategy would be for, what its colours are called, and the runs so far."""

    game: Game
    colours: str
    runs: tuple[Run, ...] = ()

    def symbols(self) -> set[str]:
        """The functions whose values depend on the real colours."""
        colours = free_names(tuple(colour_of(self.colours, generic(family)) for family in self.game.families))
        return colours | {run.symbol(family) for run in self.runs for family in run.game.families}

    def facts(self) -> list[Formula]:
        return [*colour_facts(self.game, self.colours), *(fact for run in self.runs for fact in run.facts())]


class Listing(NamedTuple):
    """The placements of the game of a step, by their numbers."""

    name: str
    placements: Placements
    theorem: Theorem  # says that
    counted: Theorem  # says how many there are, and that they differ
    colour: Callable[[Scope, Term, Node], Term]  # reads `p(v)`


# Reads a name such as `colour` or `r.says`, from the path and the arguments after it.
CallReader = Callable[["Scope", Node, tuple[Node, ...] | None], Expr]
Maplets = tuple[tree.Maplet, ...]


class Tactic(NamedTuple):
    """`run` goes from a rule's arguments, goal and mapping to what it proves, and any unused mapping."""

    name: str
    run: Callable[[Scope, tuple[Node, ...], Claim | None, Maplets], tuple[Built, Maplets]]
    usage: tuple[str, ...]
    keeps_names: bool  # in a `let`, the vertices keep the names that they had
    takes_using: bool  # the proof after `using` is one of its premises


class Tools(NamedTuple):
    """The same throughout a check. Proofs hold calls, which hold proofs, so both are reached from here."""

    kernel: Kernel
    prover: Prover
    tactics: Mapping[str, Tactic]
    prove: Callable[[Scope, tree.Proof, Claim], Theorem]
    expand: Callable[
        [Scope, Entry, Node, tuple[Node, ...]], Expr
    ]  # a definition that takes graphs or functions


@dataclass(frozen=True, eq=False, repr=False)
class Names:
    """What each name stands for. A block adds to its own copies of these tables."""

    terms: dict[str, Term] = field(default_factory=dict)  # variables and abbreviations
    functions: dict[str, Applicable] = field(default_factory=dict)
    graphs: dict[str, str] = field(default_factory=dict)  # the unknown ones, with their kinds
    sorts: dict[str, str] = field(default_factory=dict)  # the graph of each term that is a vertex
    readers: dict[str, CallReader] = field(default_factory=dict)
    steps: dict[str, Built] = field(default_factory=dict)  # by `let`, `have` and `assume`
    listings: dict[str, Listing] = field(default_factory=dict)  # by the name of the step
    placements: dict[str, Listing] = field(default_factory=dict)  # the names that stand for a placement
    indexed: Set[str] = frozenset()  # the runs, and the values that `obtain` gives for each index
    prefixed: Set[str] = frozenset()  # the steps whose vertices start with their name


@dataclass(frozen=True, eq=False, repr=False)
class Known:
    """What has been proved or supposed, beyond the hypotheses."""

    facts: dict[Formula, Theorem] = field(default_factory=dict)  # the hypotheses that were proved
    citable: tuple[Citable, ...] = ()  # facts with parameters
    earlier: Earlier | None = None  # the facts that are too many to be hypotheses
    assumptions: tuple[Theorem, ...] = ()
    inductions: tuple[Hypothesis, ...] = ()
    runs: tuple[KnownRun, ...] = ()
    # For each run or obtained value with indices: where its facts hold. The indices are #h0, #h1, ...
    domains: dict[str, Formula] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Target:
    """What is being proved."""

    proving: str = ""  # the name of the lemma or `have`
    arguments: dict[str, Term | Function] = field(default_factory=dict)  # what its parameters stand for here
    kinds: Kinds = field(default_factory=dict)  # of those parameters
    graph: Instance | None = None  # of its claim
    subject: Instance | None = None  # its class
    statement: Statement | None = None  # if an induction is to prove it whole, premises and all
    stage: Stage | None = None
    using: tree.Proof | None = None  # for the rule that is being applied


class Changes(TypedDict, total=False):
    module: Module
    entry: Entry
    outline: Outline
    place: Place
    prose: list[Prose]
    rule: str
    hypotheses: tuple[Formula, ...]
    names: Names
    known: Known
    target: Target


@dataclass(eq=False, repr=False)
class Scope:
    """A point of a proof. It is never changed: `changed` and the `with_` methods give a new one."""

    tools: Tools
    module: Module
    entry: Entry
    outline: Outline
    place: Place
    prose: list[Prose]  # not yet given to a step, last first
    rule: str = ""  # whom an error is blamed on
    hypotheses: tuple[Formula, ...] = ()
    names: Names = field(default_factory=Names)
    known: Known = field(default_factory=Known)
    target: Target = field(default_factory=Target)

    def changed(self, **changes: Unpack[Changes]) -> Scope:
        new = copy(self)
        vars(new).update(changes)
        return new

    def with_names(self, **changes: Any) -> Scope:
        return self.changed(names=replace(self.names, **changes))

    def with_known(self, **changes: Any) -> Scope:
        return self.changed(known=replace(self.known, **changes))

    def with_target(self, **changes: Any) -> Scope:
        return self.changed(target=replace(self.target, **changes))

    def at(self, place: Place) -> Scope:
        return self.changed(place=place)

    def assuming(self, *conditions: Formula) -> Scope:
        return self.changed(hypotheses=self.hypotheses + conditions)

    def enter(self, kind: str, place: Place, name: str = "", note: Note | None = None) -> Scope:
        outline = Outline(kind, place, name=name, hypotheses=self.hypotheses, note=note)
        while self.prose and self.prose[-1].start < place.start:
            outline.prose.append(self.prose.pop().text)
        self.outline.children.append(outline)
        return self.changed(outline=outline, place=place, rule="")

    def prove(self, proof: tree.Proof, goal: Claim) -> Theorem:
        return self.tools.prove(self, proof, goal)

    def problem(self, message: str, node: Node | None = None, code: str = "rule") -> Problem:
        return Problem(code, message, node.place if node else self.place)

    # Names

    def find(self, path: Node) -> Entry | None:
        if path.kind != "path" or any(segment.parts for segment in path.parts):
            return None
        key = tuple(segment.text for segment in path.parts)
        found = self.entry.uses[key] = self.module.candidates(key)
        if len(found) > 1:
            choices = " or ".join(f"`{entry.module}.{entry.name}`" for entry in found)
            raise self.problem(f"`{key[0]}` is ambiguous: write {choices}", path, "name")
        return found[0] if found else None

    def is_bound(self, name: str | None) -> bool:
        names = self.names
        return any(
            name in table
            for table in (names.terms, names.functions, names.graphs, names.steps, names.indexed)
        )

    def check_fresh(self, name: str, place: Place) -> None:
        """A variable may hide a rule or a declaration, so that adding one breaks no file."""
        if self.is_bound(name):
            raise Problem("name", f"`{name}` is bound already; choose another name", place)

    def naming(self, name: str, place: Place, value: Term) -> Scope:
        self.check_fresh(name, place)
        return self.with_names(terms=self.names.terms | {name: value})

    # The kernel

    def oracle(self, obligation: Obligation) -> Witness:
        witness = self._prove(obligation.hypotheses + obligation.given, obligation.goal, quick=False)
        if witness is None:
            raise Unproved(obligation, self)
        return witness

    def _prove(self, known: tuple[Formula, ...], goal: Formula, quick: bool) -> Witness | None:
        pause()
        facts = self.known.citable + about_definitions(
            self.tools.kernel, self.module, self.entry, (known, goal), self.known.citable
        )
        shared = agreements(self.tools.kernel, self.known.runs, known, goal, self.known.citable, self.oracle)
        facts += tuple(agreement.citable for agreement in shared)
        return prove_citing(self.tools.prover, known, goal, quick, facts, self.known.earlier)

    def derive(self, rule: Rule, oracle: Oracle | None = None) -> Theorem:
        pause()
        try:
            theorem = self.tools.kernel.derive(rule, self.hypotheses, oracle or self.oracle)
        except Refused as error:
            raise self.problem(
                f"{self.rule}: {error}" if self.rule not in ("", "the claim") else str(error)
            ) from None
        except Exhausted as error:
            raise self.problem(str(error), code="limit") from None
        self.outline.steps.append(theorem)
        return theorem

    def step(self, rule: str = "") -> Step:
        """For checks that make no theorem, but give an early or a clearer error."""
        return Step(self.tools.kernel, rule or self.rule, self.hypotheses, self.oracle)

    def require(
        self,
        goal: Formula,
        condition: Condition,
        given: Iterable[Formula] = (),
        about: tuple[Vertex, ...] = (),
    ) -> None:
        self.step().require(goal, condition, given, about)

    # Questions whose answer only guides the search

    def counterexample(self, assumed: tuple[Formula, ...], goal: Formula) -> dict[str, int] | None:
        """Values at which the goal is false, and at which the runs of one game can be of one strategy."""
        shared = agreements(self.tools.kernel, self.known.runs, assumed, goal, (), self.oracle)
        return self.tools.prover.counterexample(assumed + tuple(fact.for_all for fact in shared), goal)

    def knows(self, claim: Formula, *given: Formula) -> bool:
        claim = fold(claim)
        if claim is TRUE or (claim is FALSE and not given):
            return claim is TRUE
        assumed = self.hypotheses + tuple(part for condition in given for part in conjuncts(condition))
        return self._prove(assumed, claim, quick=True) is not None
