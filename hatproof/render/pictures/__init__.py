"""Pictures of games. One layout serves SVG and TikZ."""

from ...kernel.games import Game, shape
from .games import draw_game
from .tikz import as_tikz


def tikz_figure(game: Game, width_cm: float = 12) -> str | None:
    """A tikzpicture of a game without parameters, or None if it cannot be drawn well at this width.

    Long families are elided, so the game may be of any size. A bare graph gets no labels.
    """
    drawing = draw_game(game, width_cm, labelled=game != shape(game))
    return as_tikz(drawing) if drawing and drawing.discs else None
