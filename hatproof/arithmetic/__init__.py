"""The search for witnesses. Hypotheses and a goal go in; a witness or a counterexample comes out.

Nothing here is trusted: a bug can lose a proof, but the kernel checks each witness. The goal is negated,
read as inequalities between polynomials (rows/), and refuted branch by branch, by the methods/ in the order
of schedule.py. examples/ looks for values, simplifier/ shortens terms, and memory/ keeps the answers.
Read prover.py first, and then searches.py.
"""

from .memory.questions import Citable
from .prover import Prover

__all__ = ["Citable", "Prover"]
