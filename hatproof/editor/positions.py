"""Between offsets in a text, and an editor's lines and code units."""

import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from ..base.diagnostics import Place, Source
from ..base.files import lines_in_place, real_path


class EditorText:
    """Only CR, LF and CRLF end an editor's line. `code` has the same offsets, and is what is checked."""

    def __init__(self, uri: str, path: Path | None, raw: str, version: int | None, codec: PositionCodec):
        self.uri, self.path, self.raw, self.version, self.codec = uri, path, raw, version, codec
        self.key = real_path(path) if path else uri

    @cached_property
    def code(self) -> str:
        return lines_in_place(self.raw)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.raw))]

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._starts):
            return len(self.raw)
        start, *end = self._starts[position.line : position.line + 2]
        line = self.raw[start : end[0] if end else None].rstrip("\r\n")
        within = types.Position(0, min(position.character, self.codec.client_num_units(line)))
        return start + self.codec.position_from_client_units([line], within).character

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self.codec.client_num_units(self.raw[self._starts[line] : offset]))

    def range(self, place: Place) -> types.Range:
        return types.Range(self.position(place.start), self.position(place.end))


class Locator:
    """Finds places in any file, be it open or not."""

    def __init__(self, own: EditorText, source: Source, texts: list[EditorText]) -> None:
        self.own, self._known, self._open = own, {source: own}, {text.key: text for text in texts}

    def location(self, place: Place) -> types.Location:
        if (source := place.source) not in self._known:
            path = Path(source.name)
            saved = EditorText(path.absolute().as_uri(), path, source.text, None, self.own.codec)
            self._known[source] = self._open.get(saved.key, saved)
        return types.Location(self._known[source].uri, self._known[source].range(place))
