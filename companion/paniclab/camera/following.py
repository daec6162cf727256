"""Follows the table through a video: keeps the ring known, and starts afresh when the camera is knocked."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats
from companion.paniclab.camera.finding import find_dice, outlined_faces
from companion.paniclab.camera.reading import TableReading, read_ring
from companion.paniclab.camera.throws import WHOLE_THROW_DICE, DiceWatcher, Throw
from companion.paniclab.rounds import RingTile
from companion.vision.faces import Face
from companion.vision.frame import Frame
from companion.vision.pyramid import Pyramid
from companion.vision.watch import Watch

_VIEW_MARGIN_MM = 300  # around the ring: enough of each arm to follow its line
_DICE_MARGIN_MM = 150
_READ_EVERY_S = 0.3
_LOOK_FOR_A_GAME_EVERY_S = 0.6  # a picture with no ring in it is the slowest to read
_IDLE_S = 2.0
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
        self.dice: DiceWatcher | None = None
        self.lost_since: float | None = None
        """Since when hands cannot be followed."""
        self.rearranged = False
        """Whether the last frame showed that the ring's order has changed."""
        self._hands_down = False
        self._corners: Floats = np.empty((0, 4, 2))
        self._seen = self._never_seen = np.zeros(0, bool)  # in the last reading, and since the watch began
        self._read_at = self._seen_at = -np.inf

    def see(self, frame: Frame, *, hands_down: bool) -> Throw | None:
        """With `hands_down`, hands are being followed, and must not be taken for the table."""
        self.rearranged, self._hands_down = False, hands_down
        unbroken = 0 < frame.time - self._seen_at < _LONGEST_GAP_S
        if self.watch and unbroken and self.watch.size == frame.pixels.shape[1::-1]:
            self.watch.see(frame)
        else:
            self.watch = None
        if self.watch and np.mean(~self.watch.in_place) < _LOST_SHARE:
            self.lost_since = None
        elif self.lost_since is None:
            self.lost_since = max(0.0, min(self._seen_at, frame.time))
        self._seen_at = frame.time

        throw, pause = None, self._pause()
        if self.watch and self.dice and self.lost_since is None:
            in_view = self._seen & (self.watch.covered < _TILE_HIDDEN_SHARE)
            throw = self.dice.see(frame, self._corners[in_view])
            if throw and (self.watch.pieces_changed or self.watch.unexplained.max() > _TILE_HIDDEN_SHARE):
                pause = 0  # the round must start from the ring as it lies now
        if abs(frame.time - self._read_at) >= pause:
            return self._read(frame) or throw
        return throw

    def _pause(self) -> float:
        """How long the last reading of the ring stays good."""
        if not (self.reading and self.reading.tiles):
            return _LOOK_FOR_A_GAME_EVERY_S
        if self.lost_since is not None or not self.watch:
            return _READ_EVERY_S
        if self.watch.pieces_changed:  # a ring with an arm over it is slow to read, and reads badly
            return _READ_EVERY_S if self.watch.covered.max() < _TILE_HIDDEN_SHARE else np.inf
        if self._never_seen.any():  # read again when something has moved there
            return (
                _READ_EVERY_S
                if (self.watch.covered[self._never_seen] > _TILE_HIDDEN_SHARE).any()
                else _IDLE_S
            )
        return np.inf if self.reading.whole else _IDLE_S

    def _read(self, frame: Frame) -> Throw | None:
        self._read_at = frame.time
        pyramid = Pyramid(frame.pixels)
        outlined = outlined_faces(pyramid)
        reading = self.reading = read_ring(pyramid, outlined, self._lens)
        if not (reading.whole and reading.tiles):
            return None
        before, before_corners = self.ring, self._corners
        now = _turned_like(before, reading.ring)
        self.rearranged = bool(before) and now is None
        self._seen = np.array([place.tile is not None for place in now or reading.ring])
        self._set_ring(_filled_in(before, now) if now else reading.ring)

        lost_for_good = self.lost_since is not None and frame.time - self.lost_since > _LOST_FOR_GOOD_S
        if self.watch and self.dice and not lost_for_good and not _knocked(before_corners, self._corners):
            if now:  # where a hidden tile lay is better than a guess at it
                self._set_ring(
                    tuple(
                        new if seen else old
                        for old, new, seen in zip(before, self.ring, self._seen, strict=True)
                    )
                )
            self._carry_on(self.watch, self.dice)
            return None

        known = self.dice.known if self.dice and now else []
        self.places, self._never_seen = reading.tiles.plane.to_table(self._corners.mean(1)), ~self._seen
        self.watch = Watch(frame, reading.tiles.plane, self._around(_VIEW_MARGIN_MM), self._corners)
        lying = find_dice(pyramid, reading.tiles, outlined)
        self.dice = DiceWatcher(self.watch, lying, self._around(_DICE_MARGIN_MM))
        moved = [die for die in lying if not _is_among(die, known, before_corners, self._corners)]
        whole = bool(known) and len(moved) >= WHOLE_THROW_DICE
        return Throw(tuple(lying), frame.time, self.lost_since or frame.time, whole) if moved else None

    def _set_ring(self, ring: tuple[RingTile, ...]) -> None:
        self.ring, self._corners = ring, np.array([place.corners for place in ring])

    def _carry_on(self, watch: Watch, dice: DiceWatcher) -> None:
        self.places = watch.overhead.plane.to_table(self._corners.mean(1))
        watch.set_pieces(self._corners)
        if self._never_seen.sum() > (~self._seen).sum() and (self._seen.all() or not self._hands_down):
            # An arm lay over the ring when the watch began, and has left.
            watch.take_as_bare()
            dice.search_everywhere()
            self._never_seen = ~self._seen
        elif self.rearranged:
            self._never_seen = np.zeros_like(self._seen)

    def _around(self, margin: float) -> Floats:
        return np.array([self.places.min(0) - margin, self.places.max(0) + margin])


def _turned_like(before: tuple[RingTile, ...], now: tuple[RingTile, ...]) -> tuple[RingTile, ...] | None:
    """The new ring, starting where the old one did. None if it is another ring."""
    for start in range(len(now) if len(now) == len(before) else 0):
        turned = now[start:] + now[:start]
        pairs = [
            (old.tile, new.tile) for old, new in zip(before, turned, strict=True) if old.tile and new.tile
        ]
        if len(pairs) > len(now) / 3 and all(old == new for old, new in pairs):
            return turned
    return None


def _filled_in(before: tuple[RingTile, ...], now: tuple[RingTile, ...]) -> tuple[RingTile, ...]:
    return tuple(replace(new, tile=new.tile or old.tile) for old, new in zip(before, now, strict=True))


def _knocked(before: Floats, now: Floats) -> bool:
    moves = np.linalg.norm(now.mean(1)[:, None] - before.mean(1), axis=2).min(1)
    return bool(np.median(moves) > _KNOCK_SIDES * np.linalg.norm(now[:, 0] - now[:, 1], axis=1).mean())


def _is_among(die: Face, known: list[Face], before: Floats, now: Floats) -> bool:
    """Whether a die lies where a known one did, though the camera has moved."""
    if not known:
        return False
    warp, _ = cv2.findHomography(now.mean(1), before.mean(1), cv2.LMEDS)
    at = cv2.perspectiveTransform(np.array([[die.at]]), warp)[0, 0]
    return any(
        old.name == die.name and np.linalg.norm(at - old.at) < _SAME_DIE_SIDES * old.side_px for old in known
    )
