"""Reading text as people save it, and writing files so that none is ever half written."""

import codecs
import os
import re
import stat
from pathlib import Path

from .diagnostics import Place, Problem, Source

MAX_TEXT_BYTES = 16 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None and data[:400].count(0) * 3 > len(data[:400]):
        encoding = "utf-16-le" if data[1:400:2].count(0) > data[0:400:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        before = clean_lines(data[: error.start].decode(encoding or "utf-8", "replace"))
        place = Place(Source(name, before), len(before), len(before) + 1)
        message = f"the byte 0x{data[error.start]:02X} is not valid {(encoding or 'utf-8').upper()}"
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
