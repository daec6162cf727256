"""The printed kit, laid out by hand under a camera. The board's centre is the table's origin."""

import cmath
import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from companion.media.frame import Point
from companion.simulation.camera import Camera
from companion.simulation.dice import Die, SolidFace, cube
from companion.simulation.paper import Pieces
from companion.simulation.scene import Scene
from companion.simulation.sprites import Sprite
from companion.simulation.tabletop import Flat
from ..kit.art.park import slots
from ..kit.format import AREAS, BOARD_MM, D4, D20, MARKER_MM, SHEETS, sheet_at, sheet_box
from ..rules.board import BOARD
from ..rules.state import GROUP, State

OVER_THE_BOARD = Camera((1920, 1080), span_mm=640, distance_mm=850)
DICE_TRAY = (325.0, -200.0, 430.0, 180.0)
"""Left, top, right and bottom of where the dice land."""
CARD_PLACES = [(-335.0 - 72 * column, 92.0 * row) for column in range(2) for row in (-2, -1, 0, 1, 2)]

_APART_MM = 1.25 * MARKER_MM  # between centres: the corners of markers may touch, and overlap a little
_DICE_APART_MM = 80


class KitPieces(Pieces):
    """The kit cut up, and its dice folded."""

    def __init__(self, folder: Path, *, grey: bool = False) -> None:
        super().__init__(folder, 4, grey=grey)
        listed = json.loads((folder / "kit.json").read_text(encoding="utf-8"))["pieces"]
        entries = [entry for entry in listed if entry["kind"] == "die-face"]
        faces = list(zip(entries, (sprite for _, sprite in self.of_kind("die-face")), strict=True))
        self.dice: dict[str, tuple[list[int], tuple[SolidFace, ...]]] = {}
        """For each die, the value and the picture of each face."""
        for die in ("d6", "rune"):
            own = [(entry, sprite) for entry, sprite in faces if entry["name"].startswith(f"{die}:")][:6]
            self.dice[die] = [int(entry["name"][-1]) for entry, _ in own], cube([sprite for _, sprite in own])
        for shape in (D4, D20):
            own = [(entry, sprite) for entry, sprite in faces if entry["name"].startswith(f"{shape.name}:")]
            solid = np.array(shape.solid.vertices)[np.array(shape.solid.faces)] * shape.edge_mm
            folded = (
                SolidFace(
                    sprite,
                    corners * (1, -1, 1),
                    [(x, y) for x, y in np.divide(entry["corners_mm"], sprite.size_mm)],
                )
                for (entry, sprite), corners in zip(own, solid, strict=True)
            )
            self.dice[shape.name] = list(shape.values), tuple(folded)


def markers_for(state: State) -> dict[int, list[str]]:
    """The fewest markers that show a state, by space."""
    return {
        space: [f"avatar:{name}" for name in state.keepers_on(space)]
        + [f"monster:{name}" for name in state.monsters.get(space, ())]
        + ["tourists:3"] * (tourists // GROUP)
        + ["tourists:1"] * (tourists % GROUP)
        for space, tourists in enumerate(state.tourists)
    }


class BoardTable:
    def __init__(
        self, pieces: KitPieces, seed: int = 0, room: Scene | None = None, slide_mm: float = 3
    ) -> None:
        """`room` gives the camera, light and table top. Each sheet is up to `slide_mm` out of line."""
        self.pieces, self.room, self._random = pieces, room or Scene(OVER_THE_BOARD), Random(seed)
        self._sheets = {sheet: self._taped(sheet, slide_mm) for sheet in SHEETS}
        self.markers: dict[int, list[tuple[str, Flat]]] = {space: [] for space in AREAS}
        self.cards: dict[int, tuple[str, Flat]] = {}
        """By their place in `CARD_PLACES`."""
        self.dice: dict[str, Die] = {}
        self.on_top: list[Flat] = []

    def scene(self) -> Scene:
        lying = [*self.cards.values(), *(marker for markers in self.markers.values() for marker in markers)]
        flats = (*self._sheets.values(), *(flat for _, flat in lying), *self.on_top)
        return replace(self.room, flats=flats, dice=tuple(self.dice.values()))

    def on(self, space: int) -> list[str]:
        return sorted(name for name, _ in self.markers[space])

    def where(self, on_board: Point) -> Point:
        sheet = sheet_at(on_board)
        x, y, width, height = sheet_box(sheet)
        flat, off_centre = self._sheets[sheet], complex(*on_board) - complex(x + width / 2, y + height / 2)
        place = complex(*flat.at) + off_centre * cmath.rect(1, math.radians(flat.turn))
        return place.real, place.imag

    def lay_out(self, wanted: Mapping[int, Sequence[str]]) -> None:
        """Takes and puts markers until these spaces show what is wanted. The others stay as they lie."""
        for space, names in wanted.items():
            for name in (Counter(self.on(space)) - Counter(names)).elements():
                self.take(name, space)
            for name in (Counter(names) - Counter(self.on(space))).elements():
                self.put(name, space)

    def take(self, name: str, space: int) -> None:
        self.markers[space].remove(next(marker for marker in self.markers[space] if marker[0] == name))

    def put(self, name: str, space: int) -> None:
        """Anywhere on the space and at any turn; a crowded space is tidied into rows."""
        x, y, width, height = AREAS[space]
        here, sprite = self.markers[space], self.pieces.get("marker", name)
        inset = MARKER_MM / 3
        spots = (
            self.where(self._within(x + inset, y + inset, x + width - inset, y + height - inset))
            for _ in range(30)
        )
        clear = (spot for spot in spots if all(math.dist(spot, flat.at) >= _APART_MM for _, flat in here))
        if free := next(clear, None):
            here.append((name, Flat(sprite, free, self._random.uniform(0, 360))))
            return
        rows = slots(BOARD.space(space))
        rows += [(across, down - MARKER_MM) for across, down in rows[:3]]
        self.markers[space] = [
            (name, Flat(self.pieces.get("marker", name), self.where(slot), self._random.gauss(0, 2)))
            for name, slot in zip([*self.on(space), name], rows, strict=False)
        ]

    def lay_card(self, name: str, place: int) -> None:
        x, y = CARD_PLACES[place]
        at = self._within(x - 3, y - 3, x + 3, y + 3)
        self.cards[place] = name, Flat(self.pieces.get("card", name), at, self._random.uniform(-6, 6))

    def throw(self, die: str, value: int, label: str = "") -> Die:
        """It lands clear of the other dice, and of where it lay. `label` tells two dice of a kind apart."""
        values, faces = self.pieces.dice[die]
        top = self._random.choice([face for face, shown in enumerate(values) if shown == value])
        spots = [self._within(*DICE_TRAY) for _ in range(200)]
        taken = [other.at for other in self.dice.values()]
        at = max(spots, key=lambda spot: min([_DICE_APART_MM, *(math.dist(spot, other) for other in taken)]))
        self.dice[die + label] = Die(faces, top, at, self._random.uniform(0, 360))
        return self.dice[die + label]

    def cast_shadow(self, depth: float, softness_mm: float) -> None:
        """As of a player between the lamp and the table."""
        cover = np.zeros((160, 260), np.float32)
        cv2.ellipse(cover, ((130, 80), (210, self._random.uniform(25, 110)), 0), 255 * depth, -1)
        shadow = Sprite.masked(
            np.zeros((160, 260, 3)), cv2.GaussianBlur(cover, (0, 0), softness_mm / 3), (780, 480)
        )
        self.on_top.append(Flat(shadow, self._within(-280, -240, 280, 240), self._random.uniform(0, 180)))

    def _within(self, left: float, top: float, right: float, bottom: float) -> Point:
        return self._random.uniform(left, right), self._random.uniform(top, bottom)

    def _taped(self, sheet: int, slide_mm: float) -> Flat:
        x, y, width, height = sheet_box(sheet)
        slide = cmath.rect(self._random.uniform(0, slide_mm), self._random.uniform(0, math.tau))
        at = complex(x + width / 2, y + height / 2) - complex(*BOARD_MM) / 2 + slide
        turn = math.degrees(self._random.uniform(-slide_mm, slide_mm) / height)
        return Flat(self.pieces.get("board-sheet", str(sheet)), (at.real, at.imag), turn)
