"""Strategies carried over to a game that is no harder: copies, embeddings and half-edge removal (2.5)."""

from collections.abc import Callable
from functools import partial

from ..kernel.games import Piece, generic
from ..kernel.limits import Exhausted
from ..kernel.listing import Point
from ..kernel.names import fill
from ..kernel.terms import TRUE
from .circuit import Program, Wire, unchanged
from .colours import MAX_RUNS, NOTHING, Colours, union, window
from .derivation import Key, Moment
from .seats import Play, Rest, Seat, Seats, by_family

MAX_UNION_COST = 1_000_000  # evaluations of a wire, for one sage's guesses


def copy(play: Play) -> Rest:
    length = len(play.moment.argument("prefix"))
    seats = {(name[length:], point): seat for (name, point), seat in play.seats.items()}
    return [Play(play.moment.premise(), seats, play.window)]


def _mapping(moment: Moment, name: str, pieces: tuple[Piece, ...]) -> Callable[[Point], Key | None]:
    """The vertex that the first piece to apply gives for a vertex of the family, if one does."""
    if pieces and pieces[0].condition is TRUE and pieces[0].vertex.indices == generic(name).indices:
        family = pieces[0].vertex.family
        return lambda point: (family, point)
    known = [
        (moment.function(condition), vertex.family, [moment.function(index) for index in vertex.indices])
        for condition, vertex in pieces
    ]

    def image(point: Point) -> Key | None:
        for applies, family, indices in known:
            if applies(point):
                return family, tuple([index(point) for index in indices])
        return None

    return image


def embed(play: Play) -> Rest:
    """The image plays the smaller game, and the others guess nothing."""
    moment, small = play.moment, play.moment.premise()
    mapping, pointwise = moment.argument("mapping"), moment.argument("pointwise")
    unused: dict[Key | None, Seat] = {
        (fill(*key), ()) if pointwise else key: seat for key, seat in play.seats.items()
    }
    seats: Seats = {}
    for name, keys in by_family(small.vertices()).items():
        hats = small.function(small.game.families[name].hats)
        if pointwise:
            images = [_mapping(moment, "", mapping[fill(*key)])(()) for key in keys]
        else:
            image = _mapping(moment, name, mapping[name])
            images = [image(point) for _, point in keys]
        for key, target in zip(keys, images):
            seats[key] = unused.pop(target).with_more_hats(hats(key[1]))
    for seat in unused.values():
        seat.always(NOTHING)
    return [Play(small, seats, play.window)]


def remove_half_edges(play: Play) -> Rest:
    """He who no longer sees v makes all the guesses that any colour of v would lead him to."""
    moment, name = play.moment, play.moment.argument("viewers")
    # Wires of the premise's own mark where a sage's program begins.
    seats = {key: seat._replace(colour=Wire(unchanged, seat.colour)) for key, seat in play.seats.items()}
    colours = {seat.colour for seat in seats.values()}
    hidden = _mapping(moment, name, (moment.argument("seen"),))
    guesses = moment.function(moment.game.families[name].guesses)
    afterwards: list[Callable[[], None]] = []
    for key in by_family(seats).get(name, []):
        if (unseen := hidden(key[1])) is not None:
            blind, sighted = seats[key], Wire()
            seats[key] = blind._replace(guesses=sighted)
            if (count := guesses(key[1])) >= blind.hats:
                blind.always(window(0, blind.hats, blind.hats))
            else:
                afterwards.append(partial(_try_every_colour, blind, count, sighted, seats[unseen], colours))
    return [Play(moment.premise(), seats, play.window), *afterwards]


def _try_every_colour(blind: Seat, count: int, sighted: Wire, unseen: Seat, colours: set[Wire]) -> None:
    program = Program(sighted, colours)
    others = [wire for wire in program.inputs if wire is not unseen.colour]
    trials = unseen.hats if len(others) < len(program.inputs) else 1
    if trials * program.cost > MAX_UNION_COST:
        raise Exhausted("a sage would have to try too many colours of the hats that he no longer sees")

    def all_guesses(*seen: int) -> Colours:
        given = dict(zip(others, seen))
        return union([program.run(given | {unseen.colour: colour}) for colour in range(trials)])

    blind.guesses.define(all_guesses, *others)
    blind.guesses.cost += trials * program.cost + min(count, MAX_RUNS)
