"""The Panic Lab kit, page by page."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.calibration_sheet import add_calibration_page
from companion.errors import InputError
from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_WIDTH_MM, Kit, Paper
from printables.nets import place_cube
from printables.pen import CUT_GREY
from ..rules.chase import DICE, MAX_PLAYERS, Variant, canonical, parse_tile
from ..rules.names import tidy_name, visible_text
from .art import pieces
from .art.faces import PLAYER_COLOURS
from .format import CUFF_MM
from .guide import add_guide

TOKENS = 30
_PLAYERS = range(1, MAX_PLAYERS + 1)
_CUT_NOTE = "Print single-sided, at 100%. Cut on the grey lines, and keep the white edge around each frame."
_DICE_TO_A_PAGE, _CUFFS_TO_A_PAGE = 2, 5


def write_kit(
    folder: Path, paper: Paper = Paper.A4, names: Sequence[str] = (), only: Sequence[str] = ()
) -> Path:
    """Writes kit.pdf and kit.json, and returns the PDF's path.

    `names` go on the player cards. `only` names spares to print instead of the whole kit:
    tiles, `die:lab` and so on, `cuffs`, `player-cards`, `tokens` or `stickers`.
    """
    names = _card_names(names)
    kit = Kit("Panic Lab", paper)
    if only:
        _add_spares(kit, only, names)
        return kit.save(folder)
    below_tiles = _add_tiles(kit, Variant.FULL.tiles)
    kit.place_grid([pieces.token()] * TOKENS, top=below_tiles + 12)
    _add_dice(kit, list(DICE))
    _add_stickers(kit)
    _add_player_cards(kit, names)
    _add_cuffs(kit)
    add_guide(kit)
    add_calibration_page(kit)
    return kit.save(folder)


def _card_names(typed: Sequence[str]) -> list[str]:
    if len(typed) > MAX_PLAYERS:
        raise InputError(f"The kit has {MAX_PLAYERS} player cards, and {len(typed)} names were given.")
    return [tidy_name(name) if visible_text(name) else "" for name in typed]


def _add_spares(kit: Kit, only: Sequence[str], names: Sequence[str]) -> None:
    pages: dict[str, Callable[[], object]] = {
        "cuffs": lambda: _add_cuffs(kit),
        "player-cards": lambda: _add_player_cards(kit, names),
        "stickers": lambda: _add_stickers(kit),
        "tokens": lambda: kit.add_sheets("Tokens", _CUT_NOTE, [pieces.token()] * TOKENS),
    }
    dice = {f"die:{die}": die for die in DICE}
    wanted = [canonical(name) for name in only]
    try:
        tiles = [parse_tile(name) for name in wanted if name not in pages and name not in dice]
    except InputError as error:
        raise InputError(f"{error} The other spares are {', '.join([*dice, *pages])}.") from None
    if tiles:
        _add_tiles(kit, tiles)
    _add_dice(kit, [dice[name] for name in wanted if name in dice])
    for name in wanted:
        if name in pages:
            pages[name]()


def _six_faces(die: str) -> list[str]:
    return list(DICE[die]) * (6 // len(DICE[die]))


def _add_tiles(kit: Kit, tiles: Sequence[str]) -> float:
    return kit.add_sheets("Tiles", _CUT_NOTE, [pieces.tile(tile) for tile in tiles])


def _add_dice(kit: Kit, dice: Sequence[str]) -> None:
    top = 0.0
    for place, die in enumerate(dice):
        if place % _DICE_TO_A_PAGE == 0:
            kit.new_page("Dice", "Cut on the black line, fold on the dashes, and glue the grey tabs inside.")
            top = 0.0
        faces = [pieces.die_face(face) for face in _six_faces(die)]
        top = place_cube(kit, f"The {die} die", faces, 20, top + 12)


def _add_stickers(kit: Kit) -> None:
    stickers = [pieces.sticker(face) for die in DICE for face in _six_faces(die)]
    kit.add_sheets(
        "Stickers (optional)", "Instead of folding dice: each row covers one blank 30 mm cube.", stickers
    )


def _add_player_cards(kit: Kit, names: Sequence[str]) -> None:
    named = dict(enumerate(names, 1))
    cards = [pieces.player_card(number, named.get(number, "")) for number in _PLAYERS]
    kit.add_sheets("Player cards (optional)", "A card lets a player join without touching the screen.", cards)


def _add_cuffs(kit: Kit) -> None:
    for number in _PLAYERS:
        row = (number - 1) % _CUFFS_TO_A_PAGE
        if row == 0:
            kit.new_page(
                "Cuffs (for 7 players or more)", "Tape one around the wrist that plays, number on top."
            )
        top, left = row * CUFF_MM, (AREA_WIDTH_MM - CUFF_MM) / 2
        kit.place(pieces.cuff(number), left, top)
        for x in (22, left + CUFF_MM + 4):
            kit.pen.draw(outlines.rect(x, top + CUFF_MM / 2 - 3, left - 26, 6, 3), PLAYER_COLOURS[number - 1])
        kit.pen.text("tape", 10, top + CUFF_MM / 2 + 1, 3, Font.ITALIC, CUT_GREY, "centre")
        kit.pen.draw(outlines.rect(0, top, AREA_WIDTH_MM, CUFF_MM), stroke=CUT_GREY, width=0.15)
