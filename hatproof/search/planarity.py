"""Drawings of concrete graphs, found by NetworkX."""

from collections.abc import Iterable


def find_rotations(
    vertices: Iterable[str], arcs: Iterable[tuple[str, str]]
) -> dict[str, tuple[str, ...]] | None:
    """For each vertex its neighbours, in the order around it, if the graph is planar."""
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from(arcs)
    planar, embedding = networkx.check_planarity(graph)
    if not planar or not isinstance(embedding, networkx.PlanarEmbedding):
        return None
    return {v: tuple(embedding.neighbors_cw_order(v)) for v in graph}


def find_circle(vertices: list[str], arcs: Iterable[tuple[str, str]]) -> tuple[str, ...] | None:
    """An order on a circle without crossings: that around one more vertex, adjacent to all."""
    rotations = find_rotations(["", *vertices], [*arcs, *(("", v) for v in vertices)])
    return rotations[""] if rotations else None
