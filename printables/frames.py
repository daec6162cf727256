"""The dark frame in a white margin by which a camera finds a face. Its proportions are part of every kit."""

from collections.abc import Callable

from printables import outlines
from printables.pen import INK, WHITE, Pen
from printables.proportions import FRAME_THICKNESS

ART_SPAN = 100  # art is drawn in units of which this many span the frame's outer side, about its centre


def draw_framed(
    pen: Pen, size: float, margin: float, art: Callable[[Pen], None], ground: str = WHITE
) -> None:
    """A square piece of `size`, from its top left. Art stays within 39 of the centre, clear of the frame."""
    with pen.at(size / 2, size / 2, (size - 2 * margin) / ART_SPAN):
        outer = ART_SPAN / 2
        inner = outer - FRAME_THICKNESS * ART_SPAN
        pen.draw(outlines.rect(-outer, -outer, 2 * outer, 2 * outer, 4), INK)
        pen.draw(outlines.rect(-inner, -inner, 2 * inner, 2 * inner, 1.5), ground)
        art(pen)
