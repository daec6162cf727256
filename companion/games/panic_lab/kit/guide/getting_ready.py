"""The page on cutting, folding and placing the camera."""

import math

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_WIDTH_MM, Kit
from printables.outlines import PenPoint
from printables.pen import CUT_GREY, INK, WHITE, Pen
from ...rules.chase import DICE
from ..art import faces as art
from ..art.dice import draw_die_art
from ..order import Order, camera_cm
from . import parts
from .parts import ACCENT, TEXT_MM

_WOOD, _BEAM, _TAB = "#d9b382", "#fff1b8", "#d5d5dc"
_PANEL_MM = 61.0
_RING_AT = (30.0, 43.0)


def add_getting_ready_page(kit: Kit, order: Order) -> None:
    pen = kit.new_page("Getting ready", "You need scissors and a glue stick. Thick matt paper is best.")
    y = parts.draw_heading(pen, "Cut and glue", 0, 2)
    for place, (draw, title, text) in enumerate((_CUTTING, *(_STICKING if order.dice_mm else _FOLDING))):
        with pen.at(place * (AREA_WIDTH_MM - _PANEL_MM) / 2, y):
            pen.draw(outlines.rect(0, 0, _PANEL_MM, 44, 3), parts.PANEL)
            draw(pen)
            parts.draw_note(pen, title, text, 0, 45, _PANEL_MM)
    y = parts.draw_heading(pen, "Place the camera", 0, 90)
    y = pen.paragraph(
        f"Put a phone or a webcam about {camera_cm(order.edition.size)} cm above the ring, looking down, "
        "where nobody will knock it. A laptop’s own camera seldom gets this view.",
        *(0, y, AREA_WIDTH_MM, TEXT_MM),
    )
    for place, (draw, title, text) in enumerate(_MOUNTS):
        with pen.at(place * (AREA_WIDTH_MM - _PANEL_MM) / 2, y + 3):
            pen.draw(outlines.rect(0, 0, _PANEL_MM, 54, 3), parts.PANEL)
            pen.draw(outlines.polygon([(9, 37), (52, 37), (58, 50), (3, 50)]), _WOOD)
            draw(pen)
            parts.draw_note(pen, title, text, 0, 55, _PANEL_MM)
    _draw_good_view(pen, 192)


def _draw_cutting(pen: Pen) -> None:
    for place, tile in enumerate(("amoeba:red-crawling-striped", "lab:yellow")):
        parts.draw_tile(pen, tile, 18.5 + 24 * place, 16, 24)
    pen.draw(outlines.line((30.5, 2), (30.5, 27)), stroke=ACCENT, width=0.6, dash=(1.2, 1.4))
    for flip in (False, True):
        with pen.at(30.5, 32, flip=flip):
            pen.draw("M 1.8 4 L -3 -9 Q -3.4 -3 0.4 4.4 Z", _TAB, INK, 0.3)
            pen.draw(outlines.ellipse(3, 6.8, 2.3, 3), stroke=ACCENT, width=1.1)


def _draw_net(pen: Pen) -> None:
    side = 11
    with pen.at(7, 5.5):
        tabs = ((0, 1, 0), (2, 1, 0), (3, 1, 0), (4, 1, 90), (4, 2, 180), (3, 2, 180), (1, 2, 180))
        for column, row, turn in tabs:
            with pen.at(column * side, row * side, turn=turn):
                pen.draw(outlines.polygon([(0, 0), (3, -2.8), (side - 3, -2.8), (side, 0)]), _TAB, INK, 0.25)
        for place, (column, row) in enumerate(((0, 1), (1, 1), (2, 1), (3, 1), (1, 0), (1, 2))):
            pen.draw(outlines.rect(column * side, row * side, side, side), WHITE, INK, 0.25)
            with pen.at((column + 0.5) * side, (row + 0.5) * side, 0.11):
                draw_die_art(pen, ("colour:red", "colour:purple")[place % 2])


def _draw_cube(pen: Pen) -> None:
    with pen.at(16, 17):
        pen.draw(outlines.polygon([(0, 0), (8, -6), (29, -6), (21, 0)]), CUT_GREY, INK, 0.3)
        pen.draw(outlines.polygon([(8, -6), (5, -14), (26, -14), (29, -6)]), WHITE, INK, 0.3)
        pen.draw(outlines.polygon([(0, 0), (4, -2.4), (19, -2.4), (21, 0)]), _TAB, INK, 0.3)
        pen.draw(outlines.polygon([(21, 0), (29, -6), (29, 15), (21, 21)]), "#e6e6ec", INK, 0.3)
        pen.draw(outlines.rect(0, 0, 21, 21), WHITE, INK, 0.3)
        with pen.at(10.5, 10.5, 0.22):
            draw_die_art(pen, "colour:purple")
        pen.draw(outlines.curved_arrow(10, -85, -175, 0.9, 3.2), ACCENT)


def _draw_stickers(pen: Pen) -> None:
    for row, faces in enumerate(DICE.values()):
        for column in range(6):
            with pen.at(8 + 9 * column, 8.5 + 9 * row, 0.09):
                pen.draw(outlines.rect(-50, -50, 100, 100), WHITE, CUT_GREY, 2)
                draw_die_art(pen, faces[column % len(faces)])


def _draw_blank_die(pen: Pen) -> None:
    pen.draw(outlines.rect(18.5, 11, 27, 27, 5), CUT_GREY)
    pen.draw(outlines.rect(16.5, 8.5, 27, 27, 5), WHITE, INK, 0.3)
    pen.draw(outlines.rect(19, 11, 22, 22), stroke=ACCENT, width=0.4, dash=(1, 1))
    with pen.at(30, 22, 0.22):
        draw_die_art(pen, "colour:purple")


def _draw_watching(pen: Pen, lens: PenPoint, turn: float = 0) -> None:
    """A phone, its beam and the ring that it sees."""
    x, y = _RING_AT
    pen.draw(outlines.polygon([lens, (x + 16, y), (x - 16, y)]) + outlines.ellipse(x, y, 16, 5.5), _BEAM)
    for tile in range(20):
        angle = tile * math.tau / 20
        pen.draw(
            outlines.rect(x + 13 * math.cos(angle) - 1.3, y + 4 * math.sin(angle) - 0.7, 2.6, 1.4),
            WHITE,
            INK,
            0.2,
        )
    with pen.at(*lens, turn=turn):
        pen.draw(outlines.rect(-8, -2.2, 10, 2, 0.8) + outlines.circle(0, -0.4, 0.9), INK)


def _draw_lamp(pen: Pen) -> None:
    pen.draw(outlines.line((25, 1), (25, 6)), stroke=INK, width=0.5)
    pen.draw("M 15 12 Q 25 -1 35 12 Z", art.TEAL)
    _draw_watching(pen, (30, 14.2))


def _draw_tripod(pen: Pen) -> None:
    legs = " ".join(outlines.line((8, 29), foot) for foot in ((4.5, 48), (8.5, 42), (12, 48)))
    pen.draw(f"{legs} {outlines.line((8, 29), (8, 8), (21, 8))}", stroke=art.TEAL, width=1)
    _draw_watching(pen, (27, 9.5))


def _draw_shelf(pen: Pen) -> None:
    pen.draw(outlines.rect(2, 3, 1.6, 34) + outlines.rect(2, 14, 15, 1.8), "#8a6238")
    for book, colour in enumerate((art.TEAL, ACCENT)):
        pen.draw(outlines.rect(5, 11.4 - 2.7 * book, 10 - book, 2.5, 0.5), colour)
    _draw_watching(pen, (20, 7), -20)


def _draw_good_view(pen: Pen, y: float) -> None:
    pen.draw(outlines.rect(0, y + 2, 76, 46, 2), _WOOD, INK, 1.2)
    for tile in range(25):
        with pen.at(*outlines.polar(18, 14.4 * tile, (38, y + 25)), turn=14.4 * tile):
            pen.draw(outlines.rect(-1.8, -1.8, 3.6, 3.6), WHITE, INK, 0.3)
    for x, down in ((33, 21), (40, 19), (43, 27), (35, 29)):
        pen.draw(outlines.rect(x, y + down, 2.4, 2.4, 0.4), WHITE, INK, 0.3)
    y = parts.draw_heading(pen, "What it should see", 82, y)
    for line in (
        "The whole ring, as large as fits, with a little table around it.",
        "Even light, and no lamp reflected in the tiles.",
        "Each arm coming in from its own side. With seven players or more, wear the cuffs.",
    ):
        pen.draw(outlines.circle(83.5, y + 2.5, 0.9), ACCENT)
        y = pen.paragraph(line, 87, y, AREA_WIDTH_MM - 87, TEXT_MM) + 1.5
    text = "Then start the companion. Its page shows this view, and says what to change."
    pen.paragraph(text, 82, y + 1, AREA_WIDTH_MM - 82, TEXT_MM, Font.BOLD)


_CUTTING = (
    _draw_cutting,
    "1  Tiles",
    "Cut along the grey lines. Keep the white edge around each dark frame: the camera needs it.",
)
_STICKING = (
    (_draw_stickers, "2  Stickers", "Cut one row at a time. Each row has the six sides of one die."),
    (
        _draw_blank_die,
        "3  Glue",
        "Glue each sticker in the middle of a side. Pale dice are the easiest for the camera.",
    ),
)
_FOLDING = (
    (
        _draw_net,
        "2  Dice",
        "Cut each cross out in one piece, with its grey tabs. Crease every dashed line, with the pictures "
        "outside.",
    ),
    (
        _draw_cube,
        "3  Glue",
        "Glue the tabs inside, and close the lid last. Crumpled paper in the die keeps it from being "
        "crushed.",
    ),
)
_MOUNTS = (
    (_draw_lamp, "Under a lamp", "Strap it firmly to the shade, away from the hot bulb."),
    (_draw_tripod, "On a tripod or an arm", "Straight above the ring is the best view of all."),
    (_draw_shelf, "From a shelf", "Wedge it so that it cannot fall. The higher, the better."),
)
