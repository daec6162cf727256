"""Follows the table through a video: keeps the ring known, and starts afresh when the camera is knocked."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats
from companion.paniclab.finding import find_dice, outlined_faces
from companion.paniclab.reading import TableReading, read_ring
from companion.paniclab.rounds import RingTile
from companion.paniclab.throws import DiceWatcher, Throw
from companion.vision.backdrop import Sight
from companion.vision.faces import Face
from companion.vision.frame import Frame
from companion.vision.pyramid import Pyramid
from companion.vision.watch import Watch

_VIEW_MARGIN_MM = 300  # around the ring: enough of each arm to follow its line
_DICE_MARGIN_MM = 150
_READ_EVERY_S = 0.3
_LOOK_FOR_A_GAME_EVERY_S = 0.6  # a picture with no ring in it is the slowest to read
_LOST_SHARE = 0.65  # of the tiles: ten arms do not cover so many, but a knock or a dark room does
_LOST_FOR_GOOD_S = 1.5
_KNOCK_SIDES = 0.03  # of a tile's side, by which most tiles have moved in the picture
_SAME_DIE_SIDES = 0.5
_TILE_HIDDEN_SHARE = 0.15
_LONGEST_GAP_S = 0.6  # a whole claim could fit in a longer gap between frames


class Follower:
    """After `see`, `watch` is None for as long as no ring has been read."""

    def __init__(self, lens: Lens | None) -> None:
        self._lens = lens
        self.reading: TableReading | None = None
        """The latest, whole or not."""
        self.ring: tuple[RingTile, ...] = ()
        """The last whole ring, with what earlier frames showed of tiles that are hidden now."""
        self.places: Floats = np.empty((0, 2))
        self.watch: Watch | None = None
        self.sight: Sight | None = None
        self.dice: DiceWatcher | None = None
        self.lost_since: float | None = None
        """Since when hands cannot be followed."""
        self.rearranged = False
        """Whether the last frame showed that the ring's order has changed."""
        self._read_at = self._seen_at = -np.inf

    def see(self, frame: Frame) -> Throw | None:
        self.rearranged = False
        watch, throw = self.watch, None
        if (
            watch
            and watch.size == frame.pixels.shape[1::-1]
            and 0 < frame.time - self._seen_at < _LONGEST_GAP_S
        ):
            self.sight = watch.see(frame)
            lost = watch.disturbed(self.sight) > _LOST_SHARE
        else:
            self.watch, self.sight, lost = None, None, True
        if not lost:
            self.lost_since = None
        elif self.lost_since is None:
            self.lost_since = float(max(0, min(self._seen_at, frame.time)))
        self._seen_at = frame.time

        if self.watch and self.sight and self.dice and not lost:
            in_view = self.watch.share_of_each_piece(self.sight.covered) < _TILE_HIDDEN_SHARE
            named = np.array([place.tile is not None for place in self.ring])
            throw = self.dice.see(frame, _corners(self.ring)[in_view & named & self._seen_last])
        pause = _READ_EVERY_S if self.reading and self.reading.tiles else _LOOK_FOR_A_GAME_EVERY_S
        in_doubt = (
            lost or not self.watch or self.watch.pieces_changed or not (self.reading and self.reading.whole)
        )
        if throw or (in_doubt and abs(frame.time - self._read_at) >= pause):
            return self._read(frame) or throw
        return throw

    def _read(self, frame: Frame) -> Throw | None:
        self._read_at = frame.time
        pyramid = Pyramid(frame.pixels)
        outlined = outlined_faces(pyramid)
        reading = self.reading = read_ring(pyramid, outlined, self._lens)
        if not (reading.whole and reading.tiles):
            return None
        before, (ring, self._seen_last, same_order) = self.ring, _continued(self.ring, reading.ring)
        self.rearranged = bool(before) and not same_order
        lost_for_good = self.lost_since is not None and frame.time - self.lost_since > _LOST_FOR_GOOD_S
        if self.watch and not lost_for_good and not _knocked(before, ring):
            hidden = same_order & ~self._seen_last
            self.ring = tuple(before[i] if hidden[i] else place for i, place in enumerate(ring))
            self.places = self.watch.overhead.plane.to_table(_corners(self.ring).mean(1))
            self.watch.set_pieces(_corners(self.ring))
            return None

        self.ring, self.places = ring, reading.tiles.plane.to_table(_corners(ring).mean(1))
        self.watch = Watch(frame, reading.tiles.plane, self._around(_VIEW_MARGIN_MM), _corners(ring))
        self.sight = self.watch.see(frame)
        known = self.dice.known if self.dice and same_order else []
        lying = find_dice(pyramid, reading.tiles, outlined)
        self.dice = DiceWatcher(self.watch, lying, self._around(_DICE_MARGIN_MM))
        moved = [die for die in lying if not _is_among(die, known, before, ring)]
        return (
            Throw(tuple(lying), frame.time, self.lost_since or 0, bool(known) and len(moved) > 2)
            if moved
            else None
        )

    def _around(self, margin: float) -> Floats:
        return np.array([self.places.min(0) - margin, self.places.max(0) + margin])


def _corners(ring: tuple[RingTile, ...]) -> Floats:
    return np.array([place.corners for place in ring])


def _continued(
    before: tuple[RingTile, ...], now: tuple[RingTile, ...]
) -> tuple[tuple[RingTile, ...], np.ndarray, bool]:
    """The new ring, turned to start where the old one did and filled in from it; which tiles are seen now;
    and whether it is the same ring."""
    for start in range(len(now) if len(now) == len(before) else 0):
        turned = now[start:] + now[:start]
        if all(
            None in (old.tile, new.tile) or old.tile == new.tile
            for old, new in zip(before, turned, strict=True)
        ):
            filled = tuple(
                replace(new, tile=new.tile or old.tile) for old, new in zip(before, turned, strict=True)
            )
            return filled, np.array([place.tile is not None for place in turned]), True
    return now, np.array([place.tile is not None for place in now]), False


def _knocked(before: tuple[RingTile, ...], now: tuple[RingTile, ...]) -> bool:
    old, new = _corners(before), _corners(now)
    moves = np.linalg.norm(new.mean(1)[:, None] - old.mean(1), axis=2).min(1)
    return bool(np.median(moves) > _KNOCK_SIDES * np.linalg.norm(new[:, 0] - new[:, 1], axis=1).mean())


def _is_among(die: Face, known: list[Face], before: tuple[RingTile, ...], now: tuple[RingTile, ...]) -> bool:
    """Whether a die lies where a known one did, though the camera has moved."""
    if not known:
        return False
    warp, _ = cv2.findHomography(_corners(now).mean(1), _corners(before).mean(1), cv2.LMEDS)
    at = cv2.perspectiveTransform(np.array([[die.at]]), warp)[0, 0]
    return any(
        old.name == die.name and np.linalg.norm(at - old.at) < _SAME_DIE_SIDES * old.side_px for old in known
    )
