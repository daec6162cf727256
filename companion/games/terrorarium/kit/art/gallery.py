"""Every picture by its name, such as `monster:mauler`, `avatar:big-bruno`, `tourists:3` or `rune:4`."""

from printables.pen import Pen
from .brush import Brush
from .equipment import EQUIPMENT
from .events import EVENTS
from .monsters import MONSTERS, stand_in
from .people import KEEPERS, TOURISTS
from .runes import RUNES

_SPAN = 80
_PICTURES = {
    "avatar": KEEPERS,
    "character": KEEPERS,
    "equipment": EQUIPMENT,
    "event": EVENTS,
    "monster": MONSTERS,
    "rune": RUNES,
    "tourists": TOURISTS,
}


def draw_picture(pen: Pen, name: str, x: float = 0, y: float = 0, size: float = _SPAN) -> None:
    """Centred on `x`, `y`."""
    kind, _, which = name.partition(":")
    with pen.at(x, y, size / _SPAN):
        if picture := _PICTURES[kind].get(which):
            picture(Brush(pen))
        else:
            stand_in(Brush(pen), which)
