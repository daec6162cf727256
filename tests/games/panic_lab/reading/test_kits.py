"""Every size of tile and die, and both formats, with no setting."""

import json
import random
from dataclasses import replace

import cv2
import pytest

from companion.games.panic_lab.kit.format import Size
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.reading.cards import read_player_cards
from companion.games.panic_lab.reading.table import Cause, read_table
from companion.games.panic_lab.simulated.table import lay_table
from companion.simulation.camera import Camera
from companion.simulation.paper import Pieces
from companion.simulation.tabletop import Flat, cloth
from tests.games.panic_lab.filmed import new_game, outcomes, refereed
from tests.games.panic_lab.reading.test_reading import FULL_HD, HD, assert_read


def printed(folder, **options):
    return Pieces(write_kit(folder, only=["tiles", "dice", "tokens", "player-cards"], **options).parent)


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("old"), kit_format=1)


@pytest.fixture(scope="module")
def tiny_dice(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("tiny"), dice_mm=16)


@pytest.mark.parametrize(
    ("size", "dice_mm", "camera"),
    [
        (Size.SMALL, None, Camera(HD, tilt=20)),
        (Size.SMALL, 20, Camera(HD, mirror=True)),
        (Size.STANDARD, 25, Camera(HD, tilt=20)),
        (Size.STANDARD, 30, Camera(FULL_HD, tilt=35)),
    ],
)
def test_the_reader_works_out_the_sizes(tmp_path, size, dice_mm, camera):
    table = lay_table(printed(tmp_path, size=size, dice_mm=dice_mm), 7, camera=camera).with_clutter()
    reading = read_table(table.picture())
    assert_read(table, reading)
    assert reading.tiles.size is size
    assert reading.tiles.layout.pitch == pytest.approx(size.tile_mm + 8, rel=0.15)


def test_the_smallest_dice_are_read_on_a_checked_cloth_beside_tokens_and_cards(tiny_dice):
    table = lay_table(tiny_dice, 4, camera=Camera(FULL_HD), top=cloth(check_mm=14))
    card, token = tiny_dice.get("player-card", "1"), tiny_dice.get("token", "token")
    table = table.with_flats(Flat(card, (0, 180), 20), Flat(token, (180, 0), 0), Flat(token, (-180, 0), 50))
    assert_read(table, read_table(table.picture()))


def test_a_ring_and_dice_that_mix_the_formats(old, tiny_dice):
    tables = [lay_table(kit, 5, camera=Camera(FULL_HD)) for kit in (old, tiny_dice)]
    rng = random.Random(1)
    labs = [index for index, tile in enumerate(tables[0].ring) if tile.startswith("lab:")]
    tiles = [
        tables[index == labs[0] or (index not in labs and rng.random() < 0.5)].tiles[index]
        for index in range(25)
    ]
    table = replace(tables[0], tiles=tuple(tiles), dice={**tables[0].dice, "lab": tables[1].dice["lab"]})
    assert_read(table, read_table(table.picture()))


def test_a_player_card_of_format_1_still_joins(old):
    table = lay_table(old, camera=Camera(FULL_HD)).with_flats(Flat(old.get("player-card", "3"), (0, 180), 0))
    assert [card.number for card in read_player_cards(table.picture())] == [3]


@pytest.mark.parametrize(("size", "small"), [((800, 450), True), (FULL_HD, False)])
def test_dice_that_are_too_small_for_the_camera_are_called_so(tiny_dice, run, tmp_path, size, small):
    picture = lay_table(tiny_dice, 2, camera=Camera(size)).picture()
    cv2.imwrite(str(tmp_path / "table.png"), picture)
    advice = " ".join(json.loads(run("check", tmp_path / "table.png", "--json")[1])["advice"])
    assert ("too small" in advice and "needs dice of" in advice) is small
    refusal = read_table(picture).refusal
    assert (refusal.cause is Cause.DICE and "needs dice of" in refusal.reason) if small else refusal is None


@pytest.mark.parametrize(("size", "dice_mm"), [(Size.SMALL, 20), (Size.STANDARD, 16)])
def test_a_game_is_refereed_with_small_tiles_and_small_dice(tmp_path, size, dice_mm):
    game = new_game(printed(tmp_path, size=size, dice_mm=dice_mm), 8, camera=Camera((1440, 1080)))
    game.land("Ana", game.table.answer, 0.8)
    table = game.throw("Ana").table
    game.land("Cy", table.wrong[-1], 0.8)
    game.land("Bo", table.answer, 1.1)
    assert outcomes(refereed(game)) == [("Ana",), ("Bo", "Cy")]
