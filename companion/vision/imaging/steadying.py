"""The first stage: each frame laid onto the first one, with the flat pieces on the table as landmarks.

Whatever follows sees a camera that never sways, zooms or turns its picture.
"""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats
from companion.media.frame import Frame, Pixels
from companion.media.repeats import shift_between, thumbnail
from companion.vision.imaging.levels import Levels, smoothing

_SAMPLES = 16  # along a piece's side. A shift of up to about two of them is found by following the gradient
_MOST_STEPS, _SETTLED_PX = 5, 0.25
_MIN_FIT = 0.6  # correlation of a piece with itself, which blur and a shadow's edge leave above this
_MIN_LANDMARKS = 4
_STRAY_SAMPLES = 0.1  # a piece that disagrees with the rest by more is hidden, or was pushed
_STIFFNESS = np.diag([0.02, 0.02, 0, 0.02, 0.02, 0, 0.3, 0.3])  # a camera mostly shifts, and hardly leans
_UNMOVED_PX = 0.2  # a smaller shift is within the fit's error, so the picture is not resampled
_FINE, _BROAD = smoothing(_SAMPLES, 0.7), smoothing(_SAMPLES, 3.0)  # in samples: aliasing, and shading


def mapped(warp: ArrayLike, points: ArrayLike) -> Floats:
    """Points of shape (..., 2) through a homography."""
    moved = np.asarray(points) @ np.asarray(warp)[:, :2].T + np.asarray(warp)[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


class Steadier:
    """`outlines` (n, 4, 2) are the pieces' in `frame`. One is a landmark once `learn` has shown it."""

    def __init__(self, frame: Frame, outlines: Floats) -> None:
        self.warp: Floats = np.eye(3)
        """From the steady picture to the last frame that could be laid onto it."""
        self.outlines = outlines.copy()
        self._size, self._last = frame.size, frame.planes.luma
        self._grids = np.array([_grid(outline) for outline in outlines])
        self._warped: tuple[Floats | None, NDArray[np.float32]] = None, self._grids
        """The grids under the warp that was tried last, which a camera at rest keeps."""
        self._solvers = np.zeros((len(outlines), 3, _SAMPLES**2), np.float32)
        self._spans = self._solvers.copy()

    def learn(self, piece: int, outline: Floats) -> None:
        """The last frame shows it whole, within this outline of the steady picture."""
        self.outlines[piece], self._grids[piece] = outline, _grid(outline)
        self._warped = None, self._grids
        (patch,) = _sampled(self._last, mapped(self.warp, self._grids[piece, None]).astype(np.float32))
        down, right = np.gradient(patch.reshape(_SAMPLES, _SAMPLES))
        basis = np.stack([patch, -right.ravel(), -down.ravel()], 1)
        self._solvers[piece], self._spans[piece] = np.linalg.pinv(basis), np.linalg.qr(basis)[0].T

    def follow(self, frame: Frame, guess: Floats | None = None) -> bool:
        """False if too few landmarks are found near where the last frame, or a guess at `warp`, has them."""
        luma = frame.planes.luma
        warp = self._aligned(luma, self.warp if guess is None else guess)
        if warp is None and luma.shape == self._last.shape:
            warp = self._aligned(luma, _jolt(self._last, luma) @ self.warp)
        if warp is not None:
            self.warp, self._last = warp, luma
        return warp is not None

    def picture(self) -> Pixels:
        """The last frame as the steady picture, in grey."""
        middles = self.outlines.mean(1)
        moved_px = np.linalg.norm(mapped(self.warp, middles) - middles, axis=1).mean()
        if moved_px <= _UNMOVED_PX and self._last.shape[::-1] == self._size:
            return self._last
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        return np.asarray(
            cv2.warpPerspective(self._last, self.warp, self._size, None, flags, border), np.uint8
        )

    def _aligned(self, pixels: Pixels, warp: Floats) -> Floats | None:
        """The warp near a guess that fits the landmarks."""
        middles = self.outlines.mean(1)
        axes = (self.outlines[:, [1, 3]] - self.outlines[:, :1]) / _SAMPLES
        for _ in range(_MOST_STEPS):
            if self._warped[0] is not warp:
                grids = cv2.perspectiveTransform(self._grids.reshape(1, -1, 2), warp)
                self._warped = warp, np.asarray(grids, np.float32).reshape(self._grids.shape)
            patches = _sampled(pixels, self._warped[1])
            solved = (self._solvers @ patches[..., None])[..., 0]
            fits = np.linalg.norm(self._spans @ patches[..., None], axis=(1, 2))
            if (seen := (fits > _MIN_FIT) & (solved[:, 0] > 0)).sum() < _MIN_LANDMARKS:
                return None
            samples = (solved[seen, 1:] / solved[seen, :1]).clip(-1.5, 1.5)
            shifts = (samples[:, None] @ axes[seen])[:, 0]
            stray_px = _STRAY_SAMPLES * float(np.linalg.norm(axes[0, 0]))
            left_px = float(_middle(np.abs(shifts).sum(1)))
            if left_px > _UNMOVED_PX / 2:
                step = _fitted_warp(middles[seen], shifts, 1 / (1.02 - fits[seen]), stray_px)
                warp, left_px = warp @ step, np.abs(mapped(step, middles[seen]) - middles[seen]).mean()
            if left_px < _SETTLED_PX:
                return warp
        return None


def _middle(rows: NDArray[Any]) -> NDArray[Any]:
    """The median, in a tenth of NumPy's time for so few rows."""
    return np.asarray(np.sort(rows, axis=0)[len(rows) // 2])


def _grid(outline: Floats) -> NDArray[np.float32]:
    """Twice as fine as the samples, each of which is the mean of four points."""
    shares = (np.arange(2 * _SAMPLES)[:, None] + 0.5) / (2 * _SAMPLES)
    top, bottom = (start + shares * (end - start) for start, end in outline[[[0, 1], [3, 2]]])
    return np.asarray(top + shares[..., None] * (bottom - top), np.float32)


def _sampled(luma: Pixels, grids: NDArray[np.float32]) -> Levels:
    """Each piece's detail as a row of length one."""
    fine = cv2.remap(luma, grids.reshape(-1, 2 * _SAMPLES, 2), None, cv2.INTER_LINEAR)
    halved = cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    grey = np.asarray(halved, np.float32).reshape(len(grids), _SAMPLES, _SAMPLES)
    rows = (_FINE @ grey @ _FINE.T - _BROAD @ grey @ _BROAD.T).reshape(len(grids), -1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1))


def _fitted_warp(places: Floats, shifts: Floats, weights: Levels, stray_px: float) -> Floats:
    """The small homography that shifts most of the places so."""
    middle = places.mean(0)
    scale = float(np.abs(places - middle).max())
    (x, y), zero, one = ((places - middle) / scale).T, np.zeros(len(places)), np.ones(len(places))
    terms = np.array(
        [[x, y, one, zero, zero, zero, -x * x, -x * y], [zero, zero, zero, x, y, one, -x * y, -y * y]]
    )
    terms, off = terms.transpose(2, 0, 1).reshape(-1, 8), shifts - _middle(shifts)
    for _ in range(2):
        misses = np.linalg.norm(off, axis=1)
        trust = weights / weights.max() / (1 + np.square(misses / max(stray_px, float(_middle(misses)))))
        weighted = terms.T * trust.repeat(2)
        numbers = np.linalg.solve(weighted @ terms + _STIFFNESS, weighted @ shifts.ravel())
        off = shifts - (terms @ numbers).reshape(-1, 2)
    to_picture = np.array([[scale, 0, middle[0]], [0, scale, middle[1]], [0, 0, 1]])
    return np.asarray(
        to_picture @ (np.eye(3) + np.append(numbers / scale, 0).reshape(3, 3)) @ np.linalg.inv(to_picture)
    )


def _jolt(before: Pixels, after: Pixels) -> Floats:
    """The warp that shifts the whole picture as it has shifted."""
    x, y = shift_between(thumbnail(before), thumbnail(after)) * before.shape[1::-1]
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def turn_between(before: Floats, after: Floats) -> float:
    """The angle by which some points (n, 2) have turned together, in radians and clockwise in a picture."""
    first, second = ((points - points.mean(0)) @ [1, 1j] for points in (before, after))
    product = np.vdot(first, second)
    return math.atan2(product.imag, product.real)
