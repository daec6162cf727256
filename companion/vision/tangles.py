"""Finds all the arms near some points, and sorts out hands that came down together."""

from dataclasses import replace

import cv2
import numpy as np

from companion.vision import masks
from companion.vision.arms import Arm, ArmFinder, Scene
from companion.vision.frame import Pixels
from companion.vision.overhead import MM_PER_PX

MIN_ANCHOR_PX = 14  # a fingertip
_MAX_TRIES = 6
_MIN_PART_PX = 45  # compression leaves smaller specks behind a moving arm
_MIN_DEPTH = 0.3  # of a hand-sized window that is solid about an anchor
_HAND_PX = round(130 / MM_PER_PX)
_FINGERS_PX = round(100 / MM_PER_PX)
_MIN_CROSSING = np.sin(np.radians(20))  # lines at a smaller angle do not say where they cross
_LOOK_BACK_S = (0.08, 0.11, 0.15, 0.21)  # by then, hands that landed together were far apart
_MIN_ROOT_PX = 120  # of an arm that has only begun to reach in
_RIM_PX = round(60 / MM_PER_PX)


def find_arms(scene: Scene, anchors: Pixels) -> list[Arm]:
    """The arms that pass through `anchors`, and those that touch their hands."""
    parts = [part for part in masks.parts(scene.solid) if cv2.contourArea(part) >= _MIN_PART_PX]
    solid, hidden, anchors = scene.solid & masks.filled(parts, scene.solid), scene.hidden, anchors.copy()
    owners = _owners(replace(scene, solid=solid))
    arms: list[Arm] = []
    for _ in range(_MAX_TRIES):
        _, depth, _, (x, y) = cv2.minMaxLoc(cv2.blur(solid, (19, 19)), anchors & solid)
        if cv2.countNonZero(anchors & solid) < MIN_ANCHOR_PX or depth < 255 * _MIN_DEPTH:
            break
        own = solid & masks.of(owners == owners[y, x])
        arm = _arm_through(replace(scene, solid=own, hidden=hidden | solid & ~own), x, y)
        cv2.circle(anchors, (x, y), 14, 0, -1)
        if arm and (faded := next((other for other in arms if _one_arm(other, arm, scene.pieces)), None)):
            arms = [other for other in arms if other is not faded]
            bridge = cv2.line(faded.mask | arm.mask, _pixel(faded.tip), _pixel(arm.tip), 255, _HAND_PX // 2)
            arm = ArmFinder(replace(scene, solid=np.asarray(bridge, np.uint8))).through(faded.tip)
        if arm:
            arms.append(arm)
            solid, hidden = solid & ~arm.mask, hidden | arm.mask
            cv2.circle(anchors, _pixel(arm.tip), _HAND_PX, 255, -1)
    for first in range(len(arms)):
        for second in range(first + 1, len(arms)):
            arms[first], arms[second] = _parted(arms[first], arms[second])
    return arms


def _owners(scene: Scene) -> cv2.typing.MatLike:
    """Numbers each pixel after the arm that was nearest when the arms that now touch were last apart."""
    rim, joined = masks.rim(scene.shown, _RIM_PX), masks.parts(masks.grown(scene.solid, 1))
    for seconds in _LOOK_BACK_S:
        old = masks.above(scene.age, seconds) & scene.solid
        # An arm goes on over a resting one, where its age is not known.
        earlier = masks.parts(masks.grown(old | masks.below(scene.age, 0) & scene.solid, 1))
        large = [part for part in earlier if cv2.contourArea(part) > _MIN_ROOT_PX]
        roots = [
            part for part in large if cv2.countNonZero(masks.filled([part], old) & old & rim) > _MIN_PART_PX
        ]
        starts = [root[0, 0].tolist() for root in roots]
        if any(sum(cv2.pointPolygonTest(part, at, False) >= 0 for at in starts) > 1 for part in joined):
            away = ~masks.filled(roots, scene.solid)
            return cv2.distanceTransformWithLabels(away, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_CCOMP)[1]
    return np.zeros_like(scene.solid)


def _arm_through(scene: Scene, x: int, y: int) -> Arm | None:
    """An arm in one piece is found alone, so that it cannot run on into a hand that faces it."""
    parts = masks.parts(scene.solid | scene.hidden)
    whole = scene.solid & masks.filled(
        [p for p in parts if cv2.pointPolygonTest(p, (x, y), False) >= 0], scene.solid
    )
    arm = ArmFinder(replace(scene, solid=whole)).through(complex(x, y))
    if not (arm and arm.reaches_edge) and cv2.countNonZero(scene.solid & ~whole):
        arm = ArmFinder(scene).through(complex(x, y))
    return arm


def _one_arm(first: Arm, second: Arm, pieces: Pixels) -> bool:
    """Whether two arms that end at each other, away from any piece, are one that fades in the middle."""
    in_line = abs((second.heading / first.heading).imag) < _MIN_CROSSING
    left, top = _pixel((first.tip + second.tip) / 2 - _HAND_PX / 2 * (1 + 1j))
    by_a_piece = pieces[max(top, 0) : top + _HAND_PX, max(left, 0) : left + _HAND_PX].any()
    return in_line and abs(first.tip - second.tip) < _HAND_PX and not by_a_piece


def _parted(first: Arm, second: Arm) -> tuple[Arm, Arm]:
    """Where two hands touch, neither's fingers are its own. If their lines cross there, that is their place."""
    if abs(first.tip - second.tip) > 2 * _HAND_PX or not cv2.countNonZero(
        masks.grown(first.mask, 2) & second.mask
    ):
        return first, second
    turn = second.heading / first.heading
    if abs(turn.imag) > _MIN_CROSSING:
        beyond_second = -((second.tip - first.tip) / first.heading).imag / turn.imag
        crossing = second.tip + second.heading * beyond_second
        if all(
            -_HAND_PX < ((crossing - arm.tip) / arm.heading).real < _FINGERS_PX for arm in (first, second)
        ):
            first, second = _reaching(first, crossing), _reaching(second, crossing)
    return replace(first, shared_px=_FINGERS_PX), replace(second, shared_px=_FINGERS_PX)


def _reaching(arm: Arm, place: complex) -> Arm:
    """The arm with the stretch that its fingers may lie on widened to take in a place on its line."""
    ahead = ((place - arm.point) / arm.heading).real
    start = min(0, ahead)
    return replace(
        arm, point=arm.point + arm.heading * start, hidden_px=round(max(arm.hidden_px, ahead) - start)
    )


def _pixel(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)
