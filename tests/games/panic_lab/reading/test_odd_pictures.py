"""What lies beside the ring, how the picture was stored, and what a refusal blames."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.games.panic_lab.reading.table import Cause, read_table
from companion.games.panic_lab.rules.chase import Variant
from companion.games.panic_lab.simulated.table import lay_table
from companion.games.panic_lab.web.lookout import survey
from companion.media.frame import Frame
from companion.media.pictures import save_picture
from companion.media.pulse import Pulse
from companion.simulation.camera import Camera
from companion.simulation.tabletop import cloth, plain, wood
from printables.raster import render_page
from tests.games.panic_lab.reading.test_reading import assert_read

CAMERA = Camera((1600, 900), aim=(250, 0))
PX_PER_MM = 900 / 800
FREE_FROM_PX = 985


@pytest.fixture(scope="module")
def table(pieces):
    return lay_table(pieces, 4, camera=CAMERA)


@pytest.fixture(scope="module")
def photo(table):
    return table.picture()


def beside(photo, thing, turn=0):
    """Lays a picture on the free side of the table."""
    height, width = thing.shape[:2]
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), turn, 1)
    warp[:, 2] += (FREE_FROM_PX, 450 - height / 2)
    return cv2.warpAffine(thing, warp, CAMERA.size, photo.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def screen(photo, scale):
    return cv2.resize(photo[50:850, 120:920], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def page(kit_folder, number):
    sheet = np.array(render_page(kit_folder / "kit.pdf", number, 4 * PX_PER_MM).convert("RGB"))[..., ::-1]
    return cv2.convertScaleAbs(
        cv2.resize(sheet, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), alpha=0.85
    )


@pytest.mark.parametrize("scale", [0.4, 0.6, 0.8])
def test_a_screen_that_shows_the_table_is_passed_over(table, photo, scale):
    reading = read_table(beside(photo, screen(photo, scale)), hands=False)
    assert_read(table, reading)
    assert reading.warning is None


def test_a_screen_does_not_stand_in_for_what_is_hidden(pieces, table, photo):
    earlier = screen(lay_table(pieces, 5, camera=CAMERA).picture(), 0.7)
    assert read_table(beside(replace(table, dice={}).picture(), earlier)).refusal.cause is Cause.DICE
    hidden = table.covered(*table.wrong[:1]).picture()
    assert_read(table, read_table(beside(hidden, earlier), hands=False), hidden=table.wrong[:1])


@pytest.mark.parametrize("number", [1, 2, 4, 5, 6, 8])  # rules, tiles, dice twice, the example and stickers
def test_an_uncut_page_is_passed_over(table, photo, kit_folder, number):
    reading = read_table(beside(photo, page(kit_folder, number), 20 * number), hands=False)
    assert_read(table, reading)
    assert reading.warning is None


def test_an_uncut_net_does_not_stand_in_for_a_lost_die(table, kit_folder):
    refusal = read_table(
        beside(table.with_die("lab", None).picture(), page(kit_folder, 4)), hands=False
    ).refusal
    assert "The lab die is not in view" in refusal.reason


@pytest.mark.parametrize("size", [(800, 900), (1200, 1200), (900, 1600), (1920, 800), (1440, 900)])
def test_a_picture_that_was_squeezed_to_any_shape_is_read(table, photo, size):
    reading = read_table(cv2.resize(photo, size, interpolation=cv2.INTER_CUBIC), hands=False)
    assert (reading.refusal, reading.warning, reading.roll) == (None, None, table.roll)
    assert np.divide(reading.answer.at, size) * CAMERA.size == pytest.approx(table.pixel(table.answer), abs=5)
    assert reading.tiles.plane.squeeze == pytest.approx(size[0] / size[1] * 9 / 16, rel=0.02)


def shaken(pixels, length_px, degrees):
    way = 8 * length_px * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    trail = cv2.line(
        np.zeros((41, 41), np.float32), (320 - way).astype(int), (320 + way).astype(int), 1, shift=4
    )
    return cv2.filter2D(pixels, -1, trail / trail.sum())


def unfocused(pixels, radius_px):
    disc = cv2.circle(np.zeros((41, 41), np.float32), (20, 20), radius_px, 1, -1)
    return cv2.filter2D(pixels, -1, disc / disc.sum())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda photo: shaken(photo, 9, 0),
        lambda photo: shaken(photo, 16, 50),
        lambda photo: shaken(photo, 30, 100),
        lambda photo: unfocused(photo, 6),
        lambda photo: unfocused(photo, 12),
    ],
)
def test_a_blurred_photo_is_told_so(photo, spoil):
    assert read_table(spoil(photo), hands=False).refusal.reason.startswith("The picture is blurred.")


@pytest.mark.parametrize("top", [wood, cloth, plain])
def test_a_sharp_picture_with_no_kit_is_told_of_bought_copies_and_not_of_blur(pieces, top):
    bare = replace(lay_table(pieces, 1, camera=Camera(), top=top()).without(*range(25)), dice={})
    reason = read_table(bare.picture()).refusal.reason
    assert reason.startswith("No Panic Lab tiles") and "bought copy" in reason


def test_hands_on_the_tiles_are_not_taken_for_glare(table):
    crowded = table.with_die("shape", None)
    for index in range(0, 25, 5):
        x, y = table.tiles[index].at
        crowded = crowded.with_hand(index, (np.degrees(np.arctan2(x, -y)) / 30 + 1.5) % 12)
    assert read_table(crowded.picture(), hands=False).refusal.fault == ""


def test_a_jpeg_that_was_tried_in_grey_still_shows_its_hand(run, table, photo, tmp_path):
    x, y = table.tiles[table.answer].at
    save_picture(tmp_path / "1.jpg", photo)
    save_picture(
        tmp_path / "2.jpg",
        table.with_hand(table.answer, (np.degrees(np.arctan2(x, -y)) / 30 + 0.5) % 12).picture(),
    )
    bare, touched = map(json.loads, run("read", tmp_path, "--json")[1].splitlines())
    assert (bare["roll"], bare["hands"]) == (table.roll.to_json(), [])
    assert [hand["index"] for hand in touched["hands"]] == [touched["answer"]["index"]]


def test_the_live_page_names_a_fault_before_what_it_hides_and_each_once(table):
    dim = table.without(3, 4).picture() // 5
    advice = survey(Frame(dim, 0), Pulse(), None, Variant.FULL).advice
    assert "too dark" in advice[0] and "2 tiles" in advice[1]
    assert " ".join(advice).count("too dark") == 1
