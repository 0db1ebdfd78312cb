"""Rules for concrete games: `strategy` with formulas or tables, and `refutation`."""

import json
from itertools import product

from ...base.diagnostics import Place, Problem, Source, did_you_mean, shortened
from ...base.files import PROOF_SUFFIX, TABLES_SUFFIX
from ...kernel.claims import Outcome
from ...kernel.families import fill
from ...kernel.games import Game, Vertex, at
from ...kernel.limits import budget
from ...kernel.listing import listed_vertex, points
from ...kernel.rules.finite import (
    Lemma,
    RefutationRule,
    Sage,
    StrategyRule,
    Table,
    count_views,
    sages_of,
    situations,
)
from ...kernel.structure import free_names, instantiated
from ...kernel.terms import Term, defined, evaluate, fold, num, var
from ...syntax.tree import Node
from ..notes import Formulas
from ..proving.calls import Call, tactic
from ..proving.runs import on_stage
from ..reading.terms import read_integer, read_term
from ..reading.vertices import choose, read_vertex
from ..scope import Built, Scope
from ..simplify import constant
from .helpers.evidence import read_evidence
from .playing import names_a_range, play, speaks_of_colours

_WINDOW = "window"  # the colour at which the hinted sage's window starts


def concrete_goal(call: Call, winning: bool) -> Game:
    """The claim's game. A parameter that the hypotheses fix becomes its value, in the call's scope too."""
    game, scope = call.goal_game(winning), call.scope
    found = {x: constant(scope, var(x)) for x in sorted(free_names((game, scope.names.terms)))}
    values = {x: num(value) for x, value in found.items() if value is not None}
    game = instantiated(game, values)
    call.scope = scope.with_names(terms=instantiated(scope.names.terms, values))
    if names := free_names(game):
        raise call.scope.problem(
            f"{call.name} needs a concrete game, but this one depends on {', '.join(sorted(names))}"
        )
    return game


def strategy(call: Call) -> Built:
    """A later argument overrides an earlier one, and a sage without any makes no guess."""
    nodes, _ = call.unpack(1, None, labelled=True)
    staged = on_stage(call.scope, goal := Outcome(True, call.goal_game(True)))
    is_symbolic = any(constant(staged, var(name)) is None for name in sorted(free_names(goal.game)))
    is_general = staged.target.using or is_symbolic or any(map(names_a_range, nodes))
    if not goal.game.hint and (is_general or speaks_of_colours(staged, call.arguments)):
        return play(call)
    game, scope = concrete_goal(call, True), call.scope
    sages, scope.outline.note = sages_of(game), Formulas([])
    with budget():
        next(situations(sages))  # a game that is too large to check is refused before it is tabulated
    key, value = nodes[0].parts if len(nodes) == 1 and nodes[0].kind == "keyed" else (None, None)
    if key and key.name == "file" and value and value.kind != "list":
        given = _read_tables(read_evidence(scope, value, TABLES_SUFFIX), sages)
    else:
        given = {name: table for node in nodes for name, table in _tabulate(call, node, game, sages).items()}
    tables = tuple(given.get(sage.name, ((),) * count_views(sages, sage)) for sage in sages)
    return Built(scope.derive(StrategyRule(game=game, tables=tables)))


def _read_tables(source: Source, sages: list[Sage]) -> dict[str, Table]:
    try:
        document = json.loads(source.text)
    except json.JSONDecodeError as error:
        place = Place(source, error.pos, error.pos + 1)
        raise Problem("file", f"this is not JSON, or is cut short: {error.msg.lower()}", place) from None
    start, names = Place(source, 0, 1), [sage.name for sage in sages]
    if not isinstance(document, dict):
        raise Problem("file", 'expected a table for each sage, as in {"a": [[0], [1]]}', start)
    for name, table in document.items():
        if name not in names:
            message = f"the game has no vertex `{shortened(name, 80)}`{did_you_mean(name, names)}"
            raise Problem("file", message, start)
        if type(table) is not list or not all(
            type(row) is list and all(type(colour) is int for colour in row) for row in table
        ):
            raise Problem("file", f"the table of {name} must be a list of lists of colours", start)
    return {name: tuple(map(tuple, table)) for name, table in document.items()}


def _tabulate(call: Call, node: Node, game: Game, sages: list[Sage]) -> dict[str, Table]:
    """The tables of the sages whom one argument names."""
    keyed, condition = node.parts if node.kind == "qualified" else (node, None)
    if keyed.kind != "keyed":
        raise call.misused()
    key, value = keyed.parts
    chosen = choose(call.scope, key, game, (), condition)
    inner, selection = chosen.pattern
    if names := free_names(chosen.condition):
        raise call.scope.problem(f"which sages this names must not depend on {min(names)}", node)
    items = value.parts if value.kind == "list" else (value,)
    is_table = any(item.kind == "list" for item in items)
    if not is_table:
        written = key.place.text + (f" for {condition.place.text}" if condition else "")
        call.scope.outline.noted(Formulas).rows.append((written, [i.place.text for i in items]))
    tables = {}
    for sage, (family, point) in zip(sages, points(game)):
        vertex = Vertex(family, tuple(map(num, point)))
        if family == chosen.family and evaluate(at(chosen.condition, vertex), {}):
            values = {x: fold(at(selection.over_indices(var(x)), vertex)) for x in selection.binders}
            scope = inner.with_names(terms=instantiated(inner.names.terms, values))
            with budget():
                tables[fill(family, point)] = (
                    _written_table(scope, items) if is_table else _table_of(scope, items, sages, sage)
                )
    return tables


def _written_table(scope: Scope, rows: tuple[Node, ...]) -> Table:
    for row in rows:
        if row.kind != "list":
            raise Problem("syntax", "a table is a list of rows, as in `[[0], [1]]`", row.place)
    return tuple(tuple(read_integer(scope, colour) for colour in row.parts) for row in rows)


def _table_of(scope: Scope, nodes: tuple[Node, ...], sages: list[Sage], sage: Sage) -> Table:
    digits = {sages[k].name: sages[k].hats for k in sage.seen}
    if sage.width:
        if _WINDOW in digits:
            raise scope.problem(f"`{_WINDOW}` names both a vertex and the hint; rename the vertex")
        digits[_WINDOW] = sage.hats
    guesses = [(node, _read_guess(scope, node, sage, digits)) for node in nodes]
    needs = [(node, need) for node, guess in guesses for need in defined(guess)]
    table = []
    for colours in product(*map(range, digits.values())):
        view = dict(zip(digits, colours))
        for node, (guards, goal) in needs:
            if all(evaluate(guard, view) for guard in guards) and not evaluate(goal, view):
                raise _bad_guess(scope, node, sage, view, "is not defined")
        table.append(tuple(evaluate(guess, view) for _, guess in guesses))
        for node, colour in zip(nodes, table[-1]):
            if not 0 <= colour < sage.hats:
                raise _bad_guess(scope, node, sage, view, f"is not one of the colours 0 to {sage.hats - 1}")
    return tuple(table)


def _bad_guess(scope: Scope, node: Node, sage: Sage, view: dict[str, int], fault: str) -> Problem:
    when = ", ".join(f"{name} = {colour}" for name, colour in view.items())
    return scope.problem(f"this guess of {sage.name} {fault}{when and ' when '}{when}", node)


def _read_guess(scope: Scope, node: Node, sage: Sage, digits: dict[str, int]) -> Term:
    """A term whose variables are the listed names of vertices."""
    mentions: dict[str, Node] = {}

    def flattened(part: Node) -> Node:
        if part.kind != "path":
            return part._replace(parts=tuple(map(flattened, part.parts)))
        if part.name in scope.names.terms:
            if part.name in digits:
                raise scope.problem(f"`{part.name}` names both a vertex and a number", part, "name")
            return part
        vertex = read_vertex(scope, part)
        if free_names(vertex):
            raise scope.problem("the indices of this vertex must be concrete numbers", part)
        name = listed_vertex(vertex).family
        mentions.setdefault(name, part)
        return part._replace(parts=(Node("segment", part.place, name),))

    plain = flattened(node)
    # Folding drops the branches that the sage's own indices rule out, with the vertices named there.
    guess = fold(read_term(scope.with_names(terms=scope.names.terms | {x: var(x) for x in mentions}), plain))
    if unseen := sorted(guess.free - digits.keys()):
        sees = ", ".join(digits) or "nobody"
        message = f"{sage.name} does not see `{unseen[0]}`; he sees {shortened(sees)}"
        raise scope.problem(message, mentions.get(unseen[0], node))
    return guess


def refutation(call: Call) -> Built:
    _, keyed = call.unpack(0, 0, "file")
    if not keyed:
        raise call.misused()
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


TACTICS = (
    tactic("strategy", strategy, usage=("strategy(a: b, b: 1-a)", "strategy(file: name)"), takes_using=True),
    tactic("refutation", refutation, usage=("refutation(file: name)",)),
)
