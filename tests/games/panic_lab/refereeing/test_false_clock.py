"""One game, filmed small at 60 frames a second, is played at each speed."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.games.panic_lab.refereeing.false_clock import FalseClock, false_clock
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.pace import Pace
from companion.media.repeats import thumbnail
from companion.simulation.camera import Camera

SIZE, FILMED_AT = (256, 144), 60


@pytest.fixture(scope="module")
def game(pieces):
    table = lay_table(pieces, 2, camera=Camera(SIZE, span_mm=900, noise=1))
    game = ScriptedGame(table, {"Ana": 9, "Bo": 3, "Cy": 6}, fps=FILMED_AT)
    for first, second in (("Ana", "Bo"), ("Cy", "Ana")):
        table = game.throw(second).table
        game.land(first, table.answer, 1.1)
        game.land(second, table.wrong[0], 1.3)
    return game, [thumbnail(frame.pixels) for frame in game.film.frames()]


def clock_of(game, speed, fps=30, spoil=lambda small, time: small, *, rounds_seen=True):
    """Where the film has too few frames for a speed, they are repeated, as an editor does."""
    script, smalls = game
    pace = Pace()
    for time in np.arange(0, (len(smalls) - 1) / FILMED_AT / speed, 1 / fps):
        pace.see(time, spoil(smalls[int(time * speed * FILMED_AT + 0.01)], time))
    rounds = [
        SimpleNamespace(
            rolled_at=each.rolled_at / speed,
            ring=[SimpleNamespace(at=each.table.pixel(index)) for index in range(25)],
            stops=[
                SimpleNamespace(landed_at=at.landed_at / speed, still_at=at.left_at / speed)
                for at in each.landings
            ],
        )
        for each in script.rounds
    ]
    return false_clock(pace, rounds * rounds_seen, SIZE)


@pytest.mark.parametrize("fps", [8, 15, 24, 30, 60])
@pytest.mark.parametrize("speed", [0.5, 1, 1.3], ids=["calm", "usual", "lively"])
def test_an_ordinary_film_is_never_refused(game, fps, speed):
    assert clock_of(game, speed, fps) is None


def shaking(small, time):
    x, y = 0.7 * np.sin(np.array([57, 43]) * time)
    return cv2.warpAffine(small, np.array([[1, 0, x], [0, 1, y]]), SIZE, borderMode=cv2.BORDER_REPLICATE)


def flickering(small, time):
    return cv2.convertScaleAbs(small, alpha=0.9 + 0.1 * np.sin(63 * time))


@pytest.mark.parametrize("spoil", [shaking, flickering])
def test_a_poor_camera_is_no_time_lapse_even_where_no_round_was_seen(game, spoil):
    assert clock_of(game, 1, spoil=spoil, rounds_seen=False) is None


@pytest.mark.parametrize(("speed", "rounds_seen"), [(3, True), (4, True), (4, False), (8, False)])
def test_a_time_lapse_is_found_out(game, speed, rounds_seen):
    assert clock_of(game, speed, rounds_seen=rounds_seen) is FalseClock.SPED_UP


@pytest.mark.parametrize("speed", [1 / 4, 1 / 8])
def test_slow_motion_is_found_out(game, speed):
    assert clock_of(game, speed) is FalseClock.SLOWED


def test_a_film_with_no_frames_or_no_movement_has_no_false_clock():
    pace = Pace()
    assert false_clock(pace, [], SIZE) is None
    for number in range(40):
        pace.see(number / 30, np.zeros(SIZE[::-1], np.uint8))
        assert false_clock(pace, [], SIZE) is None
