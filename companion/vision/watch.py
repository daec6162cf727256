"""Keeps watch on a table from one camera position: resting arms, and loose things that arrive and settle."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats, Plane
from companion.vision.backdrop import Backdrop, Sight
from companion.vision.frame import Frame, Pixels
from companion.vision.overhead import Overhead
from companion.vision.stops import Stay, StopWatcher

_ZONE_MARGIN_MM = 90  # a hand that rests this near may be touched by one that lands
_PAPER_MARGIN_MM = 5
_TIDY_EVERY_S = 0.09
_SETTLED_S = 0.06
_ABSORB_LOOSE_S = 0.5  # by then a loose thing has been looked at, and is part of the table
_ABSORB_ANYTHING_S = 12.0  # a bag that was put down, or a patch of sun, must not count as an arm for ever
_LOOSE_AREA_PX = (30, 6000)  # from half a die to a sheet of paper
_DISTURBED_SHARE = 0.3
_HALO = np.ones((7, 7), np.uint8)


class Watch:
    """`pieces` are the outlines (n, 4, 2), in the picture, of the flat pieces on which hands may land."""

    def __init__(self, frame: Frame, plane: Plane, box: ArrayLike, pieces: Floats) -> None:
        self.size = (frame.pixels.shape[1], frame.pixels.shape[0])
        self.overhead = Overhead(plane, box, self.size)
        shown = self.overhead.shown
        self._backdrop = Backdrop(
            self.overhead.of(frame.pixels), shown, self.overhead.mask_of(pieces, _PAPER_MARGIN_MM)
        )
        self.stops = StopWatcher(self._backdrop, np.zeros_like(shown), shown)
        self._rim = ~np.asarray(cv2.erode(shown, _HALO, borderValue=(0,)), np.uint8)
        self._tidied_at = frame.time
        self._examined = np.zeros_like(shown)
        self.begun: list[Stay] = []
        """The stays that began with the last frame."""
        self.arrived: Floats | None = None
        """Points of the view where loose things settled with the last frame."""
        self.pieces_changed = False
        """Set when something that is no arm has changed a piece's looks for good."""
        self.set_pieces(pieces)

    def set_pieces(self, pieces: Floats) -> None:
        self._backdrop.printed = self.overhead.mask_of(pieces, _PAPER_MARGIN_MM)
        self.stops.zone = self.overhead.mask_of(pieces, _ZONE_MARGIN_MM)
        self._pixels_of = [np.flatnonzero(self.overhead.mask_of([outline])) for outline in pieces]
        self._all_pixels = np.concatenate(self._pixels_of)
        self._counts = np.array([len(pixels) for pixels in self._pixels_of])
        self.pieces_changed = False

    def see(self, frame: Frame) -> Sight:
        sight = self._backdrop.see(self.overhead.of(frame.pixels), frame.time)
        self.begun = self.stops.see(sight)
        self.arrived = None
        if frame.time - self._tidied_at >= _TIDY_EVERY_S:
            self._tidy(sight)
        return sight

    def share_of_each_piece(self, mask: Pixels) -> Floats:
        owners = np.repeat(np.arange(len(self._counts)), self._counts)
        sums = np.bincount(owners, mask.ravel()[self._all_pixels], len(self._counts))
        return np.asarray(sums / 255 / np.maximum(self._counts, 1))

    def disturbed(self, sight: Sight) -> float:
        """The share of the pieces that do not look like themselves."""
        return float(np.mean(self.share_of_each_piece(sight.covered) > _DISTURBED_SHARE))

    def resting_arms(self) -> Pixels:
        mask = np.zeros_like(self._rim)
        for stay in self.stops.resting:
            mask |= stay.arm.mask
        return np.asarray(cv2.dilate(mask, _HALO), np.uint8)

    def _tidy(self, sight: Sight) -> None:
        still_for = self.stops.still_for
        bare = ~np.asarray(cv2.dilate(sight.covered | sight.moved, _HALO), np.uint8)
        self._backdrop.learn(sight, bare & ~sight.shaded, sight.time - self._tidied_at)
        self._tidied_at = sight.time

        self._examined[still_for < _SETTLED_S] = 0
        loose = self._loose(sight.covered)
        new = loose & ~self._examined & _still(still_for, _SETTLED_S)
        if cv2.countNonZero(new) >= _LOOSE_AREA_PX[0]:
            self.arrived = np.asarray(cv2.findNonZero(new), np.float64).reshape(-1, 2)
            self._examined |= new

        absorbed = loose & _still(still_for, _ABSORB_LOOSE_S)
        self.pieces_changed |= cv2.countNonZero(absorbed & self._backdrop.printed) > _LOOSE_AREA_PX[0] / 2
        absorbed |= (
            (sight.covered | sight.shaded) & _still(still_for, _ABSORB_ANYTHING_S) & ~self._backdrop.printed
        )
        self._backdrop.take(sight, absorbed)

    def _loose(self, covered: Pixels) -> Pixels:
        """What is covered by things that neither reach the view's edge nor touch a resting arm."""
        count, parts, stats, _ = cv2.connectedComponentsWithStats(
            cv2.morphologyEx(covered, cv2.MORPH_CLOSE, _HALO)
        )
        loose = stats[:, cv2.CC_STAT_AREA] < _LOOSE_AREA_PX[1]
        large = stats[:, cv2.CC_STAT_AREA] > _LOOSE_AREA_PX[0]
        loose &= ~large | (np.bincount(parts[(self._rim | self.resting_arms()) > 0], minlength=count) == 0)
        return np.asarray(covered & (loose.astype(np.uint8) * 255)[parts])


def _still(still_for: np.ndarray, seconds: float) -> Pixels:
    return np.asarray(cv2.compare(still_for, np.array(seconds), cv2.CMP_GE), np.uint8)
