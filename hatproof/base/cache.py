"""The user's cache folder. Whatever is in it may be missing, stale or damaged."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from .lazy import LazyModule

if TYPE_CHECKING:
    import platformdirs
else:  # `verify` runs on the standard library alone
    platformdirs = LazyModule("platformdirs")

MOST_BYTES = 64 << 20  # of a shelf
LARGEST_PAGE = 8 << 20
_BLOCK = 4096  # what a file takes besides
_OURS = re.compile(r"[0-9a-f]{32}|[0-9a-f]{16}\.draft")
_OFF = "HATPROOF_NO_CACHE"


def cache_folder() -> Path:
    """It may not exist yet, and may be read-only. The variable HATPROOF_CACHE names another."""
    return Path(os.environ.get("HATPROOF_CACHE") or platformdirs.user_cache_dir("hatproof", appauthor=False))


@cache
def edition(*packages: str) -> str:
    """A digest of this code. What other code worked out need not be what this would."""
    digest = sha256()
    for package in packages:
        for folder, _, names in sorted(os.walk(Path(__file__).parents[1] / package)):
            for name in sorted(name for name in names if name.endswith(".py")):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    digest.update(file.read())
    return digest.hexdigest()


def is_on() -> bool:
    return not os.environ.get(_OFF)


@contextmanager
def switched_off() -> Iterator[None]:
    """In every thread, and in the processes that start meanwhile."""
    was_on = is_on()
    os.environ[_OFF] = os.environ.get(_OFF) or "1"
    try:
        yield
    finally:
        if was_on:
            del os.environ[_OFF]


class Shelf:
    """Named pages of bytes, in a folder of the cache. One that is damaged reads as missing."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name
        self._room = 0  # the bytes that may be written before the folder is measured again

    def read(self, name: str) -> bytes | None:
        path = self._path(name)
        try:
            if not path.is_file() or path.stat().st_size > LARGEST_PAGE:
                return None
            seal, _, page = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)  # those that are unused longest go first
        return page if seal == _seal(name, page) else None

    def write(self, name: str, page: bytes) -> None:
        """A reader finds the old page or the new one, even if this run is killed."""
        data = _seal(name, page) + b"\n" + page
        draft = self._folder / f"{os.urandom(8).hex()}.draft"
        try:
            if len(data) > LARGEST_PAGE:
                self._path(name).unlink()
                return
            self._make_room(len(data) + _BLOCK)
            draft.write_bytes(data)
            draft.replace(self._path(name))
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def _path(self, name: str) -> Path:
        return self._folder / sha256(name.encode(errors="replace")).hexdigest()[:32]

    def _make_room(self, size: int) -> None:
        if size > self._room:
            self._folder.mkdir(parents=True, exist_ok=True)
            files = []
            for file in os.scandir(self._folder):
                with suppress(OSError):  # another run has removed it
                    if _OURS.fullmatch(file.name):
                        files.append((file.stat().st_mtime, file.stat().st_size + _BLOCK, file.path))
            self._room = MOST_BYTES - sum(taken for _, taken, _ in files)
            for _, taken, path in sorted(files) if size > self._room else ():
                if self._room < size + MOST_BYTES // 4:
                    Path(path).unlink(missing_ok=True)
                    self._room += taken
        self._room -= size


def _seal(name: str, page: bytes) -> bytes:
    return sha256(name.encode(errors="replace") + b"\n" + page).hexdigest().encode()
