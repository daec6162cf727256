"""The reader's tests trust the simulated table, so its truth must be what its pictures show."""

import math
from itertools import combinations

import cv2
import numpy as np
import pytest
import zxingcpp

from companion.games.panic_lab.kit.format import tile_tag
from companion.games.panic_lab.rules.chase import DICE, Variant
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.videos import Video
from companion.simulation.camera import Camera

SEATS = {"Ana": 9, "Bo": 3}
SMALL = Camera((400, 360), noise=0)


def test_each_tag_is_where_the_truth_puts_its_tile(pieces):
    camera = Camera((3200, 3000), tilt=10, turn=20, blur_px=0.4)
    table = lay_table(pieces, 1, camera=camera).swapped(2, 11).askew(5)
    picture = table.picture()
    for index, tile in enumerate(table.ring):
        crop = cv2.resize(cv2.getRectSubPix(picture, (260, 260), table.pixel(index)), None, fx=3, fy=3)
        assert [code.text for code in zxingcpp.read_barcodes(crop)] == [str(tile_tag(tile))]
    assert cv2.contourArea(np.float32([table.pixel(index) for index in range(25)]), oriented=True) > 0


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("shape", [{}, {"oval": 1.5, "gap_mm": 0, "twist": 0}, {"gap_mm": 20, "twist": 45}])
def test_tiles_and_dice_do_not_overlap(pieces, variant, shape):
    table = lay_table(pieces, 2, variant=variant, **shape)
    assert sorted(table.ring) == sorted(variant.tiles)
    boxes = [(tile.at, (61, 61), tile.turn) for tile in table.tiles]
    boxes += [(die.at, (35, 35), die.turn) for die in table.dice.values()]
    assert all(
        cv2.rotatedRectangleIntersection(*pair)[0] == cv2.INTERSECT_NONE for pair in combinations(boxes, 2)
    )


def test_the_dice_show_the_roll(pieces):
    names = {id(sprite): name for name, sprite in pieces.of_kind("die-face")}
    game = ScriptedGame(lay_table(pieces), SEATS)
    for dice in (tuple(DICE), ("lab",), ("colour", "shape")):
        round_ = game.throw("Ana", dice=dice)
        lying = game.film.scene_at(round_.rolled_at).dice
        assert {names[id(die.faces[die.top].sprite)] for die in lying} == set(
            round_.table.roll.faces.values()
        )
        assert game.film.scene_at(round_.rolled_at + 0.1).dice == lying
        assert game.film.scene_at(round_.rolled_at - 0.03).dice != lying


def test_hands_land_when_the_truth_says_and_pile_up(pieces):
    game = ScriptedGame(lay_table(pieces, camera=SMALL), SEATS)
    table = game.throw("Ana").table
    game.hover("Ana", table.wrong[0], after=0.7)
    game.land("Ana", table.answer, after=1.3)
    first = game.land("Bo", table.answer, after=1.0)
    assert game.rounds[0].winner == "Bo"

    bo = game.film.people["Bo"].hands[0]
    assert bo.at(first.landed_at - 0.03).height > 10
    assert bo.at(first.landed_at).height == bo.at(first.left_at).height == 0
    assert bo.at(first.landed_at).at == pytest.approx(table.tiles[table.answer].at, abs=7)
    assert [arm.height > 0 for arm in game.film.scene_at(first.landed_at + 1).arms] == [True, *[False] * 3]
    assert game.film.scene_at(game.film.duration).arms == ()


def test_people_lean_to_reach_and_their_arms_keep_their_length(pieces):
    game = ScriptedGame(lay_table(pieces, camera=SMALL), SEATS)
    far = max(range(25), key=lambda index: game.table.tiles[index].at[0])
    game.land("Ana", far, after=1.0)
    (sitting, upright), (reaching, leaning) = (game.film.people["Ana"].at(time) for time in (0, 1.5))
    assert leaning.head[0] - upright.head[0] > 300
    assert all(math.dist(arm.at, arm.shoulder) < 600 for arm in (*sitting, *reaching))


def test_an_onlooker_cannot_win(pieces):
    game = ScriptedGame(lay_table(pieces), SEATS, onlookers={"Tot": 6})
    game.land("Tot", game.table.answer, after=1)
    game.land("Bo", game.table.answer, after=1.3)
    assert game.rounds[0].winner == "Bo"


def test_a_player_who_is_out_cannot_win(pieces):
    game = ScriptedGame(lay_table(pieces), SEATS)
    table = game.throw("Ana").table
    game.land("Ana", table.wrong[0], after=1, stay=0.8)
    game.land("Ana", table.answer, after=2.2)
    assert game.rounds[0].winner is None
    with pytest.raises(ValueError, match="busy"):
        game.land("Ana", table.wrong[0], after=2.5)


def test_a_video_keeps_the_gap_of_dropped_frames(pieces, tmp_path):
    game = ScriptedGame(lay_table(pieces, camera=SMALL), SEATS, fps=10)
    game.drop_frames(after=0.25, seconds=0.3)
    times = [frame.time for frame in Video(game.film.write(tmp_path / "game.mp4")).frames()]
    assert times == pytest.approx([0, 0.1, 0.2, 0.6, 0.7])


def test_troubles_show_in_the_picture(pieces):
    game = ScriptedGame(lay_table(pieces, camera=SMALL), SEATS, cuffs=True)
    game.lean("Bo", after=1, stay=0.5)
    game.rest("Ana", after=3, stay=0.5)
    game.trace("Bo", [0, 1, 2], after=5)
    game.rearrange("Ana", game.table.swapped(3, 9))
    game.knock_camera()
    scenes = [game.film.scene_at(time) for time in (1, 3, 5.1, game.film.duration)]
    assert [(len(scene.bodies), len(scene.at_rest)) for scene in scenes] == [(1, 3), (1, 3), (1, 3), (0, 6)]
    assert scenes[2].arms[0].look.cuff is pieces.get("cuff", "2")
    assert scenes[3].flats[3].sprite is scenes[0].flats[9].sprite
    assert scenes[3].camera != SMALL
