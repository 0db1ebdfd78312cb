"""`star`, with enough leaves or from a table."""

from ..base.diagnostics import Problem
from ..elaborate.calls import Call, tactic
from ..elaborate.scope import Built
from ..elaborate.terms import read_integer, read_term
from ..kernel.rules.winning import StarFromTableRule, StarRule
from ..kernel.terms import ONE


@tactic
def star(call: Call) -> Built:
    usage = "star(leaves: n, hats: H, guesses: s)` or `star(guesses: s, table: [[0, 1], ...])"
    _, keyed = call.unpack(usage, 0, 0, "leaves", "hats", "guesses", "table")
    scope, guesses = call.scope, keyed.pop("guesses", None)
    if keyed.keys() == {"leaves", "hats"}:
        terms = {key: read_term(scope, node) for key, node in keyed.items()}
        return Built(scope.derive(StarRule(guesses=read_term(scope, guesses) if guesses else ONE, **terms)))
    if keyed.keys() != {"table"}:
        raise call.misused(usage)
    for node in (keyed["table"], *keyed["table"].parts):
        if node.kind != "list":
            raise Problem("syntax", "a table is a list of rows, as in `[[0, 1], [1, 0]]`", node.place)
    table = tuple(tuple(read_integer(scope, entry) for entry in row.parts) for row in keyed["table"].parts)
    return Built(
        scope.derive(StarFromTableRule(table=table, guesses=read_integer(scope, guesses) if guesses else 1))
    )
