"""The search for arithmetic witnesses and counterexamples.

`prover` is the way in, and `strategy` gives the order in which the methods are tried.
"""

from .prover import Prover

__all__ = ["Prover"]
