"""From plans to the text of a derivation."""

import re
from collections import Counter
from hashlib import sha256
from textwrap import fill
from typing import NamedTuple

from .boards import Board, Plan

HEADING = "# Written by `hatproof decide`, which may overwrite this file unless this line is removed."
_WIDTH = 100
_RULE = re.compile(r"(?:^|by |= |[(,] ?)([a-z_]+)(?=\()|^(clique|shearer)$", re.MULTILINE)


class Lemma(NamedTuple):
    name: str
    board: Board
    winning: bool
    proof: str


class Derivation:
    """Lemmas, each after those that it uses, and the evidence files by name. `tag` ends every name."""

    def __init__(self, tag: str = "") -> None:
        self.tag, self.graph = tag, f"G{tag}"
        self.lemmas: list[Lemma] = []
        self.evidence: dict[str, str] = {}
        self.rules: set[str] = set()
        self._main: set[str] = set()

    def add(self, plan: Plan, name: str) -> None:
        """A lemma about the graph G."""
        self._main.add(self._lemma(plan, name))

    def _lemma(self, plan: Plan, name: str | None = None) -> str:
        text = self._written(plan)
        name = (name or f"part{len(self.lemmas) + 1}") + self.tag
        proof = text if text.startswith("proof\n") else f"by {text}"
        self.lemmas.append(Lemma(name, plan.board, plan.winning, proof))
        return name

    def _written(self, plan: Plan) -> str:
        self.rules.update(match[1] or match[2] for match in _RULE.finditer(plan.text))
        parts = [self._written(part) if part.nests else self._lemma(part) for part in plan.parts]
        file = ""
        if plan.evidence:
            # Named by its content, it takes the place of no other file.
            content = plan.evidence.text()
            file = f"evidence_{sha256(content.encode()).hexdigest()[:12]}"
            self.evidence[file + plan.evidence.suffix] = content
        return plan.text.format(*parts, file=file)

    def text(self, keyword: str = "lemma") -> str:
        """`keyword` declares the lemmas about G."""
        paragraphs, declared = [], set()
        for name, board, winning, proof in self.lemmas:
            graph = self.graph if name in self._main else name.capitalize()
            if graph not in declared:
                declared.add(graph)
                paragraphs.append(graph_text(graph, board))
            claim = f"{'winning' if winning else 'losing'} {graph}{_labels_text(board)}"
            paragraphs.append(f"{keyword if name in self._main else 'lemma'} {name}:\n  {claim}\n{proof}")
        return "\n\n".join("\n".join(map(_wrapped, text.split("\n"))) for text in paragraphs) + "\n"


def _wrapped(line: str) -> str:
    """Lines break after commas only."""
    if len(line) <= _WIDTH:
        return line
    glued = re.sub("(?<!,) ", "\0", line)
    return fill(
        glued, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    ).replace("\0", " ")


def graph_text(name: str, board: Board) -> str:
    links = []
    for u, seen in board.sees.items():
        for v in seen:
            if not board.digraph.has_edge(v, u):
                links.append(f"{u} -> {v}")
            elif board.position[u] < board.position[v]:
                links.append(f"{u} -- {v}")
    lines = {"vertices": list(board.labels), "edges": links}
    return f"graph {name}" + "".join(
        f"\n  {word} {', '.join(items)}" for word, items in lines.items() if items
    )


def _labels_text(board: Board) -> str:
    clauses = []
    for kind in ("hats", "guesses") if board.labels else ():
        values = {v: getattr(label, kind) for v, label in board.labels.items()}
        ((usual, _),) = Counter(values.values()).most_common(1)
        if (kind, usual) != ("guesses", 1):
            clauses.append(f"{kind} {usual}")
        others: dict[int, list[str]] = {}
        for v, value in values.items():
            if value != usual:
                others.setdefault(value, []).append(v)
        clauses += [f"{kind} {value} at {', '.join(others[value])}" for value in sorted(others)]
    if board.hint:
        clauses.append(f"hint {board.hint[1]} at {board.hint[0]}")
    return " with " + ", ".join(clauses) if clauses else ""
