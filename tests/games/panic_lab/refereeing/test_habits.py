"""Whole people: how they put a hand down, and all that they do which is no claim."""

import pytest

from companion.games.panic_lab.rules.reasons import DoubtCause
from companion.simulation.anatomy import Pose
from tests.games.panic_lab.filmed import new_game, outcomes, refereed


@pytest.mark.parametrize("pose", [Pose.FLAT, Pose.SPREAD, Pose.CUPPED, Pose.POINT, Pose.TWO_FINGERS])
def test_each_way_of_holding_a_hand(pieces, pose):
    game = new_game(pieces, 30)
    game.land("Bo", game.table.answer, 0.8, pose=pose)
    assert outcomes(refereed(game)) == [("Bo",)]


@pytest.mark.parametrize("habit", [{"slide_mm": 20}, {"stay": 0.3}, {"hand": 1}], ids=str)
def test_a_slide_a_quick_lift_and_a_second_hand_still_win(pieces, habit):
    game = new_game(pieces, 31, fps=30)
    game.land("Cy", game.table.answer, 0.8, **habit)
    game.land("Ana", game.table.answer, 1.2)
    (ruled,) = refereed(game).rounds
    assert ruled.ruling.winner == "Cy"
    stop = ruled.ruling.claims[0].stop
    assert stop.moving_at - (0.07 if "slide_mm" in habit else 0.02) < 0.8 < stop.landed_at + 0.02
    assert stop.landed_at - stop.moving_at < 0.15


@pytest.mark.parametrize("fps", [15, 30])
def test_a_hand_that_is_down_and_wobbles(pieces, fps):
    game = new_game(pieces, 32, fps=fps)
    game.film.people["Ana"].hands[0].wobble_mm = 1.5
    game.land("Ana", game.table.answer, 0.8)
    assert outcomes(refereed(game)) == [("Ana",)]


def test_a_slap_that_shifts_the_tile(pieces):
    game = new_game(pieces, 33)
    game.land("Ana", game.table.answer, 0.8, slide_mm=10)
    game.change(game.table.askew(game.table.answer, (8, 5), 6), after=0.85)
    table = game.throw("Ana", game.table.roll).table
    game.land("Bo", table.answer, 1.0)
    assert outcomes(refereed(game)) == [("Ana",), ("Bo",)]


def test_a_hand_that_hovers_over_the_answer_does_not_win(pieces):
    results = []
    for seed, stay in ((34, 0.3), (35, 0.3), (36, 0.6), (37, 1.2)):
        game = new_game(pieces, seed, fps=30)
        game.hover("Ana", game.table.answer, 0.7, stay)
        game.land("Bo", game.table.answer, 1.3 + stay)
        results += outcomes(refereed(game))
    assert set(results) <= {("Bo",), ("unclear",)}
    assert results.count(("Bo",)) >= 3


def test_a_hand_that_hovers_and_then_comes_down_lands_only_then(pieces):
    game = new_game(pieces, 38, fps=30)
    game.hover("Ana", game.table.answer, 0.7, 0.8)
    game.land("Ana", game.table.answer, 1.7, off_mm=(0, 0))
    (ruled,) = refereed(game).rounds
    assert ruled.ruling.winner == "Ana"
    assert ruled.ruling.claims[0].stop.landed_at == pytest.approx(1.7, abs=0.15)


def test_a_head_claims_nothing_and_spoils_nothing(pieces):
    game = new_game(pieces, 39)
    game.lean("Ana", 0.7, 2.0, over=game.table.wrong[0])
    game.lean("Cy", 0.7, 0.3, over=game.table.answer)
    game.land("Bo", game.table.answer, 1.9)
    assert outcomes(refereed(game)) == [("Bo",)]


def test_an_answer_under_a_head_is_not_said_to_be_unclaimed(pieces):
    game = new_game(pieces, 40)
    table = game.throw("Bo").table
    game.lean("Ana", 1.0, 1.5, over=table.answer)
    (ruled,) = refereed(game).rounds
    assert (ruled.ruling.verdict, ruled.ruling.doubts[0].cause) == ("unclear", DoubtCause.HIDDEN)


def test_an_onlookers_hand_is_never_a_players(pieces):
    results = []
    for seed, hour in ((41, 6), (42, 12), (43, 5.5)):
        game = new_game(pieces, seed, {"Ana": 9, "Bo": 3}, onlookers={"Tot": hour})
        game.land("Tot", game.table.answer, 0.8, stay=0.6)
        game.land("Ana", game.table.answer, 1.8)
        results += outcomes(refereed(game))
    assert set(results) <= {("Ana",), ("unclear",)}
    assert results.count(("Ana",)) >= 2


def test_at_ten_frames_a_second_a_finger_that_is_soon_covered_is_not_passed_over(pieces):
    results = []
    for seed in range(60, 64):
        game = new_game(pieces, seed, fps=10)
        game.land("Ana", game.table.answer, 0.87, pose=Pose.POINT)
        game.land("Bo", game.table.answer, 1.07)
        results += outcomes(refereed(game))
    assert set(results) <= {("Ana",), ("unclear",), ("too-close",)}
    assert results.count(("Ana",)) >= 2
