"""The rules of the language. Each reads its arguments and makes kernel steps."""

from ..calls import TACTICS
from . import classes, cliques, cuts, hints, joins, leaves, logic, planarity, stars, strong

__all__ = [
    "TACTICS",
    "classes",
    "cliques",
    "cuts",
    "hints",
    "joins",
    "leaves",
    "logic",
    "planarity",
    "stars",
    "strong",
]
