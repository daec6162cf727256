"""The twelve monsters, and a stand-in for a card that a family made up."""

from random import Random

from printables import outlines
from printables.fonts import Font, can_print
from printables.pen import INK, WHITE
from . import brush as c
from .brush import Brush, Picture


def _nibbler(b: Brush) -> None:
    b.limb("M -14 24 L -17 34 L -8 34 M 4 25 L 6 34 L 15 34", c.ORANGE, 4)
    b.limb("M -14 -18 Q -18 -30 -28 -31 M -4 -22 Q -4 -31 -11 -35", c.ORANGE, 3)
    b.disc(-3, 2, 27, c.ORANGE)
    b.shape("M -12 4 Q 10 -2 30 -14 Q 38 6 25 25 Q 0 24 -12 4 Z", INK)
    b.pen.draw(outlines.ellipse(12, 15, 8, 3.5), c.RED)
    b.teeth((-3, 2), (30, -13), 4, 8)
    b.teeth((25, 24), (11, 22), 2, 6)
    b.eye(-13, -9, 7)
    b.eye(3, -16, 8)


def _gloop(b: Brush) -> None:
    b.shape(
        "M -37 31 C -40 22 -30 23 -30 10 C -31 -12 -27 -27 -12 -27 C 3 -27 5 -10 7 2 C 9 12 17 13 20 4 "
        "C 22 -6 34 -5 32 6 C 31 14 27 19 33 24 C 42 31 34 37 22 36 C 0 38 -32 39 -37 31 Z",
        c.LIME,
    )
    b.shape("M -24 8 Q -10 12 3 6 C 5 32 -24 33 -24 8 Z", c.PINE)
    b.line("M -17 9 L -17 16 M -4 8 L -4 19", c.LIME, 3.5)
    b.eye(-20, -9, 7.5, (0.1, -0.3))
    b.eye(-4, -6, 5.5, (0.3, 0.2))
    for x, y, radius in ((16, -21, 5), (27, -31, 6.5), (8, -33, 3)):
        b.disc(x, y, radius, c.GREEN)
    b.dots(c.GREEN, (17, 27, 4), (26, 31, 2), (-30, 30, 2))


def _flapjaw(b: Brush) -> None:
    b.shape("M -8 -2 Q -14 -32 -38 -36 Q -33 -26 -38 -14 Q -30 -14 -34 1 Q -24 -2 -22 13 Z", c.PLUM)
    b.shape("M 8 2 Q 22 -20 38 -14 Q 34 -4 38 8 Q 30 8 33 23 Q 24 16 15 25 Z", c.PLUM)
    b.line("M -14 -4 L -32 -15 M -14 -8 L -30 -29 M 16 4 L 33 7 M 16 8 L 27 17", c.LILAC, 1)
    with b.pen.at(-2, 8, turn=15):
        b.limb("M -6 16 L -7 25 M 6 16 L 7 25", c.PLUM, 2.5)
        b.shape("M -15 -8 L -15 -31 L -3 -17 L 3 -17 L 15 -31 L 15 -8 Z", c.PLUM)
        b.oval(0, 0, 17, 19, c.PLUM)
        b.shape("M -12 2 L 12 2 C 10 19 -10 19 -12 2 Z", c.PINK)
        b.teeth((-11, 2), (11, 2), 3, 8)
        b.eye(-7, -7, 5.5)
        b.eye(7, -7, 5.5)


def _shroomp(b: Brush) -> None:
    b.limb("M -12 14 Q -24 16 -28 26 M 14 12 Q 27 16 30 7", c.CREAM, 4)
    b.shape("M -11 -6 C -12 10 -22 37 -8 37 L 1 33 L 10 37 C 26 37 14 10 14 -6 Z", c.CREAM)
    with b.pen.at(0, -6, turn=-11):
        b.shape("M -36 2 C -38 -40 36 -40 36 2 Q 0 10 -36 2 Z", c.WINE)
        b.dots(WHITE, (-19, -10, 6), (3, -19, 5.5), (21, -6, 4.5), (1, -3, 3))
    b.eye(-4, 10, 4.5)
    b.eye(8, 9, 4.5)
    b.shape("M -8 19 Q 2 21 12 17 C 11 30 -6 31 -8 19 Z", INK)
    b.teeth((-5, 19), (10, 18), 3, 4)


def _skitter(b: Brush) -> None:
    b.line("M 8 -38 L 8 -25", INK, 1)
    b.line("M -8 8 L -24 -16 L -35 -6 M -10 12 L -29 1 L -36 16 M -10 16 L -28 19 L -32 34", INK, 3.4)
    b.line("M 4 12 L 30 2 L 36 16 M 4 16 L 25 17 L 30 34 M -8 22 L -18 36 M 2 22 L 15 28 L 15 36", INK, 3.4)
    b.line("M 10 0 L 32 -18 L 37 -7", INK, 3.4)
    b.oval(8, -11, 17, 18, INK)
    b.line("M -3 -17 L 3 -12 L 9 -19 L 14 -11 L 20 -15", c.YELLOW, 3)
    b.oval(-4, 14, 16, 14, c.SLATE)
    for eye in ((-11, 11, 5), (1, 11, 5.5), (-6, 3, 2.6), (9, 17, 2.4)):
        b.eye(*eye)
    b.teeth((-12, 21), (-6, 22), 1, 9)
    b.teeth((-3, 22), (3, 21), 1, 9)


def _gulper(b: Brush) -> None:
    b.cloud(c.PINE, (-27, 25, 10), (19, 27, 9))
    b.cloud(c.GREEN, (-21, -14, 10), (5, -16, 10), (-16, 10, 20), (2, 9, 22), (-7, 14, 21))
    b.oval(-6, 26, 15, 9, c.CREAM)
    b.shape("M -33 0 Q -6 6 21 -3 C 20 24 -30 26 -33 0 Z", INK)
    b.limb("M -4 12 C 24 18 38 2 31 -16", c.PINK, 5)
    b.eye(-21, -15, 7.5, (0.35, -0.25))
    b.eye(5, -17, 7.5, (0.35, -0.25))
    b.cloud(c.SKY, (26, -34, 3), (34, -34, 3))
    b.dots(INK, (30, -28, 4))


def _peeper(b: Brush) -> None:
    b.limb("M -8 10 Q -8 32 -24 34 M 6 12 Q 10 26 0 35 M 18 6 Q 32 18 24 33", c.NAVY, 5)
    b.shape("M -18 -20 L -37 -33 L -30 -8 Z M 20 -28 L 36 -37 L 33 -15 Z", c.YELLOW)
    b.disc(3, -8, 29, c.NAVY)
    b.disc(2, -12, 19, WHITE)
    b.dots(c.RED, (-4, -11, 10))
    b.dots(INK, (-4, -11, 6))
    b.dots(WHITE, (-7, -14, 2.2))
    b.line("M -6 13 Q 6 18 18 9", WHITE, 1.6)
    b.teeth((7, 15), (14, 12), 1, 6)


def _snapvine(b: Brush) -> None:
    b.limb("M -21 20 C -36 0 -34 -18 -14 -18", c.GREEN, 4.5)
    b.shape("M -22 13 Q -14 0 3 16 Q -10 22 -22 13 Z", c.LIME)
    b.shape("M -36 19 L -6 19 L -10 38 L -32 38 Z", c.BARK)
    b.shape("M -8 -16 L 33 -29 Q 22 -12 30 8 Z", c.PINK)
    b.teeth((0, -18), (35, -29), 4, 8)
    b.teeth((32, 8), (2, -10), 4, 8)
    b.shape("M -19 -16 C -18 -42 20 -42 36 -29 L -6 -15 L 33 8 C 12 19 -18 6 -19 -16 Z", c.PINE)
    b.dots(c.LIME, (8, 2, 2.5), (-2, -3, 2), (12, -30, 2.2))
    b.eye(-4, -28, 5.5)


def _mauler(b: Brush) -> None:
    b.shape("M 19 -19 L 18 -37 L 25 -27 L 29 -38 L 32 -26 L 38 -32 L 36 -14 Z", c.CREAM)
    b.limb("M 12 22 Q 30 14 28 -12", c.BARK, 14)
    b.shape("M -37 37 C -38 10 -24 4 -8 4 C 10 4 24 14 22 37 Z", c.BARK)
    b.oval(-7, 31, 13, 7, c.TAN)
    b.cloud(c.BARK, (-29, -22, 7), (4, -26, 7), (-11, -6, 23))
    b.dots(c.PINK, (-29, -22, 3.5), (4, -26, 3.5), (28, -14, 4.5))
    b.oval(-10, 4, 15, 12, c.CREAM)
    b.shape("M -21 3 L 1 2 C 0 16 -19 17 -21 3 Z", c.WINE)
    b.teeth((-20, 3), (0, 2), 4, 5)
    b.dots(INK, (-10, -4, 3.6))
    b.eye(-20, -13, 4.8)
    b.eye(-2, -14, 4.8)
    b.line("M -27 -21 L -15 -16 M -7 -17 L 4 -22", INK, 2.6)


def _squidge(b: Brush) -> None:
    b.limb("M -6 4 C -22 20 -38 8 -32 -8 M -2 10 C -8 30 -24 38 -33 28", c.PLUM, 6)
    b.limb("M 6 12 C 10 26 -2 28 -3 34 M 14 10 C 14 34 36 40 33 20", c.PLUM, 6)
    b.shape("M -12 8 C -26 -16 -6 -38 22 -37 C 40 -30 38 -6 24 12 Q 6 20 -12 8 Z", c.PINK)
    b.dots(c.PLUM, (20, -27, 4.5), (8, -25, 2.6), (27, -17, 2.6))
    b.dots(c.PINK, (-31, 3, 1.6), (-22, 11, 1.6), (-15, 27, 1.6), (-25, 31, 1.6), (21, 28, 1.6))
    b.eye(-4, -8, 7.5, (-0.2, 0.25))
    b.eye(14, -4, 7.5, (-0.2, 0.25))
    b.oval(3, 8, 4.5, 3.4, INK)


def _boulderback(b: Brush) -> None:
    b.box(-10, 18, 14, 18, c.STEEL, 4)
    b.box(19, 18, 14, 18, c.STEEL, 4)
    b.shape("M -18 22 L -20 -8 L -9 -17 L -5 -33 L 8 -25 L 21 -36 L 26 -19 L 37 -12 L 38 22 Z", c.SLATE)
    b.line("M -9 -17 L 4 -6 L 0 10 L 8 21 M 4 -6 L 20 -8 L 26 -19 M 20 -8 L 26 8 L 37 10", c.STEEL, 1.2)
    b.dots(c.LIME, (12, -17, 3), (16, -14, 2), (14, 8, 2.5))
    b.shape("M -37 6 L -29 -3 L -11 -1 L -6 14 L -12 28 L -35 27 Z", c.STEEL)
    b.eye(-28, 8, 4.4, (-0.3, 0.1))
    b.eye(-16, 8, 4.4, (-0.3, 0.1))
    b.line("M -33 3 L -11 4 M -35 21 L -14 21", INK, 2.4)
    b.teeth((-27, 21), (-34, 21), 1, 7)
    b.teeth((-15, 21), (-22, 21), 1, 7)


def _old_smoky(b: Brush) -> None:
    b.shape("M -25 -14 L -37 -36 L -16 -22 Z M -14 -22 L -17 -38 L -3 -24 Z", c.CREAM)
    b.shape("M -28 -6 L -38 0 L -30 6 L -38 14 L -31 19 L -38 28 L -28 32 Z", c.YELLOW)
    b.shape("M 2 6 Q 20 4 37 10 L 30 15 L 38 25 L 29 25 L 33 37 L 21 31 L 16 37 Q 12 18 2 6 Z", c.YELLOW)
    b.pen.draw("M 4 7 Q 18 8 26 14 L 22 17 L 26 26 L 17 22 Z", c.ORANGE)
    b.teeth((0, 1), (28, -3), 4, 6)
    b.shape(
        "M -33 37 C -28 16 -34 -24 -10 -26 C 2 -26 2 -17 14 -17 C 24 -24 36 -16 30 -3 L -8 3 L 8 16 "
        "Q 2 22 -10 17 Q -8 28 -4 37 Z",
        c.WINE,
    )
    b.line("M -20 22 L -11 22 M -20 28 L -9 28 M -20 34 L -8 34", c.TAN, 2.4)
    b.eye(-10, -13, 6.5)
    b.line("M -18 -22 L -2 -17", INK, 2.6)
    b.dots(INK, (23, -13, 2))
    b.cloud(c.STEEL, (22, -31, 3.5), (28, -33, 4), (33, -30, 3))


def stand_in(b: Brush, name: str) -> None:
    """A creature that grows from the name, and wears its first letters."""
    chance = Random(name)
    lumps = [outlines.polar(chance.uniform(21, 36), degrees) for degrees in range(0, 360, 30)]
    b.shape(outlines.smooth(lumps), chance.choice((c.NAVY, c.PLUM, c.PINE, c.BARK, c.WINE)))
    glance = chance.uniform(-7, 7)
    b.eye(glance - 7, -15, chance.uniform(5, 8))
    b.eye(glance + 7, -15, chance.uniform(5, 8))
    letters = "".join(letter for letter in name[:2].title() if can_print(letter, Font.BOLD))
    b.pen.text(letters, 0, 16, 24, Font.BOLD, WHITE, "centre", 36)


MONSTERS: dict[str, Picture] = {
    "nibbler": _nibbler,
    "gloop": _gloop,
    "flapjaw": _flapjaw,
    "shroomp": _shroomp,
    "skitter": _skitter,
    "gulper": _gulper,
    "peeper": _peeper,
    "snapvine": _snapvine,
    "mauler": _mauler,
    "squidge": _squidge,
    "boulderback": _boulderback,
    "old-smoky": _old_smoky,
}
