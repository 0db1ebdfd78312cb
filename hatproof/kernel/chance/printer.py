"""Claims of chance and strategies as text, in the language that they are written in."""

from collections.abc import Callable

from ..notation import POWER, PRODUCT, SUM, text
from ..terms import ONE, TRUE
from .claims import ChanceClaim, ChanceFunction, ChanceSubject, Ratio, Strategy, ToqueBest, ToquePlay
from .toque import Code, Guarded, ToqueRow
from .towers import Goto, Pointer, TowerStrategy, situation

FAIR = (1, 2)
Namer = Callable[[Strategy], str]


def ratio_text(value: Ratio) -> str:
    if value.denominator is ONE:
        return text(value.numerator, SUM)
    return f"{text(value.numerator, PRODUCT)}/{text(value.denominator, POWER)}"


def _pair(name: Namer, first: TowerStrategy, second: TowerStrategy) -> str:
    return ", ".join(map(name, dict.fromkeys((first, second))))


def subject_text(name: Namer, subject: ChanceSubject) -> str:
    if isinstance(subject, ToqueBest):
        return f"best(toque({text(subject.players, tight=True)}))"
    if isinstance(subject, ToquePlay):
        return f"chance({name(subject.strategy)})"
    white = "" if subject.white == FAIR else ", white: {}/{}".format(*subject.white)
    return f"chance({_pair(name, subject.first, subject.second)}{white})"


def claim_text(name: Namer, claim: ChanceClaim) -> str:
    if isinstance(claim, ChanceFunction):
        p, value = claim.function.variable, ratio_text(claim.function.value)
        return f"chance({_pair(name, claim.first, claim.second)}, white: {p}) = {value} for 0 < {p} < 1"
    return f"{subject_text(name, claim.subject)} {claim.relation} {ratio_text(claim.value)}"


def strategy_text(strategy: Strategy) -> str:
    if isinstance(strategy, TowerStrategy):
        head = f"tower strategy {strategy.name}"
        lines = [f"{situation(state, word)}: {_action(then)}" for state, word, then in strategy.lines]
    else:
        head = f"toque strategy {strategy.name} on {', '.join(strategy.players)}"
        lines = [_line(strategy.players, line) for line in strategy.lines]
    return head + " {\n  " + ",\n  ".join(lines) + "\n}"


def _action(then: Goto | Pointer) -> str:
    if isinstance(then, Goto):
        return then.state
    if not then.relative:
        return f"hat[{then.offset}]"
    return f"hat[here{then.offset:+}]" if then.offset else "hat[here]"


def _line(players: tuple[str, ...], line: Guarded | ToqueRow | Code) -> str:
    if isinstance(line, Code):
        words = ", ".join("".join(map(str, word)) for word in line.words)
        return f"{'parity' if line.parity else 'code'}({words})"
    if isinstance(line, ToqueRow):
        return f"{players[line.player]}({', '.join(map(str, line.view))}): {text(line.answer)}"
    guard = "" if line.guard is TRUE else f" for {text(line.guard)}"
    return f"{players[line.player]}: {text(line.answer)}{guard}"
