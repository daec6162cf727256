"""A reading as JSON, in words, and drawn on its picture."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np

from calibration.plane import Floats
from companion.terrorarium.board import BOARD, SPACES
from companion.terrorarium.camera.reading import Reading
from companion.terrorarium.camera.sheets import Sheets
from companion.terrorarium.format import AREAS, sheet_at
from companion.terrorarium.state import PARKING
from companion.vision.frame import Pixels
from companion.vision.quads import SQUARE

NO_BOARD = "No Terrorarium board is in view. Its corner tags must show, and be 20 pixels wide or more."
_READ, _DOUBT = (60, 150, 0), (0, 60, 230)  # BGR


def space_outline(sheets: Sheets, space: int) -> Floats:
    """In pixels."""
    box = AREAS[space]
    return sheets.to_picture(sheet_at(box[:2]), np.add(box[:2], (SQUARE + 0.5) * box[2:]))


def listed(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def warning(reading: Reading) -> str:
    doubts = []
    if reading.unknown:
        spaces = listed(f"space {space}" if space else "the parking lot" for space in sorted(reading.unknown))
        doubts.append(f"I cannot see all of {spaces}: there may be more markers than I read.")
    if between := reading.on(None):
        doubts.append(f"Between the spaces: {listed(between)}.")
    doubts += [f"I cannot tell which face of a {die.die} is up." for die in reading.dice if die.value is None]
    return " ".join(doubts)


def to_json(reading: Reading) -> dict[str, Any]:
    if reading.sheets is None and not reading.cards:
        return {"status": "refused", "cause": "no-game", "reason": NO_BOARD}
    doubts = warning(reading) if reading.sheets else NO_BOARD
    return {
        "status": "ok",
        "spaces": {str(space): reading.on(space) for space in SPACES if reading.on(space)},
        "parking": reading.on(PARKING),
        "unknown": [str(space or "parking") for space in sorted(reading.unknown)],
        "cards": sorted(card.name for card in reading.cards),
        "dice": [{"die": die.die, "value": die.value, "at": [*map(round, die.at)]} for die in reading.dice],
        **({"warning": doubts} if doubts else {}),
    }


def in_words(reading: Reading) -> list[str]:
    line = to_json(reading)
    if "reason" in line:
        return [line["reason"]]
    rows = {f"{space} {BOARD.space(int(space)).name}": names for space, names in line["spaces"].items()}
    rows |= {"Parking lot": line["parking"], "Cards": line["cards"]}
    rows["Dice"] = [f"{die.die} shows {die.value}" for die in reading.dice if die.value]
    lines = [f"{place}: {', '.join(names)}" for place, names in rows.items() if names]
    return [*(lines or ["The board is empty."]), *([line["warning"]] if "warning" in line else [])]


def marked_up(pixels: Pixels, reading: Reading) -> Pixels:
    picture = pixels.copy()
    if sheets := reading.sheets:
        for space in reading.unknown:
            _mark(picture, space_outline(sheets, space), "not in plain view", _DOUBT)
    for marker in reading.markers:
        _mark(picture, marker.corners, marker.name.split(":")[1], _DOUBT if marker.space is None else _READ)
    for card in reading.cards:
        _mark(picture, card.corners, card.name.split(":")[1], _READ)
    for die in reading.dice:
        _mark(picture, die.corners, f"{die.die}: {die.value or '?'}", _READ if die.value else _DOUBT)
    return picture


def _mark(picture: Pixels, corners: Floats, label: str, colour: tuple[int, int, int]) -> None:
    scale = max(picture.shape) / 1920
    cv2.polylines(
        picture, [np.rint(corners).astype(np.int32)], True, colour, max(1, round(2 * scale)), cv2.LINE_AA
    )
    (width, height), below = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, 0.45 * scale, 1)
    x, y = round(corners[:, 0].mean() - width / 2), round(corners[:, 1].min())
    cv2.rectangle(picture, (x - 2, y - height - below), (x + width + 2, y + 2), colour, cv2.FILLED)
    cv2.putText(
        picture, label, (x, y - 2), cv2.FONT_HERSHEY_SIMPLEX, 0.45 * scale, (255, 255, 255), 1, cv2.LINE_AA
    )
