"""From plans to the text of a derivation."""

import re
from collections import Counter
from hashlib import sha256
from textwrap import fill
from typing import NamedTuple

from .plans import Argument, Dotted, Evidence, Infix, Plan, Steps, Use
from .subgames import Subgame

_WIDTH = 100


class PlannedLemma(NamedTuple):
    """Its proof has names in the place of other plans and of evidence."""

    name: str
    game: Subgame
    winning: bool
    proof: Argument | Steps


class Derivation:
    """Lemmas, each after those that it uses, and the evidence files by name. `tag` ends every name."""

    def __init__(self, tag: str = "") -> None:
        self.tag, self.graph = tag, f"G{tag}"
        self.lemmas: list[PlannedLemma] = []
        self.evidence: dict[str, str] = {}
        self.rules: set[str] = set()
        self._main: set[str] = set()

    def add(self, plan: Plan, name: str) -> None:
        """A lemma about the graph G."""
        self._main.add(self._lemma(plan, name))

    def _lemma(self, plan: Plan, name: str | None = None) -> str:
        proof = plan.proof
        if isinstance(proof, Steps):
            lets = tuple((step, self._named(value)) for step, value in proof.lets)
            proof = Steps(lets, self._named(proof.conclusion), proof.mapping)
        else:
            proof = self._named(proof)
        name = (name or f"part{len(self.lemmas) + 1}") + self.tag
        self.lemmas.append(PlannedLemma(name, plan.game, plan.winning, proof))
        return name

    def _named(self, argument: Argument) -> Argument:
        match argument:
            case Plan(proof=Use() as proof, nests=True):
                return self._named(proof)
            case Plan():
                return self._lemma(argument)
            case Use(rule, arguments):
                self.rules.add(rule)
                return Use(rule, tuple(map(self._named, arguments)))
            case Infix(key, sign, Evidence(suffix, make_text)):
                # Named by its content, it takes the place of no other file.
                content = make_text()
                file = f"evidence_{sha256(content.encode()).hexdigest()[:12]}"
                self.evidence[file + suffix] = content
                return Infix(key, sign, file)
        return argument

    def text(self, keyword: str = "lemma") -> str:
        """`keyword` declares the lemmas about G."""
        paragraphs, declared = [], set()
        for name, game, winning, proof in self.lemmas:
            graph = self.graph if name in self._main else name.capitalize()
            if graph not in declared:
                declared.add(graph)
                paragraphs.append(_graph_text(graph, game))
            claim = f"{'winning' if winning else 'losing'} {graph}{_labels_text(game)}"
            word = keyword if name in self._main else "lemma"
            paragraphs.append(f"{word} {name}:\n  {claim}\n{_proof_text(proof)}")
        return "\n\n".join("\n".join(map(_wrapped, text.split("\n"))) for text in paragraphs) + "\n"


def _proof_text(proof: Argument | Steps) -> str:
    if not isinstance(proof, Steps):
        return f"by {_text(proof)}"
    lines = [f"let {name} = {_text(value)}" for name, value in proof.lets] + [f"by {_text(proof.conclusion)}"]
    if proof.mapping:
        lines.append("  mapping " + ", ".join(f"{_text(u)} to {_text(v)}" for u, v in proof.mapping))
    return "\n  ".join(["proof", *lines]) + "\nqed"


def _text(argument: Argument) -> str:
    match argument:
        case list():
            return f"[{', '.join(map(_text, argument))}]"
        case Infix(left, sign, right):
            return _text(left) + {":": ": ", "=": " = ", "->": " -> "}.get(sign, sign) + _text(right)
        case Dotted((step, vertex, *rest), index):
            return ".".join([step, vertex if index is None else f"{vertex}[{_text(index)}]", *rest])
        case Use("strategy", (Infix(right=list()), *_) as tables):
            return "strategy(" + ",".join(f"\n  {_text(table)}" for table in tables) + ")"
        case Use(rule, arguments):
            return f"{rule}({', '.join(map(_text, arguments))})" if arguments else rule
    return str(argument)


def _wrapped(line: str) -> str:
    """Lines break after commas only."""
    if len(line) <= _WIDTH:
        return line
    glued = re.sub("(?<!,) ", "\0", line)
    return fill(
        glued, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    ).replace("\0", " ")


def _graph_text(name: str, game: Subgame) -> str:
    links = []
    for u, seen in game.sees.items():
        for v in seen:
            if not game.digraph.has_edge(v, u):
                links.append(f"{u} -> {v}")
            elif game.position[u] < game.position[v]:
                links.append(f"{u} -- {v}")
    lines = {"vertices": list(game.labels), "edges": links}
    return f"graph {name}" + "".join(
        f"\n  {word} {', '.join(items)}" for word, items in lines.items() if items
    )


def _labels_text(game: Subgame) -> str:
    clauses = []
    for kind in ("hats", "guesses") if game.labels else ():
        values = {v: getattr(label, kind) for v, label in game.labels.items()}
        ((usual, _),) = Counter(values.values()).most_common(1)
        if (kind, usual) != ("guesses", 1):
            clauses.append(f"{kind} {usual}")
        others: dict[int, list[str]] = {}
        for v, value in values.items():
            if value != usual:
                others.setdefault(value, []).append(v)
        clauses += [f"{kind} {value} at {', '.join(others[value])}" for value in sorted(others)]
    if game.hint:
        clauses.append(f"hint {game.hint[1]} at {game.hint[0]}")
    return " with " + ", ".join(clauses) if clauses else ""
