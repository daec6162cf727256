"""Follows the table through a video: keeps the ring known, and the picture steady."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats, Plane
from companion.media.frame import Frame
from companion.vision.hands.cover import TOUCHED_SHARE
from companion.vision.hands.watch import HandWatch
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.imaging.steadying import Steadier, mapped
from companion.vision.pieces.faces import Face
from ..reading.dice import CUBES_MM, find_dice
from ..reading.finding import outlined_faces, ring_tiles, tiles_in_place
from ..reading.table import TableReading, read_ring
from ..rules.rounds import RingTile
from .framing import Framing, warp_onto
from .throws import WHOLE_THROW_DICE, DiceWatcher, Throw

_VIEW_MARGIN_MM = 300  # around the ring: enough to see where hands rest
_DICE_MARGIN_MM = 150
_READ_EVERY_S = 0.3
_LOOK_FOR_A_GAME_EVERY_S = 0.6  # a picture with no ring in it is the slowest to read
_IDLE_S = 2.0
_SHIFTED_SIDES = 0.03  # if most tiles have moved by this share of a side, the picture is stale
_DRIFT_SIDES = 0.5  # a picture that has moved so far since the last reading may be from another viewpoint
_SAME_DIE_SIDES = 0.5
_TOUCHED_SCORE_DROP = 0.04  # a fingertip costs a tile more of its match than this
_LONGEST_STEP_S = 0.15  # between frames that are further apart, a hand can land and be covered by another


class RingFollower:
    """After `see`, `watch` and `framing` are None for as long as no ring has been read."""

    def __init__(self, lens: Lens | None) -> None:
        self._lens = lens
        self.reading: TableReading | None = None
        """The latest, whole or not."""
        self.ring: tuple[RingTile, ...] = ()
        """The last whole ring, in the steady picture, with what earlier frames showed of tiles that are hidden."""
        self.watch: HandWatch | None = None
        self.dice: DiceWatcher | None = None
        self.framing: Framing | None = None
        self.in_sight = False
        """Whether the table was found in the last frame."""
        self.unseen_since: float | None = None
        """Set if the table was not seen from then until the last frame."""
        self.gaps: deque[tuple[float, float]] = deque(maxlen=1)
        """The last time for which the table was not seen, from and to."""
        self.rearranged = False
        """Whether the last frame showed that the ring's order has changed."""
        self._steadier: Steadier | None = None
        self._corners: Floats = np.empty((0, 4, 2))
        self._scores: Floats = np.empty(0)
        self._read_middles: Floats = np.empty((0, 2))
        self._read_at = self._checked_at = self._busy_at = self._seen_at = -np.inf

    @property
    def turned_hours(self) -> float:
        """How far the picture has turned clockwise since the first frame."""
        return self.framing.picture_turned_hours(self._corners.mean(1)) if self.framing else 0

    def see(self, frame: Frame, *, busy: bool) -> Throw | None:
        """While hands are `busy` on the ring, it is not read again unless it must be."""
        if frame.time <= self._seen_at:  # a clock that has started again
            self._steadier, self._seen_at, self._read_at = None, frame.time, -np.inf
        if frame.frozen_since is not None:
            self._seen_at = min(self._seen_at, frame.frozen_since)
            if self.watch:
                self.watch.unsee(frame.frozen_since)
        self._busy_at = frame.time if busy else self._busy_at
        self.rearranged, unseen_since = False, max(0.0, self._seen_at)
        pause = _READ_EVERY_S if self.reading and self.reading.tiles else _LOOK_FOR_A_GAME_EVERY_S
        steady = self._steadied(frame)
        may_read = not steady and frame.time - self._read_at >= pause
        if (
            may_read
            and self.ring
            and (guess := warp_onto(self.ring, ring_tiles(outlined_faces(Pyramid(frame.pixels))))) is not None
        ):
            steady = self._steadied(frame, guess)
        if steady and self.watch and self.framing:
            self.watch.see(frame, self.framing.warp)
        self.in_sight, self.unseen_since = steady, unseen_since
        if not (steady and self.watch and self.dice):
            return self._read(frame) if frame.time - self._read_at >= pause else None
        if frame.time - self._seen_at <= _LONGEST_STEP_S:
            self.unseen_since = None
        else:
            self.gaps.append((unseen_since, frame.time))
        self._seen_at = frame.time

        throw = self.dice.see(self._corners[self.watch.cover.hidden < TOUCHED_SHARE], self.unseen_since)
        # At a throw, the round must start from the ring as it lies now.
        due = throw or frame.time - self._checked_at >= (_IDLE_S if busy else _READ_EVERY_S)
        if may_read or (due and self._ring_has_changed(self.watch, urgent=bool(throw))):
            return self._read(frame) or throw
        return throw

    def _steadied(self, frame: Frame, guess: Floats | None = None) -> bool:
        if not (self._steadier and self.framing and self._steadier.follow(frame, guess)):
            return False
        if self.framing.warp is not self._steadier.warp:
            self.framing = replace(self.framing, warp=self._steadier.warp)
        return True

    def _ring_has_changed(self, watch: HandWatch, *, urgent: bool) -> bool:
        """A tile that differs and is still may have been nudged or swapped, and not hidden."""
        now = self._checked_at = watch.view.time
        cover = watch.cover
        differing = (cover.hidden >= TOUCHED_SHARE) & (cover.hidden - cover.settled < TOUCHED_SHARE)
        faces = self._take_whole_tiles(watch, np.flatnonzero(differing).tolist())
        if any(face.name != self.ring[index].tile for index, face in faces.items()):
            return True
        # One that was pushed too far to be matched in its place looks hidden for good.
        lasting = differing & (now - cover.stirred_at > _IDLE_S / (2 if urgent else 1))
        unread = (lasting | (self._scores == 0)) & (cover.stirred_at >= self._read_at)
        idle = now - max(self._read_at, self._busy_at) > _IDLE_S
        return (urgent or idle) and bool(unread.any() or (idle and self._has_drifted()))

    def _has_drifted(self) -> bool:
        """Since the last reading."""
        middles = mapped(self.framing.warp if self.framing else np.eye(3), self._corners.mean(1))
        return bool(np.abs(middles - self._read_middles).max() > _DRIFT_SIDES * _side_px(self._corners))

    def _take_whole_tiles(self, watch: HandWatch, indices: Sequence[int]) -> dict[int, Face]:
        """Finds tiles in their places, and learns the looks of those that match as well as they ever did."""
        if not (indices and self.framing and self._steadier):
            return {}
        faces = tiles_in_place(
            self._steadier.picture(), {index: self._corners[index] for index in indices}, self.framing.size
        )
        whole = {
            index: face.corners
            for index, face in faces.items()
            if face.name == self.ring[index].tile and face.score > self._scores[index] - _TOUCHED_SCORE_DROP
        }
        for index, corners in whole.items():
            self._corners[index], self._scores[index] = corners, max(faces[index].score, self._scores[index])
            self._steadier.learn(index, corners)
        watch.take_as_bare(
            {index: watch.overhead.plane.to_table(corners) for index, corners in whole.items()}
        )
        return faces

    def _read(self, frame: Frame) -> Throw | None:
        """From the camera's own picture."""
        self._read_at, pyramid = frame.time, Pyramid(frame.pixels)
        outlined = outlined_faces(pyramid)
        reading = self.reading = read_ring(pyramid, outlined, self._lens)
        if not (reading.whole and reading.tiles):
            return None
        before, framing, middles = self.ring, self.framing, self._corners.mean(1)
        now, plane = _turned_like(before, reading.ring), reading.tiles.plane
        self.rearranged = bool(before) and now is None
        # A plane that is fitted to few tiles may differ, though the camera has not moved.
        stayed = (
            framing
            and self.in_sight
            and (not self._has_drifted() or framing.has_viewpoint_of(plane, middles))
        )
        self._read_middles = np.array([place.at for place in now or reading.ring])
        if now and framing and self.watch and stayed:
            steady_now = replace(framing, warp=np.asarray(np.linalg.inv(framing.warp), np.float64)).ring(now)
            if not _shifted(self._corners, np.array([place.corners for place in steady_now])):
                # Where a hidden tile lay is better than a guess at it.
                self._set_ring(
                    tuple(new if new.tile else old for old, new in zip(before, steady_now, strict=True))
                )
                self._scores = np.minimum(
                    self._scores, np.median([face.score for face in reading.tiles.faces])
                )
                self._take_whole_tiles(self.watch, range(len(now)))
                return None
        if framing and (warp := warp_onto(before, reading.tiles.faces)) is not None:
            framing = replace(framing, warp=warp)
        known = self.dice.known if self.dice else []
        size = reading.tiles.size
        self.framing = framing.renewed(plane, size, middles) if framing else Framing(plane, size)
        lying = find_dice(pyramid, reading.tiles, outlined, (self.dice and self.dice.cubes_mm) or CUBES_MM)
        self._start_afresh(frame, plane, _filled_in(before, now) if now else reading.ring, lying)
        moved = [die for die in lying if not (framing and _is_among(die, known, framing))]
        whole = bool(known) and len(moved) >= WHOLE_THROW_DICE
        since = self.unseen_since or frame.time
        return Throw(tuple(lying), since if whole else frame.time, since, whole) if moved else None

    def _start_afresh(
        self, frame: Frame, plane: Plane, ring: tuple[RingTile, ...], lying: list[Face]
    ) -> None:
        """This frame becomes the steady picture."""
        self._set_ring(ring)
        self.gaps.append((self.unseen_since or frame.time, frame.time))
        self._scores, outlines = np.zeros(len(ring)), plane.to_table(self._corners)
        low, high = outlines.mean(1).min(0), outlines.mean(1).max(0)
        view = np.array([low - _VIEW_MARGIN_MM, high + _VIEW_MARGIN_MM])
        self.watch = HandWatch(frame, plane, view, outlines, self.unseen_since or frame.time)
        self._steadier, self.in_sight, self._seen_at = Steadier(frame, self._corners), True, frame.time
        self._take_whole_tiles(self.watch, range(len(ring)))
        self.dice = DiceWatcher(
            self.watch,
            self._steadier.picture,
            lying,
            np.array([low - _DICE_MARGIN_MM, high + _DICE_MARGIN_MM]),
        )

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


def _side_px(corners: Floats) -> float:
    return float(np.linalg.norm(corners[:, 0] - corners[:, 1], axis=1).mean())


def _shifted(before: Floats, now: Floats) -> bool:
    moves = np.linalg.norm(now.mean(1) - before.mean(1), axis=1)
    return bool(np.median(moves) > _SHIFTED_SIDES * _side_px(now))


def _is_among(die: Face, known: list[Face], framing: Framing) -> bool:
    """Whether a die lies where a known one did, though the camera has moved."""
    return any(
        old.name == die.name
        and math.dist(framing.pixels([old.at])[0], die.at) < _SAME_DIE_SIDES * die.side_px
        for old in known
    )
