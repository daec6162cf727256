"""The part of the view from above that a hand and its forearm cover."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels
from companion.vision.hands.detection import DIGITS, WRIST, Hand
from companion.vision.hands.views import Places, as_points
from companion.vision.imaging.overhead import MM_PER_PX, Overhead

FINGER_MM = 18  # guessed: a grown-up's is this wide
_SHORT_PALMS = 0.15  # guessed: a fit ends this far short of blurred or dark fingertips
_FOREARM_PALMS = 3.5  # guessed: from the wrist to the elbow
_WRIST_PALMS, _ELBOW_PALMS = 0.4, 1.1  # guessed: half the width at each end, with room for a bent wrist


def within_reach_of_arm(hand: Hand, places: Places) -> NDArray[np.bool_]:
    """Behind the wrist, in a wedge that is as wide as an elbow can bend."""
    behind = (hand.wrist - places) / hand.palm * abs(hand.palm)
    return np.asarray(
        (behind.real > hand.size_mm / 2) & (np.abs(behind.imag) < behind.real + hand.size_mm / 2)
    )


def silhouettes(hands: Iterable[Hand], overhead: Overhead, margin_mm: float) -> Pixels:
    mask = np.zeros_like(overhead.shown)
    for hand in hands:
        way = hand.palm / abs(hand.palm) * hand.size_mm
        arm = hand.wrist + way * np.array([1j, -1j])[:, None] * (_WRIST_PALMS, _ELBOW_PALMS)
        arm[:, 1] -= way * _FOREARM_PALMS
        places = np.concatenate([hand.joints, arm.ravel()])
        places[DIGITS[:, -1]] += way * _SHORT_PALMS
        points = np.rint(overhead.from_table(as_points(places))).astype(np.int32)
        bodies = [cv2.convexHull(points[[WRIST, 2, *DIGITS[:, 0]]]), cv2.convexHull(points[-4:])]
        for body in bodies:
            cv2.fillConvexPoly(mask, body, 255)
        width_px = round((FINGER_MM + 2 * margin_mm) / MM_PER_PX)
        cv2.polylines(mask, list(points[DIGITS]), False, 255, width_px)
        cv2.polylines(mask, bodies, True, 255, width_px)
    return mask
