"""The rules. Importing this package puts each in `theorems.RULES`."""

from . import classes, embedding, finite, hints, logic, losing, planarity, statements, winning

__all__ = ["classes", "embedding", "finite", "hints", "logic", "losing", "planarity", "statements", "winning"]
