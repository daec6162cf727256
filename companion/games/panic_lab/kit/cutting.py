"""The pages that are cut up: tiles, tokens, dice, player cards and cuffs."""

from collections.abc import Sequence

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_HEIGHT_MM, AREA_WIDTH_MM, Kit, Piece, pieces_to_a_page
from printables.nets import TAB_MM, place_cube
from printables.pen import CUT_GREY
from ..rules.chase import DICE, MAX_PLAYERS, Variant
from .art import pieces
from .art.faces import PLAYER_COLOURS
from .format import BLANK_DICE_MM, CUFF_MM, DIE_MM
from .order import Order

TOKENS = 30
_PLAYERS = range(1, MAX_PLAYERS + 1)
_CUT_NOTE = "Print single-sided, at 100%. Cut on the grey lines, and keep the white edge around each frame."
_FOLD_NOTE = "Cut each cross on the black line, fold on the dashes, and glue the grey tabs inside."
_CUFFS_TO_A_PAGE = 5
# The second net of a page lies low enough and far enough right for its flap to pass the first one's.
_NETS_AT = ((0.0, 0.0), (AREA_WIDTH_MM - 4 * DIE_MM - TAB_MM, 2 * DIE_MM + TAB_MM + 2))
_BELOW_NETS_MM = _NETS_AT[1][1] + 3 * DIE_MM + 1
_ABOVE_STICKERS_MM = 9


def add_playing_pieces(kit: Kit, order: Order) -> None:
    """The tiles, tokens and dice on as few pages as can be."""
    last = len(Variant.FULL.tiles) % pieces_to_a_page(pieces.tile(Variant.FULL.tiles[0], order.edition))
    add_tiles(kit, order, Variant.FULL.tiles[:-last])
    loose = [*(pieces.tile(tile, order.edition) for tile in Variant.FULL.tiles[-last:]), *_tokens()]
    if order.dice_mm or last > 1:  # a single tile that is left over fits under the folded dice
        kit.new_page("Tiles, tokens and stickers" if order.dice_mm else "Tiles and tokens", _CUT_NOTE)
        loose, bottom = _fill(kit, loose, 0)
    if order.dice_mm:
        kit.pen.text(_sticker_note(order.dice_mm), 0, bottom + _ABOVE_STICKERS_MM - 2, 3.2, Font.BOLD)
        kit.place_grid(_stickers(order, order.dice_mm), bottom + _ABOVE_STICKERS_MM, columns=6)
    else:
        add_dice(kit, order, list(DICE), loose)


def add_tiles(kit: Kit, order: Order, tiles: Sequence[str]) -> None:
    kit.add_sheets("Tiles", _CUT_NOTE, [pieces.tile(tile, order.edition) for tile in tiles])


def add_tokens(kit: Kit) -> None:
    kit.add_sheets("Tokens", _CUT_NOTE, _tokens())


def add_dice(kit: Kit, order: Order, dice: Sequence[str], loose: Sequence[Piece] = ()) -> None:
    """`loose` pieces go under the nets."""
    for first in range(0, len(dice), len(_NETS_AT)):
        has_tile = any(piece.kind == "tile" for piece in loose)
        more = " (optional)" if order.dice_mm else ", and the last tile" if has_tile else ""
        kit.new_page(f"Dice to fold{more}", _FOLD_NOTE)
        for die, at in zip(dice[first:], _NETS_AT, strict=False):
            faces = [pieces.die_face(face, order.edition) for face in _six_faces(die)]
            place_cube(kit, f"The {die} die", faces, *at)
        if has_tile:
            kit.pen.text(f"The {len(Variant.FULL.tiles)}th tile", 0, _BELOW_NETS_MM - 9, 6, Font.TITLE)
            kit.pen.text("Cut it out too: the ring needs it.", 0, _BELOW_NETS_MM - 4, 3.2)
        loose, _ = _fill(kit, loose, _BELOW_NETS_MM)


def add_stickers(kit: Kit, order: Order, dice: Sequence[str] = tuple(DICE)) -> None:
    cube_mm = order.dice_mm or BLANK_DICE_MM[-1]
    kit.new_page("Stickers" + ("" if order.dice_mm else " (optional)"), _sticker_note(cube_mm))
    kit.place_grid(_stickers(order, cube_mm, dice), columns=6)


def add_player_cards(kit: Kit, order: Order) -> None:
    named = dict(enumerate(order.names, 1))
    cards = [pieces.player_card(number, named.get(number, ""), order.edition) for number in _PLAYERS]
    kit.add_sheets("Player cards (optional)", "A card lets a player join without touching the screen.", cards)


def add_cuffs(kit: Kit) -> None:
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


def _fill(kit: Kit, loose: Sequence[Piece], top: float) -> tuple[list[Piece], float]:
    """Fills the page in rows, with small pieces stacked beside large ones. Returns the rest, and the y below."""
    waiting = list(loose)
    while waiting and top + waiting[0].height <= AREA_HEIGHT_MM:
        left, height = 0.0, waiting[0].height
        while waiting and left + (side := waiting[0].width) <= AREA_WIDTH_MM:
            alike = [piece for piece in waiting if piece.width == side]
            columns = min(len(alike), int((AREA_WIDTH_MM - left) // side))
            block = alike[: columns * int(height // side)]
            kit.place_grid(block, top, left, columns)
            waiting, left = waiting[len(block) :], left + columns * side
        top += height
    return waiting, top


def _tokens() -> list[Piece]:
    return [pieces.token()] * TOKENS


def _six_faces(die: str) -> list[str]:
    return list(DICE[die]) * (6 // len(DICE[die]))


def _stickers(order: Order, cube_mm: int, dice: Sequence[str] = tuple(DICE)) -> list[Piece]:
    return [pieces.sticker(face, cube_mm, order.edition) for die in dice for face in _six_faces(die)]


def _sticker_note(cube_mm: int) -> str:
    return f"Each row covers one blank {cube_mm} mm die. Glue each sticker in the middle of a side."
