"""The dice here come from the simulated table, not from the renderer that the networks learnt from."""

import json
import math
import subprocess
import sys

import numpy as np
import pytest
import typer
from PIL import Image, ImageDraw

from companion.cli.dice import dice as dice_command
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.pictures import save_picture
from companion.simulation.camera import Camera
from companion.simulation.dice import Die, cube
from companion.simulation.scene import Scene, photograph
from companion.simulation.sprites import Sprite
from companion.simulation.tabletop import cloth, plain, wood
from companion.vision.dice.pips import read_pip_dice

VALUES = (1, 2, 6, 5, 3, 4)  # in the order of a cube's faces
CELLS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # of a 3 × 3 grid
COLOURS = [("ivory", "black"), ("firebrick", "white"), ("#181818", "white"), ("gold", "navy")]
CLOSE = Camera((480, 360), span_mm=200, distance_mm=500)


def pip_die(value, at, colours, turn):
    faces = []
    for shown in VALUES:
        face = Image.new("RGB", (100, 100), colours[0])
        for row, column in (divmod(int(cell), 3) for cell in CELLS[shown]):
            ImageDraw.Draw(face).circle((24 + 26 * column, 24 + 26 * row), 9, colours[1])
        faces.append(Sprite.printed(face, (16, 16)))
    return Die(cube(faces), VALUES.index(value), at, turn)


def rolled(camera=CLOSE, top=None, pitch_mm=30):
    """Each value in each colour. Returns the picture, and each die's value and place in it."""
    places = [
        (value, ((value - 3.5) * pitch_mm, (row - 1.5) * pitch_mm), colours)
        for row, colours in enumerate(COLOURS)
        for value in range(1, 7)
    ]
    dice = tuple(pip_die(*place, turn=37 * number) for number, place in enumerate(places))
    picture = photograph(Scene(camera, top=top or wood(), dice=dice))
    return picture, [(value, camera.pixel(at, 16)) for value, at, _ in places]


def values_at(found, truth):
    return [[die.value for die in found if math.dist(die.at, at) < die.side_px / 3] for _, at in truth]


@pytest.mark.parametrize(
    "scene",
    [
        {"camera": Camera((1920, 1080), tilt=15), "pitch_mm": 90},
        {"camera": Camera((480, 360), span_mm=200, tilt=25), "top": cloth()},
        {"camera": Camera((1280, 960), span_mm=160), "top": plain()},
        {"top": plain(), "pitch_mm": 22},
    ],
    ids=["whole table", "slanted", "near", "crowded"],
)
def test_every_value_is_read_in_every_colour(scene):
    picture, truth = rolled(**scene)
    found = read_pip_dice(picture)
    assert values_at(found, truth) == [[value] for value, _ in truth]
    assert len(found) == len(truth)


def test_a_die_that_is_cut_off_by_the_edge_gets_no_value():
    picture, truth = rolled()
    edge = round(truth[-1][1][0]) + 2  # through the sixes
    found = read_pip_dice(picture[:, :edge])
    assert sorted(die.value for die in found if die.value) == sorted(value for value, _ in truth if value < 6)


def test_the_command_invents_no_dice_on_the_kit(pieces, tmp_path, capsys):
    save_picture(tmp_path / "kit.png", lay_table(pieces, 2, top=cloth(check_mm=20)).picture())
    with pytest.raises(typer.Exit):
        dice_command([tmp_path / "kit.png"])
    assert capsys.readouterr().out.endswith("kit.png: no dice in view\n")


@pytest.mark.parametrize("shape", [(1, 1, 3), (9, 700, 3), (300, 400), (300, 400, 3)])
def test_no_dice_are_invented_in_noise_of_any_size(shape):
    assert read_pip_dice(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) == []


def test_the_command_gives_a_line_for_each_picture_and_goes_on_after_a_bad_one(tmp_path):
    picture, truth = rolled()
    (tmp_path / "1.jpg").touch()
    save_picture(tmp_path / "2.jpg", picture)
    command = [sys.executable, "-m", "companion", "dice", tmp_path, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    bad, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, bad["status"], bad["cause"], good["status"]) == (1, "refused", "file", "ok")
    assert sorted(die["value"] for die in good["dice"]) == sorted(value for value, _ in truth)
