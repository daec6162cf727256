"""The eight amoebas, drawn within 39 units of the origin and clear of the bottom right corner.

Colour is never the only cue: red ones are light and have one eye, purple ones are dark and spiky, with two.
"""

from printables import outlines
from printables.outlines import PenPoint
from printables.pen import INK, WHITE, Pen

BODY_COLOURS = {"red": "#f8523c", "purple": "#4f1f96"}
CREAM = "#fff4c9"
_TONGUE = "#ff9db0"
_OUTLINE = 1.5

BODIES = {
    "tentacled": (
        "M -6 -38 C 9 -38 18 -28 18 -16 C 18 -12 23 -11 26 -15 C 29 -19 26 -23 28 -28 C 30 -33 38 -32 38 -23 "
        "C 39 -10 33 -1 21 -1 C 26 0 30 3 27 7 C 23 11 14 7 10 6 C 6 9 12 18 10 27 C 9 35 4 39 -1 37 "
        "C -6 34 0 30 0 24 C 0 19 -3 14 -6 14 C -10 15 -8 22 -11 29 C -14 37 -22 40 -27 36 C -30 32 -23 31 -21 26 "
        "C -19 21 -18 15 -20 11 C -24 11 -25 20 -31 23 C -36 25 -41 20 -37 16 C -32 13 -32 8 -30 2 "
        "C -36 1 -40 -4 -38 -10 C -37 -14 -34 -9 -31 -10 C -30 -11 -30 -14 -30 -16 C -30 -28 -21 -38 -6 -38 Z"
    ),
    "crawling": (
        "M 19 -26 C 32 -26 39 -17 38 -6 C 37 4 29 8 20 8 C 12 8 10 13 10 21 C 10 26 12 29 11 33 "
        "C 10 38 4 39 1 35 C -2 39 -8 39 -11 35 C -14 39 -20 39 -23 35 C -27 39 -35 39 -38 34 "
        "C -40 30 -35 27 -34 20 C -33 2 -22 -5 -9 -8 C -2 -10 -2 -26 19 -26 Z"
    ),
}
_FACE_AT = {"tentacled": (-6.0, -21.0), "crawling": (20.0, -12.0)}
_SPIKES = {
    "tentacled": "M -27 -24 L -36 -37 L -18 -33 Z M 5 -34 L 22 -38 L 15 -24 Z",
    "crawling": "M -32 12 L -39 -3 L -27 1 L -31 -17 L -18 -8 L -17 -27 L -6 -13 L -2 -9 Z",
}

# The marks lie differently on the two colours, so that a printer's shade of grey is not all that parts them.
_SPOTS = {
    ("red", "tentacled"): (
        *((-22, -3, 5), (-7, 5, 5.4), (8, -3, 4.8), (-15, 22, 3.2), (5, 24, 3.3)),
        *((32, -14, 3.2), (-30, 15, 2.6), (21, 4, 2.4), (-25, -17, 2.8)),
    ),
    ("purple", "tentacled"): (
        *((-16, 3, 5.6), (0, 2, 5.4), (14, -7, 3.8), (-26, -8, 3.4), (3, 16, 3.6)),
        *((-17, 30, 3), (27, -7, 3.4), (-27, 9, 2.8), (33, -25, 2.6), (4, 32, 2.6)),
    ),
    ("red", "crawling"): (
        (-24, 24, 5.6),
        (-16, 7, 5.8),
        (-6, 24, 6),
        (2, 5, 5.4),
        (5, -12, 2.8),
        (6, 32, 2.2),
    ),
    ("purple", "crawling"): (
        (-24, 12, 5),
        (-16, 27, 6),
        (-7, 1, 5.4),
        (1, 16, 6),
        (-31, 30, 3.2),
        (11, 3, 2.8),
    ),
}
_STRIPES = {
    ("red", "tentacled"): tuple(f"M -42 {y} Q -6 {y + 9} 42 {y - 8}" for y in (-8, 4.5, 17, 29.5)),
    ("purple", "tentacled"): (
        *(f"M -42 {y} Q -6 {y + 9} 42 {y - 4}" for y in (-2, 10.5, 23)),
        *("M 24 -22 L 42 -20", "M 20 -14 L 32 -8", "M -24 -34 L -4 -38"),
    ),
    ("red", "crawling"): (
        *("M -38 14 Q -27 22 -29 42", "M -28 -4 Q -11 14 -16 42"),
        *("M -16 -12 Q 3 8 -2 42", "M -2 -18 Q 4 0 16 16"),
    ),
    ("purple", "crawling"): tuple(f"M -42 {y - 10} Q -18 {y - 10} 14 {y + 9}" for y in (-1, 12, 25, 38)),
}


def draw_eye(pen: Pen, x: float, y: float, radius: float, look: PenPoint = (0.15, 0.15)) -> None:
    pen.draw(outlines.circle(x, y, radius), WHITE, INK, radius * 0.16)
    x, y = x + look[0] * radius, y + look[1] * radius
    pen.draw(outlines.circle(x, y, radius * 0.47), INK)
    pen.draw(outlines.circle(x - radius * 0.16, y - radius * 0.18, radius * 0.15), WHITE)


def draw_eyes(pen: Pen, colour: str, look: PenPoint = (0.15, 0.15)) -> None:
    if colour == "red":
        draw_eye(pen, 0, -3, 9.5, look)
    else:
        draw_eye(pen, -8.5, -3, 7, look)
        draw_eye(pen, 8, -4, 7.6, look)


def draw_silhouette(pen: Pen, shape: str, fill: str) -> None:
    """A body with no colour, pattern or eyes of its own."""
    if shape == "crawling":
        for stalk in ("M 13 -22 Q 11 -30 7 -33", "M 26 -22 Q 28 -30 32 -33"):
            pen.draw(stalk, stroke=fill, width=6)
    pen.draw(BODIES[shape], fill, fill, _OUTLINE)


def draw_amoeba(pen: Pen, colour: str, shape: str, pattern: str) -> None:
    body, fill = BODIES[shape], BODY_COLOURS[colour]
    look = (0.25, 0.1) if pattern == "striped" else (-0.2, 0.2)
    if shape == "crawling":
        _draw_stalks(pen, colour)
    if colour == "purple":
        pen.draw(_SPIKES[shape], "#2d0f5e", INK, _OUTLINE)
    pen.draw(body, fill)
    with pen.inside(body):
        if pattern == "striped":
            pen.draw(" ".join(_STRIPES[colour, shape]), stroke=CREAM, width=5.4)
        else:
            pen.draw(" ".join(outlines.circle(*spot) for spot in _SPOTS[colour, shape]), CREAM)
    pen.draw(body, stroke=INK, width=_OUTLINE)
    with pen.at(*_FACE_AT[shape]):
        if shape == "crawling":
            with pen.at(-2, -15, 0.9):
                draw_eyes(pen, colour, look)
            with pen.at(0, 2, 1.25):
                _draw_mouth(pen, colour, pattern)
        else:
            draw_eyes(pen, colour, look)
            with pen.at(0, 8.5, 0.85):
                _draw_mouth(pen, colour, pattern)


def _draw_stalks(pen: Pen, colour: str) -> None:
    stalks = "M 18 -20 L 18 -28" if colour == "red" else "M 13 -20 L 10 -29 M 24 -20 L 25 -29"
    pen.draw(stalks, stroke=INK, width=9)
    pen.draw(stalks, stroke=BODY_COLOURS[colour], width=6)


def _draw_mouth(pen: Pen, colour: str, pattern: str) -> None:
    match colour, pattern:
        case "red", "striped":  # a grin with a tongue
            mouth = "M -8 -1 Q 0 1 8 -2 C 7 9 -7 9 -8 -1 Z"
            pen.draw(mouth, INK, INK, 1)
            with pen.inside(mouth):
                pen.draw(outlines.ellipse(1, 6.5, 4.5, 3.2), _TONGUE)
        case "red", _:  # buck teeth
            pen.draw(
                outlines.rect(-3.6, 1.6, 3.6, 4.8, 0.8) + outlines.rect(0, 1.6, 3.6, 4.8, 0.8),
                WHITE,
                INK,
                0.8,
            )
            pen.draw("M -9 -1 Q 0 5 9 -1", stroke=INK, width=1.7)
        case _, "striped":  # fangs
            pen.draw("M -9 -1 Q 0 2 9 -2 C 7 9 -7 9 -9 -1 Z", _TONGUE, INK, 1)
            pen.draw("M -6.5 0 L -4.5 4.5 L -2.5 0.5 Z M 2.5 0.3 L 4.5 4 L 6.5 -0.8 Z", WHITE, INK, 0.6)
        case _:  # caught in the act
            pen.draw(outlines.ellipse(0, 3, 4.4, 4.6), INK, _TONGUE, 1.8)
