"""A reading as JSON, in words, and drawn on its picture."""

from typing import Any

import numpy as np

from calibration.lens import Lens
from companion.games import Report
from companion.media.frame import Pixels
from companion.vision.imaging.annotating import GREEN, ORANGE, Annotator
from ..kit.format import AREAS
from ..rules.board import BOARD, SPACES
from ..rules.cards import Cards
from ..rules.state import PARKING
from .table import BoardReading, read_table

NO_BOARD = "No Terrorarium board is in view. Its corner tags must show, and be 20 pixels wide or more."


def report(pixels: Pixels, lens: Lens | None, cards: Cards | None = None) -> Report:
    reading = read_table(pixels, cards, lens)
    return Report(_to_json(reading), "\n  ".join(_in_words(reading)), lambda: marked_up(pixels, reading))


def _warning(reading: BoardReading) -> str:
    doubts = []
    if reading.unknown:
        spaces = ", ".join(
            f"space {space}" if space else "the parking lot" for space in sorted(reading.unknown)
        )
        doubts.append(f"I cannot see all of {spaces}: there may be more markers than I read.")
    if between := reading.on(None):
        doubts.append(f"Between the spaces: {', '.join(between)}.")
    doubts += [f"I cannot tell which face of a {die.die} is up." for die in reading.dice if die.value is None]
    return " ".join(doubts)


def _to_json(reading: BoardReading) -> dict[str, Any]:
    if reading.sheets is None and not reading.cards:
        return {"status": "refused", "cause": "no-game", "reason": NO_BOARD}
    doubts = _warning(reading) if reading.sheets else NO_BOARD
    return {
        "status": "ok",
        "spaces": {str(space): reading.on(space) for space in SPACES if reading.on(space)},
        "parking": reading.on(PARKING),
        "unknown": [str(space or "parking") for space in sorted(reading.unknown)],
        "cards": sorted(card.name for card in reading.cards),
        "dice": [{"die": die.die, "value": die.value, "at": [*map(round, die.at)]} for die in reading.dice],
        **({"warning": doubts} if doubts else {}),
    }


def _in_words(reading: BoardReading) -> list[str]:
    line = _to_json(reading)
    if "reason" in line:
        return [line["reason"]]
    rows = {f"{space} {BOARD.space(int(space)).name}": names for space, names in line["spaces"].items()}
    rows |= {"Parking lot": line["parking"], "Cards": line["cards"]}
    rows["Dice"] = [f"{die.die} shows {die.value}" for die in reading.dice if die.value]
    lines = [f"{place}: {', '.join(names)}" for place, names in rows.items() if names]
    return [*(lines or ["The board is empty."]), *([line["warning"]] if "warning" in line else [])]


def marked_up(pixels: Pixels, reading: BoardReading) -> Pixels:
    drawing = Annotator(pixels)
    if sheets := reading.sheets:
        for space in reading.unknown:
            drawing.outline(sheets.outline(AREAS[space]), ORANGE, bold=True)
    for marker in reading.markers:
        drawing.outline(marker.corners, ORANGE if marker.space is None else GREEN)
    for card in reading.cards:
        drawing.outline(card.corners, GREEN)
    for die in reading.dice:
        colour = GREEN if die.value else ORANGE
        drawing.outline(die.corners, colour)
        drawing.label(str(die.value or "?"), np.add(die.at, (0, -die.side_px)), colour)
    return drawing.with_caption("Terrorarium", " · ".join(_in_words(reading)))
