import json
from collections import Counter
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from companion.errors import InputError
from companion.games.panic_lab.kit import format
from companion.games.panic_lab.kit.art.faces import draw_turning
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.reading import faces
from companion.games.panic_lab.reading.cards import read_player_cards
from companion.games.panic_lab.rules.chase import DICE, Variant
from companion.vision.pieces.catalogue import POSES, Catalogue, face_picture
from companion.vision.pieces.qr import decode_codes
from printables.errors import PrintError
from printables.kit import Paper, Piece
from printables.raster import cut_out, render_page, render_piece


def listing(folder):
    return json.loads((folder / "kit.json").read_text())["pieces"]


def grey(piece):
    return np.array(piece.picture.convert("L"))


@pytest.fixture(scope="module")
def cut(kit_folder):
    return cut_out(kit_folder, 8)


@pytest.mark.parametrize(
    ("paper", "size", "dice_mm"),
    [
        (Paper.A4, "standard", None),
        (Paper.LETTER, "standard", 30),
        (Paper.A4, "small", None),
        (Paper.LETTER, "small", 30),
    ],
)
def test_every_piece_lies_apart_and_inside_a_printers_margins(tmp_path, paper, size, dice_mm):
    pdf, (width, height) = write_kit(tmp_path, paper, size=size, dice_mm=dice_mm), paper.size_mm
    pieces = listing(tmp_path)
    counts = Counter(piece["kind"] for piece in pieces)
    assert [counts[kind] for kind in ("tile", "die-face", "sticker", "cuff", "token", "player-card")] == [
        25,
        24,
        24,
        10,
        30,
        10,
    ]
    for first, second in combinations(pieces, 2):
        (x, y, w, h), (x2, y2, w2, h2) = first["box_mm"], second["box_mm"]
        assert first["page"] != second["page"] or min(x + w - x2, x2 + w2 - x, y + h - y2, y2 + h2 - y) < 0.01
    for page in {piece["page"] for piece in pieces}:
        rows, columns = np.nonzero(np.array(render_page(pdf, page, 1).convert("L")) < 250)
        assert min(columns.min(), width - columns.max(), rows.min()) >= 7
        assert height - rows.max() >= 13


def test_every_tag_decodes_to_its_own_piece(cut):
    tiles = [piece for piece in cut if piece.kind == "tile"]
    assert Counter(piece.name for piece in tiles) == Counter(Variant.FULL.tiles)
    for piece in tiles:
        assert [code.text for code in decode_codes(grey(piece))] == [str(format.tile_tag(piece.name))]
    cards = [read_player_cards(grey(piece))[0] for piece in cut if piece.kind == "player-card"]
    assert [(card.number, card.name) for card in cards] == [(number, "") for number in range(1, 11)]


@pytest.mark.parametrize(
    ("options", "drawing"), [({"kit_format": 1}, ""), ({}, "#2"), ({"size": "small"}, "#small")]
)
def test_the_printed_faces_are_those_that_the_reader_has_stored(tmp_path, options, drawing):
    write_kit(tmp_path, only=["tiles", "dice", "cuffs"], **options)
    margins = {"tile": format.TILE_MARGIN_SHARE, "die-face": 2 / 35, "cuff": 2.5 / 46}
    stored = faces.stored_faces()
    for piece in cut_out(tmp_path, 8):
        keys = [piece.name + drawing, piece.name + "#2" * bool(drawing), piece.name]
        key = next(key for key in keys if key in stored)
        pair = Catalogue({"printed": face_picture(grey(piece), margins[piece.kind]), "stored": stored[key]})
        assert pair.at_blur(1).likeness[0, POSES] > 0.985, key


def test_faces_differ_in_grey_even_when_blurred():
    catalogue = faces.catalogue()
    assert catalogue.at_blur(3).likeness[~catalogue.namesakes].max() < 0.93


def test_a_small_tiles_tag_decodes(tmp_path):
    write_kit(tmp_path, only=["tiles"], size="small")
    for piece in cut_out(tmp_path, 12):
        assert piece.size_mm == (45, 45)
        corner = grey(piece)[300:, 300:].copy()
        assert [code.text for code in decode_codes(corner)] == [str(format.tile_tag(piece.name))]


@pytest.mark.parametrize("lab", ["red", "blue", "yellow"])
def test_a_white_arrow_is_the_lighter_face_in_grey(cut, lab):
    lightness = {piece.name: grey(piece).mean() for piece in cut if piece.kind == "die-face"}
    assert lightness[f"lab:{lab}:clockwise"] > lightness[f"lab:{lab}:counterclockwise"] + 10


@pytest.mark.parametrize("clockwise", [True, False])
def test_a_labs_arrows_look_the_same_from_across_the_ring(clockwise):
    def draw(pen):
        with pen.at(20, 20):
            draw_turning(pen, clockwise=clockwise)

    arrows = np.array(render_piece(Piece("arrows", "art", 40, 40, draw), 4).convert("L"), float)
    assert np.abs(arrows - np.rot90(arrows, 2)).mean() < 3 < np.abs(arrows - np.fliplr(arrows)).mean()


@pytest.mark.parametrize(
    ("size", "dice_mm", "pages"),
    [("standard", None, 5), ("standard", 30, 4), ("small", None, 5), ("small", 16, 3), ("small", 30, 3)],
)
def test_the_essentials_are_the_pages_that_the_first_one_names(tmp_path, size, dice_mm, pages):
    for folder, only in (("whole", []), ("essentials", [" Essentials"])):
        pdf = write_kit(tmp_path / folder, only=only, size=size, dice_mm=dice_mm)
        with pypdfium2.PdfDocument(pdf) as document:
            assert f"print pages 1 to {pages}." in document[0].get_textpage().get_text_range()
            assert len(document) == pages or not only
    essentials = listing(tmp_path / "essentials")
    assert essentials == [piece for piece in listing(tmp_path / "whole") if piece["page"] <= pages]
    dice = "sticker" if dice_mm else "die-face"
    assert Counter(piece["kind"] for piece in essentials) == {"tile": 25, dice: 24, "token": 30}


@pytest.mark.parametrize("dice_mm", format.BLANK_DICE_MM)
def test_stickers_keep_clear_of_a_dies_rounded_edges(tmp_path, dice_mm):
    write_kit(tmp_path, only=["dice"], dice_mm=dice_mm)
    sides = [piece["box_mm"][2] for piece in listing(tmp_path)]
    assert len(sides) == 24 and 0.8 * dice_mm < max(sides) < dice_mm - 1.8


def test_print_says_how_much_room_the_kit_needs(run, tmp_path):
    status, out, err = run(
        "print", "panic-lab", "--size", "Small", "--only", "calibration", "--out", tmp_path
    )
    assert (status, out.strip()) == (0, str(tmp_path / "kit.pdf"))
    assert "50 cm of table" in err and "80 cm of height" in err


@pytest.mark.parametrize(
    ("more", "sheets"), [([], 0), (["--calibration"], 1), (["--calibration", "--only", "calibration"], 1)]
)
def test_the_calibration_sheet_comes_when_it_is_asked_for(run, tmp_path, kit_folder, more, sheets):
    run("print", "panic-lab", "--only", "vent", *more, "--out", tmp_path)
    assert [piece["kind"] for piece in listing(tmp_path)] == ["tile", *["calibration-sheet"] * sheets]
    assert "calibration-sheet" not in {piece["kind"] for piece in listing(kit_folder)}


def test_the_tile_among_the_dice_is_labelled(kit_folder):
    pieces = listing(kit_folder)
    tiles, dice = ({at["page"] for at in pieces if at["kind"] == kind} for kind in ("tile", "die-face"))
    with pypdfium2.PdfDocument(kit_folder / "kit.pdf") as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    assert {page for page, text in enumerate(texts, 1) if "The 25th tile" in text} == tiles & dice == {4}


def test_names_are_printed_and_read_back(tmp_path):
    write_kit(tmp_path, names=[" Zoe\u0308 ", "Дима", "<b>&"], only=["player-cards"])
    cards = [read_player_cards(grey(piece))[0] for piece in cut_out(tmp_path, 5)[:4]]
    assert [card.name for card in cards] == ["Zoë", "Дима", "<b>&", ""]


def test_spares_print_alone(tmp_path):
    write_kit(tmp_path, only=["Vent", "die:color"])
    assert [piece["name"] for piece in listing(tmp_path)] == ["vent", *DICE["colour"] * 3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"names": ["太郎"]}, "cannot print '太'"),
        ({"names": ["x" * 25]}, "too long"),
        ({"only": ["vnet"]}, "Did you mean vent"),
        ({"size": "huge"}, "sizes are standard and small"),
        ({"dice_mm": 18}, "16, 20, 25 and 30 mm"),
        ({"kit_format": 3, "only": ["vent"]}, "formats are 1 and 2"),
        ({"kit_format": 1}, "only for spares"),
        ({"kit_format": 1, "size": "small", "only": ["vent"]}, "only standard tiles"),
    ],
)
def test_refusals_write_nothing(tmp_path, options, cause):
    with pytest.raises((InputError, PrintError), match=cause):
        write_kit(tmp_path, **options)
    assert not list(tmp_path.iterdir())
