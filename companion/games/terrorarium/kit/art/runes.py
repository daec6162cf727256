"""The six runes, by their number on the die."""

from printables.pen import INK, WHITE
from . import brush as c
from .brush import Brush, Picture


def _sun(b: Brush) -> None:
    b.star(0, 0, 38, c.WINE, 10, 0.62)
    b.disc(0, 0, 19, c.YELLOW)


def _moon(b: Brush) -> None:
    b.shape("M 8 -36 C -46 -34 -46 38 6 36 Q 26 34 34 18 C -6 28 -22 -14 8 -36 Z", c.PLUM)


def _star(b: Brush) -> None:
    b.star(0, 3, 39, INK)
    b.star(0, 3, 17, c.YELLOW)


def _wave(b: Brush) -> None:
    for y in (-22, 0, 22):
        b.line(f"M -32 {y + 3} C -12 {y - 26} 8 {y + 26} 32 {y - 3}", c.NAVY, 11)


def _leaf(b: Brush) -> None:
    b.shape("M -26 26 C -44 -16 -4 -34 35 -35 C 36 6 16 44 -26 26 Z", c.PINE)
    b.line("M -35 35 L -24 24", c.PINE, 6)
    b.line("M -20 20 L 18 -18 M -8 8 L -10 -10 M -4 4 L 14 6", WHITE, 3)


def _bolt(b: Brush) -> None:
    b.pen.draw("M -5 -35 L 23 -35 L 8 -11 L 28 -11 L -17 35 L -6 5 L -26 5 Z", c.YELLOW, INK, 7)


RUNES: dict[str, Picture] = {"1": _sun, "2": _moon, "3": _star, "4": _wave, "5": _leaf, "6": _bolt}
RUNE_TINTS = ("#ffe9a0", "#e3d4fa", "#ffd2dd", "#c4e9fa", "#d6f2b0", "#ffd9ae")
