"""MediaPipe's two hand networks (Apache 2.0), on square crops. Places are complex, in sides of the crop.

A crop's middle is 0, and its corners are ±0.5 ±0.5j.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels
from companion.vision.hands.model_files import LANDMARKS, PALM, models_folder
from companion.vision.hands.views import Places
from companion.vision.imaging.networks import run_tflite

PALM_CROP_PX, LANDMARK_CROP_PX = 192, 224
_PALM_GRIDS = ((24, 2), (12, 6))  # cells along a side, and answers for each cell
_ANCHORS = np.concatenate(
    [
        ((np.arange(cells) + 1j * np.arange(cells)[:, None] + 0.5 + 0.5j) / cells - 0.5 - 0.5j).repeat(
            answers
        )
        for cells, answers in _PALM_GRIDS
    ]
)


@dataclass(frozen=True)
class Palm:
    wrist: complex
    knuckle: complex
    """Of the middle finger."""
    score: float


def load_networks() -> None:
    """So that the first hand of a game waits for neither. Raises `NoHandModels`."""
    find_palms(np.zeros((PALM_CROP_PX, PALM_CROP_PX, 3), np.uint8), 1)
    find_landmarks(np.zeros((LANDMARK_CROP_PX, LANDMARK_CROP_PX, 3), np.uint8))


def find_palms(crop: Pixels, least_score: float) -> list[Palm]:
    """The likeliest first. Answers that agree on a palm are averaged."""
    boxes, odds = run_tflite(models_folder() / PALM.name, _as_input(crop))
    scores = 1 / (1 + np.exp(-odds.ravel().clip(-30, 30)))
    kept = np.flatnonzero(scores > least_score)
    # Each answer is a centre, a size, and seven points, of which the wrist is the first and the knuckle the third.
    points = boxes[0, kept].astype(np.float64).view(np.complex128) / PALM_CROP_PX
    wrists, knuckles, scores = points[:, 2] + _ANCHORS[kept], points[:, 4] + _ANCHORS[kept], scores[kept]
    palms = []
    while scores.any():
        best = scores.argmax()
        apart = np.abs(wrists - wrists[best]) + np.abs(knuckles - knuckles[best])
        weights = scores * (apart <= abs(knuckles[best] - wrists[best]))
        wrist, knuckle = (complex(np.average(ends, weights=weights)) for ends in (wrists, knuckles))
        palms.append(Palm(wrist, knuckle, float(scores[best])))
        scores = scores - weights
    return palms


def find_landmarks(crop: Pixels) -> tuple[Places, float]:
    """The 21 joints of the hand that fills a crop with its fingers up, and the chance that there is one."""
    joints, presence, *_ = run_tflite(models_folder() / LANDMARKS.name, _as_input(crop))
    return joints.reshape(21, 3) @ np.array([1, 1j, 0]) / LANDMARK_CROP_PX - 0.5 - 0.5j, presence.item()


def _as_input(crop: Pixels) -> NDArray[np.float32]:
    return np.multiply(cv2.cvtColor(crop, cv2.COLOR_BGR2RGB)[None], 1 / 255, dtype=np.float32)
