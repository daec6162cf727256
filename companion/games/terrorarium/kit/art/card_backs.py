"""The backs of the three decks: a pattern over the whole page, since a home printer turns a sheet 3 to 4 mm askew.

Each is busy enough to hide the front's print, and has a shape of its own for a grey printer.
"""

from itertools import product

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_HEIGHT_MM, AREA_WIDTH_MM
from printables.pen import WHITE, Pen
from .card_fronts import CARD_MM
from .pieces import KIND_COLOURS

# Both divide a card's size, so that every card of a deck has the same back.
_CELL_MM, _LABEL_STEP_MM = (CARD_MM[0] / 9, CARD_MM[1] / 12), (CARD_MM[0], CARD_MM[1] / 4)
_MOTIFS = {  # teeth, rivets and sparks, about the middle of a cell
    "monster": lambda x, y: outlines.polygon([(x - 3.5, y - 2.8), (x + 3.5, y - 2.8), (x, y + 3)]),
    "equipment": lambda x, y: outlines.circle(x, y, 2.5),
    "event": lambda x, y: outlines.polygon(
        [outlines.polar(1.8 if n % 2 else 3.4, 45 * n, (x, y)) for n in range(8)]
    ),
}


def draw_backs(pen: Pen, kind: str) -> None:
    colour = KIND_COLOURS[kind]
    with pen.inside(outlines.rect(0, 0, AREA_WIDTH_MM, AREA_HEIGHT_MM)):
        pen.draw(" ".join(_MOTIFS[kind](x, y) for x, y in _staggered(*_CELL_MM)), colour)
        for x, y in _staggered(*_LABEL_STEP_MM):
            pen.draw(outlines.rect(x - 14, y - 3.5, 28, 7, 3.5), colour, WHITE, 0.6)
            pen.text(kind.upper(), x, y + 1.5, 4.2, Font.TITLE, WHITE, "centre")


def _staggered(across: float, down: float) -> list[tuple[float, float]]:
    cells = product(range(int(AREA_WIDTH_MM / across) + 1), range(int(AREA_HEIGHT_MM / down) + 1))
    return [(across * (column + row % 2 / 2), down * (row + 0.5)) for column, row in cells]
