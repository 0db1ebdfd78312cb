"""Reading a claim into the kernel's written form."""

from ..base.diagnostics import Problem
from ..kernel.claims import Bound, Holds, Label, Written, WrittenEmbeds, WrittenOutcome
from ..kernel.games import Hint
from ..kernel.good_form import RELATIONS
from ..kernel.terms import ONE
from ..syntax import tree
from .chance.claims import read_chance_claim
from .declarations import check_declared, known_vertex, read_instance
from .scope import Scope
from .terms import read_formula, read_term
from .vertices import read_pattern


def _outcome(scope: Scope, claim: tree.OutcomeClaim) -> WrittenOutcome:
    graph = read_instance(scope, claim.graph)
    game, name = graph.game(), graph.definition.name
    labels, hint = [], None
    for kind, value, targets, conditions in claim.clauses:
        if kind.text == "hint":
            if len(targets) != 1 or conditions or hint:
                raise Problem(
                    "syntax", "a game has at most one hint, at one vertex: `hint w at v`", kind.place
                )
            hint = Hint(known_vertex(scope, targets[0], game, name), read_term(scope, value))
            continue
        if not targets:
            if conditions:
                raise Problem(
                    "syntax", "hypotheses stand before the colon; here `for` needs `at`", conditions[0].place
                )
            labels.append(Label(kind.text, read_term(scope, value), None))
        for target in targets:
            check_declared(target, game, name)
            inner, selection = read_pattern(scope, target, conditions)
            labels.append(Label(kind.text, read_term(inner, value), selection))
    if game.families and not any(label.kind == "hats" for label in labels):
        raise Problem("syntax", "say how many hats the sages wear: `with hats 3`", claim.place)
    return WrittenOutcome(claim.winning, graph, tuple(labels), hint)


def read_claim(scope: Scope, claim: tree.ClaimSyntax) -> Written:
    if isinstance(claim, tree.OutcomeClaim):
        return _outcome(scope, claim)
    if isinstance(claim, tree.EmbedsClaim):
        return WrittenEmbeds(
            read_instance(scope, claim.graph), read_instance(scope, claim.subject, ("class", "graph"))
        )
    if isinstance(claim, tree.BoundClaim):
        if claim.relation.text not in RELATIONS:
            raise Problem("syntax", "compare HG by `=`, `<=`, `>=`, `<` or `>`", claim.relation.place)
        guesses = read_term(scope, claim.guesses) if claim.guesses else ONE
        subject = read_instance(scope, claim.subject, ("class", "graph"))
        return Bound(subject, guesses, claim.relation.text, read_term(scope, claim.value))
    return read_chance_claim(scope, claim) or Holds(read_formula(scope, claim))
