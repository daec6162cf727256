"""One recording through the camera's feed, at the paces of several laptops."""

import random
import threading
import time

import pytest

from companion.games.panic_lab.refereeing.driver import Driver
from companion.games.panic_lab.refereeing.referee import Referee
from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.rounds import Round, Seat
from companion.media.cameras.feed import Feed
from companion.media.cameras.recording import Recording
from companion.media.frame import Frame
from tests.games.panic_lab.filmed import SEATS, new_game, outcomes

SEATED = [Seat(name, hour) for name, hour in SEATS.items()]


@pytest.fixture(scope="module")
def frames(pieces):
    game = new_game(pieces, 70)
    game.land("Bo", game.table.answer, 0.7)
    game.land("Ana", game.table.answer, 0.9, stay=1.4)
    game.land("Cy", game.throw("Bo").table.answer, 0.8)
    return [Frame(frame.planes, frame.time) for frame in game.film.frames()]


@pytest.fixture(scope="module")
def from_the_file(frames):
    match = referee_frames(frames, SEATED)
    assert outcomes(match) == [("Bo",), ("Cy",)]
    return [ruled.round for ruled in match.rounds]


@pytest.mark.parametrize(("in_step", "stall_s"), [(True, 0), (False, 1.5)])
def test_the_pace_changes_nothing_in_a_round(frames, from_the_file, in_step, stall_s):
    events, ended, rng = [], threading.Event(), random.Random(1)
    driver = Driver(Referee(SEATED), events.append)

    def see(frame):
        time.sleep(stall_s * (rng.random() < 0.03))
        driver.see(frame)

    feed = Feed(see, lambda: (driver.close_round(), ended.set()), lambda: True)
    feed.use(Recording("a game", lambda: iter(frames), in_step=in_step))
    assert ended.wait(300)
    feed.close()
    assert [event for event in events if isinstance(event, Round)] == from_the_file


def test_a_round_that_the_laptop_missed_part_of_is_put_down_to_the_laptop(frames):
    kept = [frame.at(frame.time) for frame in frames if not 0.3 < frame.time < 0.5 and frame.time < 3]
    next(frame for frame in kept if frame.time >= 0.5).overrun = True
    (ruled,) = referee_frames(kept, SEATED).rounds
    assert (ruled.ruling.verdict, judge(ruled.round).payers) == ("unclear", ())
    assert "laptop" in ruled.ruling.reason
