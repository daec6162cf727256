"""The six keepers and the tourists."""

from printables.pen import INK, WHITE
from . import brush as c
from .brush import Brush, Picture


def _face(b: Brush, x: float, y: float, skin: str, radius: float = 17) -> None:
    with b.pen.at(x, y, radius / 17):
        b.cloud(skin, (-16, 2, 3.5), (16, 2, 3.5), (0, 0, 16))
        b.dots(c.PINK, (-10, 6, 2.6), (11, 6, 2.6))
        b.eye(-5.5, -1, 4)
        b.eye(6.5, -1, 4)
        b.shape("M -5 7 Q 1 9 7 7 C 5 14 -3 14 -5 7 Z", WHITE)


def _shoulders(b: Brush, x: float, top: float, half: float, fill: str) -> None:
    b.shape(f"M {x - half} 38 C {x - half} {top - 8} {x + half} {top - 8} {x + half} 38 Z", fill)


def _ranger_rosa(b: Brush) -> None:
    _shoulders(b, -3, 17, 26, c.TAN)
    b.cloud(INK, (16, 2, 6), (22, 11, 5.5), (26, 20, 5), (29, 28, 4.5))
    _face(b, -3, 2, c.GOLD_SKIN)
    b.star(-14, 30, 6.5, c.YELLOW)
    with b.pen.at(-1, -14, turn=-8):
        b.oval(0, 0, 36, 6.5, c.PINE)
        b.shape("M -18 -2 L -13 -22 L 0 -18 L 13 -22 L 18 -2 Q 0 2 -18 -2 Z", c.PINE)
        b.line("M -15 -5 Q 0 -2 15 -5", c.YELLOW, 2.4)


def _big_bruno(b: Brush) -> None:
    b.limb("M 0 26 L -29 16 L -30 -12", c.PALE_SKIN, 13)
    b.disc(-29, -20, 9, c.PALE_SKIN)
    b.line("M -32 -28 L -32 -22 M -27 -28 L -27 -22")
    _shoulders(b, 10, 7, 28, c.NAVY)
    _face(b, 10, -17, c.PALE_SKIN, 20)
    b.shape("M -9 -14 Q 0 -6 10 -11 Q 20 -6 29 -14 C 32 22 -12 22 -9 -14 Z", c.BARK)
    b.shape("M 3 -4 L 18 -4 C 16 4 5 4 3 -4 Z", WHITE)
    b.line("M -1 -26 L 7 -25 M 14 -25 L 22 -26", c.BARK, 3)
    b.dots(c.YELLOW, (-3, 24, 3), (23, 24, 3))


def _zippy_zara(b: Brush) -> None:
    b.line("M -37 14 L -22 14 M -35 23 L -18 23 M -37 32 L -24 32", c.BLUE, 3)
    _shoulders(b, 13, 19, 23, c.YELLOW)
    b.cloud(INK, (-23, -19, 13), (-12, -10, 8), (7, -11, 19), (21, -10, 15))
    b.line("M -14 -23 L -10 -9", c.YELLOW, 3.5)
    _face(b, 14, 1, c.BROWN_SKIN, 18)
    b.limb("M -2 -11 Q 14 -18 30 -10", c.YELLOW, 3.5)
    b.pen.draw("M 16 22 L 7 31 L 12 31 L 9 37 L 20 28 L 15 28 Z", INK)


def _guide_gus(b: Brush) -> None:
    b.line("M 13 36 L 13 -36", INK, 3)
    b.shape("M 13 -37 L 38 -24 L 13 -8 Z", c.WINE)
    _shoulders(b, -14, 22, 23, c.SKY)
    b.limb("M 0 32 L 12 24", c.PALE_SKIN, 6)
    _face(b, -15, 4, c.PALE_SKIN)
    b.shape("M -14 9 Q -22 6 -27 13 Q -19 16 -14 12 Q -9 16 -1 13 Q -6 6 -14 9 Z", c.ORANGE)
    b.shape("M -31 -5 C -32 -29 1 -29 1 -9 L 9 -5 Z", c.ORANGE)
    b.shape("M -14 26 L -24 21 L -24 32 Z M -14 26 L -4 21 L -4 32 Z", c.WINE)


def _doctor_ito(b: Brush) -> None:
    _shoulders(b, -8, 15, 28, WHITE)
    b.shape("M -33 10 C -42 -48 26 -48 17 10 Z", INK)
    _face(b, -8, -3, c.PALE_SKIN)
    b.shape("M -26 -5 C -26 -30 10 -30 10 -7 Q -2 -10 -6 -17 Q -14 -8 -26 -5 Z", INK)
    b.disc(-17, -23, 6, c.STEEL)
    b.line("M -18 17 L -8 37 L 2 17")
    b.shape("M 25 5 L 33 5 L 32 15 L 38 31 Q 39 36 34 36 L 20 36 Q 15 36 17 31 L 26 15 Z", c.PINE)
    b.dots(c.GREEN, (28, -2, 3), (33, -10, 2.4), (28, -17, 1.8))


def _granny_mo(b: Brush) -> None:
    b.line("M -30 36 L -30 -14 C -30 -26 -18 -26 -18 -17", c.BARK, 4.5)
    _shoulders(b, 4, 7, 34, c.PLUM)
    b.cloud(WHITE, (18, -29, 8), (-3, -14, 9), (9, -17, 10), (22, -12, 9))
    b.line("M 24 -27 L 36 -33", c.WINE, 2)
    _face(b, 9, -2, c.GOLD_SKIN, 16)
    b.line("M -2 -3 C -2 -11 9 -11 9 -3 C 9 5 -2 5 -2 -3 M 10 -3 C 10 -11 21 -11 21 -3 C 21 5 10 5 10 -3")
    b.dots(WHITE, (-3, 18, 2.4), (2, 22, 2.4), (8, 23, 2.4), (14, 22, 2.4), (19, 18, 2.4))
    b.disc(-29, 12, 5, c.GOLD_SKIN)


def _visitor(b: Brush, shirt: str, skin: str, hat: str) -> None:
    b.line("M -6 20 L -7 35 L -13 35 M 6 20 L 7 35 L 13 35", INK, 5)
    b.box(-14, -4, 28, 27, shirt, 7)
    _face(b, 0, -16, skin, 15)
    b.shape("M -21 -22 L -13 -26 C -12 -41 12 -41 13 -26 L 21 -22 Z", hat)


def _one_tourist(b: Brush) -> None:
    b.line("M 24 -14 Q 26 4 8 8")
    b.oval(25, -24, 11, 13, c.RED)
    with b.pen.at(-10, 0):
        b.limb("M 10 4 L 20 7 M -12 3 L -22 14", c.PALE_SKIN, 4.5)
        _visitor(b, c.NAVY, c.PALE_SKIN, c.YELLOW)
        b.box(-8, 5, 16, 11, c.STEEL)
        b.dots(INK, (0, 10.5, 3.6))


def _three_tourists(b: Brush) -> None:
    party = (
        (-24, -12, c.WINE, c.BROWN_SKIN, c.NAVY),
        (0, -12, c.PINE, c.PALE_SKIN, c.ORANGE),
        (24, -12, c.NAVY, c.GOLD_SKIN, c.WINE),
    )
    for x, y, *colours in party:
        with b.pen.at(x, y, 0.68):
            _visitor(b, *colours)
    b.disc(21, 21, 17, INK)
    b.line("M 15 13 C 29 7 30 20 20 21 C 31 21 29 35 15 29", WHITE, 4)
    b.dots(INK, (-30, 28, 4), (-18, 28, 4), (-6, 28, 4))


KEEPERS: dict[str, Picture] = {
    "ranger-rosa": _ranger_rosa,
    "big-bruno": _big_bruno,
    "zippy-zara": _zippy_zara,
    "guide-gus": _guide_gus,
    "doctor-ito": _doctor_ito,
    "granny-mo": _granny_mo,
}
TOURISTS: dict[str, Picture] = {"1": _one_tourist, "3": _three_tourists}
