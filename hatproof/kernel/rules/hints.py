"""Games with a hint (Latyshev and Kokhas, section 2.4)."""

from ..claims import Claim, Outcome
from ..games import Family, Game, Hint, Vertex, at, generic, is_at, with_hats
from ..good_form import check_game
from ..limits import Refused
from ..terms import TRUE, Term
from ..theorems import Step, Theorem, rule


def _hinted_win(step: Step, premise: Theorem) -> tuple[Game, Hint]:
    winning, game = step.use(premise, Outcome)
    if not winning or game.hint is None:
        raise Refused("this rule needs a winning game with a hint")
    return game, game.hint


def _lone(step: Step, name: str, hats: Term, guesses: Term, width: Term) -> Game:
    game = Game({name: Family((), TRUE, hats, guesses)}, {}, Hint(Vertex(name), width))
    check_game(step, game)
    return game


@rule
def hint_base(step: Step, name: str, hats: Term, guesses: Term, width: Term) -> Claim:
    game = _lone(step, name, hats, guesses, width)
    step.require(width <= guesses, "w <= g")
    return Outcome(True, game)


@rule
def hint_transfer(step: Step, premise: Theorem, name: str, hats: Term, guesses: Term, width: Term) -> Claim:
    """A new vertex A, joined to the hinted vertex B, takes the hint over (Theorem 2.8)."""
    game, (b, old_width) = _hinted_win(step, premise)
    if name in game.families:
        raise Refused(f"the game has a vertex named {name!a} already")
    new = _lone(step, name, hats, guesses, width)
    step.require(game.hats(b).divides(old_width * hats), "h(B) | w_B h(A)")
    step.require(width * old_width >= (width - guesses) * game.hats(b), "w_A w_B >= (w_A - g(A)) h(B)")
    edge = {(b.family, name): is_at(b), (name, b.family): at(is_at(b), generic(b.family, "@"))}
    return Outcome(True, Game(game.families | new.families, game.arcs | edge, new.hint))


@rule
def hint_to_hats(step: Step, premise: Theorem) -> Claim:
    game, (vertex, width) = _hinted_win(step, premise)
    return Outcome(True, with_hats(game, vertex, width)._replace(hint=None))
