"""Random concrete games, with tables and clausal proofs that are right or nearly so."""

import random_games as some
from pysat.solvers import Minisat22
from workshop import GiveUp

from hatproof.kernel.rules.finite import Lemma, clauses_of, count_views, first_variables, sages_of


def _game_and_neighbour(shop, winning):
    """A tight game with this outcome, and the game that is claimed: the same, or one just beyond."""
    shop.hypotheses = ()
    change = (lambda game: some.hinted(shop, game)) if shop.chance(0.3) else (lambda game: game)
    game = some.premise(shop, winning, change=change, most=3).claim.game
    claimed = game if shop.chance(0.6) else some.nudged(shop, game, winning)
    if game.hint and shop.chance(0.3):
        claimed = game._replace(hint=game.hint._replace(width=game.hint.width + (1 if winning else -1)))
    return game, claimed


def strategy(shop):
    game, claimed = _game_and_neighbour(shop, True)
    sages = sages_of(game)
    with Minisat22(bootstrap_with=clauses_of(sages)) as solver:
        named = set(solver.get_model()) if solver.solve() else set()
    tables = tuple(
        tuple(
            tuple(c for c in range(sage.hats) if first + view * sage.hats + c in named)[: sage.guesses]
            for view in range(count_views(sages, sage))
        )
        for sage, first in zip(sages, first_variables(sages))
    )
    shop.derive("strategy", game=claimed, tables=tables)


def _refute(clauses, lemmas, false):
    """Backtracking that ends by writing down the clause `false`."""
    known, reasons, progress = set(false), [], True
    while progress:
        progress, shortest = False, None
        for number, clause in enumerate(clauses, 1):
            left = [x for x in clause if x not in known]
            if any(-x in known for x in left):
                continue
            if len(left) > 1:
                shortest = min(shortest or left, left, key=len)
                continue
            reasons.append(number)
            if not left:
                clauses.append(false)
                lemmas.append(Lemma(false, tuple(reasons)))
                return
            known.add(-left[0])
            progress = True
    if shortest is None or len(lemmas) > 15 or len(false) > 10:
        raise GiveUp
    _refute(clauses, lemmas, (*false, -shortest[0]))
    _refute(clauses, lemmas, false)


def refutation(shop):
    game, claimed = _game_and_neighbour(shop, False)
    clauses, lemmas = clauses_of(sages_of(game)), []
    if len(clauses) > 80:
        raise GiveUp
    _refute(clauses, lemmas, ())
    shop.derive("refutation", game=claimed, lemmas=tuple(lemmas[: -1 if shop.chance(0.1) else None]))


def shearer(shop):
    shop.hypotheses = ()
    game = some.game(shop)
    if not some.is_small(shop, game, 5):
        raise GiveUp
    count = len(sages_of(game))
    order = shop.rng.sample(range(count), max(0, count - shop.chance(0.1)))
    shop.derive("shearer", game=some.hinted(shop, game) if shop.chance(0.1) else game, order=tuple(order))
