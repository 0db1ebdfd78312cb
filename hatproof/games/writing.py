"""The text formats in which games and dependency graphs are both written."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..base.lazy import LazyModule

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")


def json_in_rows(document: Mapping[str, object]) -> str:
    """Each item of a list gets one line."""

    def written(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in document.items()) + "\n}\n"


def as_graphml(graph: nx.DiGraph[str]) -> str:
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""])


def dot_string(text: str) -> str:
    """A string of the DOT language."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def dot_statement(subject: str, **attributes: object) -> str:
    settings = ", ".join(f"{key}={dot_string(str(value))}" for key, value in attributes.items())
    return f"{subject} [{settings}];" if settings else f"{subject};"


def as_dot(kind: str, title: str, statements: Iterable[str]) -> str:
    return "\n  ".join([f"{kind} {dot_string(title)} {{", *statements]) + "\n}\n"
