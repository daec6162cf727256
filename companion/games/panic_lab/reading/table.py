"""Reads a Panic Lab table from one picture: the ring, the roll and the answer, or why not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from calibration.check import check_camera
from calibration.lens import Lens
from calibration.plane import Floats
from companion.media.frame import Pixels, Point
from companion.phrases import count_of, listed
from companion.vision.dice.cubes import die_of
from companion.vision.hands.model_files import NoHandModels
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face
from companion.vision.pieces.quads import SQUARE
from ..rules.chase import DICE, Chase, Roll, Variant, solve, sure_chase
from ..rules.rounds import RingTile
from ..rules.seats import oclock
from ..rules.words import tile_in_words
from .dice import CUBES_MM, dice_in_reach, find_dice
from .finding import MIN_TILES_FOR_PLANE, Tiles, arranged, find_tiles, outlined_faces, ring_tiles
from .photo_hands import StillHand, hands_on_ring, partly_hidden_tiles
from .ring import unseen_after

_MAX_TILES_NAMED = 4  # a longer list helps nobody
_TOUCHED_SCORE_DROP = 0.05  # a fingertip costs a tile about this much of its match


class Cause(StrEnum):
    NO_GAME = "no-game"
    TILES = "tiles"
    DICE = "dice"


@dataclass(frozen=True)
class Refusal:
    cause: Cause
    trouble: str
    """What is lacking on the table."""
    fault: str = ""
    """What is wrong with the picture, and may be why."""

    @property
    def reason(self) -> str:
        return f"{self.fault} {self.trouble}".strip()

    def to_json(self) -> dict[str, object]:
        return {"status": "refused", "cause": self.cause.value, "reason": self.reason}


@dataclass(frozen=True)
class TableReading:
    """What was seen. A refused reading still holds the tiles and dice that were found."""

    ring: tuple[RingTile, ...] = ()
    """Clockwise as the players see it."""
    dice: tuple[Face, ...] = ()
    roll: Roll | None = None
    chase: Chase | None = None
    refusal: Refusal | None = None
    warning: str | None = None
    tiles: Tiles | None = None
    """The geometry behind `ring`."""
    whole: bool = False
    """Whether `ring` has a place for every tile of a game, seen or not."""

    hands: tuple[StillHand, ...] = ()
    under_arms: frozenset[int] = frozenset()
    """Places in the ring that an arm lies over."""

    @property
    def mirrored(self) -> bool:
        return bool(self.tiles and self.tiles.mirrored)

    @property
    def is_touched(self) -> bool:
        """Whether anything may lie on a tile of a whole ring."""
        if not (self.whole and self.tiles):
            return False
        scores = [face.score for face in self.tiles.faces]
        return len(scores) < len(self.ring) or bool(min(scores) <= np.median(scores) - _TOUCHED_SCORE_DROP)

    @property
    def centre(self) -> Point | None:
        return None if self.tiles is None else _point(self.tiles.plane.to_picture(self.tiles.layout.centre))

    @property
    def answer(self) -> RingTile | None:
        return None if self.chase is None or self.chase.index is None else self.ring[self.chase.index]

    def to_json(self) -> dict[str, object]:
        if self.refusal:
            return self.refusal.to_json()
        assert self.roll and self.chase and self.answer
        return {
            "status": "ok",
            "ring": [{"tile": place.tile, "at": whole_pixels(place.at)} for place in self.ring],
            "roll": self.roll.to_json(),
            "answer": {**self.chase.to_json(), "at": whole_pixels(self.answer.at)},
            "mirrored": self.mirrored,
            "hands": [
                {"index": hand.index, "oclock": hand.oclock, "at": whole_pixels(hand.at)}
                for hand in self.hands
            ],
            **({"warning": self.warning} if self.warning else {}),
        }


def whole_pixels(point: Point) -> list[int]:
    return [round(point[0]), round(point[1])]


def read_table(
    pixels: Pixels, lens: Lens | None = None, *, hands: bool = True, dice: bool = True
) -> TableReading:
    """It is quicker without `hands`, for which it then does not look, and without a search for faint `dice`."""
    pyramid = Pyramid(pixels)
    outlined = outlined_faces(pyramid)
    reading = read_ring(pyramid, outlined, lens)
    if reading.tiles is None:
        return reading
    tiles = reading.tiles
    if reading.whole:
        unseen = unseen_after(tiles.layout, [face.name for face in tiles.faces]) or []
        if more := partly_hidden_tiles(pyramid, tiles, unseen):
            fuller = _reading_of(
                arranged([*tiles.faces, *more], tiles.plane, tiles.size) or tiles, pyramid.size
            )
            reading = fuller if fuller.whole else reading
        reading = (
            _with_hands(reading, pixels, reading.tiles or tiles) if hands and reading.is_touched else reading
        )
    reading = with_dice(reading, find_dice(pyramid, tiles, outlined, CUBES_MM if dice else ()))
    return replace(reading, refusal=reading.refusal and _fault_first(reading.refusal, pyramid, tiles.faces))


def _fault_first(refusal: Refusal, pyramid: Pyramid, tiles: Sequence[Face]) -> Refusal:
    frames = [tile.corners for tile in tiles] if len(tiles) >= MIN_TILES_FOR_PLANE else []
    return replace(refusal, fault=check_camera(pyramid[0], frames).fault)


def _with_hands(reading: TableReading, pixels: Pixels, tiles: Tiles) -> TableReading:
    try:
        hands, under_arms = hands_on_ring(pixels, tiles, reading.ring)
        words = _hands_in_words(hands, reading.ring)
    except NoHandModels as error:
        hands, under_arms, words = (), set(), str(error)
    warning = " ".join(filter(None, [reading.warning, words]))
    return replace(reading, hands=hands, under_arms=frozenset(under_arms), warning=warning or None)


def read_ring(pyramid: Pyramid, outlined: Sequence[Face], lens: Lens | None) -> TableReading:
    """The reading as far as the tiles go."""
    tiles = find_tiles(pyramid, outlined, lens)
    if tiles is None:
        return TableReading(refusal=_fault_first(_no_ring(len(ring_tiles(outlined))), pyramid, ()))
    return _reading_of(tiles, pyramid.size)


def _reading_of(tiles: Tiles, size: tuple[int, int]) -> TableReading:
    names = [face.name for face in tiles.faces]
    unseen = unseen_after(tiles.layout, names)
    ring = []
    for index, face in enumerate(tiles.faces):
        ring.append(ring_tile(face.name, face.corners))
        for place in tiles.layout.between(index, unseen[index]) if unseen and unseen[index] else ():
            ring.append(ring_tile(None, _unseen_corners(tiles, place)))
    reading = TableReading(
        tuple(ring[::-1] if tiles.mirrored else ring), tiles=tiles, whole=unseen is not None
    )
    if unseen is None:
        return replace(reading, refusal=Refusal(Cause.TILES, _what_is_wrong(tiles, size)))
    return replace(reading, warning=_what_is_wrong(tiles, size) if any(unseen) else None)


def with_dice(reading: TableReading, dice: Sequence[Face]) -> TableReading:
    """A reading of the ring, completed with the dice and the answer."""
    roll, trouble = roll_of(dice)
    reading = replace(reading, dice=tuple(dice), roll=roll, chase=None)
    if not reading.whole:
        return reading
    if roll is None:
        limit = dice_in_reach(reading.tiles) if reading.tiles and not dice else ""
        return replace(reading, refusal=Refusal(Cause.DICE, f"{trouble} {limit}".strip()))
    chase = _chase_in_view(reading, roll)
    if chase is None:
        return replace(
            reading,
            refusal=Refusal(Cause.TILES, f"The tiles in view do not fix the answer. {reading.warning}"),
        )
    return replace(reading, chase=chase, refusal=None)


def _chase_in_view(reading: TableReading, roll: Roll) -> Chase | None:
    """Unless an arm is seen to hide it, an unseen tile may be lost, and then the players pass its empty place."""
    ring = [place.tile for place in reading.ring]
    chase = sure_chase(ring, roll)
    if chase is None or all(tile or index in reading.under_arms for index, tile in enumerate(ring)):
        return chase
    return chase if solve(ring, roll).index == chase.index else None


def roll_of(dice: Sequence[Face]) -> tuple[Roll | None, str]:
    """The roll, or None and what is wrong with the dice."""
    seen = Counter(die_of(face) for face in dice)
    if doubled := [die for die in DICE if seen[die] > 1]:
        return None, f"There are {seen[doubled[0]]} {doubled[0]} dice in view. Take the spare off the table."
    if missing := [die for die in DICE if not seen[die]]:
        which = (
            f"The {listed(missing)} {'die is' if len(missing) == 1 else 'dice are'}"
            if seen
            else "The dice are"
        )
        return None, f"{which} not in view. Each must lie flat and uncovered, inside the ring."
    return Roll.from_faces({die_of(face): face.name for face in dice}), ""


def ring_tile(name: str | None, corners: Floats) -> RingTile:
    return RingTile(name, _point(corners.mean(0)), tuple(_point(corner) for corner in corners))


def _point(place: Floats) -> Point:
    return round(float(place[0]), 1), round(float(place[1]), 1)


def _unseen_corners(tiles: Tiles, place: Floats) -> Floats:
    outward = (place - tiles.layout.centre) / np.linalg.norm(place - tiles.layout.centre)
    return tiles.plane.to_picture(
        place + tiles.size.frame_mm * SQUARE @ np.array([outward, [-outward[1], outward[0]]])
    )


def _hands_in_words(hands: Sequence[StillHand], ring: Sequence[RingTile]) -> str:
    sentences = [
        f"The hand from {hand.oclock} o'clock is on {tile_in_words(ring[hand.index].tile)}." for hand in hands
    ]
    return " ".join([*sentences, "A still picture cannot show who was first."]) if hands else ""


def _no_ring(tiles_seen: int) -> Refusal:
    advice = "Point the camera at the whole ring, from above, and so near that the ring fills the picture."
    if tiles_seen:
        return Refusal(Cause.TILES, f"Only {count_of(tiles_seen, 'tile')} could be read. {advice}")
    bought = "A bought copy of the game is not read: print the companion's own kit."
    return Refusal(Cause.NO_GAME, f"No Panic Lab tiles are in view. {advice} {bought}")


def _what_is_wrong(tiles: Tiles, size: tuple[int, int]) -> str:
    seen = Counter(face.name for face in tiles.faces)
    for tile in seen - Counter(Variant.FULL.tiles):
        return f"The ring has {tile_in_words(tile)} too many. Take the spare off the table."
    gaps = [tiles.layout.between(after, round(room)) for after, room in enumerate(tiles.layout.room())]
    places = np.concatenate(gaps)
    games = [Counter(variant.tiles) - seen for variant in Variant if not seen - Counter(variant.tiles)]
    lacking = list(min(games, key=lambda game: (not game, abs(game.total() - len(places)))).elements())
    which = (
        f" ({listed([tile_in_words(tile) for tile in lacking])})" if len(lacking) <= _MAX_TILES_NAMED else ""
    )
    subject = f"{count_of(len(lacking), 'tile')}{which} {'is' if len(lacking) == 1 else 'are'}"
    if not lacking:
        return "The ring has wide gaps. Push its tiles together."
    if not len(places):
        return f"{subject} missing from the ring."
    corners = np.array([_unseen_corners(tiles, place) for place in places])
    low, high = corners.min((0, 1)), corners.max((0, 1)) - size
    edges = {"top": low[1] < 0, "bottom": high[1] > 0, "left": low[0] < 0, "right": high[0] > 0}
    if cut := [edge for edge, passed in edges.items() if passed]:
        return f"{subject} cut off at the {listed(cut)} of the picture."
    centre = tiles.plane.to_picture(tiles.layout.centre)
    hours = dict.fromkeys(str(round(oclock(at - centre)) or 12) for at in corners.mean(1))
    return f"{subject} hidden or missing, at {listed(list(hours))} o'clock."
