"""The twelve kinds of equipment."""

from printables import outlines
from printables.pen import INK, WHITE
from . import brush as c
from .brush import Brush, Picture


def _big_net(b: Brush) -> None:
    bag = "M -8 -20 C -10 20 20 34 30 24 C 38 14 36 -6 36 -20 Z"
    b.limb("M -34 34 L -8 -16", c.BARK, 6)
    b.shape(bag, c.SKY)
    with b.pen.inside(bag):
        b.line(" ".join(f"M {x} -20 L {x + 50} 30 M {x + 50} -20 L {x} 30" for x in range(-55, 40, 11)))
    b.oval(14, -22, 23, 13, c.NAVY)
    b.oval(14, -22, 16, 7, WHITE)


def _zap_stick(b: Brush) -> None:
    b.star(-14, -14, 25, c.YELLOW, 9, 0.55)
    b.limb("M -10 -10 L 12 12", c.STEEL, 5)
    b.limb("M 10 10 L 30 30", c.NAVY, 13)
    b.line("M 0 18 L 18 0", INK, 5)
    b.disc(-14, -14, 8, c.BLUE)
    b.dots(c.RED, (18, 18, 3))


def _fire_hose(b: Brush) -> None:
    b.shape("M 8 -25 Q 22 -42 37 -34 L 31 -28 L 38 -22 L 31 -18 L 36 -8 Q 24 -20 8 -20 Z", c.SKY)
    b.limb("M -8 14 C 4 4 -14 0 -18 12 C -22 34 20 40 20 14 C 20 -14 -34 -10 -33 12", c.WINE, 7)
    b.limb("M -33 12 C -36 -14 -26 -23 -10 -23", c.WINE, 7)
    b.shape("M -12 -31 L 10 -26 L 10 -19 L -12 -15 Z", c.YELLOW)
    b.dots(c.BLUE, (33, 1, 2.6), (29, -6, 1.8), (35, 10, 2))


def _lasso(b: Brush) -> None:
    with b.pen.at(-3, -18, turn=-14):
        b.limb(outlines.ellipse(0, 0, 31, 13), c.BARK, 5)
    rope = "M 8 -7 C 26 14 -32 8 -26 26 C -20 40 14 22 33 32"
    b.limb(rope, c.BARK, 5)
    b.pen.draw(rope, stroke=c.TAN, width=2, dash=(1, 5))
    b.disc(8, -7, 6, c.TAN)


def _padded_suit(b: Brush) -> None:
    b.cloud(c.NAVY, (-21, -4, 9), (-28, 7, 8), (21, -10, 9), (29, -21, 8), (-11, 28, 9), (11, 28, 9))
    for top in (12, 0, -12):
        b.box(-19, top, 38, 13, c.ORANGE, 6)
    b.disc(0, -24, 13, c.NAVY)
    b.box(-8, -29, 18, 10, c.SKY, 4)
    b.line("M 0 -10 L 0 24")


def _roller_skates(b: Brush) -> None:
    b.shape("M -28 -35 L 2 -35 C 0 -6 8 -8 24 -4 C 36 -1 37 8 36 15 L -30 15 Z", c.PLUM)
    b.box(-31, -37, 36, 9, c.PINK, 4)
    b.line("M -8 -21 L 1 -21 M -6 -14 L 3 -15 M -2 -6 L 6 -9", WHITE, 2.4)
    b.star(-17, 1, 9, c.YELLOW)
    b.box(-32, 14, 70, 5, c.STEEL)
    for x in (-18, 22):
        b.disc(x, 28, 9.5, c.YELLOW)
        b.dots(INK, (x, 28, 3))


def _ice_cream(b: Brush) -> None:
    with b.pen.at(0, 0, turn=22):
        b.shape("M -17 0 L 0 40 L 17 0 Z", c.TAN)
        b.line("M -11 8 L 6 25 M -2 4 L 10 16 M 11 8 L -6 25 M 2 4 L -10 16", c.BARK, 1.2)
        b.cloud(c.PINK, (10, -8, 12), (15, 1, 4))
        b.cloud(c.BARK, (-11, -8, 13), (-14, 3, 4))
        b.cloud(c.CREAM, (0, -22, 11))
        b.disc(2, -35, 4, c.RED)


def _megaphone(b: Brush) -> None:
    b.limb("M -19 8 L -15 31", c.SLATE, 8)
    b.box(-37, -11, 18, 20, c.YELLOW, 5)
    b.shape("M -22 -11 Q -4 -14 12 -32 L 12 28 Q -4 12 -22 9 Z", c.WINE)
    b.oval(12, -2, 8, 30, c.CREAM)
    b.line("M 27 -18 L 35 -26 M 28 -2 L 37 -2 M 27 14 L 35 22", INK, 3.2)


def _smelly_steak(b: Brush) -> None:
    meat = outlines.smooth([(-34, 14), (-22, -3), (6, 0), (30, 6), (33, 26), (12, 34), (-6, 27), (-26, 32)])
    b.limb(meat, c.CREAM, 5)
    b.shape(meat, c.WINE)
    b.disc(-18, 14, 6.5, WHITE)
    b.line("M -8 13 Q 8 10 22 20 M 6 13 L 10 25", c.PINK, 2)
    b.line(" ".join(f"M {x} -11 C {x - 12} -20 {x + 10} -26 {x} -36" for x in (-22, -6, 10)), c.GREEN, 3.6)
    b.cloud(c.SKY, (25, -28, 3.4), (33, -28, 3.4))
    b.dots(INK, (29, -21, 4.4))


def _sleep_dart(b: Brush) -> None:
    with b.pen.at(-1, 4, 0.94, -42):
        b.line("M -47 0 L -24 0", INK, 2.6)
        b.shape("M 8 0 L 24 -16 L 42 -15 L 33 0 L 42 15 L 24 16 Z", c.WINE)
        b.box(-28, -8, 40, 16, WHITE, 5)
        b.box(-28, -8, 25, 16, c.NAVY, 5)
        b.line("M 12 0 L 33 0", c.PINK)
    b.line("M -34 -33 L -18 -33 L -34 -16 L -18 -16 M -10 -34 L -1 -34 L -10 -24 L -1 -24", c.BLUE, 3.4)


def _first_aid_kit(b: Brush) -> None:
    b.limb("M -17 -20 L -17 -32 L 9 -32 L 9 -20", c.STEEL, 4)
    b.box(-37, -21, 66, 48, c.PINE, 7)
    b.pen.draw(outlines.rect(-20, -3, 32, 12) + outlines.rect(-10, -13, 12, 32), WHITE)
    b.disc(25, 25, 12, c.TAN)
    b.dots(c.BARK, (21, 21, 2), (30, 24, 2), (23, 30, 2))


def _cardboard_tourist(b: Brush) -> None:
    b.shape("M 0 -8 L 34 37 L 0 37 Z", c.BARK)
    b.shape(
        "M -15 -12 L -35 -18 L -37 -7 L -20 1 L -23 37 L -11 37 L -7 18 L -3 37 L 9 37 L 6 1 L 24 -8 "
        "L 20 -18 L 1 -12 Z",
        c.TAN,
    )
    b.disc(-7, -24, 13, c.TAN)
    b.dots(INK, (-12, -27, 1.8), (-2, -26, 2.4))
    b.line("M -14 -20 Q -7 -14 0 -20")
    b.box(-16, -3, 18, 12, c.SLATE)
    b.disc(-7, 3, 3.6, WHITE)


EQUIPMENT: dict[str, Picture] = {
    "big-net": _big_net,
    "zap-stick": _zap_stick,
    "fire-hose": _fire_hose,
    "lasso": _lasso,
    "padded-suit": _padded_suit,
    "roller-skates": _roller_skates,
    "ice-cream": _ice_cream,
    "megaphone": _megaphone,
    "smelly-steak": _smelly_steak,
    "sleep-dart": _sleep_dart,
    "first-aid-kit": _first_aid_kit,
    "cardboard-tourist": _cardboard_tourist,
}
