import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from companion.errors import InputError
from companion.games.panic_lab.kit import format
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.reading import faces
from companion.games.panic_lab.reading.cards import read_player_cards
from companion.games.panic_lab.rules.chase import DICE, Variant
from companion.vision.pieces.catalogue import POSES, Catalogue, face_picture
from companion.vision.pieces.qr import decode_codes
from printables.errors import PrintError
from printables.kit import Paper
from printables.raster import cut_out, render_page


def listing(folder):
    return json.loads((folder / "kit.json").read_text())["pieces"]


def grey(piece):
    return np.array(piece.picture.convert("L"))


@pytest.fixture(scope="module")
def cut(kit_folder):
    return cut_out(kit_folder, 8)


@pytest.mark.parametrize("paper", Paper)
def test_every_piece_lies_apart_and_inside_a_printers_margins(tmp_path, paper):
    pdf, (width, height) = write_kit(tmp_path, paper), paper.size_mm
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


def test_the_printed_faces_are_those_of_format_1(cut):
    margins = {"tile": format.TILE_MARGIN_MM, "die-face": format.DIE_MARGIN_MM, "cuff": format.CUFF_MARGIN_MM}
    printed = {
        p.name: face_picture(grey(p), margins[p.kind] / p.size_mm[0]) for p in cut if p.kind in margins
    }
    today, stored = Catalogue({name: printed[name] for name in faces.NAMES}), faces.catalogue()
    assert (today.at_blur(1).art * stored.at_blur(1).art).sum(1).min() > 0.99


def test_faces_differ_in_grey_even_when_blurred():
    likeness = faces.catalogue().at_blur(3).likeness
    others = np.arange(likeness.shape[1]) // POSES != np.arange(len(likeness))[:, None]
    assert likeness[others].max() < 0.93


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
    ],
)
def test_refusals_write_nothing(tmp_path, options, cause):
    with pytest.raises((InputError, PrintError), match=cause):
        write_kit(tmp_path, **options)
    assert not list(tmp_path.iterdir())
