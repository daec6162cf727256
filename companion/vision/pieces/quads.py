"""Places where a framed face may be, from the picture's outlines."""

import cv2
import numpy as np

from calibration.plane import Floats
from companion.media.frame import Pixels
from printables.proportions import FRAME_THICKNESS

INNER_SIDE = 1 - 2 * FRAME_THICKNESS
SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])

_MIN_SIDE_PX = 11  # below this the art cannot be read
_THRESHOLD_WINDOW_PX = 9  # a few times the thickness of a frame at the level searched
_MIN_CONTRAST = 0.1  # of the local brightness: above a sensor's noise, and far below ink on paper
_SHARE_OF_INK = 0.3  # a frame has at least this share of the picture's strongest contrast
_MIN_FILL = 0.8  # an outline fills this share of its quadrilateral, and a circle only 0.785
_MIN_SQUATNESS = 0.27  # the shortest side over the longest: a wide picture squeezed upright leaves 0.32
_MAX_RAGGEDNESS = 100  # length² over area: 16 for a square, more where art bites in, far more for texture


def outline_quads(grey: Pixels, *, faint: bool = True) -> Floats:
    """Quadrilaterals (n, 4, 2), clockwise on the screen, that may be the outer edge of a frame.

    Without `faint`, it is quicker: it passes over a table's texture, and with it over frames in shade or glare.
    """
    around = cv2.blur(grey, (_THRESHOLD_WINDOW_PX, _THRESHOLD_WINDOW_PX))
    darker = cv2.subtract(around, grey)
    floor = 1 if faint else _SHARE_OF_INK * float(np.percentile(darker[::5, ::5], 99.5))
    light = cv2.compare(
        darker, cv2.max(cv2.convertScaleAbs(around, alpha=_MIN_CONTRAST), np.array(floor)), cv2.CMP_LE
    )
    contours, _ = cv2.findContours(light, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    longest = 2 * sum(grey.shape)
    quads, inner = [], []
    for contour in [contour for contour in contours if 3 * _MIN_SIDE_PX <= len(contour) < longest]:
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        if area < _MIN_SIDE_PX**2 or len(contour) ** 2 > _MAX_RAGGEDNESS * area or len(hull) < 4:
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and area > _MIN_FILL * cv2.contourArea(quad):
            quads.append(quad)
            inner.append(cv2.contourArea(contour, oriented=True) < 0)
    found = np.array(quads, np.float64).reshape(-1, 4, 2)
    # An outline runs through the light pixels: inside a frame's inner edge, or outside its outer one.
    rim = 1 / np.sqrt(np.abs(signed_areas(found)))
    centres = found.mean(1, keepdims=True)
    found = centres + (found - centres) * np.where(inner, (1 + rim) / INNER_SIDE, 1 - rim)[:, None, None]
    sides = np.linalg.norm(found - np.roll(found, 1, 1), axis=2)
    return clockwise(found[sides.min(1) > _MIN_SQUATNESS * sides.max(1)])


def clockwise(quads: Floats) -> Floats:
    return np.where((signed_areas(quads) > 0)[:, None, None], quads, quads[:, ::-1])


def signed_areas(quads: Floats) -> Floats:
    across, along = quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]
    return np.asarray((across[:, 0] * along[:, 1] - across[:, 1] * along[:, 0]) / 2)
