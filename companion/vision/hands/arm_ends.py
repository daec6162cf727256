"""A rough guess at a hand from what has changed between two views: the end of something long and narrow."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.hands.views import Places, View, as_points
from companion.vision.imaging import masks
from companion.vision.imaging.levels import logarithm_of

_SIDE_MM, _SIDE_PX = 520, 104
_CHANGE = 16.0  # levels, mostly of colour, since a shadow changes brightness alone
_HAND_MM = 190
_ARM_WIDTH_MM = (25, 130)  # a head or a body is wider


def arm_end(
    view: View, before: View, spot: complex, known: Sequence[Places]
) -> tuple[complex, complex] | None:
    """The fingertips' place and their heading, for a new thing that lies on a spot and is no `known` hand."""
    mm_per_px, middle = _SIDE_MM / _SIDE_PX, (_SIDE_PX - 1) / 2 * (1 + 1j)
    now, then = (
        logarithm_of(cv2.pyrDown(each.crop(spot, _SIDE_MM, 2 * _SIDE_PX))) for each in (view, before)
    )
    blue, green, red = cv2.split(now - then)
    changed = masks.above(
        cv2.blur(np.abs(blue - green) + np.abs(red - green) + np.abs(green) / 4, (3, 3)), _CHANGE
    )
    for joints in known:
        forearm = joints[0] + 3 * (joints[0] - joints[9])
        outline = as_points((np.append(joints, forearm) - spot) / mm_per_px + middle).astype(np.int32)
        cv2.fillConvexPoly(changed, hull := cv2.convexHull(outline), 0)
        cv2.polylines(changed, [hull], True, 0, 9)
    _, parts = cv2.connectedComponents(masks.majority(changed, 3))
    ys, xs = np.nonzero(parts)
    if not len(xs):
        return None
    places = (xs + 1j * ys - middle) * mm_per_px
    places = places[parts[ys, xs] == parts[ys, xs][np.abs(places).argmin()]]
    outward = places[np.abs(places) > _HAND_MM / 2].sum()
    if not outward:
        return None
    tip = places[(places / outward).real.argmin()]
    hand = places[np.abs(places - tip) < _HAND_MM]
    heading = np.exp(0.5j * np.angle(np.square(places - places.mean()).sum()))
    heading *= np.sign((-outward / heading).real) or 1
    along = (hand - hand.mean()) / heading
    if not _ARM_WIDTH_MM[0] < len(hand) * mm_per_px**2 / _HAND_MM < _ARM_WIDTH_MM[1]:
        return None
    return complex(spot + hand.mean() + heading * along.real.max()), complex(heading)
