"""A second network takes a close look at one hand, turned upright, and says where its fingers are.

The answer is a chance for each place, so fingers that are hidden give a wide answer rather than a wrong one.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.networks import run_network

# What the network was trained on.
CLOSE_UP_PX = (64, 96)
_EXPECTED_AT = 31.5 + 31.5j  # the rest of the close-up shows the wrist, and which of two hands is meant
_STEP_PX = 4
CLOSE_UP_PLACES = (
    np.arange(0, CLOSE_UP_PX[0], _STEP_PX) + 1j * np.arange(0, CLOSE_UP_PX[1], _STEP_PX)[:, None]
).ravel() + ((_STEP_PX - 1) / 2 * (1 + 1j) - _EXPECTED_AT)
"""Of each answer, from where the fingers were expected. The hand points towards negative y."""

_PEAK_PX = 7


@dataclass(frozen=True)
class Fingers:
    """The middle of a flat hand's fingers, or the tip of a pointing one, in pixels of the view."""

    places: NDArray[np.complex128]
    chances: NDArray[np.float64]
    """Of each place, if there is a hand."""
    presence: float
    """The chance that there is one."""

    @property
    def likeliest(self) -> complex:
        peak = np.abs(self.places - self.places[self.chances.argmax()]) < _PEAK_PX
        return complex(np.average(self.places[peak], weights=self.chances[peak]))

    @property
    def spread_px(self) -> float:
        """How far the likeliest place is expected to be out."""
        return float(self.chances @ np.abs(self.places - self.likeliest))


def close_up(planes: NDArray[np.float32], point: complex, heading: complex) -> NDArray[np.float32]:
    turn = 1j * heading
    corner = point - _EXPECTED_AT * turn
    warp = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.array([cv2.warpAffine(plane, warp, CLOSE_UP_PX, flags=flags) for plane in planes], np.float32)


def find_fingers(planes: NDArray[np.float32], point: complex, heading: complex) -> Fingers:
    """`planes` are the arm network's input, and `point` is roughly where it put a hand's fingers."""
    seen = close_up(planes, point, heading)[None]
    # The network's errors on a picture and on its mirror image differ, so the two together are better.
    plain, mirrored = (
        run_network("finger-finder", np.ascontiguousarray(seen[..., ::way]))[0] for way in (1, -1)
    )
    scores, absence = np.stack([plain, mirrored[..., ::-1]], 1).reshape(2, 2, -1).astype(np.float64)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    chances = (odds / odds.sum(1, keepdims=True)).mean(0)
    presence = 1 / (1 + np.exp(absence.mean()))
    return Fingers(point + 1j * heading * CLOSE_UP_PLACES, chances, float(presence))
