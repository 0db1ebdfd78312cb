"""Plans that show a game losing: components, cliques, leaves, gluing, Shearer and half-edges."""

from collections.abc import Iterator

from ...kernel.limits import Exhausted, budget
from ...kernel.rules.finite import first_not_positive
from .boards import Board, Label, Plan, assembled
from .effort import Effort
from .orders import narrow_order

_DEEPEST = 12  # reductions inside each other


def lose(board: Board, effort: Effort, depth: int = 0) -> Plan | None:
    """`depth` counts the reductions so far. They may give the sages an advantage, so get less effort."""
    if board.hint:
        return effort.solved(board, False)
    if any(guesses >= hats for guesses, hats in board.labels.values()) or effort.is_known(board, True):
        return None
    if plan := _clique(board):
        return plan
    if depth > _DEEPEST or not effort.step(board.size):
        return None
    components = board.strong_components()
    if len(components) > 1:
        return _cut(board, components, effort, depth)
    blocks = list(board.blocks())
    if len(blocks) == 1:
        return _block(board, effort, depth)
    return (
        _pruned(board, blocks, effort, depth, gluing=False)
        or _shearer(board, effort)
        or _pruned(board, blocks, effort, depth, gluing=True)
        or _block(board, effort, depth)
    )


def _clique(board: Board) -> Plan | None:
    """The kernel's work on a clique is quadratic, so a large sparse game is left to other rules."""
    affordable = len(board) ** 2 <= 1600 + 20 * board.size
    return Plan(board, False, "clique", nests=True) if affordable and board.chance(board.labels) < 1 else None


def _cut(board: Board, components: list[list[str]], effort: Effort, depth: int) -> Plan | None:
    """Halving keeps the proof shallow, however many components there are."""
    if len(components) == 1:
        return lose(board, effort, depth)
    if len(components) == len(board) > 2 and board.size == len(board):
        return _shearer(board, effort)
    middle, plans = len(components) // 2, []
    for half in (components[:middle], components[middle:]):
        plan = _cut(board.part(v for component in half for v in component), half, effort, depth)
        if plan is None:
            return None
        plans.append(plan)
    plans.sort(key=lambda plan: len(plan.board))
    text = f"cut({{0}}, {{1}}, part: [{', '.join(plans[0].board.labels)}])"
    return Plan(board, False, text, tuple(plans), nests=True)


def _shearer(board: Board, effort: Effort) -> Plan | None:
    try:
        with budget(min(1_000_000 * 4**effort.round, 15_000_000)):
            if first_not_positive(list(board.sages), narrow_order(board.sages)) is None:
                return Plan(board, False, "shearer", nests=True)
    except Exhausted:
        effort.cut_short |= effort.round < 2
    return None


def _without_leaf(leaf: Label, neighbour: Label) -> Label:
    return neighbour._replace(hats=neighbour.hats - leaf.guesses * neighbour.hats // leaf.hats)


def _with_leaves(board: Board, leaves: list[str], rest: Plan) -> Plan:
    if not leaves:
        return rest
    return Plan(board, False, f"remove_leaf({{0}}, {', '.join(leaves)})", (rest,), nests=True)


def _pruned(
    board: Board, blocks: list[tuple[str, list[str]]], effort: Effort, depth: int, *, gluing: bool
) -> Plan | None:
    """From the outside in: a block that loses at a strong vertex comes off, and a leaf is removed.

    Gluing costs the rest of the game nothing, and a leaf costs its neighbour some hats.
    """
    root, labels = blocks[-1][0], dict(board.labels)
    kept: dict[str, list[str]] = {v: [v] for v in labels}  # with the blocks that still hang from v
    glued: dict[str, Plan] = {}  # by the first of the block's other vertices
    leaves = []
    for joint, others in blocks:
        body = [u for v in others for u in kept[v]]
        after = _without_leaf(labels[body[0]], labels[joint])
        if gluing and joint != root and (len(body) > 1 or after != labels[joint]):
            piece = board.part([joint, *body], labels, {joint: _strong(labels[joint])})
            if len(body) == 1:
                plan = _clique(piece)
            else:
                plan = _block(piece, effort, depth) if len(body) == len(others) else None
            if plan:
                glued[others[0]] = plan
                continue
        if len(body) > 1:
            kept[joint] += body
        elif after.hats > after.guesses:
            labels[joint] = after
            leaves.append(body[0])
        else:
            return None
    if not (glued if gluing else leaves):
        return None
    core = lose(board.part(kept[root], labels), effort, depth + bool(leaves))
    return core and _glued(board, blocks, core, glued, leaves)


def _strong(label: Label) -> Label:
    return Label(label.guesses, label.guesses + 1)


def _glued(
    board: Board, blocks: list[tuple[str, list[str]]], core: Plan, glued: dict[str, Plan], leaves: list[str]
) -> Plan:
    """Give each piece its leaves back, and glue the pieces together."""
    root = blocks[-1][0]
    piece_of = {root: 0}
    pieces: list[tuple[Plan, str | None, list[str], list[str]]] = [(core, None, [root], [])]
    for joint, others in reversed(blocks):
        if others[0] in glued:
            pieces.append((glued[others[0]], joint, [joint], []))
        number = len(pieces) - 1 if others[0] in glued else piece_of[joint]
        piece_of.update(dict.fromkeys(others, number))
        pieces[number][2].extend(others)
    for leaf in leaves:
        pieces[piece_of[leaf]][3].append(leaf)
    whole = []
    for plan, at, vertices, own in pieces:
        part = board.part(vertices, {at: _strong(board.labels[at])} if at else {})
        whole.append((_with_leaves(part, own, plan), at))
    return assembled(board, "glue", whole)


def _block(board: Board, effort: Effort, depth: int) -> Plan | None:
    if plan := _clique(board):
        return plan
    if board.size == len(board) ** 2:
        return None  # a clique wins with these labels
    if plan := _shearer(board, effort):
        return plan
    if plan := effort.solved(board, False, 4 if depth else 1):
        return plan
    if effort.is_known(board, True) or (effort.round and depth > 1):
        return None
    for text, easier in _reductions(board):
        if not effort.step(board.size):
            break
        if plan := lose(easier, effort, depth + 1):
            return Plan(board, False, text, (plan,), nests=True)
    return None


def _reductions(board: Board) -> Iterator[tuple[str, Board]]:
    """Smaller games that are no harder for the sages, each with the rule that leads to it."""
    labels = board.labels
    for v, seen in board.sees.items():
        if len(seen) == 1:
            rest = (u for u in labels if u != v)
            relabelled = {seen[0]: _without_leaf(labels[v], labels[seen[0]])}
            yield f"remove_leaf({{0}}, {v})", board.part(rest, relabelled)
    for v in labels:
        yield from _blinded(board, [(u, v) for u in board.digraph.predecessors(v)])
    for u, seen in board.sees.items():
        for v in seen:
            yield from _blinded(board, [(u, v)])


def _blinded(board: Board, arcs: list[tuple[str, str]]) -> Iterator[tuple[str, Board]]:
    more = {
        u: board.labels[u]._replace(guesses=board.labels[u].guesses * board.labels[v].hats) for u, v in arcs
    }
    if arcs and all(guesses < hats for guesses, hats in more.values()):
        sees = board.sees | {u: tuple(x for x in board.sees[u] if x != v) for u, v in arcs}
        text = f"remove_half_edges({{0}}, {', '.join(f'{u} -> {v}' for u, v in arcs)})"
        yield text, Board(board.labels | more, sees)
