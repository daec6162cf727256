import json
from contextlib import suppress

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.errors import CalibrationError
from calibration.lens import Lens
from tests.folders import FORMATS

WIDE = Lens((640, 360), 400.0, (322.0, 177.0), (-0.3, 0.1))
FIELDS = {"format": 1, "size": [640, 360], "focal_px": 400, "centre": [322, 177], "radial": [-0.3, 0.1]}
GRID = np.stack(np.meshgrid(np.linspace(0, 639, 9), np.linspace(0, 359, 7)), axis=-1)


def test_points_move_as_opencv_projects_them_and_come_back_even_from_the_corners():
    ideal = WIDE.undistort_points(GRID)
    rays = cv2.convertPointsToHomogeneous((ideal.reshape(-1, 2) - WIDE.centre) / WIDE.focal_px)
    seen, _ = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), WIDE.matrix, np.array([*WIDE.radial, 0, 0]))
    assert seen.reshape(GRID.shape) == pytest.approx(GRID, abs=0.01)
    assert WIDE.distort_points(ideal) == pytest.approx(GRID, abs=0.01)
    assert WIDE.undistort_points(WIDE.centre) == pytest.approx(WIDE.centre)


def test_a_picture_is_undistorted_as_its_points_are():
    picture = cv2.circle(np.zeros((360, 640), np.uint8), (520, 280), 3, 255, -1)
    moments = cv2.moments(WIDE.undistort(picture))
    at = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    assert at == pytest.approx(WIDE.undistort_points((520, 280)), abs=0.2)


def test_it_fits_a_scaled_or_turned_picture_and_refuses_another_shape():
    larger = WIDE.fitted_to((1920, 1080))
    assert larger.undistort_points(GRID * 3 + 1) == pytest.approx(WIDE.undistort_points(GRID) * 3 + 1)
    assert WIDE.fitted_to((720, 1280)) == Lens((720, 1280), 800, (359.5, 639.5), WIDE.radial)
    with pytest.raises(CalibrationError, match=r"640×360 pictures and does not fit 640×480"):
        WIDE.fitted_to((640, 480))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_comes_back_from_its_file_however_an_editor_saved_that(tmp_path, encoding):
    path = tmp_path / "new" / "Zoë’s lens.json"
    WIDE.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding, newline="\r\n")
    assert Lens.load(path) == WIDE
    assert list(path.parent.iterdir()) == [path]


def test_a_format_1_file_still_opens():
    assert Lens.load(FORMATS / "lens-1.json") == WIDE


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer companion"),
        ({"format": None}, "part of it cannot be read"),
        ({"size": [640.5, 360]}, "size is not"),
        ({"focal_px": float("nan")}, "focal_px is not"),
        ({"centre": [1]}, "centre is not"),
        ({"focal_px": 0}, "no real lens"),
        ({"radial": [-0.9, 0]}, "no real lens"),
    ],
)
def test_a_bad_file_is_refused_with_its_fault(tmp_path, change, cause):
    (tmp_path / "lens.json").write_text(json.dumps(FIELDS | change))
    with pytest.raises(CalibrationError, match=cause):
        Lens.load(tmp_path / "lens.json")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"format": 1,\n\n}', "line 2 has a stray comma"),
        ('{\n"format": 1,\n"radial": [0, 0,]}', "line 3 has a stray comma"),
        ('{\n"format": 1\n"radial": []}', "line 3 cannot be read"),
        ("", "it is empty"),
        ("\0" * 90, "it is empty"),
        (json.dumps(FIELDS)[:30], "it is cut short"),
        (json.dumps(FIELDS)[5:], "part of it cannot be read"),
        (json.dumps(FIELDS).replace("focal_px", "focal"), "focal_px is missing"),
    ],
)
def test_a_damaged_file_is_called_so_with_its_fault_and_a_way_on(tmp_path, text, cause):
    (tmp_path / "lens.json").write_text(text)
    with pytest.raises(CalibrationError, match=f"The lens file .* is damaged: {cause}.*--lens none"):
        Lens.load(tmp_path / "lens.json")


NUMBERS = st.floats() | st.integers() | st.floats(-1, 1) | st.integers(0, 2000)
VALUES = NUMBERS | st.lists(NUMBERS, max_size=3) | st.text(max_size=3) | st.none() | st.booleans()
CHANGED = st.dictionaries(st.sampled_from(list(FIELDS)), VALUES, max_size=2).map(FIELDS.__or__)


@pytest.mark.filterwarnings("error")
@settings(max_examples=200, derandomize=True, deadline=None)
@given(content=CHANGED.map(lambda fields: json.dumps(fields).encode()) | st.binary() | st.just(b"[" * 9999))
def test_any_file_is_refused_or_gives_a_lens_that_works(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed-lens.json"
    path.write_bytes(content)
    with suppress(CalibrationError):
        lens = Lens.load(path)
        assert lens.distort_points(lens.undistort_points((0, 0))) == pytest.approx((0, 0), abs=0.5)
