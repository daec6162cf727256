"""What the guide's pages share."""

from collections.abc import Sequence

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_WIDTH_MM
from printables.pen import INK, WHITE, Pen
from ..art import brush as c
from ..art.gallery import draw_picture
from ..art.park import draw_rune_sign

TEXT_MM = 3.6
PANEL = "#f3effc"
_ROW_MM = 6.4


def draw_icon(pen: Pen, name: str, x: float, y: float, size: float) -> None:
    """A picture, a rune's sign, or a die such as `d6:4`, about its centre."""
    kind, _, which = name.partition(":")
    if kind == "rune":
        draw_rune_sign(pen, int(which), x, y, 0.42 * size)
    elif kind == "d6":
        pen.draw(
            outlines.rect(x - 0.35 * size, y - 0.35 * size, 0.7 * size, 0.7 * size, size / 8), WHITE, INK, 0.4
        )
        pen.text(which, x, y + 0.2 * size, 0.55 * size, Font.TITLE, c.NAVY, "centre")
    elif kind in ("d4", "d20"):
        for step, fill in ((60, c.LILAC), (120, WHITE)):
            corners = [outlines.polar(size / 2, angle, (x, y)) for angle in range(30, 390, step)]
            pen.draw(outlines.polygon(corners), fill, INK, 0.4)
        pen.text(which, x, y + 0.15 * size, 0.33 * size, Font.TITLE, align="centre")
    else:
        draw_picture(pen, name, x, y, size)


def draw_heading(pen: Pen, text: str, y: float, x: float = 0) -> float:
    """From its top left. Returns the y below it."""
    pen.text(text, x, y + 6, 6.5, Font.TITLE, c.PLUM)
    return y + 9


def draw_table(pen: Pen, rows: Sequence[Sequence[str]], y: float, first_mm: float) -> float:
    """As wide as the page, with headings in its first row and column. Returns the y below it."""
    across = (AREA_WIDTH_MM - first_mm) / (len(rows[0]) - 1)
    for number, (label, *cells) in enumerate(rows):
        if number % 2 == 0:
            pen.draw(outlines.rect(0, y, AREA_WIDTH_MM, _ROW_MM, 1.5), PANEL)
        pen.text(label, 2, y + 4.5, 3.4, Font.BOLD, max_width=first_mm - 3)
        for column, cell in enumerate(cells):
            font = Font.BODY if number else Font.BOLD
            pen.text(cell, first_mm + (column + 0.5) * across, y + 4.5, 3.4, font, INK, "centre", across - 2)
        y += _ROW_MM
    return y
