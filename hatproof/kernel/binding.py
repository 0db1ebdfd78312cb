"""Giving arguments to parameters, where a graph's may be any game.

Number the vertices of that game in any way: then it is a value of the unknown graph, and a theorem holds
for it. An expression that only compares vertices and hands them to functions means the same in every
numbering, so it can be written with the game's own families. Any other expression is refused.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from operator import contains
from typing import Any, NamedTuple, cast

from .families import Segment, arity, family_named, graph_name, indexed, segments
from .games import Family, Game, Hint, Vertex, at, collect_arcs, generic, over_all, same
from .limits import Refused, spend
from .parameters import GRAPHS, Kinds, graph_bounded_by, size_of
from .terms import (
    BINDERS,
    FALSE,
    ONE,
    TRUE,
    ZERO,
    E,
    Expr,
    Formula,
    Function,
    Term,
    all_of,
    binder,
    choice,
    conjuncts,
    disjuncts,
    fold,
    function,
    make,
    negation,
    opened,
    var,
)

NUMBERING = "a vertex may be compared by = and !=, and given to a function on its graph, but is no number"


class Piecewise(NamedTuple):
    """A function on vertices: for each choice of their families, a function of all the indices."""

    cases: tuple[tuple[tuple[str, ...], Function], ...]


class Located(NamedTuple):
    graph: str
    vertex: Vertex


Meaning = Term | Located
Env = Mapping[str, Meaning]
Side = Mapping[str, Env]  # for each family at one end of an arc, what its indices mean


class Split(NamedTuple):
    """One of the families that a family becomes. `indices` are the old ones, in terms of the new."""

    family: str
    indices: tuple[Meaning, ...]

    def env(self, sigil: str) -> dict[str, Meaning]:
        own = generic(self.family, sigil)
        return {
            f"{sigil}{k}": at(x, own)
            if isinstance(x, Term)
            else Located(x.graph, x.vertex._replace(indices=tuple(at(i, own) for i in x.vertex.indices)))
            for k, x in enumerate(self.indices)
        }


class Binding:
    """`needs` says that the vertices among the arguments exist."""

    def __init__(self, kinds: Kinds, arguments: tuple[object, ...]) -> None:
        self.games: dict[str, Game] = {}
        self.env: dict[str, Meaning] = {}
        self.functions: dict[str, tuple[tuple[str, ...], Callable[..., Term]]] = {}
        self.needs: list[Formula] = []
        if len(arguments) != len(kinds):
            raise Refused("the number of arguments is wrong")
        for (name, (of, over)), value in zip(kinds.items(), arguments):
            if of == "number" and isinstance(value, Term):
                self.env[name] = value
            elif of == "vertex" and isinstance(value, Vertex):
                self.env[name] = Located(over[0], value)
                self.needs.append(self.games[over[0]].exists(value))
            elif of in GRAPHS and isinstance(value, Game) and not value.hint:
                self._add_game(name, value)
            elif of == "function" and isinstance(value, Piecewise if any(over) else Function):
                self._add_function(
                    name, over, dict(value.cases) if isinstance(value, Piecewise) else {(): value}
                )
            else:
                raise Refused(f"the argument for {name} is of the wrong kind")

    def _add_game(self, name: str, game: Game) -> None:
        self.games[name] = game
        self.env[f"{name}.size"] = over_all("sum", game, "#", lambda _: ONE)
        self.functions[f"{name}.sees"] = (name, name), lambda u, v: choice(game.sees(u, v), ONE, ZERO)
        self.functions |= {f"{name}.h": ((name,), game.hats), f"{name}.g": ((name,), game.guesses)}

    def _add_function(self, name: str, over: tuple[str, ...], cases: Mapping[tuple[str, ...], Any]) -> None:
        # Instantiation can rename the family of an unknown graph, and must not wake a spare case.
        graphs = [self.games[graph].families for graph in over if graph]
        if any(len(key) != len(graphs) or not all(map(contains, graphs, key)) for key in cases):
            raise Refused(f"{name} is given at a vertex that its graph does not have")

        def value(*arguments: Term | Vertex) -> Term:
            families = tuple(x.family for x in arguments if isinstance(x, Vertex))
            if families not in cases:
                raise Refused(f"{name} is not given at every vertex")
            flat = [t for x in arguments for t in (x.indices if isinstance(x, Vertex) else (x,))]
            return cast(Term, opened(cases[families], *flat))

        self.functions[name] = over, value

    def expr(self, expr: E, more: Env | None = None) -> E:
        return cast(E, fold(self._read(expr, {**self.env, **(more or {})})))

    def unfolded(self, expr: E) -> E:
        """With nothing worked out, so that a division by 0 still shows."""
        return cast(E, self._read(expr, self.env))

    def _read(self, expr: Expr, env: Env) -> Any:
        op, args = expr.op, expr.args
        spend(6)
        if not expr.free:
            return expr
        if op == "var":
            if isinstance(found := env.get(expr.name, expr), Located) or expr.name in self.functions:
                raise Refused(NUMBERING)
            return found
        if op == "call" and args[0].name in self.functions:
            over, value = self.functions[args[0].name]
            if len(over) != len(args) - 1:
                raise Refused(f"{args[0].name} is given the wrong number of arguments")
            return value(
                *(self._vertex(t, G, env) if G else self._read(t, env) for t, G in zip(args[1:], over))
            )
        if op in BINDERS or op == "function":
            return self._bound(expr, env)
        if located := [x for arg in args if isinstance(x := env.get(arg.name), Located)]:
            graph = located[0].graph
            if op == "<=" and (args[0] is ONE or args[1] is size_of(graph)):
                return TRUE  # a name stands only for a vertex that exists
            if op in ("=", "!="):
                equal = same(*(self._vertex(arg, graph, env) for arg in args))
                return equal if op == "=" else negation(equal)
        parts = tuple(self._read(arg, env) for arg in args)
        if op == ">=" and parts[0].op == "if" and (*parts[0].args[1:], parts[1]) == (ONE, ZERO, ONE):
            return parts[0].args[0]
        return make(op, parts)

    def _vertex(self, t: Term, graph: str, env: Env) -> Vertex:
        found = env.get(t.name)
        if not isinstance(found, Located) or found.graph != graph:
            raise Refused(f"a vertex of {graph} is needed: {NUMBERING}")
        return found.vertex

    def _bound(self, expr: Expr, env: Env) -> Any:
        name = f"#b{len(env)}_"  # fresh, as each binder around it has added a name
        if expr.op == "function":
            holes = {f"{name}{k}": var(f"{name}{k}") for k in range(expr.args[0].value)}
            return function(list(holes), self._read(opened(expr, *holes.values()), {**env, **holes}))
        body, graph = opened(expr, var(name)), graph_bounded_by(*expr.args[:2])
        if graph in self.games and expr.op != "first":
            game = self.games[graph]
            return over_all(expr.op, game, name, lambda v: self._read(body, {**env, name: Located(graph, v)}))
        low, high = (self._read(bound, env) for bound in expr.args[:2])
        return binder(expr.op, name, low, high, self._read(body, {**env, name: var(name)}))

    def splits(self, game: Game) -> dict[str, list[Split]]:
        """G[x] becomes G's own families, and u[x, k] becomes `stem.u[k]` and `v[i].u[k]`.

        A name that is taken gets `G.` or `new.` before it. The inherited families choose first.
        """
        found: dict[str, list[Split]] = {}
        taken: set[str] = set()
        for name in sorted(game.families, key=lambda name: graph_name(name) not in self.games):
            graphs = [
                G if (G := graph_bounded_by(*pair)) in self.games else ""
                for pair in game.families[name].bounds
            ]
            choices = product(*(self.games[G].families if G else [""] for G in graphs))
            splits = [self._split(name, graphs, families) for families in choices]
            while any(split.family in taken for split in splits):
                prefix = f"{graphs[0]}." if graphs and name == indexed(graphs[0]) else "new."
                splits = [split._replace(family=prefix + split.family) for split in splits]
            count, found[name] = len(taken), splits
            taken.update(split.family for split in splits)
            if len(taken) != count + len(splits):
                raise Refused("two vertices would have one name")
        return found

    def _split(self, name: str, graphs: list[str], families: tuple[str, ...]) -> Split:
        spend(50)
        inherited = len(graphs) == 1 and name == indexed(graphs[0])
        # The vertex of another unknown graph is one number, and can stay where it is.
        front = [
            k
            for k, G in enumerate(graphs)
            if G and (inherited or not _is_unknown(self.games[G], families[k]))
        ]
        indices: dict[int, Meaning] = {}
        count = 0
        for k in front + [k for k in range(len(graphs)) if k not in front]:
            own = tuple(var(f"#{count + j}") for j in range(arity(families[k]) if graphs[k] else 1))
            indices[k], count = (
                Located(graphs[k], Vertex(families[k], own)) if graphs[k] else own[0],
                count + len(own),
            )
        parts = [families[k] for k in front]
        if not inherited:
            parts.append(_without_indices(name, front))
        return Split(".".join(parts), tuple(indices[k] for k in range(len(graphs))))

    def game(self, game: Game) -> Game:
        splits, families = self.splits(game), {}
        for name, old in game.families.items():
            for split in splits[name]:
                env, bounds, guards = split.env("#"), dict[Term, tuple[Term, Term]](), []
                for x, (low, high) in zip(split.indices, old.bounds):
                    if isinstance(x, Located):
                        own = self.games[x.graph].family(x.vertex)
                        bounds |= {
                            i: (at(a, x.vertex), at(b, x.vertex))
                            for i, (a, b) in zip(x.vertex.indices, own.bounds)
                        }
                        guards.append(at(own.guard, x.vertex))
                    else:
                        bounds[x] = self.expr(low, env), self.expr(high, env)
                if (guard := all_of([*guards, self.expr(old.guard, env)])) is not FALSE:
                    ordered = tuple(bounds[index] for index in generic(split.family).indices)
                    families[split.family] = Family(
                        ordered, guard, self.expr(old.hats, env), self.expr(old.guesses, env)
                    )
        viewers, seen = (
            {name: {x.family: x.env(sigil) for x in splits[name] if x.family in families} for name in splits}
            for sigil in "#@"
        )
        arcs = collect_arcs(
            (u, v, self.expr(arc, viewers[a][u] | seen[b][v]))
            for (a, b), arc in game.arcs.items()
            for u, v in self._pairs(arc, viewers[a], seen[b])
        )
        hint = game.hint and Hint(self.vertex(splits, game.hint.at), self.expr(game.hint.width))
        return Game(families, arcs, hint)

    def _pairs(self, arc: Formula, viewers: Side, seen: Side) -> list[tuple[str, str]]:
        """The pairs of families in order, but for some at which the arc's formula is plainly false.

        So a sparse graph of many named vertices is read in linear time.
        """
        if len(viewers) <= 1 or len(seen) <= 1:
            return list(product(viewers, seen))
        pairs: set[tuple[str, str]] = set()
        for part in disjuncts(arc):
            us, vs = self._meeting(part, viewers, "@"), self._meeting(part, seen, "#")
            links = (self._linked(condition, us, vs) for condition in conjuncts(part) if us and vs)
            for pair in next((found for found in links if found is not None), product(us, vs)):
                spend(1)
                pairs.add(pair)
        rank, seen_rank = ({name: k for k, name in enumerate(side)} for side in (viewers, seen))
        return sorted(pairs, key=lambda pair: (rank[pair[0]], seen_rank[pair[1]]))

    def _meeting(self, part: Formula, side: Side, other: str) -> Side:
        """The families that may meet those conditions which do not speak of the `other` side."""
        own = all_of(x for x in conjuncts(part) if all(name[0] != other for name in x.free))
        return {family: env for family, env in side.items() if self.expr(own, env) is not FALSE}

    def _linked(self, condition: Formula, us: Side, vs: Side) -> Iterator[tuple[str, str]] | None:
        """For `x = y` or `G.sees(x, y)`, with a vertex from each side: the pairs at which it may hold."""
        is_arc = condition.op == ">=" and condition.args[0].op == "call" and condition.args[1] is ONE
        ends = condition.args[0].args[1:] if is_arc else condition.args if condition.op == "=" else ()
        if len(ends) != 2:
            return None
        for step in (1, -1):
            x, y = ends[::step]
            ours, theirs = _by_family(us, x.name), _by_family(vs, y.name)
            if ours and theirs and (graph := ours[0]) == theirs[0]:
                if is_arc and condition.args[0].args[0].name != f"{graph}.sees":
                    return None
                links = (
                    [pair[::step] for pair in self.games[graph].arcs] if is_arc else [(a, a) for a in ours[1]]
                )
                return (pair for a, b in links for pair in product(ours[1].get(a, ()), theirs[1].get(b, ())))
        return None

    def vertex(self, splits: dict[str, list[Split]], vertex: Vertex) -> Vertex:
        """What a vertex of the split game becomes."""
        for split in splits[vertex.family]:
            values: dict[Term, Term] = {}
            for x, index in zip(split.indices, vertex.indices, strict=True):
                if isinstance(x, Term):
                    values[x] = self.expr(index)
                elif (found := self._vertex(index, x.graph, self.env)).family == x.vertex.family:
                    values |= dict(zip(x.vertex.indices, found.indices))
                else:
                    break
            else:
                return Vertex(split.family, tuple(values[index] for index in generic(split.family).indices))
        raise Refused("the game has no such vertex")


def _by_family(side: Side, index: str) -> tuple[str, dict[str, list[str]]] | None:
    """If the index is a vertex: its graph, and the side's families by the family of that vertex."""
    graph, groups = "", dict[str, list[str]]()
    for family, env in side.items():
        if not isinstance(found := env.get(index), Located):
            return None
        graph = found.graph
        groups.setdefault(found.vertex.family, []).append(family)
    return graph, groups


def _is_unknown(game: Game, family: str) -> bool:
    bounds = game.families[family].bounds
    return len(bounds) == 1 and family == indexed(graph_bounded_by(*bounds[0]))


def _without_indices(family: str, positions: list[int]) -> str:
    """`v[?]` for `v[?,?]` and one position. Only the indices that range are counted."""
    position, kept = iter(range(arity(family))), []
    for name, indices in segments(family):
        left = [index for index in indices if index is not None or next(position) not in positions]
        kept.append(Segment(name, tuple(left)))
    return family_named(kept)
