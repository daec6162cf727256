from dataclasses import replace

import pytest

from companion.games.terrorarium.reading.dice import read_kit_dice
from companion.games.terrorarium.simulated.table import OVER_THE_BOARD, BoardTable
from companion.simulation.camera import Camera
from companion.simulation.dice import Die
from companion.simulation.scene import Scene, photograph

PLACES = [(x, y) for x in (-420, -330, 330, 420) for y in (-200, -90, 20)]


def read_beside_the_board(pieces, dice, **camera):
    table = BoardTable(pieces, room=Scene(replace(OVER_THE_BOARD, span_mm=720, **camera)))
    table.dice = dict(enumerate(dice))
    return read_kit_dice(photograph(table.scene()))


@pytest.mark.parametrize("tilt", [0, 21, 42])
def test_the_top_is_read_though_a_neighbour_faces_the_camera_better(terrorarium_pieces, tilt):
    dice, expected = [], []
    for number, at in enumerate(PLACES):
        die = ("d20", "d20", "d4")[number % 3]
        values, faces = terrorarium_pieces.dice[die]
        top = (5 * number + tilt) % len(values)
        dice.append(Die(faces, top, at, 35 * number))
        expected.append((die, values[top]))
    seen = read_beside_the_board(terrorarium_pieces, dice, tilt=tilt)
    assert sorted((die.die, die.value) for die in seen) == sorted(expected)


def test_a_cocked_die_is_seen_and_not_read(terrorarium_pieces):
    dice = [
        Die(terrorarium_pieces.dice[die][1], 0, at, tumble=(0, lean))
        for die, lean, at in (("d20", 21, (340, -150)), ("d4", 35, (340, 0)), ("d6", 40, (340, 150)))
    ]
    seen = read_beside_the_board(terrorarium_pieces, dice)
    assert {(die.die, die.value) for die in seen} == {("d20", None), ("d4", None), ("d6", None)}


@pytest.mark.parametrize(
    ("die", "mirror"), [("d20", False), ("d20", True), ("d4", False), ("d6", False), ("rune", True)]
)
def test_a_die_alone_is_read_from_above(terrorarium_pieces, die, mirror):
    values, faces = terrorarium_pieces.dice[die]
    camera = Camera((960, 720), span_mm=180, distance_mm=260, tilt=6, mirror=mirror)
    [seen] = read_kit_dice(photograph(Scene(camera, dice=(Die(faces, 3, (10, -5), 70),))))
    assert (seen.die, seen.value) == (die, values[3])
