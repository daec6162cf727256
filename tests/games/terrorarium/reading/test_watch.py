"""From frames to sights."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.games.terrorarium.reading.following.news import Throws
from companion.games.terrorarium.reading.watch import BoardWatch
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.simulated.film import BoardFilm
from companion.games.terrorarium.simulated.table import OVER_THE_BOARD, BoardTable
from companion.simulation.dice import Die, cube
from companion.simulation.scene import Scene
from companion.simulation.sprites import Sprite

PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


@pytest.fixture
def film(terrorarium_pieces):
    return BoardFilm(BoardTable(terrorarium_pieces, 1, Scene(OVER_THE_BOARD)), fps=6)


@pytest.fixture
def watch(film):
    watch = BoardWatch(standard_cards())
    assert any(sight.afresh for sight in sights(watch, film.wait()))
    return watch


def sights(watch, frames):
    return [sight for sight in map(watch.see, frames) if sight]


def pip_face(value):
    face = np.full((96, 96, 3), 232, np.uint8)
    for pip in PIPS[value]:
        cv2.circle(face, (23 + 25 * (pip % 3), 23 + 25 * (pip // 3)), 9, (25, 25, 25), -1, cv2.LINE_AA)
    return Sprite.masked(face, np.full((96, 96), 255), (16, 16))


def test_a_still_table_is_not_read_again_even_if_the_light_dims(film, watch):
    reading = watch.reading
    film.table.room = replace(film.table.room, light=replace(film.table.room.light, exposure=0.8))
    assert len(sights(watch, film.wait(4))) >= 6
    assert watch.reading is reading


def test_a_throw_is_told_once_and_only_at_rest(film, watch):
    throws = Throws()
    seen = sights(watch, film.throw("d20", [13])) + sights(watch, film.lay_out({5: ["tourists:1"]}))
    assert [(die.sides, die.value) for sight in seen for die in throws.among(sight.dice)] == [(20, 13)]
    assert seen[-1].layout.markers[5] == ["tourists:1"]


def test_an_ordinary_die_is_read_and_no_marker_is_taken_for_one(film, watch):
    film.table.lay_out({space: ["tourists:3", "monster:shroomp", "monster:skitter"] for space in (1, 8, 19)})
    film.table.dice["pips"] = Die(cube([pip_face(value) for value in (5, 1, 2, 6, 3, 4)]), 0, (330, 40), 25)
    assert [(die.sides, die.value) for die in sights(watch, film.wait(1.5))[-1].dice] == [(6, 5)]


def test_a_trembling_card_is_seen(film, watch):
    shown = {card for sight in sights(watch, film.hold_up("event:tour-bus")) for card in sight.cards}
    assert shown == {("event:tour-bus", True)}


def test_a_knocked_camera_starts_afresh(film, watch):
    film.table.room = replace(film.table.room, camera=OVER_THE_BOARD.knocked())
    seen = sights(watch, film.wait(2))
    assert sum(sight.afresh for sight in seen) == 1
    assert not seen[-1].layout.unknown
