"""Player cards that are shown to the camera."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from companion.media.frame import Pixels, Point
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.qr import decode_codes
from printables.tags import parse_tag
from ..kit.format import GAME, KIT_FORMATS, PLAYER_PIECE
from ..rules.chase import MAX_PLAYERS

_NUMBERS = {f"{PLAYER_PIECE}{number}": number for number in range(1, MAX_PLAYERS + 1)}


@dataclass(frozen=True)
class PlayerCard:
    number: int
    name: str
    """Empty if the card was printed without one."""
    at: Point


def read_player_cards(pixels: Pixels, taken: Sequence[ArrayLike] = ()) -> list[PlayerCard]:
    """It is quicker if told the outlines that are `taken` by tiles and dice."""
    tags = [(parse_tag(code.text), code.at) for code in decode_codes(Pyramid(pixels)[0], taken)]
    return [
        PlayerCard(_NUMBERS[tag.piece], tag.label, at)
        for tag, at in tags
        if tag and tag.game == GAME and tag.format in KIT_FORMATS and tag.piece in _NUMBERS
    ]
