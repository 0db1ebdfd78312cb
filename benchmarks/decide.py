"""`hatproof decide` beside plain CaDiCaL, with the same time for each game.

    python benchmarks/decide.py                  the games of tests/data/games.jsonl
    python benchmarks/decide.py --fresh 300      new random games of the same kinds
    python benchmarks/decide.py --graphs FILE    HG of each graph in a graph6 file

decide is timed as a whole command: starting Python, searching, checking and writing the derivation.
CaDiCaL only builds its clauses and solves them, and writes no proof.
"""

import argparse
import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random
from statistics import median

import networkx as nx
from pysat.card import CardEnc, EncType
from pysat.formula import IDPool
from pysat.solvers import Cadical195

GAMES = Path(__file__).resolve().parent.parent / "tests" / "data" / "games.jsonl"
LABELS = [(1, 2), (1, 3), (1, 3), (1, 4), (1, 4), (1, 5), (2, 5), (2, 7)]


def game_of(labels, edges, arcs=()):
    return {
        "vertices": [{"name": f"v{k}", "hats": h, "guesses": g} for k, (g, h) in enumerate(labels)],
        "arcs": [[f"v{u}", f"v{v}"] for u, v in [*edges, *(edge[::-1] for edge in edges), *arcs]],
    }


def small_game(random):
    """No clique of all the sages loses it at once."""
    while True:
        labels = random.choices(LABELS, k=random.randint(3, 5))
        pairs = [pair for pair in combinations(range(len(labels)), 2) if random.random() < 0.7]
        one_way = random.choice([0, 0, 0.5])
        arcs = [pair[:: random.choice([1, -1])] for pair in pairs if random.random() < one_way]
        if sum(g / h for g, h in labels) >= 1:
            return game_of(
                labels, [pair for pair in pairs if pair not in arcs and pair[::-1] not in arcs], arcs
            )


def tree_game(random):
    """With at most 2^degree hats everywhere the sages win, and some have more."""
    size, spoilt = random.randint(12, 60), random.choice([0.1, 0.4, 0.7])
    edges = [(random.randrange(v), v) for v in range(1, size)]
    degrees = Counter(v for edge in edges for v in edge)
    return game_of([(1, 2 ** degrees[v] + (random.random() < spoilt)) for v in range(size)], edges)


def path_game(random):
    guesses, size = random.randint(5, 30), random.randint(3, 12)
    hats = random.randint(3 * guesses, 4 * guesses - 2)
    return game_of([(guesses, hats)] * size, [(v - 1, v) for v in range(1, size)])


def fresh_games(many, seed):
    random = Random(seed)
    kinds = random.choices([small_game, tree_game, path_game], [8, 2, 1], k=many)
    return [{"verdict": None, "game": kind(random)} for kind in kinds]


def by_decide(game, seconds):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        path.write_text(json.dumps(game))
        command = ["decide", path, "--json", "--timeout", str(seconds), "-o", path.with_suffix(".hat")]
        done = subprocess.run([sys.executable, "-m", "hatproof", *command], capture_output=True)
    return json.loads(done.stdout)


def solve_plainly(game, sender):
    hats = {v["name"]: range(v["hats"]) for v in game["vertices"]}
    seen = {v: [b for a, b in game["arcs"] if a == v] for v in hats}
    solver, pool = Cadical195(), IDPool()
    for vertex in game["vertices"]:
        v = vertex["name"]
        for view in product(*(hats[u] for u in seen[v])):
            row = [pool.id((v, view, colour)) for colour in hats[v]]
            solver.append_formula(
                CardEnc.atmost(row, vertex["guesses"], vpool=pool, encoding=EncType.seqcounter)
            )
    for colours in product(*hats.values()):
        worn = dict(zip(hats, colours))
        solver.add_clause([pool.id((v, tuple(worn[u] for u in seen[v]), worn[v])) for v in hats])
    sender.send("winning" if solver.solve() else "losing")


def by_cadical(game, seconds):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=solve_plainly, args=(game, sender), daemon=True)
    process.start()
    verdict = receiver.recv() if receiver.poll(seconds) else "unknown"
    process.kill()
    process.join()
    return {"verdict": verdict}


def number_by_cadical(graph, seconds):
    """HG, by trying 2, 3, ... hats. The last win gives a lower bound."""
    deadline, hats, verdict = time.perf_counter() + seconds, 1, "winning"
    while verdict == "winning":
        hats += 1
        game = game_of([(1, hats)] * len(graph), graph.edges)
        verdict = by_cadical(game, max(0, deadline - time.perf_counter()))["verdict"]
    return {"lower": hats - 1, "upper": hats - 1 if verdict == "losing" else None}


def census(path, seconds, methods, journal):
    codes, bounds = path.read_text().split(), {}
    graphs = [nx.from_graph6_bytes(code.encode()) for code in codes]
    if "CaDiCaL" in methods:
        bounds["CaDiCaL"] = [number_by_cadical(graph, seconds) for graph in graphs]
    if "decide" in methods:
        command = [sys.executable, "-m", "hatproof", "decide", path, "--json", "--timeout", str(seconds)]
        command += ["--journal", journal] if journal else []
        bounds["decide"] = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["results"]
    print(f"{len(codes)} graphs, {seconds:g} s each")
    for name, rows in bounds.items():
        settled = Counter(len(graph) for graph, row in zip(graphs, rows) if row["lower"] == row["upper"])
        for size, total in sorted(Counter(map(len, graphs)).items()):
            print(f"{name:8} settled {settled[size]:4} of {total:4} on {size} vertices")
        print(f"{name:8} open:", *(code for code, row in zip(codes, rows) if row["lower"] != row["upper"]))
    clashes = [
        code
        for code, *rows in zip(codes, *bounds.values())
        if any(b["upper"] is not None and a["lower"] > b["upper"] for a, b in product(rows, rows))
    ]
    print("the bounds clash for:", *clashes or ["none"])
    return int(bool(clashes))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--fresh", type=int, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--graphs", type=Path, metavar="FILE")
    parser.add_argument("--only", choices=["decide", "CaDiCaL"], help="with --graphs, run one method")
    parser.add_argument("--journal", metavar="FILE", help="with --graphs, decide's journal")
    options = parser.parse_args()
    if options.graphs:
        methods = [options.only] if options.only else ["decide", "CaDiCaL"]
        return census(options.graphs, options.seconds, methods, options.journal)
    if options.fresh:
        cases = fresh_games(options.fresh, options.seed)
    else:
        cases = [json.loads(line) for line in GAMES.read_text().splitlines()]
    times, wrong, unaided = {"decide": [], "CaDiCaL": []}, Counter(), 0
    for case in cases:
        for name, method in (("CaDiCaL", by_cadical), ("decide", by_decide)):
            start = time.perf_counter()
            result = method(case["game"], options.seconds)
            taken = time.perf_counter() - start
            if result["verdict"] != "unknown" and taken <= options.seconds:
                times[name].append(taken)
                # A fresh game has no recorded verdict, so there CaDiCaL's stands in.
                case["verdict"] = case["verdict"] or result["verdict"]
                wrong[name] += result["verdict"] != case["verdict"]
                unaided += name == "decide" and not {"strategy", "refutation"} & set(result["rules"])
    print(f"{len(cases)} games, {options.seconds:g} s each")
    for name, taken in times.items():
        spread = f"median {median(taken):.2f} s, slowest {max(taken):.2f} s" if taken else ""
        print(f"{name:8} settled {len(taken):4}  wrong {wrong[name]}  {spread}")
    print(f"decide's derivation needs no result of the solver in {unaided}")
    settled = len(times["decide"])
    return int(wrong["decide"] > 0 or settled <= len(times["CaDiCaL"]) or settled * 110 < 105 * len(cases))


if __name__ == "__main__":
    sys.exit(main())
