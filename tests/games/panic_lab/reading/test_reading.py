import json
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.lens import Lens
from companion.games.panic_lab.reading.table import Cause, read_table
from companion.games.panic_lab.rules.chase import ChaseMove, Variant
from companion.games.panic_lab.rules.seats import hours_apart
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.pictures import load_picture
from companion.simulation.anatomy import Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.tabletop import cloth, plain
from tests.folders import FORMATS

HD, FULL_HD = (1280, 720), (1920, 1080)


def assert_read(table, reading, hidden=()):
    assert reading.refusal is None
    assert reading.roll == table.roll
    assert math.dist(reading.answer.at, table.pixel(table.answer)) < 15
    shift = reading.chase.index - table.answer
    for index, tile in enumerate(table.ring):
        read = reading.ring[(index + shift) % len(table.ring)].tile
        assert read == tile or (read is None and index in hidden)


@pytest.mark.parametrize(
    "scene",
    [
        {"camera": Camera(FULL_HD)},
        {"camera": Camera(HD, tilt=25, mirror=True), "oval": 1.4},
        {"camera": Camera(HD), "gap_mm": 0, "twist": 0, "top": cloth(check_mm=30)},
        {"camera": Camera(HD), "gap_mm": 22, "twist": 45, "uneven_mm": 10, "top": plain()},
        {"camera": Camera(FULL_HD, tilt=45)},
        {"camera": Camera(FULL_HD, tilt=50), "top": plain((30, 30, 30))},
        {"camera": Camera(HD), "light": Light(0.3, warmth=0.8)},
        {"camera": Camera((640, 480))},
        {"camera": Camera((3000, 4000))},
        {"camera": Camera(HD), "variant": Variant.NO_ROOMS},
        {"camera": Camera(HD), "variant": Variant.NO_ROOMS_OR_VENTS},
    ],
)
def test_whole_tables(pieces, scene):
    table = lay_table(pieces, len(str(list(scene))) + scene["camera"].size[0], **scene).with_clutter()
    reading = read_table(table.picture())
    assert_read(table, reading)
    assert reading.warning is None


def test_a_grey_print(grey_pieces):
    table = lay_table(grey_pieces, 3, camera=Camera(HD, tilt=20))
    assert_read(table, read_table(table.picture()))


def test_a_lens_is_used(pieces):
    table = lay_table(pieces, 3, camera=Camera(HD, tilt=20))
    focal = read_table(table.picture()).tiles.plane.focal * 1.05
    reading = read_table(table.picture(), Lens(HD, focal, (639.5, 359.5), (-0.02, 0)))
    assert_read(table, reading)
    assert reading.tiles.plane.focal == pytest.approx(focal, rel=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_the_side_of_a_die_is_never_its_top(pieces, seed):
    table = lay_table(pieces, seed, camera=Camera(FULL_HD, tilt=45))
    table = replace(table, dice={name: replace(die, turn=90 * seed) for name, die in table.dice.items()})
    assert {die.name for die in read_table(table.picture()).dice} == set(table.roll.faces.values())


def test_a_die_outside_the_ring_or_on_a_tile(pieces):
    table = lay_table(pieces, 5, camera=Camera(FULL_HD))
    outside = (max(tile.at[0] for tile in table.tiles) + 100, 0)
    table = table.with_die("lab", outside).with_die("shape", table.tiles[table.wrong[0]].at)
    assert_read(table, read_table(table.picture()), hidden=table.wrong[:1])


def test_spare_rooms_beside_an_easy_ring_are_left_out(pieces):
    table, full = (
        lay_table(pieces, 2, variant=v, camera=Camera(FULL_HD)) for v in (Variant.NO_ROOMS, Variant.FULL)
    )
    rooms = [flat for flat, tile in zip(full.tiles, full.ring, strict=True) if tile.startswith("mutate")]
    table = table.with_flats(*(replace(room, at=(470, 75 * row - 75)) for row, room in enumerate(rooms)))
    assert_read(table, read_table(table.picture()))


def test_a_hidden_tile_that_does_not_matter_gives_a_warning(pieces):
    table = lay_table(pieces, 6, camera=Camera(HD))
    reading = read_table(table.covered(table.wrong[0]).picture())
    assert_read(table, reading, hidden=table.wrong[:1])
    assert [place.tile for place in reading.ring].count(None) == 1
    assert "1 tile" in reading.warning


@pytest.mark.parametrize(
    ("spoil", "cause", "words"),
    [
        (lambda table: table.without(table.answer), Cause.TILES, "hidden or missing, at"),
        (lambda table: table.with_die("shape", None), Cause.DICE, "The shape die is not in view"),
        (lambda table: table.without(*range(25)), Cause.NO_GAME, "No Panic Lab tiles"),
        (lambda table: table.seen(light=Light(0.002)), Cause.NO_GAME, "too dark"),
        (
            lambda table: replace(
                table, dice={**table.dice, "spare": replace(table.dice["lab"], at=(200, 0))}
            ),
            Cause.DICE,
            "2 lab dice",
        ),
    ],
)
def test_refusals_name_their_cause(pieces, spoil, cause, words):
    refusal = read_table(spoil(lay_table(pieces, 7, camera=Camera(HD)).with_clutter()).picture()).refusal
    assert refusal.cause is cause
    assert words in refusal.reason


def glaring(table):
    pixels, (x, y) = table.picture(), read_table(table.picture(), hands=False).dice[0].at
    rows, columns = np.indices(pixels.shape[:2])
    lamp = 400 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * 60**2))
    return np.clip(pixels + lamp[..., None], 0, 255).astype(np.uint8)


def far(table):
    small = cv2.resize(
        table.with_die("shape", None).picture(), None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA
    )
    return cv2.copyMakeBorder(small, 378, 378, 672, 672, cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("photo", "first"),
    [
        (lambda table: cv2.GaussianBlur(table.picture(), (0, 0), 6), "The picture is blurred."),
        (glaring, "There is glare"),
        (far, "The tiles look small."),
        (lambda table: table.with_die("shape", None).picture(), "The shape die is not in view."),
    ],
)
def test_a_fault_of_the_picture_is_named_before_what_it_hides(pieces, photo, first):
    pixels = photo(lay_table(pieces, 1, camera=Camera((1920, 1080))))
    assert read_table(pixels, hands=False).refusal.reason.startswith(first)


def test_a_lost_room_that_the_chase_would_pass_is_not_assumed(pieces):
    tables = (lay_table(pieces, seed, camera=Camera(HD)) for seed in range(20))
    table, room = next(
        (t, step.index) for t in tables for step in t.chase.path if step.move is ChaseMove.MUTATE
    )
    assert read_table(table.without(room).picture()).refusal.cause is Cause.TILES


def test_hidden_rooms_do_not_pass_for_an_easy_game(pieces):
    table = lay_table(pieces, 8, camera=Camera(HD))
    rooms = [index for index, tile in enumerate(table.ring) if tile.startswith("mutate")]
    assert len(read_table(table.covered(*rooms).picture()).ring) == 25


def test_a_ring_that_is_cut_off_says_where(pieces):
    table = lay_table(pieces, 9, camera=Camera(HD))
    reading = read_table(table.picture()[int(min(table.pixel(index)[1] for index in range(25))) + 50 :])
    assert "cut off at the top" in (reading.warning or reading.refusal.reason)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (300, 400)])
def test_odd_pictures_hold_no_game(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert read_table(noise).refusal.cause is Cause.NO_GAME


@pytest.mark.parametrize(("seed", "pose"), [(1, Pose.FLAT), (2, Pose.SPREAD), (3, Pose.POINT)])
def test_a_dispute_in_one_picture(pieces, seed, pose):
    table = lay_table(pieces, seed, camera=Camera(FULL_HD))
    x, y = np.subtract(table.pixel(table.answer), (960, 540))
    hour = (math.degrees(math.atan2(x, -y)) / 30 + 0.5) % 12
    reading = read_table(table.with_hand(table.answer, hour, pose).picture())
    assert_read(table, reading, hidden=range(table.answer - 1, table.answer + 2))
    (hand,) = reading.hands
    assert hand.index == reading.chase.index
    assert hours_apart(hand.oclock, hour) < 1.2
    assert "cannot show who was first" in reading.warning


@pytest.mark.parametrize("sample", ["panic-lab-kit-1", "panic-lab-kit-2", "panic-lab-kit-2-small"])
def test_a_kit_of_each_format_is_still_read(sample):
    truth = json.loads((FORMATS / f"{sample}.json").read_text())
    reading = read_table(load_picture(FORMATS / f"{sample}.jpg"))
    ring = [place.tile for place in reading.ring]
    assert reading.roll.to_json() == truth["roll"]
    assert truth["ring"] in [ring[start:] + ring[:start] for start in range(25)]
