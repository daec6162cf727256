"""Pictures of the printed kit on the simulated table."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from companion.games.terrorarium.kit.format import AREAS
from companion.games.terrorarium.kit.pages import write_kit
from companion.games.terrorarium.reading.report import report
from companion.games.terrorarium.reading.table import read_table
from companion.games.terrorarium.rules.board import BOARD
from companion.games.terrorarium.rules.own_cards import parse_cards
from companion.games.terrorarium.simulated.mid_game import mid_game
from companion.games.terrorarium.simulated.table import OVER_THE_BOARD, BoardTable, KitPieces
from companion.media.pictures import save_picture
from companion.simulation.anatomy import Appearance
from companion.simulation.clutter import household_things
from companion.simulation.paper import Pieces
from companion.simulation.people import Arm
from companion.simulation.scene import Scene, photograph
from companion.simulation.sprites import Sprite
from companion.simulation.tabletop import Flat
from tests.folders import FORMATS

FORMAT_1 = FORMATS / "terrorarium-kit-1.jpg"
MARKERS = {
    7: ["monster:mauler", "tourists:3"],
    12: ["avatar:granny-mo"],
    20: ["tourists:1"],
    0: ["avatar:big-bruno"],
}


@pytest.fixture
def table(terrorarium_pieces):
    table = BoardTable(terrorarium_pieces, 2)
    table.lay_out(MARKERS)
    return table


def read(table, cards=None, **changes):
    return read_table(photograph(replace(table.scene(), **changes)), cards)


def layout(reading):
    return {space: reading.on(space) for space in AREAS if reading.on(space)}


def assert_read_in_full(game, reading):
    assert layout(reading) == {space: game.table.on(space) for space in AREAS if game.table.on(space)}
    assert not reading.unknown
    assert sorted(card.name for card in reading.cards) == sorted(
        name for name, _ in game.table.cards.values()
    )
    thrown = sorted((label.removesuffix("b"), value) for label, value in game.rolled.items())
    assert sorted((die.die, die.value) for die in reading.dice) == thrown


@pytest.mark.parametrize(
    ("seed", "size"), [(0, (1920, 1080)), (1, (1920, 1080)), (2, (1280, 720)), (3, (4032, 2268))]
)
def test_a_mid_game_table_is_read_in_full(terrorarium_pieces, seed, size):
    game = mid_game(terrorarium_pieces, seed, size)
    assert_read_in_full(game, read(game.table))


def test_a_grey_print_is_read_through_a_steep_mirroring_camera(terrorarium_folder):
    game = mid_game(KitPieces(terrorarium_folder, grey=True), 4)
    camera = replace(OVER_THE_BOARD, tilt=35, span_mm=720, mirror=True)
    assert_read_in_full(game, read(game.table, camera=camera))


def test_sheets_that_have_slid_far_are_each_placed_by_their_own_tags(terrorarium_pieces):
    table = BoardTable(terrorarium_pieces, 5, slide_mm=0)
    table.lay_out({**MARKERS, 20: []})
    *others, last = table.scene().flats[:6]
    sheet = replace(last, at=(last.at[0] + 25, last.at[1] + 6), turn=2)
    x, y = table.where((BOARD.space(19).box[0] + 70, 413))
    on_19 = Flat(terrorarium_pieces.get("marker", "tourists:1"), (x + 25, y + 6))  # where 20 would be, unslid
    reading = read(table, flats=(*others, sheet, *table.scene().flats[6:], on_19))
    assert (reading.on(19), reading.on(20), reading.unknown) == (["tourists:1"], [], frozenset())


def test_a_covered_or_stacked_marker_makes_its_space_unknown(table):
    [(_, granny)], [(_, tourist)] = table.markers[12], table.markers[20]
    scrap = Sprite.masked(np.full((8, 8, 3), 236), np.full((8, 8), 255), (40, 40))
    table.on_top += [
        Flat(scrap, granny.at),
        Flat(table.pieces.get("marker", "tourists:3"), (tourist.at[0] - 9, tourist.at[1] - 5), 20),
    ]
    reading = read(table)
    assert reading.unknown >= {12, 20}
    assert reading.unknown.isdisjoint({1, 7, 8, 0})
    assert (reading.on(12), reading.on(20), reading.on(7)) == ([], ["tourists:3"], MARKERS[7])


def test_an_arm_hides_only_the_spaces_under_it(table):
    hand = table.where(BOARD.space(7).centre)
    reading = read(table, arms=(Arm(Appearance.numbered(1), hand, (hand[0], -800)),))
    assert 7 in reading.unknown
    assert reading.unknown <= {2, 6, 7, 8, 13}
    assert reading.on(12) == MARKERS[12]


def test_spaces_out_of_the_picture_are_unknown(table):
    reading = read(table, camera=replace(OVER_THE_BOARD, aim=(0, -170)))
    assert reading.unknown == {0, 17, 18, 19, 20}
    assert layout(reading).items() >= {7: MARKERS[7], 12: MARKERS[12]}.items()


def test_spares_and_clutter_are_left_out_and_a_marker_between_spaces_is_named(table):
    marker = table.pieces.get("marker", "monster:gloop")
    table.on_top += [Flat(marker, (-330, 0)), Flat(marker, table.where((279, 225)))]
    table.on_top += [Flat(thing, (420, 130 * n - 260)) for n, thing in enumerate(household_things())]
    fields = report(photograph(table.scene()), None).fields
    assert fields["spaces"] == {str(space): names for space, names in MARKERS.items() if space}
    assert (fields["parking"], fields["cards"], fields["dice"]) == (MARKERS[0], [], [])
    assert fields["warning"] == "Between the spaces: monster:gloop."


@pytest.mark.parametrize("height", [250, 650])
def test_a_card_that_is_held_up_is_told_from_one_that_lies(table, height):
    table.lay_card("monster:mauler", 0)
    table.on_top.append(Flat(table.pieces.get("card", "event:thick-fog"), (0, 0), 200, height))
    assert {(card.name, card.held_up) for card in read(table).cards} == {
        ("monster:mauler", False),
        ("event:thick-fog", True),
    }


def test_a_close_card_is_named_by_its_tag_where_that_disagrees_with_its_picture(terrorarium_pieces):
    lasso, net = (terrorarium_pieces.get("card", f"equipment:{name}") for name in ("lasso", "big-net"))
    split = round(lasso.pixels.shape[1] * 43 / 63)
    forged = Sprite(np.hstack([lasso.pixels[:, :split], net.pixels[:, split:]]), lasso.size_mm)
    reading = read_table(photograph(Scene(OVER_THE_BOARD, flats=(Flat(forged, (0, 0), 30, 600),))))
    assert [card.name for card in reading.cards] == ["equipment:big-net"]


def test_a_familys_own_monster_is_read(table, tmp_path):
    cards = parse_cards('monster = [{ name = "Жук", strength = 1, appetite = 1 }]'.encode(), "own")
    places = {"marker": table.where(BOARD.space(3).centre), "card": (-350, 0)}
    printed = Pieces(write_kit(tmp_path, cards=cards, only=["markers", "cards"]).parent, 3)
    table.on_top += [Flat(printed.get(kind, "monster:жук"), at) for kind, at in places.items()]
    reading = read(table, cards)
    assert (reading.on(3), [card.name for card in reading.cards]) == (["monster:жук"], ["monster:жук"])
    assert 3 in read(table).unknown


def test_the_read_command_still_reads_every_piece_of_a_format_1_kit(tmp_path):
    empty = tmp_path / "empty.png"
    save_picture(empty, photograph(Scene()))
    command = [
        sys.executable,
        "-m",
        "companion",
        "read",
        "--game",
        "Terrorarium",
        "--json",
        "--out",
        tmp_path,
    ]
    done = subprocess.run([*command, empty, FORMAT_1], capture_output=True, text=True, check=False)
    refused, line = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, refused["status"], refused["cause"]) == (1, "refused", "no-game")
    line["dice"] = sorted(f"{die['die']}:{die['value']}" for die in line["dice"])
    laid_out = json.loads(FORMAT_1.with_suffix(".json").read_text(encoding="utf-8"))
    assert line == {"file": str(FORMAT_1), "status": "ok", "parking": [], "unknown": [], **laid_out}
    assert (tmp_path / "terrorarium-kit-1-marked.jpg").is_file()
