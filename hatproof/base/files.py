"""Finding files, and reading text as people save it."""

import json
import os
import re
from pathlib import Path

from .diagnostics import Place, Problem, Source

Stamp = tuple[int, ...] | None
TABLES_SUFFIX, PROOF_SUFFIX = ".tables.json", ".lrat"  # of the evidence that the solver writes
MAX_TEXT_BYTES = 16 << 20
_LINE_END = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")


def read_bytes(path: Path, most: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(most + 1)
    except (OSError, ValueError) as error:
        raise Problem("file", f"cannot be read: {reason_of(error)}", file=str(path)) from None
    if len(data) > most:
        raise Problem("file", f"is larger than the limit of {most >> 20} MiB", file=str(path))
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark, and with any kind of line end."""
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = clean_lines(error.object[: error.start].decode(encoding or error.encoding, "replace"))
        place = Place(Source(name, before), len(before), len(before) + 1)
        message = (
            f"the byte 0x{error.object[error.start]:02X} is not valid {(encoding or error.encoding).upper()}"
        )
        raise Problem("encoding", message + "; save the file as UTF-8", place) from None
    if "\0" in text:
        raise Problem("encoding", "is not a text file: it holds a NUL character", file=name)
    return clean_lines(text)


def clean_lines(text: str) -> str:
    # DOS tools end a file with Ctrl-Z.
    return _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))


def lines_in_place(text: str) -> str:
    """Like `clean_lines`, but every character keeps its offset."""
    ended = text.removesuffix("\x1a").ljust(len(text))
    return _LINE_END.sub(lambda match: "\n".rjust(len(match[0])), ended)


def find_files(paths: list[Path]) -> list[Path]:
    """The files, and the .hat files in the folders and below, through links too, but not the hidden ones.

    What cannot be listed or followed is returned as a file, so that reading it fails and says why.
    """
    found: list[Path] = []
    visited: set[str] = set()
    waiting = paths[::-1]
    while waiting:
        path = waiting.pop()
        try:
            names = sorted(os.listdir(path))
        except (OSError, ValueError):
            found.append(path)
            continue
        if (real := os.path.realpath(path)) not in visited:
            visited.add(real)
            inside = [path / name for name in names if not name.startswith(".")]
            found += (entry for entry in inside if not os.path.isdir(entry) and _must_be_read(entry))
            waiting += filter(os.path.isdir, reversed(inside))
    return found


def _must_be_read(path: Path) -> bool:
    """A derivation, or what may have been a folder and is out of reach."""
    return path.suffix.lower() == ".hat" or not (path.suffix or os.path.exists(path))


def real_path(path: Path) -> str:
    """One name for all the ways to a file."""
    try:
        return os.path.realpath(path)
    except ValueError:  # no file can have this name
        return str(path)


def stamp_of(path: Path) -> Stamp:
    """What changes when the file does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def reason_of(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
