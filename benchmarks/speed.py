"""The speed targets, as ratios within one run. The unit is `python -c "import sympy"`.

Each command runs in a new process, with a cache of its own. A time is the least CPU time of several
runs, which other work on the machine disturbs less than it does the clock.

    python benchmarks/speed.py [commands] [library] [scaling]
"""

import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HATPROOF = Path(sys.executable).with_name("hatproof")
UNIT = sys.executable, "-c", "import sympy"
RUNS = 5
WORK = "cbfb267"  # the release whose library is the work, so that the targets stay put
for variable in ("HATPROOF_CACHE", "HATPROOF_NO_CACHE", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(variable, None)


def run_once(command, cwd, cache):
    """Seconds, and megabytes at the peak."""
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=cwd,
        env=os.environ | {"XDG_CACHE_HOME": cache, "HOME": cache},  # where platformdirs looks
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def runs(*command, cwd=ROOT, cached=False):
    """Ever more measurements. If `cached`, one more run fills the cache first."""
    with tempfile.TemporaryDirectory() as caches:
        if cached:
            run_once(command, cwd, caches)
        while True:
            yield run_once(command, cwd, caches if cached else tempfile.mkdtemp(dir=caches))


def measure(*command, **options):
    return next(runs(*command, **options))


def lemmas(count):
    return "import paths\n" + "".join(
        f"lemma a{k}(s, n) for s >= 1, n >= 2s + {k}: winning P(n+1) with guesses s, hats 4s-2\n"
        f"by long_path(s, n)\n"
        for k in range(count)
    )


def explicit(count, name):
    """A path written edge by edge, with a label at each vertex, and three kinds of claim about it."""
    names = [name.format(k) for k in range(1, count + 1)]
    vertices = f"v[1..{count}]" if "[" in name else ", ".join(names)
    edges = "".join(f"  edges {a} -- {b}\n" for a, b in zip(names, names[1:]))
    labels = ",\n".join(f"hats {3 + k % 5} at {vertex}" for k, vertex in enumerate(names))
    return f"""import paths
graph G vertices {vertices}
{edges}
lemma loses: losing G with {labels} by weak_end(1, {count})
lemma wins: winning G with guesses 2, hats 6 by long_path(2, 4)
lemma flat: G embeds in Planar by rotation
"""


def attached(count):
    return f"""import ears
{explicit(count, "x{}").split("lemma")[0]}
lemma wins: winning G with guesses 2, hats 6 by long_path(2, 4)
lemma more: winning Ear(G, x1, x2) with guesses 2, hats 6, hats 7 at x1, x2, hats 2 at a, guesses 1 at a
by attach_two(wins, x1, x2)
"""


EDGE = """import paths
graph Edge vertices a, b edges a -- b
graph Star(n) for n >= 1 vertices c, u[1..n] edges c -- u[1..n]
lemma edge: winning Edge with hats 2 by clique
"""


def chained_lets(count):
    steps = "".join(f"  let x{k + 1} = x{k}\n" for k in range(count))
    return f"{EDGE}lemma it: winning Edge with hats 2\nproof\n  let x0 = edge\n{steps}  by x{count}\nqed"


def product(count, claim, equation):
    steps = "".join(f"  let x{k} = edge\n" for k in range(count))
    equations = ", ".join(equation.format(k, k + 1) for k in range(count - 1))
    return f"{EDGE}lemma it: winning {claim}\nproof\n{steps}  by product({equations})\nqed"


def product_in_a_row(count):
    return product(count, f"P({count + 1}) with hats 4, hats 2 at v[1], v[{count + 1}]", "x{0}.b = x{1}.a")


def product_at_one_vertex(count):
    return product(count, f"Star({count}) with hats 2, hats 2^{count} at c", "x0.a = x{1}.a")


def leaves(count):
    return f"{EDGE}lemma it: losing P({count + 1}) with hats 3 by remove_leaf(clique, v[1..{count}])"


def haves(count):
    steps = "".join(f"  have x{k}: s^2 + {k} >= s by arith\n" for k in range(count))
    return f"lemma it(s) for s >= 1: s^2 >= s\nproof\n{steps}  by x0\nqed"


SCALING = {
    "have lines, 300 to 3,000": lambda scale: haves(300 * scale),
    "chained lets, 1,000 to 10,000": lambda scale: chained_lets(1000 * scale),
    "product in a row, 200 to 2,000": lambda scale: product_in_a_row(200 * scale),
    "product at one vertex, 200 to 2,000": lambda scale: product_at_one_vertex(200 * scale),
    "leaves removed, 1,000 to 10,000": lambda scale: leaves(1000 * scale),
    "lemmas, 300 to 3,000": lambda scale: lemmas(300 * scale),
    "named vertices, 1,000 to 10,000": lambda scale: explicit(1000 * scale, "x{}"),
    "numbered vertices, 1,000 to 10,000": lambda scale: explicit(1000 * scale, "v[{}]"),
    "attach_two, 1,000 to 10,000 vertices": lambda scale: attached(1000 * scale),
}


def commands(folder):
    archive = subprocess.run(["git", "archive", WORK, "proofs"], cwd=ROOT, check=True, capture_output=True)
    subprocess.run(["tar", "x"], cwd=folder, check=True, input=archive.stdout)
    # These two have no proofs/ beside them, so they import the library that ships.
    Path(folder, "unused.hat").write_text("import local_lemma\nlemma it: 1 < 2 by arith")
    Path(folder, "citing.hat").write_text("import records\nlemma it: HG(Planar) >= 50 by planar_50")
    measure(HATPROOF, "check", "citing.hat", "--certificate", "planar_50.json", cwd=folder)
    for label, target, cached, command in [
        ("check of the library, empty cache", 20, False, "check proofs"),
        ("the same again", 8, True, "check proofs"),
        ("verify planar_50", 4, False, "verify planar_50.json"),
        ("import local_lemma, empty cache", 1.5, False, "check unused.hat"),
        ("cite planar_50, again", 5, True, "check citing.hat"),
        ("check proofs/paths.hat, again", 0.6, True, "check proofs/paths.hat"),
        ("latex proofs/records.hat, again", 12, True, "latex proofs/records.hat"),
        ("--help", 0.3, False, "--help"),
    ]:
        # By turns, since the machine's load changes.
        pairs = zip(runs(*UNIT), runs(HATPROOF, *command.split(), cwd=folder, cached=cached))
        units, costs = zip(*islice(pairs, RUNS if target >= 4 else 3 * RUNS))
        (unit, _), (seconds, megabytes) = min(units), min(costs)
        print(
            f"{label:36} {seconds / unit:5.2f} units (at most {target}), {seconds:.2f} s, {megabytes:.0f} MB"
        )
        yield seconds / unit <= target and megabytes < 300


def library(_):
    """Today's library has no target, since it grows."""
    for label, cached in (("today's library, empty cache", False), ("the same again", True)):
        seconds, megabytes = measure(HATPROOF, "check", "proofs", cached=cached)
        print(f"{label:36} {seconds:.1f} s, {megabytes:.0f} MB")
    return ()


def scaling(folder):
    source = Path(folder, "scaled.hat")
    for label, make in SCALING.items():
        figures = []
        for scale in (1, 10):
            source.write_text(make(scale))
            figures.append(measure(HATPROOF, "check", source))
        time, memory = (large / small for small, large in zip(*figures))
        print(
            f"{label:36} time x{time:.1f}, memory x{memory:.1f} (at most 15); "
            f"the larger takes {figures[1][0]:.1f} s and {figures[1][1]:.0f} MB"
        )
        yield max(time, memory) <= 15


def main():
    with tempfile.TemporaryDirectory() as folder:
        parts = {part.__name__: part for part in (commands, library, scaling)}
        met = [met for name in sys.argv[1:] or parts for met in parts[name](folder)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
