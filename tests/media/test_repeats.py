import numpy as np
import pytest

from companion.media.frame import Frame
from companion.media.pulse import Pulse
from companion.media.repeats import without_repeats

CLOTH = np.kron(np.random.default_rng(0).integers(60, 120, (60, 90)), np.ones((4, 4))).astype(np.uint8)


def stored(places, jolts=None):
    """Thirty frames a second of a white square at each place, on a cloth."""
    for number, place in enumerate(places):
        pixels = np.roll(CLOTH, jolts[number] if jolts else 0, 1)
        pixels[60:140, place : place + 40] = 255
        yield Frame(np.dstack([pixels] * 3), number / 30)


def pulse_of(frames):
    pulse = Pulse()
    for frame in without_repeats(frames):
        pulse.note(frame)
    return pulse.read()


@pytest.mark.parametrize("copies", [1, 2, 3])
def test_frames_that_are_stored_several_times_count_once(copies):
    times, _ = pulse_of(stored(np.repeat(range(0, 300, 10), copies)))
    assert np.median(np.diff(times)) == pytest.approx(copies / 30)


def test_a_table_on_which_nothing_moves_keeps_its_frames():
    places = [0] * 10 + [2, 10, 30, 50] + [60] * 20 + [59, 50, 30]
    frames = list(without_repeats(stored(places)))
    assert [frame.time for frame in frames] == [number / 30 for number in range(len(places))]
    assert not any(frame.frozen_since for frame in frames)


def test_a_picture_that_froze_in_mid_motion_says_since_when():
    frames = without_repeats(stored([0, 20, 40, *[60] * 15, 250, 270]))
    assert [(frame.time, frame.frozen_since) for frame in frames if frame.frozen_since] == [(18 / 30, 3 / 30)]


def test_a_shaking_picture_is_measured_and_a_moving_hand_is_no_shake():
    assert np.median(pulse_of(stored([0] * 20, [0, 6] * 10))[1]) == pytest.approx(6, abs=1)
    assert np.median(pulse_of(stored(range(0, 200, 10)))[1]) < 1


def test_a_hand_that_stops_dead_in_a_noisy_picture_is_no_repeat():
    rng, places = np.random.default_rng(1), [0, 20, 40, 40, 60, *[80] * 9, 120, 160]
    noisy = [Frame(f.pixels - rng.integers(0, 6, f.pixels.shape, np.uint8), f.time) for f in stored(places)]
    assert [frame.frozen_since for frame in without_repeats(noisy)] == [None] * len(places)
