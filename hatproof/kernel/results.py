"""What a named theorem rests on."""

from collections.abc import Iterable

from .claims import Statement
from .definitions import BUILT_IN, UNKNOWN, Class, Definition, Graph
from .structure import applications, fields_in, leaves
from .terms import Recursion
from .theorems import Stated, Theorem


def statement_of(theorem: Theorem) -> Statement:
    return theorem.by(Stated).statement


def status_of(theorem: Theorem) -> str:
    rules = {trusted.rule.id for trusted in theorem.all_trusts()}
    return "incomplete" if "gap" in rules else "conditional" if rules else "proved"


def axioms_of(theorem: Theorem) -> list[Theorem]:
    axioms = [trusted for trusted in theorem.all_trusts() if isinstance(trusted.rule, Stated)]
    return sorted(axioms, key=lambda axiom: statement_of(axiom)[:2])


def definitions_in(claims: Iterable[object]) -> list[Definition]:
    """The definitions that give the claims their meaning, each after those that it uses."""
    found: dict[Definition, None] = {}
    claims = tuple(claims)
    for leaf in [*applications(claims), *leaves(claims)]:
        if isinstance(leaf, Graph | Class | Recursion) and leaf not in found:
            found |= dict.fromkeys(definitions_in(fields_in(leaf)))
        if isinstance(leaf, Definition) and leaf not in (UNKNOWN, *BUILT_IN.values()):
            found[leaf] = None
    return list(found)


def ancestry(theorems: Iterable[Theorem]) -> list[Theorem]:
    """The theorems and all that they rest on, each after its premises."""
    done: dict[Theorem, None] = {}
    pending = [(theorem, False) for theorem in theorems][::-1]
    while pending:
        theorem, ready = pending.pop()
        if ready:
            done[theorem] = None
        elif theorem not in done:
            pending += [(theorem, True), *((premise, False) for premise in reversed(theorem.premises))]
    return list(done)
