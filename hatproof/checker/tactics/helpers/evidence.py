"""Evidence that is too large for a derivation, and lies in a file beside it."""

from ....base.diagnostics import Problem, Source
from ....base.files import decode, read_bytes, stamp_of
from ....syntax.tree import Node
from ...scope import Scope

MAX_EVIDENCE_BYTES = 128 << 20


def read_evidence(scope: Scope, node: Node, suffix: str) -> Source:
    if node.name is None:
        raise Problem("syntax", f"expected a plain name: `file: name` reads name{suffix}", node.place)
    name = node.name + suffix
    if name in scope.module.source.unsaved:
        return Source(name, scope.module.source.unsaved[name])
    if scope.module.path is None:
        raise Problem("file", f"this text is not saved, so no {name} lies beside it", node.place)
    path = scope.module.path.with_name(name)
    scope.entry.reads_files.setdefault(path, stamp_of(path))
    try:
        data = read_bytes(path, MAX_EVIDENCE_BYTES)
    except Problem as problem:
        raise Problem(problem.code, f"{path} {problem.message}", node.place) from None
    return Source(str(path), decode(data, str(path)))
