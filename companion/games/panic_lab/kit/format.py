"""What the printed kit and its reader agree on. A change here is a new kit format."""

from dataclasses import dataclass
from enum import StrEnum

from printables.tags import Tag
from ..rules.chase import AMOEBAS

GAME = "PL"
KIT_FORMATS = (1, 2)
KIT_FORMAT = KIT_FORMATS[-1]

# Each piece's side, and the white margin between its cut line and its frame.
DIE_MM, DIE_MARGIN_MM = 35.0, 2.0
CUFF_MM, CUFF_MARGIN_MM = 46.0, 2.5
TILE_MARGIN_SHARE = 2.5 / 62

BLANK_DICE_MM = (16, 20, 25, 30)
STICKER_SHARE = 0.88  # of a blank die's side, which keeps the sticker off its rounded edges
STICKER_MARGIN_SHARE = 0.03  # the die's own face widens this margin

PLAYER_PIECE = "PLAYER-"


class Size(StrEnum):
    STANDARD = "standard"
    SMALL = "small"

    @property
    def tile_mm(self) -> float:
        return 62.0 if self is Size.STANDARD else 45.0

    @property
    def frame_mm(self) -> float:
        return self.tile_mm * (1 - 2 * TILE_MARGIN_SHARE)


@dataclass(frozen=True)
class Edition:
    """Which drawing of the pieces. Format 1 has only the standard size."""

    format: int = KIT_FORMAT
    size: Size = Size.STANDARD


NEWEST, SMALL = Edition(), Edition(size=Size.SMALL)


def die_frame_mm(cube_mm: float) -> float:
    """Of a folded die, or of the sticker on a blank one."""
    if cube_mm == DIE_MM:
        return DIE_MM - 2 * DIE_MARGIN_MM
    return cube_mm * STICKER_SHARE * (1 - 2 * STICKER_MARGIN_SHARE)


def tile_tag(tile: str, kit_format: int = KIT_FORMAT) -> Tag:
    """Short enough for the smallest QR code: `PL2:AMOEBA-RTST` is red, tentacled and striped."""
    if tile in AMOEBAS:
        colour, shape, pattern = tile.removeprefix("amoeba:").split("-")
        tile = f"amoeba:{colour[0]}{shape[0]}{pattern[:2]}"
    return Tag(GAME, kit_format, tile.upper().replace(":", "-"))


def player_tag(number: int, name: str, kit_format: int = KIT_FORMAT) -> Tag:
    return Tag(GAME, kit_format, f"{PLAYER_PIECE}{number}", name)
