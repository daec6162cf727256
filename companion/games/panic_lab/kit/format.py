"""What the printed kit and its reader agree on. A change here is a new kit format."""

from printables.tags import Tag
from ..rules.chase import AMOEBAS

GAME = "PL"
KIT_FORMAT = 1

# Each piece's side, and the white margin between its cut line and its frame.
TILE_MM, TILE_MARGIN_MM = 62.0, 2.5
DIE_MM, DIE_MARGIN_MM = 35.0, 2.0
CUFF_MM, CUFF_MARGIN_MM = 46.0, 2.5

PLAYER_PIECE = "PLAYER-"


def tile_tag(tile: str) -> Tag:
    """Short enough for the smallest QR code: `PL1:AMOEBA-RTST` is red, tentacled and striped."""
    if tile in AMOEBAS:
        colour, shape, pattern = tile.removeprefix("amoeba:").split("-")
        tile = f"amoeba:{colour[0]}{shape[0]}{pattern[:2]}"
    return Tag(GAME, KIT_FORMAT, tile.upper().replace(":", "-"))


def player_tag(number: int, name: str) -> Tag:
    return Tag(GAME, KIT_FORMAT, f"{PLAYER_PIECE}{number}", name)
