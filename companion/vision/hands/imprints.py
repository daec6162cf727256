"""Finds a hand again in another view, by the colours of points on it.

Ordinary optical flow would cling to the printed pieces, which have far more contrast than skin.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.media.frame import Pixels
from companion.vision.hands.detection import DIGITS, KNUCKLES, Hand
from companion.vision.hands.views import Places, View
from companion.vision.imaging.levels import Levels

# Nearly logarithms, so that a shadow adds a constant, but flatter in the dark, where they would magnify noise.
_LEVELS = (100 * np.log(np.arange(256) + 18)).astype(np.float32)
# All guessed, and then tried on simulated hands.
_HALF_FINGER_MM = 5.5  # just inside a child's finger
_UNLIKE = 19.0  # a point that differs by this many levels shows something else
_MAX_SHADE = 35.0  # levels that a shadow may take from a whole hand, or give back
_SHADE_COST = 0.003  # each level of shade costs this, so a hand in the same light is preferred
_FINEST_STEP_MM = 0.25  # a hand in the air drifts by about this in a frame
_NEIGHBOURS = (np.arange(-1, 2) + 1j * np.arange(-1, 2)[:, None]).ravel()[[4, 0, 1, 2, 3, 5, 6, 7, 8]]
_COARSE_STEP_MM = 9.0  # half of a finger's width
_GUESS_COST = 0.12  # the edge of a search costs this, so of two hands alike the expected one wins


@dataclass(frozen=True)
class ImprintFit:
    shift: complex
    """From where the imprint was taken, in mm."""
    misfit: float
    """From 0 for the same picture to 1 for one that shows nothing of the hand."""


class Imprint:
    def __init__(self, view: View, hand: Hand) -> None:
        self.hand = hand
        places = _points_on(hand)
        shown = view.shows(places)
        self._places = np.append(
            places[shown] if shown.any() else places, hand.knuckles + np.array([0, 1, 1j])
        )
        self._warp, self._pixels = view.warp, view.pixels_at(self._places).astype(np.complex64)
        self._colours = self._sample(view, np.zeros(1, complex), 1)[0]

    def near(self, view: View, shift: complex, step_mm: float = 2.0) -> ImprintFit:
        """The best match within about two steps of a shift."""
        while True:
            shifts = np.asarray(shift + step_mm * _NEIGHBOURS, np.complex128)
            misfits = self._misfits(view, shifts, 1)
            shift, step_mm = complex(shifts[misfits.argmin()]), step_mm / 2
            if step_mm < _FINEST_STEP_MM:
                return ImprintFit(shift, float(misfits.min()))

    def search(self, view: View, guess: complex, reach_mm: float) -> ImprintFit:
        steps = np.arange(-(reach_mm // _COARSE_STEP_MM), reach_mm // _COARSE_STEP_MM + 1) * _COARSE_STEP_MM
        offsets = (steps + 1j * steps[:, None]).ravel()
        offsets = offsets[np.abs(offsets) <= reach_mm]
        costs = self._misfits(view, guess + offsets, 3) + _GUESS_COST * np.abs(offsets / reach_mm) ** 2
        return self.near(view, guess + offsets[costs.argmin()], _COARSE_STEP_MM / 2)

    def _misfits(self, view: View, shifts: Places, stride: int) -> Levels:
        change = self._sample(view, shifts, stride) - self._colours[::stride]
        middle = change.shape[1] // 2
        shade = np.partition(change[..., 1], middle)[:, middle].clip(-_MAX_SHADE, _MAX_SHADE)
        unlike = unlikeness(change, shade[:, None])
        return np.asarray(np.minimum(unlike, _UNLIKE).mean(1) / _UNLIKE + _SHADE_COST * np.abs(shade))

    def _sample(self, view: View, shifts: Places, stride: int) -> Levels:
        if self._warp is not view.warp:
            self._warp, self._pixels = view.warp, view.pixels_at(self._places).astype(np.complex64)
        middle, across, down = self._pixels[-3:]
        offsets = (shifts.real * (across - middle) + shifts.imag * (down - middle)).astype(np.complex64)
        return levels_of(view.colours_at(self._pixels[:-3:stride] + offsets[:, None]))


def levels_of(colours: Pixels) -> Levels:
    return np.asarray(cv2.LUT(colours, _LEVELS))


def colour_levels(view: View, places: ArrayLike) -> Levels:
    """At rows of places."""
    return levels_of(view.colours_at(view.pixels_at(places).astype(np.complex64)))


def unlikeness(change: Levels, shade: Levels) -> Levels:
    """Of a change in colour levels, of which a shadow explains `shade`."""
    blue, green, red = cv2.split(change)
    return np.asarray(np.abs(green - shade) + np.abs(blue - green) + np.abs(red - green))


def skin_of(view: View, hand: Hand) -> Levels:
    """The colour of the back of a hand."""
    back = np.linspace(hand.wrist, hand.joints[KNUCKLES], 8)[2:-1]
    return np.asarray(np.median(colour_levels(view, back), (0, 1)), np.float32)


def _points_on(hand: Hand) -> Places:
    """On both sides of each digit, over the back of the hand, and on the wrist."""
    digits = hand.joints[DIGITS]
    ways = np.diff(digits)[..., None]
    sides = 1j * _HALF_FINGER_MM * np.exp(1j * np.angle(ways))
    bones = digits[:, :-1, None] + ways * (0.5, 1)
    width = 1j * hand.palm * ((digits[4, 0] - digits[1, 0]) / hand.palm).imag
    wrist = hand.wrist + width * np.linspace(-0.4, 0.4, 4)
    back = np.linspace(wrist, hand.joints[KNUCKLES], 9)
    forearm = wrist - hand.palm * np.array([[0.12], [0.24], [0.36]])
    tips = digits[:, -1] - 0.7j * sides[:, -1, 0]
    return np.concatenate(
        [part.ravel() for part in (bones - sides, bones, bones + sides, tips, back, forearm)]
    )
