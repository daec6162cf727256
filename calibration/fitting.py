"""From views of a target to a lens, or to the reason why they do not fix one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.lens import Lens, Points, Size
from calibration.targets import TargetView

MIN_VIEWS = 3
_MAX_VIEWS = 30  # more add time and no accuracy
_SAME_VIEW = 0.02  # a target that moved by less than this share of the diagonal tells nothing new
_MAX_RMS = 0.002  # of the diagonal, or 1.6 px at 640×480. Good pictures give a tenth of that
_STRAY_VIEW = 3  # times the median view's error: a blurred picture or a bent sheet
_MIN_TILT_DEGREES = 12  # views from straight ahead cannot tell a long lens from a near sheet
_MAX_FOCAL_DOUBT = 0.02  # one standard deviation, as a share of the focal length
_GOOD_REACH = 0.75  # of the way from the centre to a corner; past the last corner seen, the bend is a guess

_RADIAL_ONLY = cv2.CALIB_FIX_ASPECT_RATIO | cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K3
_TILT_MORE = "Tilt it by about 30° in a different direction for each picture."


@dataclass(frozen=True)
class Calibration:
    lens: Lens
    rms_px: float
    views_used: int
    warning: str | None


@dataclass(frozen=True)
class _Fit:
    lens: Lens
    rms_px: float
    view_errors_px: Points
    focal_doubt: float
    steepest_degrees: float
    tilt_spread_degrees: float


def calibrate(views: Sequence[TargetView]) -> Calibration:
    """Uses the views of the commonest picture size, upright or on its side."""
    if not views:
        raise CalibrationError("There are no pictures to calibrate from.")
    size = Counter(view.size for view in views).most_common(1)[0][0]
    turned = [_turned(view) for view in views if view.size != size and view.size == size[::-1]]
    chosen = _most_varied([view for view in views if view.size == size] + turned)
    if len(chosen) < MIN_VIEWS:
        raise CalibrationError(
            f"It takes {MIN_VIEWS} different views of one size, and these give {len(chosen)}. Take about 12."
        )
    flags = _RADIAL_ONLY | (cv2.CALIB_FIX_PRINCIPAL_POINT if turned else 0)
    fit = _fit(chosen, size, flags)
    if fit.tilt_spread_degrees < _MIN_TILT_DEGREES:  # slid about one table: that fixes no centre
        flags |= cv2.CALIB_FIX_PRINCIPAL_POINT
        fit = _fit(chosen, size, flags)
    worst_px = _STRAY_VIEW * np.median(fit.view_errors_px)
    steady = [view for view, error in zip(chosen, fit.view_errors_px, strict=True) if error <= worst_px]
    if MIN_VIEWS <= len(steady) < len(chosen):
        chosen, fit = steady, _fit(steady, size, flags)
    if not fit.lens.is_sound:  # the second term ran wild beyond the corners that were seen
        fit = _fit(chosen, size, flags | cv2.CALIB_FIX_K2)
    _refuse_if_doubtful(fit)
    return Calibration(fit.lens, fit.rms_px, len(chosen), _coverage_warning(chosen, fit.lens))


def _turned(view: TargetView) -> TargetView:
    width, height = view.size
    x, y = view.in_picture.T
    return replace(view, size=(height, width), in_picture=np.column_stack([y, width - 1 - x]))


def _most_varied(views: Sequence[TargetView]) -> list[TargetView]:
    """Picks each next view as far as can be from those picked, until the rest are repeats."""
    outlines = np.array([_outline(view) for view in views]) / np.hypot(*views[0].size)
    distances = np.full(len(views), np.inf)
    chosen: list[TargetView] = []
    while len(chosen) < _MAX_VIEWS and distances.max() > _SAME_VIEW:
        pick = int(distances.argmax())
        chosen.append(views[pick])
        distances = np.minimum(distances, np.linalg.norm(outlines - outlines[pick], axis=2).max(axis=1))
    return chosen


def _outline(view: TargetView) -> Points:
    """The corners seen furthest out in each of the target's four diagonal directions."""
    reach = view.on_target[:, :2] @ np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    return np.array(view.in_picture[reach.argmax(axis=0)], np.float64)


def _fit(views: Sequence[TargetView], size: Size, flags: int) -> _Fit:
    on_target, in_picture = [view.on_target for view in views], [view.in_picture for view in views]
    # OpenCV's own first guess takes the lens to be straight, and a wide one can lead it far astray.
    guess = Lens(size, 0.8 * max(size), ((size[0] - 1) / 2, (size[1] - 1) / 2), (0, 0))
    try:
        rms, matrix, bend, turns, _, doubts, _, errors = cv2.calibrateCameraExtended(
            on_target,
            in_picture,
            size,
            guess.matrix,
            np.zeros(5),
            flags=flags | cv2.CALIB_USE_INTRINSIC_GUESS,
        )
    except cv2.error:
        raise CalibrationError(f"These views of the target do not fix a lens. {_TILT_MORE}") from None
    (_, _, x), (_, focal_px, y), _ = matrix.tolist()
    k1, k2 = bend.ravel()[:2].tolist()
    normals = np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns], np.float64)
    steepest, spread = (_widest_degrees(cosines) for cosines in (normals[:, 2], normals @ normals.T))
    doubt = float(doubts.ravel()[:2].max()) / focal_px
    return _Fit(
        Lens(size, focal_px, (x, y), (k1, k2)), rms, np.array(errors, float).ravel(), doubt, steepest, spread
    )


def _widest_degrees(cosines: Points) -> float:
    return float(np.degrees(np.arccos(min(1, np.abs(cosines).min()))))


def _refuse_if_doubtful(fit: _Fit) -> None:
    if not fit.rms_px <= _MAX_RMS * np.hypot(*fit.lens.size):
        raise CalibrationError(
            f"No one lens fits these pictures (the error is {fit.rms_px:.1f} px). "
            "Keep the target flat and still, and use one camera at one zoom."
        )
    if not (fit.steepest_degrees >= _MIN_TILT_DEGREES and fit.focal_doubt <= _MAX_FOCAL_DOUBT):
        raise CalibrationError(f"The target is tilted too little to fix the lens. {_TILT_MORE}")
    if not fit.lens.is_sound:
        raise CalibrationError("The lens is unknown at the picture's corners. Show the target there too.")


def _coverage_warning(views: Sequence[TargetView], lens: Lens) -> str | None:
    seen = np.concatenate([view.in_picture for view in views])
    if np.linalg.norm(seen - lens.centre, axis=1).max() >= _GOOD_REACH * np.hypot(*lens.size) / 2:
        return None
    return "The target never came near the picture's corners, so the lens is less sure there."
