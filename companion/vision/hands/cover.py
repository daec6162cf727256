"""What hides the pieces in each view, and the moments at which something comes to rest on one. It runs no network."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.vision.hands.views import View
from companion.vision.imaging.levels import MIN_CHANGE, Levels, noise_in

Flags = NDArray[np.bool_]

TOUCHED_SHARE = 0.06  # measured on simulated hands: a fingertip on a piece hides more than this share of it
WHOLLY_SHARE = 0.6  # likewise: a piece that is all covered differs from its print over this share

_SAMPLES = 16  # along a piece's side, which is about one for each pixel of the view
_LOST_DETAIL = 0.55  # measured on simulated shadows: they change less than this share of a print's contrast
_STILL_S = 0.05  # guessed: a hand that is still slowing down seems to rest for less than this
_BLURS_PX = (0.0, 0.5, 0.75, 1.1, 1.6)  # from a lens in focus to one that shows only outlines
_PLAINEST = 6  # guessed: these pieces tell the focus and the exposure. Heads and arms seldom leave fewer bare
_NEAR, _AROUND = (  # as `m @ patch @ m.T`, the means over 3 and over 5 samples each way
    np.asarray(cv2.blur(np.eye(_SAMPLES, dtype=np.float32), (1, width)), np.float32) for width in (3, 5)
)


@dataclass(frozen=True, eq=False)
class Cover:
    """Each array has an entry for each piece."""

    time: float
    hidden_samples: Flags
    """Where it does not look like itself."""
    settled_samples: Flags
    """Where it is hidden by something that is still."""
    moments: Flags
    """Something new has just come to rest on it."""
    bare_at: Floats
    """When it last showed whole."""
    stirred_at: Floats
    """When something last moved on it, or it showed whole."""
    blur_px: float
    """How much more blurred the view is than when the pieces' looks were learned."""

    @cached_property
    def hidden(self) -> Floats:
        return share(self.hidden_samples)

    @cached_property
    def settled(self) -> Floats:
        return share(self.settled_samples)


def share(samples: Flags) -> Floats:
    return np.asarray(samples.sum((-2, -1)) / _SAMPLES**2)


def run_lengths(hidden: Floats) -> Floats:
    """For each place on a circle, how many places' worth are hidden in the unbroken stretch that it is part of."""
    laps = np.tile(hidden, 3)
    runs = np.cumsum(laps < TOUCHED_SHARE)
    return np.asarray(np.bincount(runs, laps)[runs][len(hidden) : 2 * len(hidden)], np.float64)


class CoverWatch:
    """`pieces` are outlines (n, 4, 2) on the table. One counts as hidden until `take_as_bare` has shown it."""

    def __init__(self, view: View, pieces: Floats, unseen_since: float) -> None:
        self._view, self._bare_at = view, np.full(len(pieces), unseen_since)
        self.grids = np.array([self._grid(outline) for outline in pieces])
        """Where each piece is sampled, in the view from above."""
        self._looks = self.on_pieces(view.brightness)
        self._still_for = np.zeros(self._looks.shape, np.float32)
        self._stirred, self._stirred_at = np.ones(len(pieces), bool), self._bare_at
        self._bare = np.zeros((len(_BLURS_PX), *self._looks.shape), np.float32)
        """Each piece's detail, at each blur."""
        self._energy = np.zeros(self._bare.shape[:2], np.float32)
        self._tolerated = np.full(self._bare.shape, -1, np.float32)

    def take_as_bare(self, outlines: Mapping[int, Floats]) -> None:
        """The last view shows these pieces whole, each within its outline."""
        pieces = list(outlines)
        self.grids[pieces] = [self._grid(outline) for outline in outlines.values()]
        light = np.exp(self._view.brightness / 100)
        for blur, sigma in enumerate(_BLURS_PX):
            blurred = cv2.GaussianBlur(light, (0, 0), sigma) if sigma else light
            detail = self._bare[blur, pieces] = _detail(100 * np.log(self.on_pieces(blurred)[pieces]))
            self._energy[blur, pieces] = np.square(detail).sum((1, 2))
            self._tolerated[blur, pieces] = _LOST_DETAIL * (_NEAR @ np.abs(detail) @ _NEAR.T) + MIN_CHANGE / 2

    def see(self, view: View) -> Cover:
        step_s, looks = view.time - self._view.time, self.on_pieces(view.brightness)
        change, self._view, self._looks = _NEAR @ (looks - self._looks) @ _NEAR.T, view, looks
        # Exposure and a flickering lamp change all of a piece alike.
        change -= np.sort(change[:, ::2, ::2].reshape(len(looks), -1))[:, _SAMPLES**2 // 8, None, None]
        moved = np.abs(change) > noise_in(looks)
        self._still_for = (self._still_for + step_s) * ~moved
        hidden, blur = self._hidden(looks)
        # Where views are far apart, what has just come may have lain still for most of the time between them.
        settled = hidden & ((self._still_for > _STILL_S) | (step_s > 1.5 * _STILL_S))
        bare, at_rest, stirred = share(hidden) < TOUCHED_SHARE, share(settled), share(hidden & moved)
        self._bare_at = np.where(bare, view.time, self._bare_at)
        moving = bare | (stirred > 2 * TOUCHED_SHARE)
        self._stirred, self._stirred_at = (
            self._stirred | moving,
            np.where(moving, view.time, self._stirred_at),
        )
        moments = self._stirred & (at_rest > TOUCHED_SHARE) & (stirred < at_rest / 2)
        self._stirred &= ~moments
        return Cover(view.time, hidden, settled, moments, self._bare_at, self._stirred_at, _BLURS_PX[blur])

    def on_pieces(self, plane: cv2.typing.MatLike) -> Levels:
        samples = cv2.remap(plane, self.grids.reshape(-1, _SAMPLES, 2), None, cv2.INTER_LINEAR)
        return np.asarray(samples, np.float32).reshape(-1, _SAMPLES, _SAMPLES)

    def _hidden(self, looks: Levels) -> tuple[Flags, int]:
        """Where pieces differ in their detail. A shadow leaves that alone, and focus and exposure change all alike."""
        detail = _detail(looks)
        products = np.einsum("bnij,nij->bn", self._bare, detail)
        fits = products / np.sqrt(self._energy * np.square(detail).sum((1, 2)) + 1)
        plainest = np.argsort(-fits.max(0))[:_PLAINEST]
        blur = int(fits[:, plainest].sum(1).argmax())
        contrast = np.clip(
            products[blur, plainest].sum() / (self._energy[blur, plainest].sum() + 1), 0.5, 1.5
        )
        changes = np.abs(detail / contrast - self._bare[blur])
        return np.asarray(_NEAR @ changes @ _NEAR.T > self._tolerated[blur]), blur

    def _grid(self, outline: Floats) -> NDArray[np.float32]:
        first, second, third, fourth = self._view.overhead.from_table(outline)
        top, bottom = np.linspace(first, second, _SAMPLES), np.linspace(fourth, third, _SAMPLES)
        return np.linspace(top, bottom, _SAMPLES, dtype=np.float32)


def _detail(looks: Levels) -> Levels:
    """What is finer than a finger is wide."""
    return looks - _AROUND @ looks @ _AROUND.T
