"""`hatproof refute`."""

import re
import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from ..arithmetic.valuations import Valuation, read_key
from ..base.diagnostics import UNUSABLE, Problem, printable, shortened
from ..base.wording import counted
from ..checker.checking import find_entry, load_all, report_on
from ..checker.environment import Entry, Module
from ..checker.failures import broken_comparison
from ..checker.project import Project
from ..games.concrete import ConcreteGame, edges_and_arcs
from ..kernel.claims import Holds, Positive
from ..kernel.parameters import GAMES, GRAPHS, Kind, Kinds
from ..kernel.printer import Printer
from ..refute.hunt import Finding
from ..refute.verdicts import Refutation, refutation_of
from ..solver.sat import HAS_SOLVER, NO_SOLVER
from .derivations import derivation_output, write_derivations
from .printing import print_json, print_note, refuse
from .writing import refuse_sharing, results_beside


def run(arguments: Namespace) -> int:
    refuse_sharing(arguments.output, arguments.json)
    project = Project()
    modules = load_all(project, [Path(arguments.path)])
    if any(module.problems or not module.usable for module in project.modules.values()):
        return refuse(report_on(project, modules).diagnostics, arguments.json)
    entries = _chosen(modules, arguments.names)
    output = derivation_output(arguments.output, project.inputs)
    unstated = [entry for entry in entries if entry.theorem is None and entry.status != "undecided"]
    faults = [fault for entry in unstated for fault in entry.diagnostics]
    for fault in faults:
        print(fault, end="\n\n", file=sys.stderr)
    if not entries:
        print_note("note: there is no statement that is not proved")
    with results_beside(arguments.output):
        results = _refute_all(entries, arguments)
    if any(result.open for result in results.values()) and not HAS_SOLVER:
        print_note(f"note: {NO_SOLVER}")
    derivations = [derivation for result in results.values() for derivation in result.derivations]
    if written := bool(derivations and arguments.output):
        write_derivations(output, derivations)
    if arguments.json:
        rows = [_as_json(name, result) for name, result in results.items()]
        print_json({"results": rows, "derivation": str(output.path) if written else None})
    elif written and output.path:
        print(printable(f"wrote {output.path}"))
    if any(result.counterexample for result in results.values()):
        return 1
    return 2 if any(fault.code in UNUSABLE for fault in faults) else 0


def _chosen(modules: list[Module], names: list[str]) -> list[Entry]:
    own = [entry for module in modules for entry in module.entries.values()]
    if not names:
        return [entry for entry in own if entry.is_claim and entry.status != "proved"]
    chosen: list[Entry] = []
    for name in names:
        found = [entry for entry in own if name in (entry.name, f"{entry.module}.{entry.name}")]
        chosen += found or [find_entry(modules[-1], name)]
        if not chosen[-1].is_claim:
            raise Problem("usage", f"`{name}` is a {chosen[-1].kind}; name a lemma, a theorem or an axiom")
    return list(dict.fromkeys(chosen))


def _refute_all(entries: list[Entry], arguments: Namespace) -> dict[str, Refutation]:
    results, times = dict[str, Refutation](), Counter(entry.name for entry in entries)
    form = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=len(entries), leave=False, disable=None, bar_format=form, miniters=0) as bar:

        def tick() -> None:
            bar.update(len(results) + min(1, (monotonic() - start) / arguments.timeout) - bar.n)

        for entry in entries:
            name = entry.name if times[entry.name] == 1 else f"{entry.module}.{entry.name}"
            start = monotonic()
            bar.set_description_str(name)
            results[name] = refutation_of(entry, arguments.timeout, "_" + name.replace(".", "_"), tick)
            if not arguments.json:
                bar.write("\n".join(map(printable, _lines(name, entry.kinds, results[name]))))
                sys.stdout.flush()
    return results


def _lines(name: str, kinds: Kinds, result: Refutation) -> list[str]:
    if result.reason:
        return [f"not tried    {name}: {result.reason}"]
    if not result.counterexample:
        unsettled = f", of which {result.open:,} stayed open" if result.open else ""
        return [f"not refuted  {name}: no counterexample in {counted(result.tried, 'instance')}{unsettled}"]
    point, _, failure = result.counterexample
    graphs = [graph for graph, kind in kinds.items() if kind.of in GRAPHS]
    values = [text for name, kind in kinds.items() for text in _values(name, kind, point)]
    values += [f"{key} = {x}" for key, x in point.items() if re.split(r"[.(]", key)[0] not in kinds]
    lines = [f"refuted      {name}" + (f" at {', '.join(values)}" if values else "")]
    for graph in graphs:
        lines.append(f"  {graph}: {_game_text(_parameter(graph, point), kinds[graph].of in GAMES)}")
    return [*lines, f"  {_failure_text(failure, any('(' in key for key in point))}"]


def _values(name: str, kind: Kind, point: Valuation) -> list[str]:
    """The value of a parameter that is no graph: for a function, its entries in order."""

    def shown(graph: str, x: int) -> str:
        return f"{graph}[{x}]" if graph else str(x)

    if kind.of == "function":
        entries = sorted(
            (read_key(key).arguments, x) for key, x in point.items() if key.startswith(f"{name}(")
        )
        return [f"{name}({', '.join(map(shown, kind.over, at))}) = {x}" for at, x in entries]
    return [f"{name} = {shown(''.join(kind.over), point[name])}"] if name in point else []


def _parameter(graph: str, point: Valuation) -> ConcreteGame:
    vertices = range(1, point[f"{graph}.size"] + 1)
    hats, guesses = (tuple(point.get(f"{graph}.{label}({v})", 1) for v in vertices) for label in "hg")
    arcs = sorted(
        read_key(key).arguments for key, x in point.items() if x and key.startswith(f"{graph}.sees(")
    )
    names = tuple(f"{graph}[{v}]" for v in vertices)
    return ConcreteGame(names, hats, guesses, tuple((u - 1, v - 1) for u, v in arcs))


def _failure_text(failure: Finding, has_tables: bool) -> str:
    claim = failure.trial.claim if failure.trial else None
    if isinstance(claim, Holds):
        # A table's entries stand in the claim as a chain of `if`, which tells the reader nothing.
        broken = broken_comparison(claim.fact, {}) if has_tables else None
        return f"false: {shortened(Printer().claim(claim if broken is None else Holds(broken)))}"
    if failure.game is None:
        return "false"
    if failure.plan:
        return f"{failure.plan.verdict}: {_game_text(failure.game, True)}"
    is_game = isinstance(claim, Positive)
    return f"{'not positive' if is_game else 'does not embed'}: {_game_text(failure.game, is_game)}"


def _game_text(game: ConcreteGame, labelled: bool) -> str:
    names, (edges, arcs) = game.names, edges_and_arcs(game)
    vertices = [
        name + (f" {g}/{h}" if labelled else "") for name, g, h in zip(names, game.guesses, game.hats)
    ]
    links = [
        f"{names[u]} {sign} {names[v]}" for sign, pairs in (("--", edges), ("->", arcs)) for u, v in pairs
    ]
    hint = f"; hint {game.hint[1]} at {names[game.hint[0]]}" if game.hint else ""
    return f"{', '.join(vertices) or 'no vertices'}; {', '.join(links) or 'no edges'}{hint}"


def _as_json(name: str, result: Refutation) -> dict[str, object]:
    found = result.counterexample
    game, plan = (found.failure.game, found.failure.plan) if found else (None, None)
    return {
        "name": name,
        "counterexample": found.point if found else None,
        "game": game and game.as_json(),
        "verdict": plan and plan.verdict,
        "tried": result.tried,
        "open": result.open,
        "reason": result.reason,
    }
