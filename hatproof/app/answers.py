"""What `decide` says. Each answer comes with a derivation that has been checked."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..base.outputs import DERIVATION_HEADING
from ..elaborate.project import Project
from ..games.concrete import ConcreteGame, Question
from ..games.names import identifiers
from ..kernel.limits import headroom
from ..rules.table import LANGUAGE
from ..search.decide.derivations import Derivation
from ..search.decide.planner import Bounds, find_plan, improving_bounds
from ..search.decide.plans import Plan
from ..search.decide.subgames import subgame_of


@dataclass(frozen=True)
class Decision:
    verdict: str = "unknown"  # or "winning" or "losing"; of a hat guessing number, "exact"
    lower: int = 0
    upper: int | None = None
    derivation: str | None = None
    evidence: dict[str, str] = field(default_factory=dict)
    rules: tuple[str, ...] = ()
    reason: str | None = None  # why the verdict is unknown


def answers(question: Question) -> Iterator[Decision]:
    """Better and better answers. This can take any time, so run it where it can be stopped."""
    with headroom():
        subgame, best = subgame_of(question.game), Decision()
        if question.guesses is not None:
            for bounds in improving_bounds(subgame, question.guesses):
                checked = _checked(question.game, *_bounds_text(bounds, question.guesses, question.tag))
                if checked.derivation:
                    verdict = "exact" if bounds.lower == bounds.upper else "unknown"
                    best = replace(checked, verdict=verdict, lower=bounds.lower, upper=bounds.upper)
                else:
                    best = replace(best, reason=checked.reason)
                yield best
        elif plan := find_plan(subgame):
            yield (best := verdict_of(question, plan))
        if best.verdict == "unknown" and not best.reason:
            yield replace(best, reason="no rule applies, and the game is too large for the solver")


def verdict_of(question: Question, plan: Plan) -> Decision:
    derivation = Derivation(question.tag)
    derivation.add(plan, "wins" if plan.winning else "loses")
    checked = _checked(question.game, derivation, derivation.text("theorem"))
    return replace(checked, verdict=plan.verdict) if checked.derivation else checked


def _bounds_text(bounds: Bounds, guesses: int, tag: str) -> tuple[Derivation, str]:
    derivation, sides = Derivation(tag), []
    for plan, name, side in ((bounds.wins, "wins", "lower"), (bounds.loses, "loses", "upper")):
        if plan:
            derivation.add(plan, name)
            sides.append((side, name + tag))
    number = f"HG{'' if guesses == 1 else f'_{guesses}'}({derivation.graph})"
    if bounds.lower == bounds.upper:
        proof = "".join(f"  {side} by {name}\n" for side, name in sides)
        theorems = [f"theorem number{tag}:\n  {number} = {bounds.lower}\nproof\n{proof}qed"]
    else:
        claims = {"lower": f">= {bounds.lower}", "upper": f"<= {bounds.upper}"}
        theorems = [
            f"theorem {side}_bound{tag}:\n  {number} {claims[side]}\nby {name}" for side, name in sides
        ]
    return derivation, "\n".join([derivation.text(), *(theorem + "\n" for theorem in theorems)])


def _checked(game: ConcreteGame, derivation: Derivation, body: str) -> Decision:
    renamed = [
        f"# {new} is the vertex {json.dumps(old)}.\n"
        for old, new in zip(game.names, identifiers(game.names))
        if new not in (old, "v" + old)
    ]
    text = f"{DERIVATION_HEADING}\n{''.join(renamed)}\n{body}"
    module = Project(LANGUAGE).load_text(text, "derivation.hat", unsaved=derivation.evidence)
    entries = module.entries.values()
    faults = [d.message for d in module.diagnostics + [d for entry in entries for d in entry.diagnostics]]
    if faults or any(entry.status != "proved" for entry in entries):
        return Decision(reason=f"a derivation was found, but does not check: {'; '.join(faults[:1])}")
    return Decision(derivation=text, evidence=derivation.evidence, rules=tuple(sorted(derivation.rules)))
