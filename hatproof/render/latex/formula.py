"""A whole statement as one formula, for MathJax and for JSON."""

from collections.abc import Iterable

from ...kernel.chance.claims import ChanceClaim
from ...kernel.claims import Bound, Holds, Written, WrittenEmbeds, WrittenOutcome
from ...kernel.terms import Formula
from .chance_notation import claim_math
from .notation import Notation


def statement_math(claim: Written, hypotheses: Iterable[Formula], parameters: Iterable[str]) -> str:
    """A statement as one formula, without dollar signs."""
    notation = Notation(variables=frozenset(parameters))
    if isinstance(claim, Holds):
        text = notation.math(claim.fact)
    elif isinstance(claim, Bound):
        text = notation.bound(claim)
    elif isinstance(claim, WrittenEmbeds):
        text = rf"{notation.instance(claim.graph)}\text{{ embeds in }}{notation.instance(claim.subject)}"
    elif isinstance(claim, ChanceClaim):
        text = claim_math(notation, claim)
    else:
        text = _outcome_math(notation, claim)
    conditions = r",\ ".join(notation.conditions(hypotheses))
    return (text + (rf"\quad\text{{for }}{conditions}" if conditions else "")).replace(r"\allowbreak", "")


def _outcome_math(notation: Notation, claim: WrittenOutcome) -> str:
    text, functions = notation.game(claim)
    if claim.hint:
        width, at = notation.math(claim.hint.width), notation.vertex(claim.hint.at)
        text += rf"\text{{ with a hint of width }}{width}\text{{ at }}{at}"
    text += rf"\text{{ is {'winning' if claim.winning else 'losing'}}}"
    clauses = []
    for values in functions:
        clauses += [
            r"\text{otherwise }" * (values.overlapping and position > 0)
            + equation
            + (r"\ (" + r",\ ".join(conditions) + ")" if conditions else "")
            for position, (equation, conditions) in enumerate(values.equations)
        ]
        if values.elsewhere:
            clauses.append(rf"{values.function} = {values.elsewhere}\text{{ elsewhere}}")
    return text + (r"\text{, where }" + r",\ ".join(clauses) if clauses else "")
