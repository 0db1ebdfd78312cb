"""Lark's parser for grammar/hat.lark. Building it takes half a second, so it is kept.

It decides what a text means, so it lies with Python's byte code, and not in the user's cache. It is pickled
whole, which loads in half the time of Lark's own form.
"""

import copyreg
import os
import pickle
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

import lark
from lark.parsers.lalr_analysis import Action

from ..base.resources import shipped
from . import builder


@cache
def lark_parser() -> lark.Lark:
    grammar = (shipped("grammar") / "hat.lark").read_bytes()
    edition = crc32(grammar + Path(builder.__file__).read_bytes() + lark.__version__.encode())
    kept = Path(cache_from_source(__file__)).with_suffix(f".{edition:x}.lark")
    parser: lark.Lark
    try:
        parser = pickle.loads(kept.read_bytes())
    except Exception:  # a damaged pickle can raise anything
        parser = lark.Lark(grammar.decode(), parser="lalr", lexer="basic", transformer=builder.Builder())
        with suppress(Exception):  # in a read-only folder, or with a Lark that cannot be pickled
            _write(kept, _pickled(parser))
    return parser


def _pickled(parser: lark.Lark) -> bytes:
    """Modules go by name, and so do Shift and Reduce, which Lark compares by identity."""
    by_name: dict[type, Any] = {ModuleType: lambda module: (import_module, (module.__name__,)), Action: str}
    pickler = pickle.Pickler(stream := BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | by_name
    pickler.dump(parser)
    return stream.getvalue()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.urandom(8).hex()}")  # so that two runs never write one file
    draft.write_bytes(data)
    draft.replace(path)
