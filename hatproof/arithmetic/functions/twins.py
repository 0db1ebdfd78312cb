"""Two formulas of one shape are equivalent, if the calls in which they differ are equal.

Free instances of nested binders are too many to search through. Here each binder is taken just at the
number that decides it and at the one that decides its twin.
"""

from collections.abc import Iterator
from typing import cast

from ...kernel import laws
from ...kernel.terms import BINDERS, Expr, Formula, Guards, Term, guards_of, opened, substitute, var
from ..memory.questions import EqualCalls
from .laws import by_law, earliest
from .learning import Lemma
from .literals import Literals
from .matching import first_of


def twin_lemmas(literals: Literals, one: Formula, other: Formula, equal: EqualCalls) -> Iterator[Lemma]:
    def compare(a: Expr, b: Expr, guards: Guards, values: dict[str, Term]) -> Iterator[Lemma]:
        if a is b:
            return
        if not a.args or (a.op == "call" and any(x is not y and not x.args for x, y in zip(a.args, b.args))):
            move, fact = equal(guards, cast(Term, a), cast(Term, b), values)
            yield Lemma(fact, lambda: (move,))
            return
        for position, (x, y) in enumerate(zip(a.args[: 2 if a.op in BINDERS else None], b.args)):
            yield from compare(x, y, guards + guards_of(a, position), values)
        if a.op in BINDERS:
            lemmas, deciding = _across(literals, substitute(a, values), substitute(b, values))
            yield from lemmas
            index = var(f"twin.{len(values)}")
            within = (*guards, a.args[0] <= index, index <= a.args[1])
            for number in deciding:
                yield from compare(opened(a, index), opened(b, index), within, values | {index.name: number})

    return compare(one, other, (), {})


def _across(literals: Literals, a: Expr, b: Expr) -> tuple[list[Lemma], list[Term]]:
    """What makes two binders equal, if their bodies are equal at the numbers given."""
    if a.op in ("sum", "product"):
        pairs = [(cast(Term, a), cast(Term, b)), (cast(Term, b), cast(Term, a))]
        deciding = [first_of(laws.termwise_premise(*pair).args[-1]) for pair in pairs]
        return [by_law(literals, "termwise", *pair) for pair in pairs], deciding
    one, other = (first_of(x) if isinstance(x, Formula) else cast(Term, x) for x in (a, b))
    return [*earliest(literals, one, other), *earliest(literals, other, one)], [one, other]
