"""The rules of the language. Each reads its arguments and makes kernel steps."""

from ..elaborate.calls import TACTICS
from . import (
    auto,
    classes,
    cliques,
    cuts,
    hints,
    joins,
    leaves,
    logic,
    planarity,
    refutations,
    stars,
    strong,
    tables,
)

__all__ = [
    "TACTICS",
    "auto",
    "classes",
    "cliques",
    "cuts",
    "hints",
    "joins",
    "leaves",
    "logic",
    "planarity",
    "refutations",
    "stars",
    "strong",
    "tables",
]
