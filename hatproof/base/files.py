"""Reading text as people save it, and writing files so that none is ever half written."""

import json
import os
import re
import stat
from pathlib import Path

from .diagnostics import Place, Problem, Source

MAX_TEXT_BYTES = 16 << 20
_LINE_END = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")


def read_bytes(path: Path, most: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(most + 1)
    except (OSError, ValueError) as error:
        raise Problem("file", f"cannot be read: {_reason(error)}", file=str(path)) from None
    if len(data) > most:
        raise Problem("file", f"is larger than the limit of {most >> 20} MiB", file=str(path))
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark, and with any kind of line end."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = clean_lines(error.object[: error.start].decode(error.encoding, "replace"))
        place = Place(Source(name, before), len(before), len(before) + 1)
        message = f"the byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}"
        raise Problem("encoding", message + "; save the file as UTF-8", place) from None
    if "\0" in text:
        raise Problem("encoding", "is not a text file: it holds a NUL character", file=name)
    return clean_lines(text)


def clean_lines(text: str) -> str:
    # DOS tools end a file with Ctrl-Z.
    return _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))


def write_atomically(path: Path, content: str | bytes) -> None:
    """An existing file is replaced only by a complete new one. Devices and pipes are written to."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = path.resolve()
        temporary = target.with_name(f".hatproof-{os.getpid()}-{os.urandom(4).hex()}.tmp")
        try:
            with temporary.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise Problem("file", f"cannot be written: {_reason(error)}", file=str(path)) from None


def refuse_to_overwrite(output: Path, inputs: list[Path]) -> None:
    """A slip in the order of arguments must not cost a derivation."""
    if os.path.isfile(output) and any(os.path.exists(path) and output.samefile(path) for path in inputs):
        raise Problem("file", "is an input, and will not be overwritten", file=str(output))


def refuse_derivation_as_output(output: Path) -> None:
    if output.suffix.lower() == ".hat":
        raise Problem(
            "file", "names a derivation, so this output will not be written there", file=str(output)
        )


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
