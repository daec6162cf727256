from contextlib import suppress

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration import sheet
from calibration.errors import CalibrationError
from calibration.targets import Chessboard, KitSheet
from companion.calibration_sheet import calibration_sheet
from printables.raster import render_piece


@pytest.mark.parametrize("px_per_mm", [2, 8])
@pytest.mark.parametrize("mirrored", [False, True])
def test_every_corner_of_the_printed_sheet_is_found_in_its_place(px_per_mm, mirrored):
    piece = calibration_sheet()
    pixels = np.asarray(render_piece(piece, px_per_mm))
    view = KitSheet().find(cv2.flip(pixels, 1) if mirrored else pixels)
    expected = view.on_target[:, :2] + (piece.width - sheet.COLUMNS * sheet.SQUARE_MM) / 2
    if mirrored:
        expected[:, 0] = piece.width - expected[:, 0]
    assert len(expected) == 6 * 8
    assert (view.in_picture + 0.5) / px_per_mm == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("target", [KitSheet(), Chessboard(9, 6)])
@pytest.mark.parametrize("shape", [(1, 1), (2, 4000), (30, 30), (200, 300)])
def test_nothing_is_found_in_noise_of_any_size(target, shape):
    assert target.find(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) is None


@pytest.mark.parametrize("typed", ["9x6", " 9 X 6 ", "9×6", "9,6"])
def test_a_chessboard_may_be_typed_in_several_ways(typed):
    assert Chessboard.parse(typed) == Chessboard(9, 6)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789x²٣ -", max_size=6), st.floats() | st.just(25))
def test_any_text_is_refused_or_is_a_usable_chessboard(typed, square_mm):
    with suppress(CalibrationError):
        board = Chessboard.parse(typed, square_mm)
        assert min(board.columns, board.rows) >= 3 and 0 < board.square_mm < np.inf
