"""The kit, through its real PDF."""

import json
from collections import Counter
from itertools import combinations

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest

from companion.errors import InputError
from companion.games.terrorarium.kit.art.gallery import draw_picture
from companion.games.terrorarium.kit.art.park import whole_board
from companion.games.terrorarium.kit.format import CORNER_CODES, D4, D20, piece_tag
from companion.games.terrorarium.kit.pages import write_kit
from companion.games.terrorarium.reading.faces import card_names
from companion.games.terrorarium.rules.board import BOARD
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.own_cards import parse_cards
from companion.vision.pieces.qr import decode_codes
from printables.errors import PrintError
from printables.kit import Paper, Piece
from printables.raster import cut_out, render_piece
from printables.tags import parse_tag

CARDS = standard_cards()
PX_PER_MM = 6


def listing(folder):
    return json.loads((folder / "kit.json").read_text(encoding="utf-8"))


def grey(picture):
    return np.array(picture.convert("L"))


@pytest.fixture(scope="module")
def cut(terrorarium_folder):
    return cut_out(terrorarium_folder, PX_PER_MM)


def test_it_lists_every_piece_that_a_game_needs(terrorarium_folder):
    kit = listing(terrorarium_folder)
    counts = Counter((piece["kind"], piece["name"]) for piece in kit["pieces"])
    for name in CARDS.characters:
        assert counts["marker", f"avatar:{name}"] == counts["card", f"character:{name}"] == 1
    for kind, deck in (("monster", CARDS.monsters), ("equipment", CARDS.equipment), ("event", CARDS.events)):
        assert {name: counts["card", f"{kind}:{name}"] for name in deck} == {
            name: card.copies for name, card in deck.items()
        }
    assert all(counts["marker", f"monster:{name}"] == card.copies for name, card in CARDS.monsters.items())
    assert counts["marker", "tourists:1"] >= 24
    assert counts["marker", "tourists:3"] >= 9
    assert kit["spaces"] == {str(space.number): list(space.box) for space in BOARD.spaces}


def test_letter_has_the_same_pieces_inside_its_margins(terrorarium_folder, tmp_path):
    letter = listing(write_kit(tmp_path, Paper.LETTER).parent)["pieces"]
    assert [(p["name"], p["page"]) for p in letter] == [
        (p["name"], p["page"]) for p in listing(terrorarium_folder)["pieces"]
    ]
    for x, y, width, height in (piece["box_mm"] for piece in letter):
        assert min(x, y, 215.9 - x - width, 279.4 - y - height) >= 10


def test_the_sheets_line_up_into_the_whole_board(terrorarium_folder, cut):
    whole = grey(render_piece(whole_board(), PX_PER_MM))
    taped = np.zeros_like(whole)
    places = [
        piece["on_board_mm"]
        for piece in listing(terrorarium_folder)["pieces"]
        if piece["kind"] == "board-sheet"
    ]
    for (x, y), sheet in zip(places, (piece for piece in cut if piece.kind == "board-sheet"), strict=True):
        left, top, shades = round(x * PX_PER_MM), round(y * PX_PER_MM), grey(sheet.picture)
        taped[top : top + shades.shape[0], left : left + shades.shape[1]] = shades
    apart = cv2.absdiff(cv2.blur(taped, (9, 9)), cv2.blur(whole, (9, 9)))
    for top, bottom in ((24, 216), (264, 456)):  # all but the bands that hold the tags
        assert apart[top * PX_PER_MM : bottom * PX_PER_MM, 6:-6].max() < 45
    for x in (40, 132, 233, 325, 426, 518):  # the paths across the middle seam
        assert apart[237 * PX_PER_MM : 243 * PX_PER_MM, (x - 7) * PX_PER_MM : (x + 7) * PX_PER_MM].max() < 45


def test_every_tag_decodes_to_its_piece(cut):
    tagged = {(piece.kind, piece.name): piece for piece in cut if piece.kind in ("card", "board-sheet")}
    assert len(tagged) == 50
    for (kind, name), piece in tagged.items():
        tags = [parse_tag(code.text) for code in decode_codes(grey(piece.picture))]
        assert tags == [piece_tag(name if kind == "card" else f"sheet:{name}")]
        assert (tags[0].game, tags[0].format) == ("TR", 1)


def test_nothing_on_a_card_comes_near_its_cut_line(cut):
    for piece in (piece for piece in cut if piece.kind == "card"):
        shades = grey(piece.picture)[2:-2, 2:-2]
        shades[6:-6, 6:-6] = 255
        assert shades.min() > 200, piece.name


def test_each_picture_differs_from_the_others_in_grey_and_keeps_clear_of_its_frame():
    pictures = {}
    for name in (*card_names(CARDS), "tourists:1", "tourists:3"):
        shades = grey(
            render_piece(Piece(name, "", 100, 100, lambda pen, name=name: draw_picture(pen, name, 50, 50)), 1)
        )
        pictures[name] = cv2.resize(shades, (16, 16), interpolation=cv2.INTER_AREA)[2:-2, 2:-2].ravel()
        shades[9:91, 9:91] = 255
        assert shades.min() > 128, name
    for one, other in combinations(pictures, 2):
        assert np.corrcoef(pictures[one], pictures[other])[0, 1] < 0.75, (one, other)


def test_corner_tags_differ_however_they_are_seen():
    grids = [np.reshape([code >> bit & 1 for bit in range(16)], (4, 4)) for code in CORNER_CODES]
    views = [np.rot90(side, turn) for grid in grids for side in (grid, grid.T) for turn in range(4)]
    assert min((one != other).sum() for one, other in combinations(views, 2)) >= 4


def test_the_dice_are_fair_and_their_opposite_faces_are_right(terrorarium_pieces):
    assert sorted(D20.values) == list(range(1, 21))
    assert sorted(D4.values) == [1, 1, 2, 2, 3, 3, 4, 4]
    opposite_of = {"d20": lambda n: 21 - n, "d4": lambda n: n, "d6": lambda n: 7 - n, "rune": lambda n: 7 - n}
    for die, (values, faces) in terrorarium_pieces.dice.items():
        for value, face in zip(values, faces, strict=True):
            [under] = [
                v for v, other in zip(values, faces, strict=True) if np.allclose(other.normal, -face.normal)
            ]
            assert under == opposite_of[die](value)


def test_own_cards_print_alone_with_their_words_as_text(tmp_path):
    own = 'monster = [{ name = "Жук <b>&", strength = 12, appetite = 0, copies = 2, flavour = "%s" }]' % (
        "Wm " * 26
    )
    folder = write_kit(tmp_path, cards=parse_cards(own.encode(), "own"), only=[" Markers", "cards"]).parent
    counts = Counter((piece["kind"], piece["name"]) for piece in listing(folder)["pieces"])
    assert counts["card", "monster:жук-b"] == counts["marker", "monster:жук-b"] == 2
    assert {kind for kind, _ in counts} == {"card", "marker", "token"}


def test_what_cannot_be_printed_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="no part 'vent'"):
        write_kit(tmp_path, only=["vent"])
    own = 'character = [{ name = "龙", speed = 1, strength = 1, charisma = 1 }]'
    with pytest.raises(PrintError, match="龙"):
        write_kit(tmp_path, cards=parse_cards(own.encode(), "own"), only=["characters"])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("paper", Paper)
def test_the_quick_kit_is_eight_pages_with_the_board_and_every_marker(terrorarium_folder, tmp_path, paper):
    pdf = write_kit(tmp_path, paper, only=["essentials"])
    assert len(pdfium.PdfDocument(pdf)) <= 8
    names = [piece["name"] for piece in listing(tmp_path)["pieces"]]
    whole = listing(terrorarium_folder)["pieces"]
    assert names == [piece["name"] for piece in whole if piece["kind"] in ("board-sheet", "marker", "token")]


def test_each_page_of_cards_has_a_back_that_names_its_deck(terrorarium_folder, tmp_path):
    decks = ("monster", "equipment", "event")
    cards = [piece for piece in listing(terrorarium_folder)["pieces"] if piece["kind"] == "card"]
    pages = {(piece["page"], piece["name"].partition(":")[0]) for piece in cards}
    fronts = [deck for _, deck in sorted(pages) if deck in decks]
    backs = pdfium.PdfDocument(write_kit(tmp_path, Paper.A4, only=["backs"]))
    assert len(backs) == len(fronts)
    for deck, page in zip(fronts, backs, strict=True):
        assert f"Backs of {deck} cards" in page.get_textpage().get_text_bounded()


def test_backs_and_the_calibration_sheet_come_only_when_asked_for(terrorarium_folder, run, tmp_path):
    def extras(folder):
        pages = [page.get_textpage().get_text_bounded() for page in pdfium.PdfDocument(folder / "kit.pdf")]
        return [any(title in text for text in pages) for title in ("Backs of", "Calibration")]

    assert extras(terrorarium_folder) == [False, False]
    for flag, added in (("--backs", [True, False]), ("--calibration", [False, True])):
        assert run("print", "terrorarium", "--only", "characters", flag, "--out", tmp_path)[0] == 0
        assert extras(tmp_path) == added
