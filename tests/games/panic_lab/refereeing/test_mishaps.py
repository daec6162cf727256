"""One filmed game, through a camera that sways, hunts, turns its picture or loses frames."""

import math
import random

import cv2
import numpy as np
import pytest

from companion.games.panic_lab.reading.table import read_table
from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.rounds import Seat
from companion.media.frame import Frame
from companion.simulation.camera import Camera
from tests.games.panic_lab.filmed import SEATS, new_game, outcomes

TRUTH = [("Bo",), ("Ana", "Cy")]


@pytest.fixture(scope="module")
def game(pieces):
    game = new_game(pieces, 50, camera=Camera((800, 720)))
    table = game.throw("Ana").table
    game.land("Bo", table.answer, 1.0)
    game.land("Cy", table.answer, 1.3, stay=1.4)
    table = game.throw("Bo").table
    game.land("Cy", max(table.wrong, key=lambda index: table.pixel(index)[1]), 1.0, stay=1.9)
    game.land("Ana", table.answer, 1.2)
    return game


@pytest.fixture(scope="module")
def frames(game):
    return list(game.film.frames())


def refereed(frames):
    return referee_frames(frames, [Seat(name, hour) for name, hour in SEATS.items()])


def moved(pixels, shift=(0, 0), degrees=0, zoom=1):
    warp = cv2.getRotationMatrix2D((400, 360), degrees, zoom)
    warp[:, 2] += shift
    return cv2.warpAffine(pixels, warp, (800, 720), borderMode=cv2.BORDER_REFLECT)


def sway(pixels, time):
    return moved(pixels, (9 * math.sin(2 * time), 6 * math.sin(3.1 * time)), math.sin(1.3 * time))


def ring_and_creep(pixels, time):
    ringing = 8 * math.exp(-5 * (time % 1.5)) * math.sin(40 * time)
    return moved(pixels, (ringing, ringing / 2), zoom=1 + time / 200)


def hunt(pixels, time):
    warmth = 0.15 * math.sin(2.5 * time)
    blurred = cv2.GaussianBlur(pixels, (0, 0), 0.1 + 1.8 * math.sin(time) ** 8)
    return cv2.transform(blurred, np.diag([1 - warmth, 1, 1 + warmth]))


def flicker(pixels, time):
    bands = 0.9 + 0.1 * np.sin(np.arange(720, dtype=np.float32) / 40 + 31 * time)
    return (pixels * bands[:, None, None]).astype(np.uint8)


@pytest.mark.parametrize("mishap", [sway, ring_and_creep, hunt, flicker])
def test_a_restless_camera_changes_no_verdict(frames, mishap):
    assert (
        outcomes(refereed(Frame(mishap(frame.pixels, frame.time), frame.time) for frame in frames)) == TRUTH
    )


@pytest.mark.parametrize("turn", [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180])
def test_seats_turn_with_a_picture_that_turns(game, frames, turn):
    turns_at = game.rounds[0].rolled_at + 3.0
    match = refereed(Frame(cv2.rotate(f.pixels, turn), f.time) if f.time > turns_at else f for f in frames)
    assert outcomes(match) == TRUTH


def test_frames_stored_twice_change_no_verdict(frames):
    assert outcomes(refereed(Frame(f.pixels, f.time + late) for f in frames for late in (0, 1 / 30))) == TRUTH


def test_gaps_leave_each_round_right_or_unclear_and_invent_none(game, frames):
    rng, right, gaps = random.Random(1), 0, 5
    for number in range(gaps):
        start, seconds = (number + rng.random()) / gaps * game.film.duration, 0.3 * 10 ** rng.random()
        match = refereed(frame for frame in frames if not start < frame.time < start + seconds)
        played = [
            sum(true.rolled_at < ruled.round.ended_at for true in game.rounds) for ruled in match.rounds
        ]
        assert played == sorted(set(played) - {0}), (start, seconds)
        for count, outcome in zip(played, outcomes(match), strict=True):
            assert outcome in (TRUTH[count - 1], TRUTH[count - 1][:1], ("unclear",)), (start, seconds)
            right += outcome == TRUTH[count - 1]
    assert right >= gaps * len(TRUTH) / 2


def test_a_picture_squeezed_to_four_by_three_is_read(pieces):
    table = new_game(pieces, 51, camera=Camera((1280, 720))).table
    reading = read_table(cv2.resize(table.picture(), (960, 720), interpolation=cv2.INTER_AREA), hands=False)
    assert (reading.refusal, reading.roll, reading.tiles.plane.squeeze) == (None, table.roll, 0.75)
