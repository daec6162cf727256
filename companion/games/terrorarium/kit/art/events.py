"""The fourteen kinds of event."""

from printables import outlines
from printables.fonts import Font
from printables.pen import INK, WHITE
from . import brush as c
from .brush import Brush, Picture


def _tour_bus(b: Brush) -> None:
    b.box(-28, -33, 20, 10, c.BARK)
    b.box(-6, -30, 15, 7, c.RED)
    b.shape("M -37 -23 L 24 -23 Q 36 -20 37 2 L 37 22 L -37 22 Z", c.YELLOW)
    for x in (-32, -15, 2, 19):
        b.box(x, -17, 13, 17, c.NAVY)
        b.dots(c.PALE_SKIN, (x + 6.5, -6, 4))
    b.line("M -36 8 L 36 8", c.RED, 3.5)
    for x in (-20, 20):
        b.disc(x, 24, 10, INK)
        b.dots(c.STEEL, (x, 24, 4))


def _stampede(b: Brush) -> None:
    b.cloud(c.CREAM, (-27, 26, 10), (-13, 29, 8), (-30, 12, 7))
    for x, y, scale, shirt in ((-18, -16, 0.6, c.WINE), (13, 2, 0.98, c.NAVY)):
        with b.pen.at(x, y, scale):
            b.line("M -2 10 L 12 18 L 8 33 L 16 33 M -4 10 L -12 22 L -24 17", INK, 6)
            b.limb("M -18 -22 L -10 -10 L 2 -8 L 16 -6 L 22 -16", shirt, 4.5)
            b.limb("M 2 -8 L -3 9", shirt, 13)
            b.disc(5, -25, 11, c.PALE_SKIN)
            b.dots(INK, (3, -28, 1.6), (10, -28, 1.6), (7, -20, 3.2))


def _dinner_bell(b: Brush) -> None:
    with b.pen.at(0, -1, turn=-22):
        b.limb("M 0 -20 L 0 -33", c.BARK, 8)
        b.disc(9, 25, 7, INK)
        b.shape("M -28 22 C -14 10 -24 -20 0 -20 C 24 -20 14 10 28 22 Z", c.YELLOW)
        b.box(-29, 16, 58, 7, c.BARK, 3)
        b.line("M -8 -11 Q -12 -4 -12 6", WHITE, 3)
    b.line("M 18 -28 Q 28 -22 29 -10 M 26 -35 Q 36 -28 37 -17 M -35 -4 Q -38 6 -34 14", INK, 2.6)


def _fire_drill(b: Brush) -> None:
    b.line("M -34 -22 L -27 -16 M -10 -36 L -10 -28 M 12 -30 L 7 -23", c.ORANGE, 4)
    b.shape("M -29 22 L -27 -2 C -25 -28 5 -28 7 -2 L 9 22 Z", c.RED)
    b.star(-10, 2, 12, c.YELLOW, 8)
    b.box(-36, 22, 52, 14, INK)
    b.line("M 29 -30 L 28 4", INK, 11)
    b.dots(INK, (28, 22, 6.5))


def _souvenir_sale(b: Brush) -> None:
    b.shape(
        "M -17 -34 Q -6 -24 5 -34 L 26 -22 L 19 -6 L 12 -10 L 12 28 L -24 28 L -24 -10 L -31 -6 L -38 -22 Z",
        c.PINE,
    )
    b.eye(-7, -6, 9)
    b.teeth((-18, 8), (4, 8), 4, 7)
    b.star(20, 20, 19, c.YELLOW, 12, 0.8)
    b.pen.text("%", 20, 28, 22, Font.TITLE, align="centre")


def _burrowers(b: Brush) -> None:
    b.limb("M -14 22 C -20 -10 -10 -22 8 -20", c.PINK, 19)
    b.line("M -25 6 L -6 5 M -24 -8 L -6 -4 M -16 -22 L -4 -10", c.WINE)
    b.disc(16, -19, 16, c.PINK)
    b.disc(18, -18, 11, INK)
    b.teeth((9, -25), (27, -25), 3, 6)
    b.teeth((27, -11), (9, -11), 3, 6)
    b.eye(2, -31, 5)
    b.shape("M -38 37 Q -34 14 -16 14 Q 0 12 10 22 Q 30 18 38 37 Z", c.BARK)
    b.dots(c.BARK, (16, 11, 3.4), (27, 8, 2.4), (-33, 6, 2.6))


def _full_moon(b: Brush) -> None:
    b.box(-37, -37, 74, 74, c.NAVY, 14)
    b.disc(8, -8, 25, c.CREAM)
    b.dots(c.STEEL, (19, -17, 4.5), (22, 2, 3), (6, -25, 2.6))
    b.shape("M -28 36 L -22 8 L -30 -4 L -17 -2 L -2 -17 L 0 -8 L 7 -8 L -2 6 Q 2 22 8 36 Z", INK)
    b.dots(c.YELLOW, (-12, 0, 2), (-27, -27, 1.8), (-20, -18, 1.2), (27, 27, 1.8))


def _thick_fog(b: Brush) -> None:
    b.shape("M 0 30 L -2 -16 L -6 -36 L 8 -27 L 22 -27 L 35 -36 L 32 -16 L 32 30 Z", c.SLATE)
    b.eye(8, -16, 5.5, (-0.3, 0.2))
    b.eye(22, -16, 5.5, (-0.3, 0.2))
    b.limb("M -32 -16 L -14 -16 M -26 0 L 20 0 M -32 15 L 32 15 M -16 30 L 32 30", WHITE, 8)


def _power_cut(b: Brush) -> None:
    b.box(-19, 17, 22, 20, c.STEEL, 5)
    b.line("M -18 24 L 2 24 M -18 30 L 2 30")
    b.shape("M -20 18 C -20 4 -35 2 -35 -13 C -35 -45 19 -45 19 -13 C 19 2 4 4 4 18 Z", INK)
    b.eye(-18, -15, 7, (0.4, 0.2))
    b.eye(-1, -15, 7, (0.4, 0.2))
    b.shape("M 34 -10 L 16 14 L 25 15 L 19 37 L 38 8 L 29 7 Z", c.YELLOW)


def _flash_flood(b: Brush) -> None:
    b.shape("M -37 37 L -37 0 C -32 -44 20 -44 18 -12 C 2 -26 -12 0 4 14 Q 20 26 37 16 L 37 37 Z", c.NAVY)
    b.cloud(WHITE, (-8, -30, 5), (2, -30, 6), (12, -24, 6), (17, -14, 5))
    b.line("M -27 8 Q -26 -10 -16 -18 M -22 27 Q -12 33 -2 27", c.SKY, 2.6)
    b.cloud(c.YELLOW, (27, 12, 8), (21, 2, 5))
    b.shape("M 16 0 L 10 3 L 17 5 Z", c.ORANGE)
    b.dots(INK, (20, 1, 1.2))


def _supply_drop(b: Brush) -> None:
    with b.pen.at(0, 0, turn=12):
        b.line("M -32 -8 L -12 16 M 32 -8 L 12 16 M -10 -8 L -4 16 M 10 -8 L 4 16")
        b.shape("M -33 -8 C -32 -46 32 -46 33 -8 Q 22 -15 11 -8 Q 0 -15 -11 -8 Q -22 -15 -33 -8 Z", c.WINE)
        b.shape("M -11 -8 Q -11 -28 0 -36 Q 11 -28 11 -8 Q 0 -15 -11 -8 Z", WHITE)
        b.box(-14, 13, 28, 23, c.BARK)
        b.line("M -10 17 L 10 32 M 10 17 L -10 32", c.TAN, 2.4)


def _nap_time(b: Brush) -> None:
    b.box(-37, 20, 40, 16, WHITE, 7)
    b.shape("M -30 6 L -34 -14 L -18 -2 Z M 4 6 L 13 -2 L 18 8 L 28 6 L 29 17 L 37 20 L 30 30 Z", c.YELLOW)
    b.cloud(c.PLUM, (-15, 13, 16), (10, 20, 16), (25, 28, 8))
    b.line("M -26 10 Q -22 15 -18 10 M -12 10 Q -8 15 -4 10", WHITE, 2)
    b.oval(-15, 21, 3.4, 2.6, c.PINK)
    b.line("M -8 -20 L 2 -20 L -8 -9 L 2 -9 M 13 -34 L 32 -34 L 13 -14 L 32 -14", c.NAVY, 4.2)


def _radio_static(b: Brush) -> None:
    b.line("M -25 -14 L -25 -35", INK, 5)
    b.box(-33, -16, 36, 53, c.SLATE, 6)
    b.box(-27, -9, 24, 14, c.LIME)
    b.line("M -25 14 L -5 14 M -25 21 L -5 21 M -25 28 L -5 28", c.STEEL, 2.6)
    b.line("M -14 -29 L -6 -35 L -2 -23 L 7 -35 L 11 -23 L 19 -34", c.RED, 3)
    b.pen.text("?", 23, 22, 46, Font.TITLE, c.WINE, "centre")


def _restless_night(b: Brush) -> None:
    for x, y, turn in ((-22, 24, 30), (-8, -10, 50), (20, -20, 65)):
        with b.pen.at(x, y, turn=turn):
            b.pen.draw(outlines.ellipse(0, 3, 10, 9), INK)
            b.shape("M -10 -3 L -12 -15 L -5 -6 Z M -3 -7 L 0 -18 L 3 -7 Z M 5 -6 L 12 -15 L 10 -3 Z", INK)
    b.shape("M 26 4 C 0 6 2 42 28 36 Q 35 34 37 28 C 20 32 14 14 26 4 Z", c.YELLOW)
    b.star(-29, -28, 8, c.YELLOW)


EVENTS: dict[str, Picture] = {
    "tour-bus": _tour_bus,
    "stampede": _stampede,
    "dinner-bell": _dinner_bell,
    "fire-drill": _fire_drill,
    "souvenir-sale": _souvenir_sale,
    "burrowers": _burrowers,
    "full-moon": _full_moon,
    "thick-fog": _thick_fog,
    "power-cut": _power_cut,
    "flash-flood": _flash_flood,
    "supply-drop": _supply_drop,
    "nap-time": _nap_time,
    "radio-static": _radio_static,
    "restless-night": _restless_night,
}
