"""Each stage on its own, with no game."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.plane import Plane
from companion.media.frame import Frame
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.people import Arm, Body
from companion.simulation.scene import Scene, photograph
from companion.vision.hands import mediapipe
from companion.vision.hands.contacts import contacts_of
from companion.vision.hands.detection import DIGITS, Hand, find_hands
from companion.vision.hands.imprints import Imprint
from companion.vision.hands.pursuit import Sighting
from companion.vision.hands.tracks import Track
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
        assert not [hand for attempt in range(5) for hand in find_hands(view, MIDDLE, (), attempt, view_of())]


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


def contacts(place_at, times):
    """Of a hand that is at `place_at(time)`."""
    hand = Hand(np.linspace(0, 150, 21) + 0j, 1)
    sightings = [Sighting(time, hand, place_at(time), False, 0.1, True) for time in times]
    return list(contacts_of(Track(1, sightings, None), times[-1]))


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_a_slap_lands_within_its_interval(fps):
    rng = np.random.default_rng(fps)
    for at, mm_s in zip(rng.uniform(0.4, 0.5, 50), rng.uniform(700, 2500, 50), strict=True):
        (contact,) = contacts(
            lambda time, at=at, mm_s=mm_s: mm_s * min(time - at, 0), np.arange(0, 1.2, 1 / fps)
        )
        assert contact.moving_at - 0.1 / fps <= at <= contact.landed_at + 0.1 / fps
        assert contact.landed_at - contact.moving_at < 1.5 / fps
        assert contact.down > 0.99


@pytest.mark.parametrize(("comes_from", "stays"), [(0j, 0.5), (-400j, 1.0)])
def test_a_hidden_hand_still_lies_there_unless_another_track_sets_out_from_it(comes_from, stays):
    hand = Hand(np.linspace(0, 150, 21) + 0j, 1)
    first = Track(1, [Sighting(n / 30, hand, 0j, True, 0.1, True) for n in range(16)], None)
    way = zip(np.linspace(0.45, 0.6, 5), np.linspace(comes_from, 90, 5), strict=True)
    second = Track(2, [Sighting(time, hand.moved(at), at, False, 0.1, True) for time, at in way], None)
    (contact,) = contacts_of(first, 1.0, [first, second])
    assert contact.still_at == stays


def test_lost_frames_widen_a_landing():
    times = [time for time in np.arange(0, 1.5, 1 / 30) if not 0.35 < time < 0.6]
    (contact,) = contacts(lambda time: 1500 * min(time - 0.45, 0), times)
    assert contact.moving_at < 0.45 < contact.landed_at


def test_a_hand_that_drifts_is_in_the_air_until_it_holds_still():
    def place_at(time):
        return -3000 * min(time - 0.4, 0) ** 2 + 14j * min(time, 1.0)

    hover, down = contacts(place_at, np.arange(0, 2, 1 / 30))
    assert hover.down < 0.1 < 0.99 < down.down
    assert down.moving_at < 1.0 < down.landed_at + 0.1
