"""The Panic Lab kit: which pages it has, and in what order."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.calibration_sheet import add_calibration_page
from companion.choices import Choices
from companion.errors import InputError
from printables.kit import Kit, Paper
from ..rules.chase import DICE, Variant, canonical, parse_tile
from . import cutting
from .format import KIT_FORMAT, Size
from .guide.example import add_example_page
from .guide.getting_ready import add_getting_ready_page
from .guide.how_to_play import add_rules_page
from .order import Order, checked_order, room_needed

ESSENTIALS = "essentials"
_DIE_OF_SPARE = {f"die:{die}": die for die in DICE}


def write_kit(
    folder: Path,
    paper: Paper = Paper.A4,
    names: Sequence[str] = (),
    only: Sequence[str] = (),
    *,
    size: str = Size.STANDARD,
    dice_mm: int | None = None,
    kit_format: int = KIT_FORMAT,
    calibration: bool = False,
) -> Path:
    """Writes kit.pdf and kit.json, and returns the PDF's path.

    `names` go on the player cards. `only` names what to print instead of the whole kit: `essentials`, one of
    `PARTS`, a tile, or `die:lab` and so on. With `dice_mm`, stickers for blank dice take the folded dice's place.
    `calibration` adds the calibration sheet.
    """
    order, kit = checked_order(size, dice_mm, kit_format, names), Kit("Panic Lab", paper)
    wanted = [canonical(name) for name in only]
    if kit_format != KIT_FORMAT and (not wanted or ESSENTIALS in wanted):
        raise InputError(
            f"Format {kit_format} is only for spares. Name them, such as vent, die:lab or tiles."
        )
    if wanted:
        _add_wanted(kit, order, wanted)
    else:
        _add_essentials(kit, order, more=True)
        _add_extras(kit, order)
    if calibration and "calibration" not in wanted:
        add_calibration_page(kit)
    return kit.save(folder, {"kit_format": kit_format, "size": size, "dice_mm": dice_mm})


def write_chosen_kit(folder: Path, paper: Paper, choices: Choices) -> Path:
    return write_kit(
        *(folder, paper, choices.names, choices.only),
        size=choices.size or Size.STANDARD,
        dice_mm=choices.dice_mm,
        kit_format=KIT_FORMAT if choices.kit_format is None else choices.kit_format,
        calibration=choices.calibration,
    )


def _add_essentials(kit: Kit, order: Order, *, more: bool) -> None:
    last = 1 + kit.pages_for(lambda trial: cutting.add_playing_pieces(trial, order))
    rest = " The rest can wait." if more else ""
    add_rules_page(kit, f"For a first game, print pages 1 to {last}.{rest}", room_needed(order.edition.size))
    cutting.add_playing_pieces(kit, order)


def _add_extras(kit: Kit, order: Order) -> None:
    add_example_page(kit)
    add_getting_ready_page(kit, order)
    if order.dice_mm:
        cutting.add_dice(kit, order, list(DICE))
    else:
        cutting.add_stickers(kit, order)
    cutting.add_player_cards(kit, order)
    cutting.add_cuffs(kit)


def _add_rules(kit: Kit, order: Order) -> None:
    add_rules_page(kit, "These pages have nothing to cut.", room_needed(order.edition.size))
    add_example_page(kit)
    add_getting_ready_page(kit, order)


def _add_dice(kit: Kit, order: Order, dice: Sequence[str] = tuple(DICE)) -> None:
    (cutting.add_stickers if order.dice_mm else cutting.add_dice)(kit, order, dice)


PARTS: dict[str, Callable[[Kit, Order], None]] = {
    "rules": _add_rules,
    "tiles": lambda kit, order: cutting.add_tiles(kit, order, Variant.FULL.tiles),
    "dice": _add_dice,
    "stickers": cutting.add_stickers,
    "tokens": lambda kit, _: cutting.add_tokens(kit),
    "player-cards": cutting.add_player_cards,
    "cuffs": lambda kit, _: cutting.add_cuffs(kit),
    "calibration": lambda kit, _: add_calibration_page(kit),
}


def _add_wanted(kit: Kit, order: Order, wanted: Sequence[str]) -> None:
    others = [ESSENTIALS, *PARTS, *_DIE_OF_SPARE]
    try:
        tiles = [parse_tile(name) for name in wanted if name not in others]
    except InputError as error:
        raise InputError(f"{error} The other choices are {', '.join(others)}.") from None
    if ESSENTIALS in wanted:
        _add_essentials(kit, order, more=False)
    if tiles:
        cutting.add_tiles(kit, order, tiles)
    if dice := [_DIE_OF_SPARE[name] for name in dict.fromkeys(wanted) if name in _DIE_OF_SPARE]:
        _add_dice(kit, order, dice)
    for name in dict.fromkeys(wanted):
        if name in PARTS:
            PARTS[name](kit, order)
