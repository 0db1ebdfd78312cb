"""Builds the syntax tree while the parser runs: one method for each rule of the grammar."""

import re
from functools import partial
from operator import attrgetter
from typing import Any

from ..base.diagnostics import Place, Problem, did_you_mean
from . import tree
from .tree import Node

Children = list[Any]
_FLAT = (
    "disjunction",
    "conjunction",
    "comparison",
    "link",
    "range",
    "sum",
    "product",
    "path",
    "keyed",
    "qualified",
)


def _span(first: Any, last: Any) -> Place:
    return Place(first.place.source, first.place.start, last.place.end)


def _value(child: Any) -> Node:
    return child if isinstance(child, Node) else Node("proof", child.place, proof=child)


def _present(children: Children) -> tuple[Any, ...]:
    return tuple(child for child in children if child is not None)


def positive_claim(node: Node) -> tree.OutcomeClaim | None:
    """`positive` is no reserved word, so `positive C(n)` is parsed as a product."""
    if node.kind != "product" or node.parts[0].name != "positive":
        return None
    rest = node.parts[1:]
    graph = rest[0] if len(rest) == 1 else Node("product", _span(rest[0], rest[-1]), "", rest)
    return tree.OutcomeClaim(node.place, False, graph, (), True)


class Builder:
    """Each token arrives as a `Node` of the kind "word"."""

    def _flat(self, kind: str, children: Children) -> Node:
        return Node(kind, _span(children[0], children[-1]), "", tuple(map(_value, children)))

    def _bracketed(self, kind: str, children: Children) -> Node:
        return Node(kind, _span(children[0], children[-1]), "", tuple(map(_value, _present(children[1:-1]))))

    def _after_word(self, kind: str, children: Children) -> Node:
        return Node(kind, _span(children[0], children[-1]), children[0].text, tuple(children[1:]))

    def __getattr__(self, rule: str) -> Any:
        if rule in _FLAT:
            return partial(self._flat, rule)
        if rule in ("conditional", "negated", "negative", "function", "number"):
            return partial(self._after_word, rule)
        if rule == "list":
            return partial(self._bracketed, rule)
        if rule in (
            "start",
            "exprs",
            "parameters",
            "where",
            "mapping",
            "case",
            "level",
            "statement",
            "given",
        ):
            return _present
        if rule.isupper():
            return attrgetter("node")
        raise AttributeError(rule)

    def group(self, children: Children) -> Node:
        """After `for`, a comma may go on with the conditions, as it does in a graph's lines."""
        whole, parts = self._bracketed("group", children), list[Node]()
        for part in whole.parts:
            if parts and parts[-1].kind == "qualified" and part.kind == "comparison":
                value, guard = parts.pop().parts
                earlier = guard.parts if guard.kind == "conjunction" else (guard,)
                part = self._flat("qualified", [value, self._flat("conjunction", [*earlier, part])])
            parts.append(part)
        return Node("group", whole.place, "", tuple(parts))

    def segment(self, children: Children) -> Node:
        name, _, indices, close = children
        return Node("segment", _span(name, close or name), name.text, indices or ())

    def import_(self, children: Children) -> tree.Import:
        return tree.Import(children[0])

    def header(self, children: Children) -> tree.Header:
        return tree.Header(children[0], *(part or () for part in children[1:]))

    def binding(self, children: Children) -> tree.Let:
        return tree.Let(*children)

    def let(self, children: Children) -> tree.Let:
        name, parameters, value, conditions = children
        return tree.Let(name, value, parameters, conditions or ())

    def parameter(self, children: Children) -> tree.Parameter:
        name, more = children
        return tree.Parameter(name, None, more) if isinstance(more, Node) else tree.Parameter(name, more)

    def member_parameter(self, children: Children) -> tree.Parameter:
        """`p: placements(G)` is a number with the condition `p in placements(G)`."""
        name, word, group = children

        def path(word: Node) -> Node:
            return Node("path", word.place, "", (Node("segment", word.place, word.text),))

        domain = self._flat("product", [path(word), group])
        return tree.Parameter(
            name, within=self._flat("comparison", [path(name), word._replace(text="in"), domain])
        )

    def def_(self, children: Children) -> tree.FunctionDeclaration:
        name, parameters, body = children
        return tree.FunctionDeclaration(tree.Header(name, parameters or ()), body)

    def from_(self, children: Children) -> tree.GraphLine:
        return tree.GraphLine("from", children[0], children[1] or ())

    def graph(self, children: Children) -> tree.GraphDeclaration:
        return tree.GraphDeclaration(children[1], tuple(children[2:]))

    def vertices(self, children: Children) -> tree.GraphLine:
        return tree.GraphLine("vertices", children[0], children[1] or ())

    def edges(self, children: Children) -> tree.GraphLine:
        return tree.GraphLine("edges", children[0], children[1] or ())

    def class_(self, children: Children) -> tree.ClassDeclaration:
        name, parameters, glued, *members = children
        return tree.ClassDeclaration(tree.Header(name, parameters or ()), glued is not None, tuple(members))

    def member(self, children: Children) -> tree.MemberSyntax:
        return tree.MemberSyntax(*children)

    def strategy(self, children: Children) -> tree.StrategyDeclaration:
        game, _, name, players, *lines = children
        if game.text == "towers":
            raise Problem("syntax", "write `tower strategy`", game.place)
        return tree.StrategyDeclaration(
            tree.Header(name, ()), f"{game.text} strategy", players or (), tuple(map(_value, lines))
        )

    def lemma(self, children: Children) -> tree.LemmaDeclaration:
        word, header, (*given, claim), proof = children
        return tree.LemmaDeclaration(header, word.text, claim, proof, tuple(given))

    def axiom(self, children: Children) -> tree.LemmaDeclaration:
        return self.lemma([*children, None])

    def outcome(self, children: Children) -> tree.OutcomeClaim:
        word, graph, clauses = children
        return tree.OutcomeClaim(_span(word, graph), word.text == "winning", graph, clauses or ())

    def positive(self, children: Children) -> tree.OutcomeClaim:
        if (claim := positive_claim(children[0])) is None:
            advice = did_you_mean(children[0].place.text.split()[0], ("winning", "losing", "positive"))
            message = f"expected `winning`, `losing` or `positive` before this{advice}"
            raise Problem("syntax", message, children[0].place)
        return claim._replace(clauses=children[1])

    def exists(self, children: Children) -> tree.ExistsClaim:
        word, *names, conditions, claim = children
        return tree.ExistsClaim(_span(word, claim), tuple(names), conditions or (), claim)

    def clause(self, children: Children) -> tree.LabelClause:
        kind, value, at, condition = children
        return tree.LabelClause(kind, value, _present([at]), _present([condition]))

    def clauses(self, children: Children) -> tuple[tree.LabelClause, ...]:
        groups: list[tuple[tree.LabelClause, list[Node]]] = []
        for child in children:
            if isinstance(child, tree.LabelClause):
                groups.append((child, []))
            elif groups[-1][0].at:
                groups[-1][1].append(child)
            else:
                advice = did_you_mean(child.place.text.split()[0], ("hats", "guesses", "hint"))
                raise Problem(
                    "syntax", f"expected `hats`, `guesses` or `hint` after the comma{advice}", child.place
                )
        return tuple(
            clause._replace(conditions=(*clause.conditions, *more))
            if clause.conditions
            else clause._replace(at=(*clause.at, *more))
            for clause, more in groups
        )

    def bound(self, children: Children) -> tree.BoundClaim:
        word, guesses, group, relation, value = children
        subscript = word.text[3:]
        if (word.text == "HG_") != (guesses is not None) or not re.fullmatch(
            r"([0-9]+|[A-Za-z]\w*)?", subscript
        ):
            advice = f"HG_{{{subscript or 's+1'}}}"
            raise Problem(
                "syntax", f"put a number of guesses that is a term in braces: `{advice}`", word.place
            )
        if subscript.isdigit():
            guesses = Node("number", word.place, subscript)
        elif subscript:
            guesses = Node("path", word.place, "", (Node("segment", word.place, subscript),))
        if len(group.parts) != 1:
            raise Problem("syntax", "HG takes one graph or one class", group.place)
        return tree.BoundClaim(_span(word, value), guesses, group.parts[0], relation, value)

    def embeds(self, children: Children) -> tree.EmbedsClaim:
        return tree.EmbedsClaim(_span(*children), *children)

    def apply(self, children: Children) -> tree.Apply:
        call, mapping, using = children
        return tree.Apply(call.place, call, mapping or (), using)

    def maplet(self, children: Children) -> tree.Maplet:
        return tree.Maplet(*children)

    def induction(self, children: Children) -> tree.Induction:
        return tree.Induction(children[0].place, *children[1:])

    def cases(self, children: Children) -> tree.Cases:
        return tree.Cases(children[0].place, tuple(children[1:]))

    def levels(self, children: Children) -> tree.Levels:
        return tree.Levels(children[0].place, children[1], tuple(children[2:]))

    def sorry(self, children: Children) -> tree.Sorry:
        return tree.Sorry(children[0].place)

    def block(self, children: Children) -> tree.Block:
        return tree.Block(children[0].place, tuple(children[1:-1]), children[-1])

    def have(self, children: Children) -> tree.Have:
        name, parameters, conditions, claim, proof = children
        return tree.Have(name, claim, proof, parameters or (), conditions or ())

    def obtain(self, children: Children) -> tree.Obtain:
        return tree.Obtain(tuple(children[:-2]), children[-2], children[-1] or ())

    def assume(self, children: Children) -> tree.Assume:
        return tree.Assume(children[0])

    def sides(self, children: Children) -> tree.Sides:
        return tree.Sides(children[0].word.place, tuple(children))

    def side(self, children: Children) -> tree.Side:
        word, graph, proof, using = children
        if isinstance(proof, tree.Apply) and proof.using and word.text == "lower" and graph and not using:
            proof, using = proof._replace(using=None), proof.using
        return tree.Side(word, graph, proof, using)
