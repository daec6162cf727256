"""Which of two hands lies on the other, from the pixels where they overlap. The clock has no say here.

Each witness gives the log-odds that the first hand is the lower one, and is bounded, since each can be fooled.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.media.frame import Pixels
from companion.vision.hands.detection import DIGITS, WRIST, Hand, fit_at
from companion.vision.hands.imprints import levels_of
from companion.vision.hands.views import View, as_points
from companion.vision.imaging.levels import Levels

_SIDE_MM, _SIDE_PX = 320, 256  # holds both hands, at about a pixel of the camera's for each of its own
_FINGER_MM = 13  # guessed: a little less than a child's
_LEAST_OVERLAP_MM2 = 150  # guessed: about a fingertip
_MOST_LEAN = 2.0  # guessed: no witness is right more than nine times in ten


class Leans(NamedTuple):
    edges: float
    fit: float
    skin: float


def leans(view: View, one: Hand, other: Hand, above: Sequence[Hand] = ()) -> Leans | None:
    """None if they do not overlap. Each hand is given as it was last seen whole, moved to where it lies now.

    What the hands `above` both hide says nothing of these two.
    """
    middle = complex(np.mean([hand.joints[DIGITS[1:]] for hand in (one, other)]))
    masks = [_mask(hand, middle) for hand in (one, other)]
    whole_px = np.count_nonzero(masks[0] & masks[1])
    for hand in above:
        masks = [mask & ~_mask(hand, middle, 2 * _FINGER_MM) for mask in masks]
    both = masks[0] & masks[1]
    area_mm2 = np.count_nonzero(both) * (_SIDE_MM / _SIDE_PX) ** 2
    if area_mm2 < _LEAST_OVERLAP_MM2:
        return None
    colours = levels_of(view.crop(middle, _SIDE_MM, _SIDE_PX))
    weight = _MOST_LEAN * min(1, area_mm2 / (4 * _LEAST_OVERLAP_MM2))  # a sliver says little
    fit = _fit(view, one, other) * np.count_nonzero(both) / whole_px
    found = _edges(colours, both, one, other), fit, _skin(colours, *masks)
    return Leans(*(round(float(weight * np.clip(lean, -1, 1)), 2) for lean in found))


def _edges(colours: Levels, both: Pixels, one: Hand, other: Hand) -> float:
    """The edges in the overlap run along the upper hand's fingers. It cannot tell if they lie head-on."""
    smooth = cv2.GaussianBlur(colours.mean(2), (0, 0), 1)
    slopes = (cv2.Sobel(smooth, cv2.CV_32F, 1, 0) + 1j * cv2.Sobel(smooth, cv2.CV_32F, 0, 1))[both > 0]
    # Each counts by its direction alone, or the print between two fingers would outvote them.
    turns = np.square(slopes) / (np.square(np.abs(slopes)) + np.median(np.abs(slopes)) ** 2 + 1e-6)
    ways = [hand.joints[DIGITS[1:, -1]].mean() - hand.knuckles + hand.palm / 2 for hand in (one, other)]
    along_one, along_other = (-(turns.mean() * np.exp(-2j * np.angle(way))).real for way in ways)
    return float(along_other - along_one) / 0.4


def _fit(view: View, one: Hand, other: Hand) -> float:
    """Shown each hand's own place, the landmark network finds the upper one as it is, and strays on the lower."""
    misfits = []
    for hand in (one, other):
        fit = fit_at(view, hand)
        off = np.abs(fit.joints - hand.joints)[DIGITS[1:, 1:]].mean() / hand.size_mm
        misfits.append(0.04 + min(off, 0.5) + (1 - fit.presence) / 2)
    return float(np.log(misfits[0] / misfits[1]))


def _skin(colours: Levels, one: Pixels, other: Pixels) -> float:
    """The overlap has the upper hand's colour. It cannot tell if they are alike, whatever their colour is."""
    parts = [colours[mask > 0] for mask in (one & ~other, other & ~one, one & other)]
    if not all(map(len, parts)):
        return 0
    first, second = (np.median(part, axis=0) for part in parts[:2])
    apart = float(np.abs(first - second).mean())
    nearer_second = np.abs(parts[2] - second).mean(1) < np.abs(parts[2] - first).mean(1)
    return float((2 * nearer_second.mean() - 1) / 0.7 * np.interp(apart, (15, 50), (0, 1)))


def _mask(hand: Hand, middle: complex, finger_mm: float = _FINGER_MM) -> Pixels:
    mask = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    points = np.rint(as_points((hand.joints - middle) / _SIDE_MM * _SIDE_PX) + (_SIDE_PX - 1) / 2).astype(
        np.int32
    )
    cv2.fillConvexPoly(mask, cv2.convexHull(points[[WRIST, *DIGITS[:, 0]]]), 255)
    cv2.polylines(mask, list(points[DIGITS]), False, 255, round(finger_mm / _SIDE_MM * _SIDE_PX))
    return mask
