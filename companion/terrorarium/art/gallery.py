"""Every picture by its name, such as `monster:mauler`, `avatar:big-bruno`, `tourists:3` or `rune:4`."""

from companion.terrorarium.art.brush import Brush
from companion.terrorarium.art.equipment import EQUIPMENT
from companion.terrorarium.art.events import EVENTS
from companion.terrorarium.art.monsters import MONSTERS, stand_in
from companion.terrorarium.art.people import KEEPERS, TOURISTS
from companion.terrorarium.art.runes import RUNES
from printables.pen import Pen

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
