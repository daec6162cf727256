"""Each stage on its own, with no game."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.plane import Plane
from companion.media.frame import Frame
from companion.simulation.anatomy import SKINS, Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.people import Arm, Body
from companion.simulation.scene import Scene, photograph
from companion.vision.hands import mediapipe
from companion.vision.hands.arms import surroundings
from companion.vision.hands.detection import DIGITS, SEARCH_SIDES_MM, find_hands
from companion.vision.hands.imprints import Imprint
from companion.vision.hands.overlaps import leans
from companion.vision.hands.views import View
from companion.vision.imaging import networks
from companion.vision.imaging.overhead import Overhead

CAMERA = Camera((800, 600), span_mm=700)
PLANE = Plane((0, 0), CAMERA.distance_mm, CAMERA.focal_px, (399.5, 299.5))
OVERHEAD = Overhead(PLANE, [(-450, -340), (450, 340)], CAMERA.size)
MIDDLE = np.array([0j])


def view_of(*arms, **scene):
    return View.of(Frame(photograph(Scene(CAMERA, arms=arms, **scene)), 0), OVERHEAD)


@pytest.mark.parametrize("number", range(4))
def test_a_hand_is_found_with_its_fingers_its_heading_and_its_side(number):
    look, way = Appearance.numbered(number), 1j**number * (800 + 200j)
    (hand,) = find_hands(view_of(Arm(look, (0, 0), (way.real, way.imag)), light=Light(0.5)), MIDDLE)
    assert abs(hand.joints[DIGITS[1:]].mean()) < 15
    assert abs(np.angle(-hand.palm / way, deg=True)) < 15
    assert hand.thumb_palms * (1 if look.left else -1) > 0.5


def test_a_head_and_a_sleeve_are_no_hands():
    body = Body(Appearance.numbered(2), (0, 0, 330), (130, 0, 220), (500, 0))
    for view in (view_of(bodies=(body,)), view_of(Arm(Appearance(), (-380, 0), (700, 0)))):
        assert not [hand for side in SEARCH_SIDES_MM for hand in find_hands(view, MIDDLE, (), side)]


def test_opencv_finds_the_same_hand_as_the_usual_runner(monkeypatch):
    view = view_of(Arm(Appearance(), (0, 0), (700, 300), Pose.SPREAD))
    (usual,) = find_hands(view, MIDDLE)
    monkeypatch.setattr(
        mediapipe, "run_tflite", lambda path, crop: networks.opencv_runner(path.read_bytes())(crop)
    )
    (other,) = find_hands(view, MIDDLE)
    assert (
        np.abs(usual.joints - other.joints).max() < 5
    )  # millimetres; OpenCV 4.11 is 3 off, and 5.1 under 0.5
    assert abs(other.joints[DIGITS[1:]].mean()) < 15


@pytest.mark.parametrize("shift", [0.8 - 0.5j, 3j, -70 + 45j])
def test_an_imprint_measures_a_move_to_within_a_millimetre(shift):
    arm = Arm(Appearance.numbered(1), (0, 0), (900, 0))
    (hand,) = find_hands(view_of(arm), MIDDLE)
    moved = view_of(
        replace(arm, at=(shift.real, shift.imag), shoulder=(900 + shift.real, shift.imag)), light=Light(0.8)
    )
    assert abs(Imprint(view_of(arm), hand).search(moved, 0, 100).shift - shift * 1.012) < 1


def test_arms_are_counted_but_for_those_that_are_known():
    arms = [
        Arm(Appearance.numbered(n), (0, 0), shoulder) for n, shoulder in enumerate([(800, 0), (-400, 700)])
    ]
    (known,) = find_hands(view_of(arms[0]), MIDDLE)
    assert len(surroundings(view_of(*arms), [view_of()], 0j, []).arms) == 2
    (way,) = surroundings(view_of(*arms), [view_of()], 0j, [known]).arms
    assert abs(np.angle(way / (-400 + 700j), deg=True)) < 25


@pytest.mark.parametrize("skins", [(0, 3), (3, 0), (1, 1), (4, 4)], ids=str)
@pytest.mark.parametrize("pose", [Pose.SPREAD, Pose.POINT])
def test_the_witnesses_find_the_lower_hand_whatever_its_colour(skins, pose):
    lower = Arm(Appearance(SKINS[skins[0]]), (0, 0), (800, 100), pose)
    upper = Arm(Appearance(SKINS[skins[1]]), (12, 0), (-150, 800), height=14)
    hands = [find_hands(view_of(arm), MIDDLE)[0] for arm in (lower, upper)]
    said = leans(view_of(lower, upper), *hands)
    assert sum(said) > 1
    assert leans(view_of(lower, upper), *hands[::-1]) == pytest.approx([-lean for lean in said], abs=0.02)
    assert said.skin > 0 if skins[0] != skins[1] else said.skin == 0


def test_the_witnesses_say_nothing_of_what_a_third_hand_hides():
    arms = [
        Arm(Appearance.numbered(n), (0, 0), shoulder, height=14 * n)
        for n, shoulder in enumerate([(800, 100), (-150, 800), (-400, -700)])
    ]
    lowest, middle, top = (find_hands(view_of(arm), MIDDLE)[0] for arm in arms)
    assert leans(view_of(*arms), lowest, middle)
    assert leans(view_of(*arms), lowest, middle, [top]) is None


def test_a_hand_in_deep_shade_is_found_beside_a_bright_floor():
    arm = Arm(Appearance(SKINS[4]), (0, 0), (800, 100))
    picture = photograph(Scene(CAMERA, arms=(arm,))) // 6
    picture[:130] = 255
    assert find_hands(View.of(Frame(picture, 0), OVERHEAD), MIDDLE)
