"""Strategies for cliques and stars (Latyshev and Kokhas, 2.1 and 3.4)."""

from functools import partial
from itertools import combinations
from math import lcm
from operator import mul

from .circuit import Wire
from .colours import NOTHING, Colours, Listed, window
from .seats import Play, Rest, Seat, by_family


def clique(play: Play) -> Rest:
    """The fractions c/h add up to a point of a circle. Each sage bets on an arc of length g/h."""
    moment, seats, _ = play
    sages: list[tuple[Seat, int]] = []
    for name, keys in by_family(seats).items():
        guesses = moment.function(moment.game.families[name].guesses)
        sages += [(seats[key], guesses(key[1])) for key in keys]
    circle = lcm(*(seat.hats for seat, _ in sages))
    colours, strides = [seat.colour for seat, _ in sages], [circle // seat.hats for seat, _ in sages]
    arc_start = 0
    for k, (seat, count) in enumerate(sages):
        bet = partial(_bet, arc_start, strides[k], count, seat.hats, strides[:k] + strides[k + 1 :])
        seat.guesses.define(bet, *colours[:k], *colours[k + 1 :])
        arc_start += count * strides[k]
    return ()


def _bet(arc_start: int, stride: int, guesses: int, hats: int, strides: list[int], *seen: int) -> Colours:
    past: int = sum(map(mul, strides, seen)) - arc_start
    return window(-(past // stride) % hats, guesses, hats)


def star(play: Play) -> Rest:
    """A leaf has a set of s+1 colours, and guesses the place in it of the centre's colour.

    So the leaves rule out one colour of every such set, which leaves the centre at most s.
    """
    size, hats = play.moment.number(play.moment.argument("guesses")) + 1, play.seats["centre", ()].hats
    sets = combinations(range(hats), size) if size <= hats else ()
    return _star(play, [{colour: place for place, colour in enumerate(chosen)} for chosen in sets])


def star_from_table(play: Play) -> Rest:
    return _star(play, [dict(enumerate(row)) for row in play.moment.argument("table")])


def _star(play: Play, rows: list[dict[int, int]]) -> Rest:
    """A row has a leaf's guess for some colours of the centre, who names those that no leaf catches."""
    centre = play.seats["centre", ()]
    leaves = [play.seats["leaf[?]", (k,)] for k in range(1, len(play.seats))]
    ruled_out: list[dict[int, list[int]]] = []
    for leaf, row in zip(leaves, rows):
        leaf.guesses.define(
            partial(_look_up, {c: Listed([guess]) for c, guess in row.items()}), centre.colour
        )
        ruled_out.append({})
        for colour, guess in row.items():
            ruled_out[-1].setdefault(guess, []).append(colour)
    for leaf in leaves[len(rows) :]:
        leaf.always(NOTHING)
    seen: list[Wire] = [leaf.colour for leaf in leaves[: len(rows)]]
    centre.guesses.define(partial(_remaining, centre.hats, ruled_out), *seen)
    centre.guesses.cost += len(seen) // 8
    return ()


def _look_up(answers: dict[int, Colours], colour: int) -> Colours:
    return answers.get(colour, NOTHING)


def _remaining(hats: int, ruled_out: list[dict[int, list[int]]], *seen: int) -> Colours:
    left = set(range(hats))
    for by_colour, colour in zip(ruled_out, seen):
        left.difference_update(by_colour.get(colour, ()))
    return Listed(sorted(left))
