"""`calibrate` and `check`, from real files to what they print."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from calibration.lens import Lens
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.simulated.table import lay_table
from companion.media import glimpse
from companion.media.frame import Frame
from companion.media.lenses import NO_LENS, lens_for, stored_lens_file
from companion.media.pictures import save_picture
from companion.media.videos import VideoWriter
from companion.simulation.camera import Camera
from companion.simulation.paper import Pieces
from companion.simulation.scene import Scene, photograph
from companion.simulation.sprites import Sprite
from companion.simulation.tabletop import Flat, plain

WEBCAM = Camera((640, 480), span_mm=400, distance_mm=450, bend=-0.12)
AIMS = [(0, 0), (150, 80), (-150, 80), (150, -80), (-150, -80), (30, -20)]


def views_of(sprite, tilts=(28, -25, 10, 30, -30, 20), reach=1.0):
    return [
        photograph(
            Scene(
                replace(WEBCAM, aim=(x * reach, y * reach), tilt=tilt, turn=65 * n),
                top=plain((120, 130, 140)),
                flats=(Flat(sprite, (0, 0)),),
            )
        )
        for n, ((x, y), tilt) in enumerate(zip(AIMS, tilts, strict=True))
    ]


def saved(folder, pictures):
    for number, pixels in enumerate(pictures):
        save_picture(folder / f"{number}.jpg", pixels)
    return folder


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    pieces = Pieces(write_kit(tmp_path_factory.mktemp("sheet"), only=["calibration"]).parent)
    return pieces.get("calibration-sheet", "calibration-sheet")


@pytest.fixture(scope="module")
def sheet_views(sheet):
    return views_of(sheet)


def assert_is_the_webcam(lens):
    assert lens.focal_px == pytest.approx(WEBCAM.focal_px, rel=0.01)
    places = [(x, y, 0) for x in (-230, 0, 230) for y in (-170, 0, 170)]
    straight = replace(WEBCAM, bend=0).project(places)
    assert lens.undistort_points(WEBCAM.project(places)) == pytest.approx(straight, abs=1.5)


def test_photos_of_the_kits_sheet_store_a_lens_and_a_bad_file_is_left_out(run, sheet_views, tmp_path):
    photos = saved(tmp_path / "photos", sheet_views)
    (photos / "empty.jpg").touch()
    status, out, err = run("calibrate", photos, "--json")
    assert (status, json.loads(out)["pictures_used"]) == (0, 6)
    assert json.loads(out)["rms_px"] < 0.3
    assert "empty.jpg is empty" in err
    assert_is_the_webcam(lens_for(None, (640, 480)))
    assert lens_for(None, (1280, 960)) is None
    assert lens_for(NO_LENS, (640, 480)) is None
    assert lens_for(stored_lens_file(), (1280, 960)).size == (1280, 960)


def test_a_video_from_a_mirroring_camera(run, sheet_views, tmp_path):
    with VideoWriter(tmp_path / "sheet.mp4", WEBCAM.size) as writer:
        for number in range(24):
            writer.write(Frame(sheet_views[number // 4][:, ::-1].copy(), number / 10))
    status, out, _ = run("calibrate", tmp_path / "sheet.mp4", "--out", tmp_path / "lens.json", "--json")
    assert status == 0
    assert json.loads(out)["pictures_used"] in (6, 7)  # compression may make one view of the six look new
    assert_is_the_webcam(Lens.load(tmp_path / "lens.json"))
    assert not stored_lens_file().exists()


def test_a_phone_may_turn_some_photos_on_their_side(run, sheet_views, tmp_path):
    turned = [
        np.rot90(pixels, turns).copy() for pixels, turns in zip(sheet_views, (0, 1, 0, 3, 0, 0), strict=True)
    ]
    assert json.loads(run("calibrate", saved(tmp_path, turned), "--json")[1])["pictures_used"] == 6
    assert_is_the_webcam(Lens.load(stored_lens_file()))


def test_a_plain_chessboard_slid_about_under_a_slanted_camera(run, tmp_path):
    squares = np.pad(np.indices((7, 10)).sum(axis=0) % 2, 1, constant_values=1).repeat(50, 0).repeat(50, 1)
    board = Sprite.printed(Image.fromarray((255 * squares).astype(np.uint8)).convert("RGB"), (240, 180))
    photos = saved(tmp_path, views_of(board, tilts=[28] * 6, reach=0.5))
    status, out, _ = run("calibrate", photos, "--chessboard", "9x6", "--square-mm", 20, "--json")
    assert status == 0
    assert json.loads(out)["focal_px"] == pytest.approx(WEBCAM.focal_px, rel=0.01)
    assert "--chessboard 9x6" in run("calibrate", photos / "0.jpg")[2]


def test_views_that_fix_no_lens_are_refused_and_store_nothing(run, sheet, sheet_views, tmp_path):
    refusals = {
        "tilted too little": views_of(sheet, tilts=[0] * 6),
        "3 different views": [sheet_views[0]] * 4,
    }
    for cause, pictures in refusals.items():
        status, out, err = run("calibrate", saved(tmp_path / cause, pictures))
        assert (status, out) == (1, "") and cause in err
    assert run("calibrate", tmp_path / "gone.jpg") == (1, "", f"{tmp_path / 'gone.jpg'} does not exist.")
    assert run("calibrate", tmp_path, "--chessboard", "nine")[0] == 2
    assert run("calibrate", "--out", tmp_path / "0.jpg", tmp_path / "1.jpg")[0] == 2
    assert not stored_lens_file().exists()


@pytest.fixture(scope="module")
def table(pieces):
    return lay_table(pieces, 3, camera=Camera((800, 720))).picture()


def test_check_finds_the_tiles_in_a_picture(run, table, tmp_path):
    status, out, _ = run("check", saved(tmp_path, [table]) / "0.jpg")
    assert status == 0 and "Tiles read: 25" in out and out.endswith("All is well.\n")


def test_check_times_a_video_and_looks_past_a_covered_start(run, table, tmp_path):
    with VideoWriter(tmp_path / "slow.mp4", (800, 720)) as writer:
        for number in range(12):
            writer.write(Frame(table if number > 3 else table * 0, number / 10))
    status, out, _ = run("check", tmp_path / "slow.mp4", "--json")
    result = json.loads(out)
    assert (status, result["ok"], result["tiles"]) == (0, False, 25)
    assert [finding["value"] for finding in result["findings"][-2:]] == [10, 200]


def test_check_lets_a_camera_settle_and_then_lets_go_of_it(run, table, monkeypatch):
    class Waking:
        def frames(self, _stop):
            yield from (Frame(table * 0, 70 + number / 5) for number in range(6))
            yield from (Frame(table, 71.2 + number / 30) for number in range(120))
            raise AssertionError("watched for too long")

    monkeypatch.setattr(glimpse, "source_named", lambda _: Waking())
    result = json.loads(run("check", "0", "--json")[1])
    assert result["ok"] and result["findings"][-2]["value"] == 30
