"""The Terrorarium kit, page by page."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.calibration_sheet import add_calibration_page
from companion.errors import InputError
from printables.fonts import Font
from printables.kit import Kit, Paper, Piece, pieces_to_a_page
from printables.nets import place_cube
from printables.outlines import PenPoint
from printables.solids import place_solid
from ..rules.board import BOARD
from ..rules.cards import Cards, standard_cards
from .art import card_fronts, park, pieces
from .art.card_backs import draw_backs
from .format import D4, D20, SHEETS, TriangleDie
from .guide import add_guide
from .guide.aid import add_aid

SINGLE_TOURISTS, TOURIST_THREES = 30, 10
_ESSENTIALS = "essentials"  # enough to play with the app's cards and dice
_CUT_NOTE = "Print single-sided, at 100%, on card if you can. Cut on the grey lines."
_FOLD_NOTE = "Cut on the outer line, fold on the dashes, and glue the grey tabs inside."
_CUBE_VALUES = (1, 2, 6, 5, 3, 4)  # in the net's order, so that opposite faces make 7


def write_kit(
    folder: Path,
    paper: Paper = Paper.A4,
    cards: Cards | None = None,
    only: Sequence[str] = (),
    *,
    calibration: bool = False,
    backs: bool = False,
) -> Path:
    """Writes kit.pdf and kit.json, and returns the PDF's path. `only` names parts to print alone.

    The calibration sheet and the cards' backs take much ink, so they come only when asked for.
    """
    wanted = [part.strip().casefold() for part in only]
    if unknown := [part for part in wanted if part not in (*_PARTS, _ESSENTIALS)]:
        parts = ", ".join([_ESSENTIALS, *_PARTS])
        raise InputError(f"The Terrorarium kit has no part {unknown[0]!r}. It has {parts}.")
    kit, cards = Kit("Terrorarium", paper), cards or standard_cards()
    if _ESSENTIALS in wanted:
        wanted += ["board", "markers"]
        if "rules" not in wanted:
            add_aid(kit, cards, quick=True)
    extras = {"calibration": calibration, "backs": backs}
    for part, add in _PARTS.items():
        if part in wanted or extras.get(part, not wanted):
            add(kit, cards)
    return kit.save(folder, {"spaces": {str(space.number): space.box for space in BOARD.spaces}})


def _add_board(kit: Kit, _: Cards) -> None:
    for sheet in SHEETS:
        note = (
            "Cut on the grey line. Lay the sheets edge to edge as the little map shows, and tape the backs."
        )
        kit.add_sheets(f"Board, sheet {sheet} of {len(SHEETS)}", note, [park.board_sheet(sheet)])


def _add_markers(kit: Kit, cards: Cards) -> None:
    names = [
        *(f"avatar:{character}" for character in cards.characters),
        *(f"monster:{name}" for name, monster in cards.monsters.items() for _ in range(monster.copies)),
        *["tourists:1"] * SINGLE_TOURISTS,
        *["tourists:3"] * TOURIST_THREES,
    ]
    note = "Cut on the grey lines, and keep the white edge around each frame."
    kit.add_sheets("Markers", note, [*map(pieces.marker, names), pieces.round_token()])


def _add_characters(kit: Kit, cards: Cards) -> None:
    kit.add_sheets(
        "Character sheets", _CUT_NOTE, [*map(card_fronts.character_sheet, cards.characters.values())]
    )


def _decks(cards: Cards) -> dict[str, list[Piece]]:
    monsters = [
        card_fronts.monster_card(monster, number)
        for monster in cards.monsters.values()
        for number in monster.numbers or [None] * monster.copies
    ]
    decks = {"monster": monsters}
    for kind, deck in (("equipment", cards.equipment), ("event", cards.events)):
        decks[kind] = [
            card_fronts.effect_card(kind, card) for card in deck.values() for _ in range(card.copies)
        ]
    return {kind: fronts for kind, fronts in decks.items() if fronts}


def _add_cards(kit: Kit, cards: Cards) -> None:
    for kind, fronts in _decks(cards).items():
        note = "Cut on the grey lines. If you want backs, give this page its back first."
        kit.add_sheets(f"{kind.title()} cards", note, fronts)


def _add_backs(kit: Kit, cards: Cards) -> None:
    for kind, fronts in _decks(cards).items():
        note = f"Print this on the back of a page of {kind} cards, or glue it there. It need not line up."
        for _ in fronts[:: pieces_to_a_page(fronts[0])]:
            draw_backs(kit.new_page(f"Backs of {kind} cards", note), kind)


def _add_dice(kit: Kit, _: Cards) -> None:
    def place_triangles(die: TriangleDie, at: PenPoint, *, upright: bool = False) -> None:
        faces = [pieces.triangle_face(die, value) for value in die.values]
        place_solid(kit, die.solid, faces, at, upright=upright)

    def cube(die: str, label: str, top: float) -> None:
        place_cube(kit, label, [pieces.cube_face(die, value) for value in _CUBE_VALUES], 20, top)

    kit.new_page("Dice", _FOLD_NOTE)
    place_triangles(D20, (12, 9), upright=True)
    kit.pen.text("The d20", 135, 22, 6, Font.TITLE)
    advice = "Crease every fold first. Glue five triangles into a cap, then the belt, then the other cap."
    kit.pen.paragraph(advice, 135, 25, 53, 3.4)
    kit.new_page("Dice", _FOLD_NOTE)
    place_triangles(D4, (18, 4))
    kit.pen.text("The d4", 125, 22, 6, Font.TITLE)
    cube("rune", "The rune die", 134)
    kit.new_page("Dice", _FOLD_NOTE)
    for top in (12, 134):
        cube("d6", "A d6", top)


_PARTS: dict[str, Callable[[Kit, Cards], None]] = {
    "rules": add_guide,
    "board": _add_board,
    "markers": _add_markers,
    "characters": _add_characters,
    "cards": _add_cards,
    "backs": _add_backs,
    "dice": _add_dice,
    "calibration": lambda kit, _: add_calibration_page(kit),
}
