"""Games with a hint (Latyshev and Kokhas, section 2.4)."""

from ..claims import Claim, Outcome
from ..games import Family, Game, Hint, Vertex, at, generic, is_at, with_hats
from ..good_form import check_game
from ..limits import Refused
from ..terms import TRUE, Term
from ..theorems import Condition, Rule, Step, Theorem

NAMES_WHOLE_HINT = Condition("names_whole_hint", "w <= g", "the sage can name every colour of the hint")
WINDOWS_TILE = Condition("windows_tile", "h(B) | w_B h(A)", "the windows of B cover his colours evenly")
FEW_MISLEADING = Condition(
    "few_misleading", "w_A w_B >= (w_A - g(A)) h(B)", "A can name each colour that would mislead B"
)


def _hinted_win(step: Step, premise: Theorem) -> tuple[Game, Hint]:
    winning, game = step.use(premise, Outcome)
    if not winning or game.hint is None:
        raise Refused("this rule needs a winning game with a hint")
    return game, game.hint


def _lone(step: Step, name: str, hats: Term, guesses: Term, width: Term) -> Game:
    game = Game({name: Family((), TRUE, hats, guesses)}, {}, Hint(Vertex(name), width))
    check_game(step, game)
    return game


class HintBaseRule(Rule, id="hint_base"):
    name: str
    hats: Term
    guesses: Term
    width: Term

    def conclude(self, step: Step) -> Claim:
        game = _lone(step, self.name, self.hats, self.guesses, self.width)
        step.require(self.width <= self.guesses, NAMES_WHOLE_HINT)
        return Outcome(True, game)


class HintTransferRule(Rule, id="hint_transfer"):
    """A new vertex A, joined to the hinted vertex B, takes the hint over (Theorem 2.8)."""

    premise: Theorem
    name: str
    hats: Term
    guesses: Term
    width: Term

    def conclude(self, step: Step) -> Claim:
        game, (b, old_width) = _hinted_win(step, self.premise)
        if self.name in game.families:
            raise Refused(f"the game has a vertex named {self.name!a} already")
        new = _lone(step, self.name, self.hats, self.guesses, self.width)
        step.require(game.hats(b).divides(old_width * self.hats), WINDOWS_TILE)
        step.require(self.width * old_width >= (self.width - self.guesses) * game.hats(b), FEW_MISLEADING)
        edge = {(b.family, self.name): is_at(b), (self.name, b.family): at(is_at(b), generic(b.family, "@"))}
        return Outcome(True, Game(game.families | new.families, game.arcs | edge, new.hint))


class HintToHatsRule(Rule, id="hint_to_hats"):
    premise: Theorem

    def conclude(self, step: Step) -> Claim:
        game, (vertex, width) = _hinted_win(step, self.premise)
        return Outcome(True, with_hats(game, vertex, width)._replace(hint=None))
