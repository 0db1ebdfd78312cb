"""The proof of a claim of chance, told from the kernel's steps."""

from ...kernel.chance.claims import Chance, ChanceClaim
from ...kernel.claims import Holds
from ...kernel.terms import Term
from ...kernel.theorems import Theorem
from ...model.environment import Entry, Outline
from .chance_notation import chance_clause, ratio_math, subject_math
from .notation import symbol
from .page import Page
from .text import counted, formulas, prose, sentences

_MOST_LISTED = 16  # losing placements


def proof(entry: Entry, page: Page) -> str:
    if entry.theorem is None or entry.outline is None or "premise" not in entry.theorem.arguments:
        return ""
    teller = _Teller(entry, page)
    told = teller.tell(entry.theorem.arguments["premise"])
    return sentences(told, *(prose(lines) for lines in teller.remarks.values()))


class _Teller:
    def __init__(self, entry: Entry, page: Page) -> None:
        self.page, self.notation = page, page.notation(entry)
        self.told: set[Theorem] = set()
        self.remarks: dict[Theorem | None, list[str]] = {}  # the author's, by the step that they stand before
        pending: list[Outline] = [entry.outline] if entry.outline else []
        while pending:
            outline = pending.pop()
            pending += reversed(outline.children)
            if outline.prose:
                self.remarks.setdefault(outline.theorem, []).extend(outline.prose)

    def tell(self, theorem: Theorem) -> str:
        """Sentences that end in the theorem's claim; none if it has been told."""
        if theorem in self.told:
            return ""
        self.told.add(theorem)
        remark = prose(self.remarks.pop(theorem, []))
        return sentences(remark, self._step(theorem))

    def _said(self, theorem: Theorem) -> str:
        claim = theorem.claim
        if isinstance(claim, ChanceClaim):
            return chance_clause(self.notation, claim)
        return f"${self.notation.math(claim.fact)}$" if isinstance(claim, Holds) else "the claim holds"

    def _step(self, theorem: Theorem) -> str:
        given, said = theorem.arguments, self._said(theorem)
        match theorem.rule_id:
            case "toque_chance":
                return f"{self._placements(theorem)}, so {said}."
            case "tower_chance" | "tower_function":
                return f"Solving the equations of the chain exactly gives {said}."
            case "counting_bound":
                return f"By the counting bound, {said}."
            case "compare_chance":
                return self._comparison(theorem, given["claim"])
            case "instantiate":
                return self._instance(given["premise"], given["values"], said)
            case "use":
                return sentences(self.tell(given["fact"]), self.tell(given["premise"]))
            case "cases":
                cases = (f"Case ${self.notation.math(c)}$. {self.tell(p)}" for c, p in given["branches"])
                return "\n\n".join(["We take cases.", *cases])
            case "induct":
                n, start = symbol(given["variable"]), self.notation.math(given["start"])
                base = f"We use induction on ${n}$. Let ${n} = {start}$. {self.tell(given['base'])}"
                return f"{base}\n\nNow pass from ${n}$ to ${n}+1$. {self.tell(given['successor'])}"
            case "arith":
                return f"By arithmetic, {said}."
            case "absurd":
                return "This case cannot arise."
            case "gap":
                return rf"\textbf{{[Gap: it remains to prove that {said}.]}}"
        return sentences(*(self.tell(p) for p in theorem.premises if p.rule_id != "define"), f"Hence {said}.")

    def _instance(self, premise: Theorem, values: tuple[tuple[str, Term], ...], said: str) -> str:
        at = formulas(f"{symbol(name)} = {self.notation.math(value)}" for name, value in values)
        entry = self.page.entry_of(premise) if "statement" in premise.arguments else None
        if entry is None and premise.rule_id != "assume":
            return sentences(self.tell(premise), f"With {at}, {said}." if at else "")
        source = self.page.reference(entry) if entry else "the induction hypothesis"
        return f"By {source}{f' with {at}' if at else ''}, {said}."

    def _placements(self, theorem: Theorem) -> str:
        strategy = theorem.arguments["strategy"]
        n = len(strategy.players)
        placements = (f"{k:0{n}b}" for k in range(2**n))
        lost = [hats for hats in placements if not strategy.wins(tuple(map(int, hats)))]
        if len(lost) > _MOST_LISTED:
            return f"Played at all {2**n:,} placements, the strategy loses {len(lost):,}"
        return f"Of the {counted(2**n, 'placement')}, the strategy loses just {formulas(lost)}"

    def _comparison(self, theorem: Theorem, claim: Chance) -> str:
        below, above = theorem.arguments["below"], theorem.arguments["above"]
        reasons = []
        for premise, sign, strict in ((below, r"\ge", ">"), (above, r"\le", "<")):
            known = premise.claim if premise else claim
            if known.subject != claim.subject:
                ours, theirs = (subject_math(self.notation, c.subject) for c in (claim, known))
                reasons.append(f"{ours} {sign} {theirs}")
            if known.value != claim.value:
                theirs, ours = (ratio_math(self.notation, c.value) for c in (known, claim))
                needed = strict if claim.relation == strict != known.relation else sign
                reasons.append(f"{theirs} {'=' if claim.relation == '=' else needed} {ours}")
        said, since = self._said(theorem), formulas(dict.fromkeys(reasons))
        ending = f"Since {since}, we get {said}." if since else f"Hence {said}."
        return sentences(*(self.tell(premise) for premise in (below, above) if premise), ending)
