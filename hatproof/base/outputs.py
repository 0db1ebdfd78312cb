"""Writing files so that none is ever half written, and nobody's work is lost."""

import os
import re
import stat
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from .diagnostics import Problem
from .files import reason_of

DERIVATION_HEADING = (
    "# Written by `hatproof decide`, which may overwrite this file unless this line is removed."
)
# How hatproof's own files start. Its graph6, GraphML and plain text look like anybody's, so are kept.
_OWN_STARTS = (
    re.escape(DERIVATION_HEADING),
    r"(#|\(\*) Written by `hatproof coq`, which may overwrite",
    r"(\\(documentclass|usepackage|begin\{document\}|appendix).*\n){0,8}% Written by hatproof ",
    r'\{"format": "hatproof-certificate"',
    r"graph6,(lower,upper|verdict),rules,seconds,reason\n",
    r'\{\n  "(vertices|lemmas)": \[\n    \{"name": ',
    r'\{\n"[^"]+": \[\[',
    r'(di)?graph ".*" \{\n  (".*" \[label=".*", hats="|rankdir=LR;\n  node \[shape="box"\])',
    r"""<svg .* text-anchor="middle" font-family="'Times New Roman', Times, serif" """,
    r"\\begin\{tikzpicture\}\[x=1cm, y=1cm, line width=0.5pt, line join=round,\n",
)


def check_output(path: Path, inputs: Iterable[Path] = (), *, derivation: bool = False) -> None:
    """Refuse a place that must not be written to. Only a `derivation` may have the name of one."""
    if "\0" in str(path):
        raise Problem("file", "cannot be written: its name holds a NUL character", file=str(path))
    target = Path(os.path.realpath(path))
    if not derivation and ".hat" in (path.suffix.lower(), target.suffix.lower()):
        fault = "names a derivation, so this output will not be written there"
    elif os.path.isdir(target):
        fault = "cannot be written: it is a folder"
    elif not os.path.isfile(path):
        if os.path.isdir(target.parent):
            return
        fault = "cannot be written: its folder does not exist"
    elif any(os.path.exists(other) and path.samefile(other) for other in inputs):
        fault = "is an input, and will not be overwritten"
    elif not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):  # root passes the second test
        fault = "is read-only, and will not be overwritten"
    else:
        return
    raise Problem("file", fault, file=str(path))


def write_file(path: Path, text: str) -> Path | None:
    """Replace the file only by a complete new one. Devices and pipes are written to.

    A file that hatproof did not write is kept beside it, and its new name is returned.
    """
    data, kept = text.encode(), None
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return None
        target = path.resolve()
        temporary = target.with_name(f".hatproof-{os.getpid()}-{os.urandom(4).hex()}.tmp")
        try:
            with temporary.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
                if _is_foreign(target, data):
                    place = target if path.is_symlink() else path
                    names = (Path(f"{place}.bak{k if k > 1 else ''}") for k in count(1))
                    kept = target.rename(next(name for name in names if not os.path.lexists(name)))
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except (OSError, RuntimeError) as error:
        raise Problem("file", f"cannot be written: {reason_of(error)}", file=str(path)) from None
    return kept


def check_folder(folder: Path) -> None:
    if "\0" in str(folder) or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise Problem("file", "cannot be written to: it is not a folder", file=str(folder))


def write_folder(folder: Path, files: Mapping[str, str], heading: str) -> None:
    """Nothing is written if a file is in the way that lacks the heading. What is unchanged keeps its date."""
    path, changed = folder, {}
    try:
        for name, text in files.items():
            old = path.read_bytes() if os.path.lexists(path := folder / name) else None
            if old is not None and heading.encode() not in old.partition(b"\n")[0]:
                raise Problem(
                    "file", "was not written by hatproof, and will not be overwritten", file=str(path)
                )
            if old != text.encode():
                changed[path] = text
        for path, text in changed.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, text)
    except OSError as error:
        raise Problem("file", f"cannot be written: {reason_of(error)}", file=str(path)) from None


def _is_foreign(path: Path, new: bytes) -> bool:
    with path.open("rb") as stream:
        old = stream.read(len(new) + 1000)
    start = old[:1000].decode(errors="replace").replace("\r\n", "\n")
    return old not in (b"", new) and not any(re.match(own, start) for own in _OWN_STARTS)
