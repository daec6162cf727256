"""What is drawn inside the frames of tiles and cuffs, within 39 units of the origin.

People keep kits for years and the reader knows these pictures, so they are part of the kit's format.
Faces differ in large light and dark shapes, so that a grey print at 20 pixels a face still tells them apart.
"""

from printables import outlines
from printables.fonts import Font
from printables.pen import INK, WHITE, Pen
from .amoebas import BODY_COLOURS, CREAM, draw_amoeba, draw_eyes, draw_silhouette

LAB_COLOURS = {"red": "#f0372b", "blue": "#2f80f5", "yellow": "#ffd91f"}
PLAYER_COLOURS = (
    *("#ffb3a7", "#1546c2", "#ffe566", "#0c6b45", "#ffc27a"),
    *("#5a23a8", "#a5e4ff", "#a3123f", "#c5f08c", "#4a3524"),
)
"""Odd numbers are light and even ones dark, which parts 6 from 9 and 3 from 8 at any turn."""

TEAL = "#0b5c63"
_STEEL = "#c9d2dc"
_ZAP = "#b9ec4b"

# Each lab has glassware of its own shape: a triangle, a square and a ball.
_GLASSWARE = {
    "red": "M -6 -24 L 6 -24 L 6 -14 L 27 18 Q 30 24 23 24 L -23 24 Q -30 24 -27 18 L -6 -14 Z",
    "blue": "M -26 -21 L 22 -21 L 22 20 Q 22 24 18 24 L -18 24 Q -22 24 -22 20 L -22 -15 Z",
    "yellow": "M -6 -24 L 6 -24 L 6 -16 C 30 -8 26 24 0 24 C -26 24 -30 -8 -6 -16 Z",
}


def draw_tile_art(pen: Pen, tile: str) -> None:
    """Leaves the bottom right corner to the tag."""
    kind, _, detail = tile.partition(":")
    match kind:
        case "amoeba":
            draw_amoeba(pen, *detail.split("-"))
        case "lab":
            _draw_lab(pen, detail)
        case "mutate":
            _draw_room(pen, detail)
        case _:
            _draw_vent(pen)


def draw_player_number(pen: Pen, number: int) -> None:
    colour = PLAYER_COLOURS[number - 1]
    pen.draw(outlines.rect(-38, -38, 76, 76, 20), colour)
    pen.text(str(number), 0, 29, 82, Font.TITLE, INK if number % 2 else WHITE, "centre", max_width=66)


def draw_token_art(pen: Pen) -> None:
    """A coin of radius 50."""
    pen.draw(outlines.circle(0, 0, 48), _ZAP, TEAL, 4)
    star = [outlines.polar(19 if point % 2 else 38, 36 * point - 90) for point in range(10)]
    pen.draw(outlines.polygon(star), WHITE, TEAL, 4)
    pen.draw(outlines.circle(-7, -3, 3) + outlines.circle(7, -3, 3), TEAL)
    pen.draw("M -7 6 Q 0 13 7 6", stroke=TEAL, width=3)


def draw_glassware(pen: Pen, lab: str, colour: str) -> None:
    pen.draw(_GLASSWARE[lab], colour, INK, 2.6)
    if lab == "blue":
        pen.draw(" ".join(outlines.line((9, y), (17, y)) for y in (-10, 1, 12)), stroke=WHITE, width=2.2)
    else:
        pen.draw(outlines.rect(-9, -25, 18, 5, 2.5), INK)
    pen.draw(outlines.circle(-8, 12, 3.4) + outlines.circle(-1, 3, 2.3), WHITE)


def draw_turning(pen: Pen, *, clockwise: bool) -> None:
    """Two arrows that chase each other within 18 units: white if clockwise and black if not, as in the rules.

    A single arrow would point one way along the ring, and the wrong way once the tile is turned.
    """
    with pen.at(0, 0, flip=not clockwise):
        for start in (-200, -20):
            arrow = outlines.round_arrow(11.6, start, start + 112, 5.6, 13)
            pen.draw(arrow, stroke=INK, width=2.4 if clockwise else 1)
            pen.draw(arrow, WHITE if clockwise else INK)


def _draw_lab(pen: Pen, lab: str) -> None:
    with pen.at(-14, 19, 0.82):
        draw_glassware(pen, lab, LAB_COLOURS[lab])
    for x, clockwise in ((-20, False), (20, True)):
        with pen.at(x, -21):
            draw_turning(pen, clockwise=clockwise)


def _draw_vent(pen: Pen) -> None:
    with pen.at(-8, -8):
        pen.draw(outlines.circle(0, 0, 30.5), _STEEL, INK, 1.5)
        pen.draw(outlines.circle(0, 0, 25), INK)
        for blade in range(5):
            with pen.at(0, 0, turn=72 * blade):
                pen.draw("M 0 0 C -10 -8 -9 -22 2 -22 C 9 -21 3 -10 0 0 Z", _STEEL)
                pen.draw(outlines.circle(0, -27.7, 1.2), INK)
        pen.draw(outlines.circle(0, 0, 5), _ZAP, INK, 1.5)
    gusts = "M -36 29 Q -28 24 -20 29 Q -12 34 -4 29 M -24 36 Q -16 33 -10 36 Q -2 39 5 33"
    pen.draw(
        gusts + " M 29 -36 Q 24 -28 29 -20 Q 34 -12 29 -4 M 36 -24 Q 33 -16 36 -10", stroke=TEAL, width=2.4
    )


def _draw_room(pen: Pen, trait: str) -> None:
    """Both values of the trait, and a bolt of lightning between them."""
    for value, centre in enumerate([(-19.0, 18.0), (18.0, -19.0)]):
        with pen.at(*centre, 0.52):
            if trait == "colour":
                draw_paint(pen, ("red", "purple")[value])
            elif trait == "shape":
                draw_silhouette(pen, ("crawling", "tentacled")[value], TEAL)
            else:
                with pen.at(0, 0, turn=90):
                    draw_swatch(pen, ("striped", "spotted")[value], outlines.rect(-37, -37, 74, 74, 8))
    bolt = "M -38 -27 L -25 -38 L -14 -22 L -9 -27 L 6 6 L -19 -11 L -22 -6 Z"
    with pen.at(-8, -8, 0.8):
        pen.draw(bolt, {"colour": _ZAP, "shape": INK, "pattern": "#ff9d1f"}[trait], INK, 1.6)


def draw_paint(pen: Pen, colour: str) -> None:
    if colour == "red":
        paint = (
            "M 6 -38 C 8 -20 31 -12 31 11 C 31 28 17 38 0 38 C -17 38 -31 28 -31 11 C -31 -12 -10 -20 6 -38 Z"
        )
    else:
        paint = outlines.smooth(
            [outlines.polar(32 if lobe % 2 else 39, 22.5 * lobe + 8) for lobe in range(16)]
        )
    pen.draw(paint, BODY_COLOURS[colour], INK, 1.5)
    with pen.at(0, 13 if colour == "red" else 2, 1.5):
        draw_eyes(pen, colour)


def draw_swatch(pen: Pen, pattern: str, outline: str) -> None:
    pen.draw(outline, TEAL)
    with pen.inside(outline):
        if pattern == "striped":
            pen.draw(" ".join(outlines.line((-40, y), (40, y)) for y in (-24, 0, 24)), stroke=CREAM, width=12)
        else:
            spots = [(0, 0), *(outlines.polar(25, 72 * spot - 90) for spot in range(5))]
            pen.draw(" ".join(outlines.circle(x, y, 9) for x, y in spots), CREAM)
    pen.draw(outline, stroke=INK, width=1.5)
