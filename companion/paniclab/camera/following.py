"""Follows the table through a video: keeps the ring known, and starts afresh when the camera is knocked."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats
from companion.paniclab.camera.finding import find_dice, outlined_faces, tiles_in_place
from companion.paniclab.camera.reading import TableReading, read_ring
from companion.paniclab.camera.throws import WHOLE_THROW_DICE, DiceWatcher, Throw
from companion.paniclab.rounds import RingTile
from companion.vision.faces import Face
from companion.vision.frame import Frame
from companion.vision.hands.cover import TOUCHED_SHARE
from companion.vision.hands.watch import HandWatch
from companion.vision.pyramid import Pyramid

_VIEW_MARGIN_MM = 300  # around the ring: enough to see where hands rest
_DICE_MARGIN_MM = 150
_READ_EVERY_S = 0.3
_LOOK_FOR_A_GAME_EVERY_S = 0.6  # a picture with no ring in it is the slowest to read
_IDLE_S = 2.0
_LOST_SHARE = 0.85  # of the tiles: heads and arms do not hide so many, but a knock or a dark room does
_KNOCK_SIDES = 0.03  # of a tile's side, by which most tiles have moved in the picture
_SAME_DIE_SIDES = 0.5
_TOUCHED_SCORE_DROP = 0.04  # a fingertip costs a tile more of its match than this
_LONGEST_STEP_S = 0.25  # between frames: a whole claim could fit in a longer one


class Follower:
    """After `see`, `watch` is None for as long as no ring has been read."""

    def __init__(self, lens: Lens | None) -> None:
        self._lens = lens
        self.reading: TableReading | None = None
        """The latest, whole or not."""
        self.ring: tuple[RingTile, ...] = ()
        """The last whole ring, with what earlier frames showed of tiles that are hidden now."""
        self.watch: HandWatch | None = None
        self.dice: DiceWatcher | None = None
        self.unseen_since: float | None = None
        """Set if the table was not seen from then until the last frame."""
        self.rearranged = False
        """Whether the last frame showed that the ring's order has changed."""
        self._lost = True
        self._corners: Floats = np.empty((0, 4, 2))
        self._scores: Floats = np.empty(0)
        self._read_at = self._checked_at = self._seen_at = -np.inf

    def see(self, frame: Frame, hands_since: float) -> Throw | None:
        """Hands are looked for from `hands_since` on."""
        self.rearranged, step_s = False, frame.time - self._seen_at
        if not self._lost:
            self.unseen_since = self._seen_at if step_s > _LONGEST_STEP_S else None
        if self.watch and step_s > 0 and self.watch.size == frame.pixels.shape[1::-1]:
            self.watch.see(frame, np.inf if self._lost else hands_since)
        else:
            self.watch = None
        self._lost = not (self.watch and np.mean(self.watch.cover.hidden > 2 * TOUCHED_SHARE) < _LOST_SHARE)
        if self._lost and self.unseen_since is None:
            self.unseen_since = max(0.0, min(self._seen_at, frame.time))
        self._seen_at = frame.time

        if self._lost or not (self.watch and self.dice):
            pause = _READ_EVERY_S if self.reading and self.reading.tiles else _LOOK_FOR_A_GAME_EVERY_S
            return self._read(frame) if abs(frame.time - self._read_at) >= pause else None
        throw = self.dice.see(frame, self._corners[self.watch.cover.hidden < TOUCHED_SHARE])
        # At a throw, the round must start from the ring as it lies now.
        due = throw or frame.time - self._checked_at >= _READ_EVERY_S
        if due and self._ring_has_changed(frame, self.watch, urgent=bool(throw)):
            return self._read(frame) or throw
        return throw

    def _ring_has_changed(self, frame: Frame, watch: HandWatch, *, urgent: bool) -> bool:
        """A tile that differs and is still may have been nudged or swapped, and not hidden."""
        self._checked_at, cover = frame.time, watch.cover
        differing = (cover.hidden >= TOUCHED_SHARE) & (cover.hidden - cover.settled < TOUCHED_SHARE)
        faces = self._take_whole_tiles(frame, watch, np.flatnonzero(differing).tolist())
        if any(face.name != self.ring[index].tile for index, face in faces.items()):
            return True
        # One that was pushed too far to be matched in its place looks hidden for good.
        lasting = differing & (frame.time - cover.bare_at > _IDLE_S / (2 if urgent else 1))
        idle = frame.time - self._read_at > _IDLE_S and not watch.tracker.live
        return (urgent or idle) and bool(lasting.any() or not self._scores.all())

    def _take_whole_tiles(self, frame: Frame, watch: HandWatch, indices: Sequence[int]) -> dict[int, Face]:
        """Finds tiles in their places, and tells the watch of those that match as well as they ever did."""
        faces = tiles_in_place(frame.pixels, {index: self._corners[index] for index in indices})
        for index, face in faces.items():
            if face.name == self.ring[index].tile and face.score > self._scores[index] - _TOUCHED_SCORE_DROP:
                self._corners[index] = face.corners
                self._scores[index] = max(face.score, self._scores[index])
                watch.take_as_bare(index, watch.overhead.plane.to_table(face.corners))
        return faces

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
        ring = _filled_in(before, now) if now else reading.ring
        corners = np.array([place.corners for place in ring])
        if self.watch and now and not _knocked(before_corners, corners):
            # Where a hidden tile lay is better than a guess at it.
            self._set_ring(tuple(new if new.tile else old for old, new in zip(before, now, strict=True)))
            self._scores[:] = np.minimum(
                self._scores, np.median([face.score for face in reading.tiles.faces])
            )
            self._take_whole_tiles(frame, self.watch, range(len(ring)))
            return None

        self._set_ring(ring)
        self._scores, plane = np.zeros(len(ring)), reading.tiles.plane
        outlines = plane.to_table(corners)
        low, high = outlines.mean(1).min(0), outlines.mean(1).max(0)
        view = np.array([low - _VIEW_MARGIN_MM, high + _VIEW_MARGIN_MM])
        self.watch = HandWatch(frame, plane, view, outlines, self.unseen_since or frame.time)
        self._take_whole_tiles(frame, self.watch, range(len(ring)))
        known = self.dice.known if self.dice else []
        corners_now = self._corners if now else before_corners  # another ring says nothing of the camera
        lying = find_dice(pyramid, reading.tiles, outlined)
        self.dice = DiceWatcher(self.watch, lying, np.array([low - _DICE_MARGIN_MM, high + _DICE_MARGIN_MM]))
        moved = [die for die in lying if not _is_among(die, known, before_corners, corners_now)]
        whole = bool(known) and len(moved) >= WHOLE_THROW_DICE
        return Throw(tuple(lying), frame.time, self.unseen_since or frame.time, whole) if moved else None

    def _set_ring(self, ring: tuple[RingTile, ...]) -> None:
        self.ring, self._corners = ring, np.array([place.corners for place in ring])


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
