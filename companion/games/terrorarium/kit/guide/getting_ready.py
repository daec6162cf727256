"""How to make the kit, and how to lay it under a camera."""

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_WIDTH_MM, Kit
from printables.pen import INK, WHITE, Pen
from ..art import brush as c
from ..art.park import whole_board
from ..format import BOARD_MM, SHEETS, sheet_box
from .parts import TEXT_MM, draw_heading, draw_icon

_MAKING = {
    "The board": "Cut out the six sheets. Lay them edge to edge, as below, and tape their backs. "
    "A few millimetres out of line do no harm.",
    "Markers and cards": "Glue the markers to a cereal box, and the cards too if they show through. "
    "Keep the white edge around each dark frame.",
    "Dice": "Score each dashed line with an empty ballpoint, fold with the pictures outside, and glue. "
    "The d4 has eight faces, so that one of them is on top. Any dice that you own will do as well.",
}
_FILMING = {
    "The camera": "You can play without one. If you use one, hang it about a metre over the "
    "board, so that it sees all six sheets and the table on both sides.",
    "Markers": "Lay them side by side in a space, never stacked. Keep spare ones off the board. "
    "The camera looks once your hands have left.",
    "Dice and cards": "Throw beside the board, when the page asks for that die. "
    "Lay each card that you draw face up beside the board, or hold it up to the camera.",
}
_SCALE = 0.2


def add_getting_ready(kit: Kit) -> None:
    pen = kit.new_page("Getting ready", "You need scissors, tape and a glue stick.")
    y = _draw_notes(pen, _MAKING, draw_heading(pen, "Make the kit", 0))
    y = _draw_layout(pen, y + 5)
    _draw_notes(pen, _FILMING, draw_heading(pen, "Let the companion follow the game", y + 7))


def _draw_notes(pen: Pen, notes: dict[str, str], y: float) -> float:
    for title, text in notes.items():
        pen.text(title, 0, y + 4, 4, Font.BOLD)
        y = pen.paragraph(text, 0, y + 5, AREA_WIDTH_MM, TEXT_MM) + 2
    return y


def _draw_layout(pen: Pen, y: float) -> float:
    width, height = (side * _SCALE for side in BOARD_MM)
    pen.draw(outlines.rect(0, y, AREA_WIDTH_MM, height + 10, 4), "#f1e2c8")
    with pen.at((AREA_WIDTH_MM - width) / 2, y + 5, _SCALE):
        whole_board().draw(pen)
        for sheet in SHEETS:
            left, top, across, down = sheet_box(sheet)
            pen.draw(outlines.rect(left, top, across, down), stroke=INK, width=1.5)
            pen.draw(outlines.circle(left + across / 2, top + down / 2, 24), c.PLUM, WHITE, 3)
            pen.text(str(sheet), left + across / 2, top + down / 2 + 12, 34, Font.TITLE, WHITE, "centre")
    for row, (card, die) in enumerate(
        (("event:tour-bus", "d20:14"), ("monster:gloop", "d4:3"), ("equipment:zap-stick", "d6:5"))
    ):
        middle = y + 29 + 27 * row
        pen.draw(outlines.rect(10, middle - 12, 19, 24, 1.5), WHITE, INK, 0.3)
        draw_icon(pen, card, 19.5, middle, 16)
        draw_icon(pen, die, AREA_WIDTH_MM - 19.5, middle, 18)
    for x, label in ((19.5, "Cards"), (AREA_WIDTH_MM - 19.5, "Dice")):
        pen.text(label, x, y + 12, 5.5, Font.TITLE, align="centre")
    return y + height + 10
