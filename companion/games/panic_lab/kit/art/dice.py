"""The faces of the dice, within 39 units of the origin.

Each is a few bold shapes, since a 16 mm die has under 20 pixels to a side at 1080p. No long edge runs
close beside the frame, with which it would blur into one.
"""

from printables import outlines
from printables.pen import INK, WHITE, Pen
from .amoebas import BODY_COLOURS, draw_eye
from .faces import LAB_COLOURS, TEAL

# Each lab's glassware, widened to hold an arrow, and where that arrow's middle lies.
_GLASSWARE = {
    "red": ("M -7 -37 L 7 -37 L 7 -31 L 34 20 Q 39 30 28 30 L -28 30 Q -39 30 -34 20 L -7 -31 Z", 6.5),
    "blue": ("M -31 -29 L 24 -29 L 22 20 Q 21 31 10 31 L -10 31 Q -21 31 -22 20 L -24 -20 Z", 4.0),
    "yellow": ("M -7 -37 L 7 -37 L 7 -28 C 44 -18 38 36 0 36 C -38 36 -44 -18 -7 -28 Z", 4.5),
}
_TENTACLES = "M -17 -4 Q -20 12 -32 14 M -8 0 Q -7 22 -17 32 M 8 0 Q 7 22 17 32 M 17 -4 Q 20 12 32 14"
_SLUG = "M -37 26 Q -28 8 -10 5 C 3 3 -1 -17 16 -17 C 31 -17 33 -2 30 11 Q 27 29 8 29 Q -20 30 -37 26 Z"


def draw_die_art(pen: Pen, face: str) -> None:
    match face.split(":"):
        case ["lab", lab, direction]:
            _draw_lab(pen, lab, clockwise=direction == "clockwise")
        case ["colour", colour]:
            _draw_colour(pen, colour)
        case ["shape", "tentacled"]:
            pen.draw(outlines.ellipse(0, -17, 23, 20), TEAL)
            pen.draw(_TENTACLES, stroke=TEAL, width=10)
        case ["shape", _]:
            pen.draw(_SLUG, TEAL)
            pen.draw("M 11 -12 L 3 -31 M 21 -12 L 26 -31", stroke=TEAL, width=8)
        case [_, "striped"]:
            pen.draw("M -30 30 L 30 -30 M -31 -9 L -9 -31 M 9 31 L 31 9", stroke=TEAL, width=14)
        case _:
            spots = (outlines.polar(26.5, 72 * spot - 90, (0, 2)) for spot in range(5))
            pen.draw(" ".join(outlines.circle(x, y, 11) for x, y in spots), TEAL)


def _draw_lab(pen: Pen, lab: str, *, clockwise: bool) -> None:
    """The arrow goes nearly all the way round, so it means the same at any turn."""
    glass, middle = _GLASSWARE[lab]
    pen.draw(glass, LAB_COLOURS[lab], INK, 4)
    with pen.at(0, middle, 1.08 if lab == "yellow" else 0.9, flip=not clockwise):
        arrow = outlines.round_arrow(13, 0, 262, 10, 21)
        pen.draw(arrow, stroke=INK, width=2.6)
        pen.draw(arrow, WHITE if clockwise else INK)


def _draw_colour(pen: Pen, colour: str) -> None:
    """As on the tiles, red has one eye, and purple is spiky and has two."""
    if colour == "red":
        splash = [outlines.polar((42, 37, 24, 37)[step % 4], 22.5 * step + 45) for step in range(16)]
        pen.draw(outlines.smooth(splash), BODY_COLOURS[colour], INK, 2)
        draw_eye(pen, 0, 0, 12)
    else:
        spikes = [outlines.polar(25 if step % 2 else 38, 22.5 * step) for step in range(16)]
        pen.draw(outlines.polygon(spikes), BODY_COLOURS[colour], BODY_COLOURS[colour], 3)
        for x in (-10, 10):
            draw_eye(pen, x, -3, 8)
