"""`refutation` and `shearer`, which show that a concrete game loses."""

from ..base.diagnostics import Place, Problem, Source
from ..elaborate.calls import Call, tactic
from ..elaborate.scope import Built
from ..kernel.rules.finite import Lemma, RefutationRule, ShearerRule, sages_of
from .evidence import PROOF_SUFFIX, read_evidence
from .tables import concrete_goal


@tactic
def refutation(call: Call) -> Built:
    usage = "refutation(file: name)"
    _, keyed = call.unpack(usage, 0, 0, "file")
    if not keyed:
        raise call.misused(usage)
    game = concrete_goal(call, False)
    lemmas = _read_lemmas(read_evidence(call.scope, keyed["file"], PROOF_SUFFIX))
    return Built(call.scope.derive(RefutationRule(game=game, lemmas=lemmas)))


def _read_lemmas(source: Source) -> tuple[Lemma, ...]:
    """LRAT in text, with clauses numbered consecutively. Comments and deletions are skipped."""
    lemmas: list[Lemma] = []
    previous = None
    for row, line in enumerate(source.text.split("\n")):
        words = line.split()
        if not words or words[0] == "c" or words[1:2] == ["d"]:
            continue
        try:
            number, *rest = map(int, words)
            end = rest.index(0)
            whole = rest.index(0, end + 1) == len(rest) - 1
        except ValueError:
            whole = False
        if not whole or previous not in (None, number - 1):
            place = Place(source, source.line_starts[row], source.line_starts[row] + len(line))
            shape = "expected `NUMBER LITERALS 0 REASONS 0`; is the file cut short?"
            raise Problem("file", "clauses must be numbered consecutively" if whole else shape, place)
        previous = number
        lemmas.append(Lemma(tuple(rest[:end]), tuple(rest[end + 1 : -1])))
    return tuple(lemmas)


@tactic
def shearer(call: Call) -> Built:
    from ..search.decide.orders import narrow_order

    call.unpack("shearer", 0, 0)
    game = concrete_goal(call, False)
    return Built(call.scope.derive(ShearerRule(game=game, order=narrow_order(sages_of(game)))))
