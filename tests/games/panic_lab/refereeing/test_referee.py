"""Filmed games, frame by frame."""

import random
from dataclasses import replace

import pytest

from companion.games.panic_lab.refereeing.referee import Referee
from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.chase import ROLLS, solve
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.rounds import Round, Seat
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.tabletop import cloth, wood
from tests.games.panic_lab.filmed import new_game, outcomes, refereed


def test_a_race_a_wrong_hand_and_the_tokens(pieces):
    game = new_game(pieces, 1, fps=30)
    table = game.throw("Ana").table
    game.land("Bo", table.answer, 1.0)
    game.land("Ana", table.answer, 1.1)
    table = game.throw("Bo", table.roll).table
    game.land("Bo", table.wrong[0], 0.9, stay=2)
    game.land("Cy", table.answer, 1.2, pose=Pose.POINT)
    match = refereed(game)
    assert outcomes(match) == [("Bo",), ("Cy", "Bo")]
    assert match.tokens == {"Ana": 0, "Bo": 0, "Cy": 1}
    for ruled, truth in zip(match.rounds, game.rounds, strict=True):
        assert ruled.round.roll == truth.table.roll
        assert ruled.round.rolled_at == pytest.approx(truth.rolled_at, abs=0.2)
        landings = [claim.stop.landed_at for claim in ruled.ruling.claims]
        assert landings == pytest.approx([landing.landed_at for landing in truth.landings], abs=0.05)


def test_a_photo_finish_goes_to_the_hand_below(pieces):
    game = new_game(pieces, 2)
    table = game.throw("Cy").table
    game.land("Ana", table.answer, 1.0)
    game.land("Bo", table.answer, 1.005)
    (ruled,) = refereed(game).rounds
    assert ruled.ruling.reason == "Ana's fingers are under Bo's."
    assert (ruled.ruling.margin_ms or 0) <= round(1000 / game.film.fps)  # no landing is timed more finely


def test_in_practice_a_wrong_tile_ends_the_round(pieces):
    game = new_game(pieces, 2, {"Ana": 9})
    table = game.throw("Ana").table
    game.land("Ana", table.wrong[0], 1.0, stay=1.8)
    referee = Referee([Seat("Ana", 9)])
    referee.alone = True
    events = (event for frame in game.film.frames() for event in referee.see(frame))
    assert judge(next(event for event in events if isinstance(event, Round))).payers == ("Ana",)


def test_tracing_feints_pauses_and_resting_are_no_claims(pieces):
    game = new_game(pieces, 3)
    table = game.throw("Ana").table
    game.trace("Ana", [step.index for step in table.chase.path][:8], 0.9)
    game.hover("Bo", table.wrong[0], 1.0)
    game.land("Bo", table.wrong[1], 2.2, stay=0.08)
    game.rest("Cy", 1.0, 2)
    table = game.throw("Ana").table
    game.land("Cy", table.wrong[0], 0.9, stay=0.4)
    game.land("Cy", table.answer, 2.3)
    assert outcomes(refereed(game)) == [("no-claim",), ("nobody-right", "Cy")]


def test_lying_dice_make_a_round_only_with_a_claim(pieces):
    idle, played = new_game(pieces, 4), new_game(pieces, 4)
    idle.wait(1)
    played.land("Bo", played.table.answer, 1.0)
    assert "never thrown" in refereed(idle).reason
    assert outcomes(refereed(played)) == [("Bo",)]


def test_without_seats_players_are_named_after_their_arms(pieces):
    game = new_game(pieces, 5)
    game.land("Ana", game.table.answer, 1.0)
    assert referee_frames(game.film.frames()).tokens in [{"9 o'clock": 1}, {"8 o'clock": 1}]


def test_cuffs_tell_ten_players_apart(pieces):
    seats = {f"Player {number}": 1.2 * number for number in range(1, 11)}
    game = new_game(pieces, 6, seats, camera=Camera((1920, 1080)), cuffs=True)
    # They are said to sit in each other's seats, so only the cuffs can tell.
    game.seats |= {"Player 3": seats["Player 4"], "Player 4": seats["Player 3"]}
    game.land("Player 3", game.table.answer, 1.0)
    game.land("Player 8", game.table.wrong[0], 1.3)
    assert outcomes(refereed(game)) == [("Player 3", "Player 8")]


def test_an_arm_of_the_tables_colour(pieces):
    colour = (110, 150, 195)
    game = new_game(pieces, 7, top=wood(colour), looks={"Ana": Appearance(colour, colour)})
    game.land("Ana", game.table.answer, 1.0)
    assert outcomes(refereed(game)) == [("Ana",)]


def test_one_die_thrown_again_makes_one_round(pieces):
    game = new_game(pieces, 8)
    roll = game.throw("Ana").table.roll
    game.wait(0.8)
    other = replace(roll, shape="crawling" if roll.shape == "tentacled" else "tentacled")
    table = game.throw("Ana", other, dice=("shape",)).table
    game.land("Bo", table.answer, 1.0)
    match = refereed(game)
    assert outcomes(match) == [("Bo",)]
    assert match.rounds[0].round.roll == other


@pytest.mark.parametrize(
    ("seed", "checked_cloth", "lab", "face"),
    [
        (13, False, "blue", {"lab": "red"}),
        (15, True, "yellow", {"lab": "red"}),
        (15, True, "yellow", {"direction": "counterclockwise"}),
    ],
)
def test_a_die_that_tips_onto_another_face_is_read_again(pieces, seed, checked_cloth, lab, face):
    game = new_game(pieces, seed, top=cloth(check_mm=10) if checked_cloth else None)
    table = game.throw("Ana", replace(game.table.roll, lab=lab, direction="clockwise")).table
    tipped = table.rolled(replace(table.roll, **face), random.Random(0), ["lab"])
    lying = replace(table.dice["lab"], top=tipped.dice["lab"].top)
    game.change(replace(tipped, dice={**table.dice, "lab": lying}), after=0.15)
    game.land("Bo", tipped.answer, 1.0)
    (ruled,) = refereed(game).rounds
    assert (ruled.round.roll, ruled.ruling.winner) == (tipped.roll, "Bo")


def test_a_slight_knock_in_dim_light_is_no_throw(pieces):
    game = new_game(pieces, 14, top=cloth((60, 60, 150), check_mm=30))
    game.film.tables[0] = (0.0, game.table.seen(light=Light(0.4, warmth=0.6)))
    table = game.throw("Ana").table
    game.change(table.seen(table.room.camera.knocked((9, 5), 0)), after=1.0)
    game.land("Bo", table.answer, 2.2)
    match = refereed(game)
    assert outcomes(match) == [("Bo",)]
    assert match.rounds[0].round.rolled_at == pytest.approx(game.rounds[0].rolled_at, abs=0.2)


def test_hands_that_land_head_on_are_two(pieces):
    game = new_game(pieces, 15, {"Ana": 9, "Bo": 3}, fps=30)
    game.land("Ana", game.table.answer, 1.0)
    game.land("Bo", game.table.answer, 1.01)
    (ruled,) = refereed(game).rounds
    assert {claim.player for claim in ruled.ruling.claims} == {"Ana", "Bo"}
    assert "Ana" in (ruled.ruling.winner, *ruled.ruling.tied)


def with_answer(table, pick):
    """`pick` is `min` for the top of the picture, and `max` for its bottom."""
    roll = pick(ROLLS, key=lambda roll: table.pixel(solve(table.ring, roll).index)[1])
    return table.rolled(roll, random.Random(0))


@pytest.mark.parametrize("seed", [21, 26])
def test_a_hand_under_the_body_of_the_player_opposite_is_not_overlooked(pieces, seed):
    table = with_answer(lay_table(pieces, seed, camera=Camera((960, 720))), min)
    game = ScriptedGame(table, {"Ana": 12, "Bo": 6}, fps=15)
    table = game.throw("Ana", table.roll).table
    game.land("Bo", table.answer, 1.2)
    game.land("Ana", max(table.wrong, key=lambda index: table.pixel(index)[1]), 1.22)
    (ruled,) = refereed(game).rounds
    assert (ruled.ruling.verdict, ruled.ruling.doubts[0].cause) == ("unclear", "hidden")


def test_a_finger_from_the_pictures_edge_does_not_lose_to_the_hand_that_hides_it(pieces):
    table = with_answer(lay_table(pieces, 20, camera=Camera((1100, 720), tilt=35)), max)
    game = ScriptedGame(table, {"Ana": 6, "Bo": 11})
    game.land("Ana", table.answer, 1.0, pose=Pose.POINT)
    game.land("Bo", table.answer, 1.15)
    assert outcomes(refereed(game)) == [("Ana",)]


def test_a_finger_under_an_arm_at_the_pictures_edge_is_not_overlooked(pieces):
    results = []
    for hour, wrong in ((4, -4), (8, -1)):
        table = with_answer(lay_table(pieces, 20, camera=Camera((1100, 720), tilt=35)), max)
        game = ScriptedGame(table, {"Ana": 6, "Bo": hour}, fps=15)
        game.land("Ana", table.answer, 1.0, pose=Pose.POINT)
        game.land("Bo", table.wrong[wrong], 1.0)
        results += outcomes(refereed(game))
    assert results[0] == ("Ana", "Bo")
    assert results[1:] in ([("Ana", "Bo")], [("unclear",)])  # here the finger is wholly hidden


def knock(game):
    game.knock_camera()


def dim(game):
    game.change(game.table.seen(light=Light(0.5, warmth=0.7)))


def swap(game):
    game.rearrange("Cy", game.table.swapped(game.table.answer, game.table.wrong[0]))


def push(game):
    game.rearrange("Cy", game.table.askew(game.table.answer))


@pytest.mark.parametrize("trouble", [knock, dim, swap, push])
def test_it_recovers_by_the_next_throw(pieces, trouble):
    game = new_game(pieces, 9)
    game.land("Ana", game.table.answer, 0.6)
    trouble(game)
    table = game.throw("Ana", game.table.roll).table
    game.land("Bo", table.answer, 1.0)
    assert outcomes(refereed(game)) == [("Ana",), ("Bo",)]


def test_trouble_in_a_race_never_gives_the_wrong_winner_and_mostly_gives_the_right_one(pieces):
    troubles = [
        lambda game: game.knock_camera(after=1.1),
        lambda game: game.drop_frames(0.9, 0.5),
        lambda game: game.drop_frames(0.6, 1.0),
        lambda game: game.drop_frames(0.2, 0.4),
        lambda game: game.lean("Cy", 0.6, 1.5),
        lambda game: game.change(game.table.seen(light=Light(0.5)), after=1.1),
    ]
    results = []
    for trouble in troubles:
        game = new_game(pieces, 10)
        game.land("Bo", game.table.answer, 1.0)
        game.land("Ana", game.table.answer, 1.3)
        trouble(game)
        results += outcomes(refereed(game))
    assert len(results) == len(troubles)
    assert set(results) <= {("Bo",), ("too-close",), ("unclear",)}
    assert results[3:] == [("Bo",)] * 3


def test_a_die_on_a_tile_and_one_outside_the_ring(pieces):
    game = new_game(pieces, 11, camera=Camera((1280, 720)))
    table = game.table
    places = {
        "shape": table.tiles[table.wrong[0]].at,
        "lab": (max(tile.at[0] for tile in table.tiles) + 90, 0),
    }
    game.throw("Bo", table.roll, places=places)
    game.land("Ana", table.answer, 1.2)
    assert outcomes(refereed(game)) == [("Ana",)]


def test_a_mirroring_camera_on_a_shelf(pieces):
    game = new_game(pieces, 12, camera=Camera((1280, 720), tilt=38, mirror=True))
    table = game.throw("Ana").table
    game.land("Cy", table.answer, 1.0)
    game.land("Ana", table.wrong[0], 1.3)
    assert outcomes(refereed(game)) == [("Cy", "Ana")]


def test_a_handicap_keeps_the_round_open_for_a_slower_player(pieces):
    game = new_game(pieces, 16)
    game.land("Ana", game.table.answer, 0.7, stay=0.6)
    game.land("Bo", game.table.answer, 3.0)
    referee = Referee([Seat(name, hour) for name, hour in game.seats.items()])
    referee.handicaps_ms = {"Ana": 3000, "Bo": 0, "Cy": 0}
    (round_,) = (e for frame in game.film.frames() for e in referee.see(frame) if isinstance(e, Round))
    assert judge(round_, referee.handicaps_ms).winner == "Bo"
