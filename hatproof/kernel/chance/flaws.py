"""The refusal of a strategy."""

from ..limits import Refused


class Flaw(Refused):
    """`line` is the position of the strategy's line that is to blame, if one is."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
