"""A graph that takes graphs is built without looking at every pair of vertices, and is the same graph."""

from itertools import product
from random import Random

import pytest
from support import proved

from hatproof.checker.project import Project
from hatproof.kernel.binding import Binding
from hatproof.kernel.claims import meaning

BUILT = """graph Built(G: graph, H: graph, b: G)
  from G
  vertices a
  vertices u[x] for x in G
  vertices w[y] for y in H
  vertices p[x, y] for x in G, y in H
  edges b -- a
  edges u[x] -> u[z] for x in G, z in G, G.sees(z, x)
  edges u[x] -- x for x in G
  edges u[x] -> z for x in G, z in G, x != z, not G.sees(x, z)
  edges u[b] -> w[y] for y in H
  edges p[x, y] -> p[x, z] for x in G, y in H, z in H, H.sees(y, z)
  edges p[x, y] -> p[z, y] for x in G, y in H, z in G, G.sees(x, z) or G.sees(z, x)
"""


def random_graph(rng, name, vertices):
    arcs = [f"edges {u} -> {v}" for u, v in product(vertices, repeat=2) if u != v and rng.random() < 0.3]
    return f"graph {name} vertices {', '.join(vertices)} {' '.join(arcs)}\n".replace("v[1], v[2]", "v[1..2]")


def built(text):
    module = Project().load_text(text, "test.hat")
    assert module.entries["it"].claim, [str(d) for e in module.entries.values() for d in e.diagnostics]
    return list(meaning(module.entries["it"].claim).game.arcs.items())


@pytest.mark.slow
def test_the_arcs_and_their_order_are_those_of_all_pairs(monkeypatch):
    rng = Random(0)
    for _ in range(8):
        text = BUILT + random_graph(rng, "A", ["c", "d", "e", "v[1]", "v[2]"]) + random_graph(rng, "B", "cdf")
        text += f"axiom it: losing Built(A, B, {rng.choice(['c', 'e', 'v[2]'])}) with hats 9"
        sparse = built(text)
        with monkeypatch.context() as patch:
            patch.setattr(Binding, "_pairs", lambda _, arc, viewers, seen: list(product(viewers, seen)))
            assert built(text) == sparse


def test_a_theorem_applies_to_a_thousand_named_vertices():
    names = [f"x{k}" for k in range(1000)]
    proved(f"""import ears
import paths
graph G vertices {", ".join(names)} edges {" -- ".join(names[:4])}
lemma wins: winning G with hats 2 by long_path(1, 2)
lemma more: winning Ear(G, x1, x2) with hats 2, hats 3 at x1, x2 by attach_two(wins, x1, x2)
""")
