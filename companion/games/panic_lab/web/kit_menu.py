"""What the printing page offers of the kit."""

from companion.web.game_page import KitMenu
from ..kit.format import BLANK_DICE_MM, Size
from ..kit.order import camera_cm, ring_cm
from ..rules.chase import DICE, MAX_PLAYERS, TILES
from ..rules.words import tile_in_words

KIT_MENU = KitMenu(
    essentials="rules, tiles, dice and tokens",
    sizes={
        size: f"{size.title()}: a ring of {ring_cm(size)} cm, with the camera {camera_cm(size)} cm above it"
        for size in Size
    },
    dice_mm=BLANK_DICE_MM,
    names=MAX_PLAYERS,
    parts={
        "rules": "The rules",
        "tiles": "All the tiles",
        "dice": "All the dice",
        **{f"die:{die}": f"The {die} die" for die in DICE},
        "tokens": "Tokens",
        "player-cards": "Player cards",
        "cuffs": "Cuffs",
    },
    spares={tile: tile_in_words(tile) for tile in TILES},
    older_formats={1: "Match an older kit, whose lab tiles have two long arrows"},
)
