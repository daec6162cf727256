"""The second stage: what hides the pieces, what has just fallen still, and so where to look for hands."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.media.frame import Pixels
from companion.vision.hands.views import Places, View, as_places
from companion.vision.imaging import masks
from companion.vision.imaging.levels import MIDDLE_GREY, Levels, detail_of

TOUCHED_SHARE = 0.06  # a fingertip on a piece hides more than this share of it

_SAMPLES = 16  # along a piece's side, which is about one for each pixel of the view
_LOST_DETAIL = 0.55  # a shadow changes less than this share of a print's contrast
_MIN_CHANGE = 7.0  # levels: noise, compression and a flickering lamp change a pixel of middle grey by less
_DARK_NOISE = 0.085  # noise grows by this for each level by which a pixel is darker
_STILL_S = 0.05  # a hand that is still slowing down seems to rest for less than this
_SPARSE_STEP_S = 0.08  # with fewer than 12 views a second, a hand may be covered before it is seen twice
_SCENERY_S = 0.6  # what has been still for this long is what later things are told from
_RESTING_SHARE = 0.8  # this share of a loose thing's box must be still; the rest may be shadow
_LOOSE_PX = (30, 6000)  # areas of the view, from half a die to a sheet of paper
_BLURS_PX = (0.0, 0.5, 0.75, 1.1, 1.6)  # from a lens in focus to one that shows only outlines
_BAND_PROBES = 30  # a row or a column is probed this often, mostly where nothing moves
_NEAR, _AROUND = (  # as `m @ patch @ m.T`, the means over 3 and over 5 samples each way
    np.asarray(cv2.blur(np.eye(_SAMPLES, dtype=np.float32), (1, width)), np.float32) for width in (3, 5)
)


@dataclass(frozen=True)
class Cover:
    """Each array has a value for each piece."""

    time: float
    hidden: Floats
    """The share of it that does not look like itself."""
    settled: Floats
    """The share of it that is hidden by something that may be still."""
    stirred: Floats
    """The share of it on which something has moved since the view before."""
    bare_at: Floats
    """When it last showed whole."""
    arrived: Places
    """Where small, loose things have just come to rest."""


class CoverWatch:
    """`pieces` are outlines (n, 4, 2) on the table. One counts as hidden until `take_as_bare` has shown it."""

    def __init__(self, view: View, pieces: Floats, unseen_since: float) -> None:
        self._bare_at = np.full(len(pieces), unseen_since)
        self._view, self._scenery = view, view.brightness.copy()
        self._still_for = np.full(view.brightness.shape, _SCENERY_S, np.float32)
        self._grids = np.array([self._grid(outline) for outline in pieces])
        self._bare = np.zeros((len(_BLURS_PX), *self._grids.shape[:3]), np.float32)
        """Each piece's detail, at each blur."""
        self._tolerated = np.full(self._bare.shape, -1, np.float32)

    def take_as_bare(self, outlines: Mapping[int, Floats]) -> None:
        """The last view shows these pieces whole, each within its outline."""
        pieces = list(outlines)
        self._grids[pieces] = [self._grid(outline) for outline in outlines.values()]
        light = np.exp(self._view.brightness / 100)
        for blur, sigma in enumerate(_BLURS_PX):
            blurred = cv2.GaussianBlur(light, (0, 0), sigma) if sigma else light
            detail = self._bare[blur, pieces] = self._detail(100 * np.log(blurred))[pieces]
            self._tolerated[blur, pieces] = (
                _LOST_DETAIL * (_NEAR @ np.abs(detail) @ _NEAR.T) + _MIN_CHANGE / 2
            )

    def see(self, view: View) -> Cover:
        before, self._view = self._view, view
        step_s = view.time - before.time
        moved = self._differs(view.brightness, before.brightness)
        self._still_for += step_s
        self._still_for *= cv2.blur(moved, (3, 3)) < 255 / 4  # one or two pixels are noise
        still_for, hidden = self._on_pieces(self._still_for), self._hidden(view)
        # Where views are far apart, what has just come may have lain still for most of the time between them.
        settled = hidden & ((still_for > _STILL_S) | (step_s > _SPARSE_STEP_S))
        shares = np.mean([hidden, settled, hidden & (still_for < step_s / 2)], (2, 3))
        self._bare_at = np.where(shares[0] < TOUCHED_SHARE, view.time, self._bare_at)
        arrived = self._loose(view, (self._still_for > _STILL_S) & (self._still_for <= _STILL_S + step_s))
        cv2.copyTo(view.brightness, (self._still_for > _SCENERY_S).view(np.uint8), self._scenery)
        return Cover(view.time, shares[0], shares[1], shares[2], self._bare_at, arrived)

    def _hidden(self, view: View) -> NDArray[np.bool_]:
        """Where pieces differ in their detail. A shadow leaves that alone, and a lens blurs all pieces alike."""
        changes = np.abs(self._detail(view.brightness) - self._bare)
        blur = np.sort(changes.sum((2, 3)))[:, : (len(self._grids) + 1) // 2].sum(1).argmin()
        return np.asarray(_NEAR @ changes[blur] @ _NEAR.T > self._tolerated[blur])

    def _detail(self, brightness: Levels) -> Levels:
        """What is finer than a finger is wide, on each piece."""
        looks = self._on_pieces(brightness)
        return looks - _AROUND @ looks @ _AROUND.T

    def _differs(self, brightness: Levels, other: Levels) -> Pixels:
        """Exposure changes the whole view and a flickering lamp whole bands of it. Dark pixels have more noise."""
        change = np.asarray(cv2.blur(brightness - other, (2, 2)), np.float32)
        for lines in (change, change.T):
            probes = np.sort(lines[:, :: max(1, lines.shape[1] // _BAND_PROBES)])
            lines -= probes[:, probes.shape[1] // 2, None]
        least = _MIN_CHANGE + _DARK_NOISE * np.maximum(MIDDLE_GREY - brightness, 0)
        return masks.above(np.abs(change), least) & self._view.overhead.shown

    def _loose(self, view: View, just_still: NDArray[np.bool_]) -> Places:
        """Only printed things count, which have more detail than skin or hair."""
        places = [np.empty((0, 2))]
        if np.count_nonzero(just_still) >= _LOOSE_PX[0] / 2:
            news = self._differs(view.brightness, self._scenery)
            for outline in masks.parts(masks.grown(news, 1)):
                x, y, width, height = cv2.boundingRect(outline)
                box = np.s_[y : y + height, x : x + width]
                if not _LOOSE_PX[0] < cv2.contourArea(outline) < _LOOSE_PX[1]:
                    continue
                arrived = (news[box] > 0) & just_still[box]
                printed = arrived & (np.abs(detail_of(view.brightness[box])) > 2 * _MIN_CHANGE)
                at_rest = (self._still_for[box] > _STILL_S).mean() > _RESTING_SHARE
                if at_rest and np.count_nonzero(printed) >= _LOOSE_PX[0] / 3:
                    places.append(view.overhead.to_table(outline[:, 0]))
        return as_places(np.concatenate(places))

    def _grid(self, outline: Floats) -> NDArray[np.float32]:
        first, second, third, fourth = self._view.overhead.from_table(outline)
        top, bottom = np.linspace(first, second, _SAMPLES), np.linspace(fourth, third, _SAMPLES)
        return np.linspace(top, bottom, _SAMPLES, dtype=np.float32)

    def _on_pieces(self, plane: Levels) -> Levels:
        grids = self._grids.reshape(-1, _SAMPLES, 2)
        samples = np.asarray(cv2.remap(plane, grids, None, cv2.INTER_LINEAR), np.float32)
        return samples.reshape(-1, _SAMPLES, _SAMPLES)
