"""Splitting on the sign of a polynomial, when no sum of products settles a branch as it stands."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from ...kernel.limits import spend
from ...kernel.polynomials import Monomial, Polynomial
from . import floors, powers
from .algebra import atoms_of, by_powers, cofactor, primitive, shifted, without_constant
from .roots import breakpoints
from .view import View

_MOST_COFACTOR_SPLITS = 8


def _split_at(view: View, p: Polynomial, least: int) -> bool:
    return view.branch.split_once(view.reader.write(without_constant(p)) >= least - p.get((), 0))


def _straddles(extent: tuple[int | None, int | None], least: int) -> bool:
    low, high = extent
    return (low is None or low < least) and (high is None or high >= least)


def _settle_a_sign(view: View, candidates: Iterable[Polynomial]) -> bool:
    """Split until one of the polynomials is known to be negative, zero or positive."""
    for p in candidates:
        if any(p) and (key := ("signed", frozenset(p.items()))) not in view.branch.tried:
            extent = view.extent(p)
            if any(_straddles(extent, least) and _split_at(view, p, least) for least in (0, 1)):
                return True
            view.branch.tried.add(key)
            if _state_bounds(view, p, extent):
                return True
    return False


def _state_bounds(view: View, p: Polynomial, extent: tuple[int | None, int | None]) -> bool:
    """Only a bound that is written down can be a factor of a product."""
    low, high = extent
    t = view.reader.write(p)
    claims = ([] if low is None else [t >= low]) + ([] if high is None else [t <= high])
    progress = False
    for claim in claims:
        if not view.branch.plainly_knows(view.reader.claim(claim)) and view.branch.first_time(claim):
            progress |= view.branch.try_to_have(claim)
    return progress


def state_implied_bounds(view: View) -> bool:
    for atom in view.multiplied:
        if view.branch.first_time_since_split("bounds", atom):
            p: Polynomial = {(atom,): 1}
            if _state_bounds(view, p, view.extent(p)):
                return True
    return False


def _linear_cofactors(p: Polynomial) -> Iterator[Polynomial]:
    """Each f of two atoms or more such that the part of p that some monomial m divides is just m f."""
    forms: dict[Monomial, Polynomial] = {}
    for monomial, value in p.items():
        spend(8 * len(monomial))
        for place, atom in enumerate(monomial):
            forms.setdefault(monomial[:place] + monomial[place + 1 :], {})[(atom,)] = value
    for rest, form in forms.items():
        if rest and len(form) > 1 and not any((atom,) in form for atom in rest):
            spend(3 * len(p))
            if not any(len(m) > len(rest) + 1 and cofactor(m, rest) is not None for m in p):
                yield primitive(shifted(form, p.get(rest, 0)))


def cancel_cofactor(view: View) -> bool:
    """The uniqueness of a quotient: from k a + i = k b + j, with i and j small, learn a = b."""
    branch = view.branch
    progress = False
    for width, fact, _ in branch.facts.bands():
        if width == 0 and fact.row.degree > 1 and branch.first_time("cancel", fact.row.key):
            for f in _linear_cofactors(fact.row.poly):
                t = view.reader.write(without_constant(f))
                for claim in (t >= -f.get((), 0), t <= -f.get((), 0)):
                    if not branch.plainly_knows(view.reader.claim(claim)) and branch.first_time(claim):
                        progress |= branch.try_to_have(claim)
    return progress


def on_cofactor(view: View) -> bool:
    if view.branch.splits > _MOST_COFACTOR_SPLITS:
        return False
    return _settle_a_sign(view, (f for fact in view.nonlinear for f in _linear_cofactors(fact.row.poly)))


def on_guessed_quotient(view: View) -> bool:
    return _settle_a_sign(view, floors.distances_from_guesses(view))


def on_guard_of_power(view: View) -> bool:
    return _settle_a_sign(view, powers.undecided_guards(view))


def on_root(view: View) -> bool:
    """Between the roots of a polynomial in one atom and of its derivatives, signs can be read off."""
    for fact in view.nonlinear:
        atoms = atoms_of(fact.row.varying)
        if len(atoms) == 1:
            p: Polynomial = {(atoms[0],): 1}
            extent = view.extent(p)
            places = breakpoints([part.get((), 0) for part in by_powers(fact.row.poly, atoms[0])])
            places = [place for place in places if _straddles(extent, place)]
            if places and _split_at(view, p, places[len(places) // 2]):
                return True
    return False


def on_sign_of_atom(view: View) -> bool:
    return any(
        _straddles(view.extent({(atom,): 1}), 0) and _split_at(view, {(atom,): 1}, 0)
        for atom in view.multiplied
    )


def on_common_factor(view: View) -> bool:
    """The sign of all that an atom multiplies."""

    def candidates() -> Iterator[Polynomial]:
        for fact in view.nonlinear[:3]:
            for atom in view.multiplied:
                part = {r: v for m, v in fact.row.poly.items() if (r := cofactor(m, (atom,))) is not None}
                if len(part) > 1 and len(part) >= len(fact.row.varying) - 1:
                    yield primitive(part)

    return view.branch.splits <= _MOST_COFACTOR_SPLITS and _settle_a_sign(view, candidates())


def on_order(view: View) -> bool:
    pairs = combinations(view.multiplied[:4], 2)
    return _settle_a_sign(view, ({(x,): 1, (y,): sign} for x, y in pairs for sign in (-1, 1)))


def on_gap(view: View) -> bool:
    """Branch and bound, with a narrow band halved first, and the Omega test's splinters by turns."""
    gaps = view.solution.gaps or view.reduced_solution.gaps
    if not gaps:
        return False
    bands = [(w, lower.row) for w, lower, _ in view.branch.facts.bands() if w and lower.row.degree == 1]
    width, row = min(bands, key=lambda band: band[0], default=(0, None))
    if row and width <= 16 and _split_at(view, row.poly, (width + 1) // 2):
        return True
    return any(_split_at(view, gap, 0) for gap in (gaps[::-1] if view.branch.splits % 3 == 2 else gaps))


def on_linear_gap(view: View, despite_powers: bool = False) -> bool:
    return not view.nonlinear and (despite_powers or not powers.powers_of(view)) and on_gap(view)


def on_size(view: View) -> bool:
    """Part the small values of an atom from the large. The atom that is least far along goes first."""
    options: list[tuple[int, int, int]] = []
    exponents = atoms_of(m for power in powers.powers_of(view) for m in power.exponent)
    for atom in dict.fromkeys(exponents + view.multiplied):
        if view.reader.algebra.atoms[atom].op == "^":
            continue
        low, high = view.extent({(atom,): 1})
        if low is not None and high is not None:
            if low < high:
                options.append((min(high - low - 20, 2), atom, (low + high + 1) // 2))
        elif low is not None:
            options.append((abs(low), atom, low + 1 + abs(low) // 2))
        elif high is not None:
            options.append((abs(high), atom, high - abs(high) // 2))
        else:
            options.append((0, atom, 0))
    return any(_split_at(view, {(atom,): 1}, at) for _, atom, at in sorted(options, key=lambda o: o[0]))
