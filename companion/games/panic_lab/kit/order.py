"""What a family asks to have printed, checked, and the table that it will need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.errors import InputError
from companion.phrases import listed
from ..rules.chase import MAX_PLAYERS, Variant
from ..rules.names import tidy_name, visible_text
from .format import BLANK_DICE_MM, KIT_FORMATS, Edition, Size

_GAP_TILES = 0.12  # people leave about this much between two tiles
_HAND_ROOM_TILES = 1.4  # the camera must see this much table around the ring
_VIEW_DEGREES = 43  # across the short side of a usual phone's or webcam's picture


@dataclass(frozen=True)
class Order:
    edition: Edition
    dice_mm: int | None
    """Of the blank dice, or None for folded ones."""
    names: Sequence[str]


def checked_order(size: str, dice_mm: int | None, kit_format: int, names: Sequence[str]) -> Order:
    if size not in list(Size):
        raise InputError(f"There is no size {size!r}. The sizes are {listed(list(Size))}.")
    if dice_mm is not None and dice_mm not in BLANK_DICE_MM:
        sizes = listed([str(each) for each in BLANK_DICE_MM])
        raise InputError(
            f"There are stickers for dice of {sizes} mm. For a size in between, take the smaller."
        )
    if kit_format not in KIT_FORMATS:
        raise InputError(f"The kit's formats are {listed([str(each) for each in KIT_FORMATS])}.")
    if kit_format == 1 and (size != Size.STANDARD or dice_mm not in (None, BLANK_DICE_MM[-1])):
        raise InputError(f"Format 1 has only standard tiles, and stickers for {BLANK_DICE_MM[-1]} mm dice.")
    if len(names) > MAX_PLAYERS:
        raise InputError(f"The kit has {MAX_PLAYERS} player cards, and {len(names)} names were given.")
    names = [tidy_name(name) if visible_text(name) else "" for name in names]
    return Order(Edition(kit_format, Size(size)), dice_mm, names)


def ring_cm(size: Size) -> int:
    return 5 * math.ceil(_ring_mm(size) / 50)


def camera_cm(size: Size) -> int:
    """The height from which the ring and the hands around it fill the picture."""
    span_mm = _ring_mm(size) + 2 * _HAND_ROOM_TILES * size.tile_mm
    return 10 * round(span_mm / (2 * math.tan(math.radians(_VIEW_DEGREES / 2))) / 100)


def room_needed(size: Size) -> str:
    return (
        f"The ring needs {ring_cm(size)} cm of table each way, "
        f"and the camera about {camera_cm(size)} cm of height above it."
    )


def _ring_mm(size: Size) -> float:
    return size.tile_mm * (len(Variant.FULL.tiles) * (1 + _GAP_TILES) / math.pi + 2)
