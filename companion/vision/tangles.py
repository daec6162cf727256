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
_HAND_PX = round(130 / MM_PER_PX)
_SHARED_SLACK_PX = round(22 / MM_PER_PX)
_SHARED_FINGERS_PX = round(85 / MM_PER_PX)
_MIN_CROSSING = np.sin(np.radians(20))  # lines at a smaller angle do not say where they cross


def find_arms(scene: Scene, anchors: Pixels) -> list[Arm]:
    """The arms that pass through `anchors`, and those that touch their hands."""
    parts = [part for part in masks.parts(scene.solid) if cv2.contourArea(part) >= _MIN_PART_PX]
    solid = scene.solid & masks.filled(parts, scene.solid)
    anchors, hidden = anchors.copy(), scene.hidden
    arms: list[Arm] = []
    for _ in range(_MAX_TRIES):
        if cv2.countNonZero(anchors & solid) < MIN_ANCHOR_PX:
            break
        _, depth, _, (x, y) = cv2.minMaxLoc(cv2.blur(solid, (19, 19)), anchors & solid)
        if depth < 255 * 0.3:
            break
        # An arm in one piece is found alone, so that it cannot run on into a hand that faces it.
        joined = [
            part for part in masks.parts(solid | hidden) if cv2.pointPolygonTest(part, (x, y), False) >= 0
        ]
        whole = solid & masks.filled(joined, solid)
        arm = ArmFinder(replace(scene, solid=whole, hidden=hidden)).through(complex(x, y))
        if not (arm and arm.reaches_edge) and cv2.countNonZero(solid & ~whole):
            arm = ArmFinder(replace(scene, solid=solid, hidden=hidden)).through(complex(x, y))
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
            if (crossing := _shared_place(arms[first], arms[second])) is not None:
                arms[first], arms[second] = _sharing(arms[first], crossing), _sharing(arms[second], crossing)
    return arms


def _one_arm(first: Arm, second: Arm, pieces: Pixels) -> bool:
    """Whether two arms that end at each other, away from any piece, are one that fades in the middle."""
    in_line = abs((second.heading / first.heading).imag) < _MIN_CROSSING
    x, y = _pixel((first.tip + second.tip) / 2)
    by_a_piece = pieces[
        max(y - _HAND_PX // 2, 0) : y + _HAND_PX // 2, max(x - _HAND_PX // 2, 0) : x + _HAND_PX // 2
    ].any()
    return in_line and abs(first.tip - second.tip) < _HAND_PX and not by_a_piece


def _shared_place(first: Arm, second: Arm) -> complex | None:
    """Where two hands lie on each other. The first was found with the second's fingers as its own."""
    turn = second.heading / first.heading
    if abs(turn.imag) < _MIN_CROSSING or not second.hidden_px:
        return None
    beyond_second = -((second.tip - first.tip) / first.heading).imag / turn.imag
    crossing = second.tip + second.heading * beyond_second
    behind_first = ((first.tip - crossing) / first.heading).real
    return (
        crossing
        if -_SHARED_SLACK_PX < beyond_second < _HAND_PX and 0 < behind_first < 1.5 * _HAND_PX
        else None
    )


def _sharing(arm: Arm, place: complex) -> Arm:
    point = place - arm.heading * _SHARED_SLACK_PX
    tip = place + arm.heading * _SHARED_FINGERS_PX / 2
    return replace(
        arm, tip=tip, point=point, hidden_px=2 * _SHARED_SLACK_PX, shared_px=_SHARED_FINGERS_PX * 1.5
    )


def _pixel(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)
