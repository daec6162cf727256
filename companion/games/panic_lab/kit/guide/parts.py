"""What the guide's pages share.

Pieces are drawn without tag or dark frame, so that a page left on the table is not read as part of the game.
"""

from printables import outlines
from printables.fonts import Font
from printables.pen import CUT_GREY, WHITE, Pen
from ..art import faces as art
from ..art.dice import draw_die_art

TEXT_MM = 3.6
PANEL = "#eef6f6"
ACCENT = "#d9480f"


def draw_tile(pen: Pen, tile: str, x: float, y: float, size: float) -> None:
    """About its centre."""
    with pen.at(x, y, size / 90):
        pen.draw(outlines.rect(-45, -45, 90, 90, 6), WHITE, CUT_GREY, 1.6)
        art.draw_tile_art(pen, tile)


def draw_die(pen: Pen, face: str, x: float, y: float, size: float) -> None:
    with pen.at(x, y, size / 94):
        pen.draw(outlines.rect(-43, -41, 94, 94, 16), CUT_GREY)
        pen.draw(outlines.rect(-47, -47, 94, 94, 16), WHITE, CUT_GREY, 1.6)
        draw_die_art(pen, face)


def draw_badge(pen: Pen, number: int, x: float, y: float) -> None:
    pen.draw(outlines.circle(x, y, 3.1), ACCENT, WHITE, 0.5)
    pen.text(str(number), x, y + 1.5, 4.2, Font.TITLE, WHITE, "centre")


def draw_heading(pen: Pen, text: str, x: float, y: float) -> float:
    """From its top left. Returns the y below it."""
    pen.text(text, x, y + 5.5, 6, Font.TITLE, art.TEAL)
    return y + 8


def draw_note(pen: Pen, title: str, text: str, x: float, y: float, width: float) -> float:
    """A paragraph under a bold line. Returns the y below it."""
    pen.text(title, x, y + 4, 4, Font.BOLD, max_width=width)
    return pen.paragraph(text, x, y + 5.2, width, TEXT_MM)
