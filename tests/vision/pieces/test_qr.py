"""Each test of reading runs over both decoders."""

import math
import subprocess
import sys

import cv2
import numpy as np
import pytest
import segno

from companion.games.panic_lab.kit.format import tile_tag
from companion.games.panic_lab.reading.cards import read_player_cards
from companion.games.panic_lab.reading.table import read_table
from companion.games.panic_lab.simulated.table import lay_table
from companion.simulation.camera import Camera
from companion.simulation.tabletop import Flat
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces import decoders, qr

SEATS = [(450, -120), (450, 120), (-450, -120), (-450, 120)]


@pytest.fixture(params=[decoders.load_pyzbar, decoders.load_zxing])
def either(request, monkeypatch):
    decode = request.param()
    monkeypatch.setattr(qr, "decoder", lambda: decode)


def code(text, module_px):
    dark = np.pad(np.array(segno.make_qr(text).matrix), 4)
    return np.kron(255 - 255 * dark, np.ones((module_px, module_px))).astype(np.uint8)


@pytest.mark.parametrize("module_px", [2, 4, 9, 30])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_code_of_any_size_is_read_once_where_it_lies(either, module_px, mirrored):
    grey, tag = np.full((1080, 1920), 255, np.uint8), code("PL2:VENT", module_px)[:, :: -1 if mirrored else 1]
    grey[100 : 100 + len(tag), 700 : 700 + len(tag)] = tag
    (found,) = qr.decode_codes(grey)
    assert found.text == "PL2:VENT"
    assert math.dist(found.at, (700 + len(tag) / 2, 100 + len(tag) / 2)) < 2 * module_px


def test_bytes_that_are_not_text_do_no_harm(either):
    assert len(qr.decode_codes(code(bytes(range(128, 150)), 5))) == 1


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (300, 400)])
def test_noise_holds_no_code(either, shape):
    assert qr.decode_codes(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) == []


@pytest.mark.parametrize("mirror", [False, True])
def test_cards_that_lie_round_the_ring_are_read(either, pieces, mirror):
    cards = [Flat(pieces.get("player-card", str(n)), at, 50 * n) for n, at in enumerate(SEATS, 1)]
    table = lay_table(pieces, 1, camera=Camera((1600, 900), tilt=10, mirror=mirror)).with_flats(*cards)
    pixels = table.picture()
    found = read_player_cards(pixels, [table.room.camera.project(tile.corners) for tile in table.tiles])
    assert sorted(card.number for card in found) == [1, 2, 3, 4]
    assert all(math.dist(card.at, table.room.camera.pixel(SEATS[card.number - 1])) < 40 for card in found)


@pytest.fixture(scope="module")
def close_up(pieces):
    return lay_table(pieces, 2, camera=Camera((2400, 2400), span_mm=680)).picture()


@pytest.mark.parametrize("mirror", [False, True])
def test_the_tag_of_each_large_tile_is_read(either, close_up, mirror):
    pixels = cv2.flip(close_up, 1) if mirror else close_up
    faces, pyramid = read_table(pixels, hands=False, dice=False).tiles.faces, Pyramid(pixels)
    assert len(faces) == 25
    assert [qr.decode_on_face(pyramid, face, 0.11, 0.44) for face in faces] == [
        str(tile_tag(face.name)) for face in faces
    ]


# Each fails as its library does: on Linux without libzbar, and on Windows without the Visual C++ runtime.
NO_LIBZBAR = "import ctypes.util; ctypes.util.find_library = lambda name: None"
NO_RUNTIME = """import ctypes
def fail(name): raise FileNotFoundError(f"Could not find module {name} (or one of its dependencies)")
ctypes.cdll.LoadLibrary = fail"""
NO_ZXING = "sys.modules['zxingcpp'] = None"
READ_TWICE = """from companion.vision.pieces.qr import decode_codes
grey = cv2.imread(sys.argv[1], cv2.IMREAD_GRAYSCALE)
print(len(decode_codes(grey) + decode_codes(grey)), bool(sys.modules.get("zxingcpp")))"""


@pytest.mark.parametrize(
    ("system", "printed", "said"),
    [
        ("", "2 False", ""),
        (NO_LIBZBAR, "2 True", ""),
        (NO_RUNTIME, "2 True", ""),
        (f"{NO_RUNTIME}\n{NO_ZXING}", "0 False", decoders.NO_DECODER),
    ],
    ids=["libzbar", "no-libzbar", "no-runtime", "neither"],
)
def test_zxing_is_loaded_only_where_libzbar_is_not(tmp_path, system, printed, said):
    cv2.imwrite(str(tmp_path / "code.png"), code("PL2:VENT", 5))
    script = f"import sys, cv2\n{system}\n{READ_TWICE}"
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "code.png"], capture_output=True, text=True
    )
    assert (done.stdout.strip(), done.stderr.strip()) == (printed, said)
