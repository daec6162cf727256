from dataclasses import replace

import numpy as np
import pytest

from calibration.check import Level, check_camera
from companion.games.panic_lab.kit.format import Size
from companion.games.panic_lab.simulated.table import lay_table
from companion.simulation.camera import Camera, Light
from companion.simulation.tabletop import plain

CAMERA = Camera((800, 720))


def checked(pieces, camera=CAMERA, **scene):
    table = lay_table(pieces, 1, camera=camera, **scene)
    cuts = np.array([tile.corners for tile in table.tiles])
    centres = cuts.mean(axis=1, keepdims=True)
    frames = centres + (cuts - centres) * Size.STANDARD.frame_mm / Size.STANDARD.tile_mm
    return check_camera(table.picture(), [camera.project(frame) for frame in frames])


def values(result):
    return {finding.name: finding.value for finding in result.findings}


def faults(result):
    return {finding.name: finding.level for finding in result.findings if finding.level is not Level.GOOD}


@pytest.mark.parametrize("scene", [{}, {"top": plain((255, 255, 255))}])
def test_a_good_view_needs_no_advice(pieces, scene):
    result = checked(pieces, **scene)
    assert result.ok and result.advice == []
    assert values(result)["tile_size"] == pytest.approx(Size.STANDARD.frame_mm * 720 / 800, abs=1)
    assert values(result)["tilt"] <= 3


@pytest.mark.parametrize(
    ("camera", "light", "fault", "advice"),
    [
        (replace(CAMERA, size=(420, 400)), Light(), "tile_size", "closer"),
        (replace(CAMERA, blur_px=2.6), Light(), "focus", "blurred"),
        (CAMERA, Light(exposure=0.2), "light", "too dark"),
        (CAMERA, Light(exposure=0.8, glare=1, glare_at=(0.24, 0.22)), "glare", "top left"),
        (replace(CAMERA, size=(1400, 1400), tilt=55, distance_mm=3000), Light(), "tilt", "slanted"),
    ],
)
def test_each_fault_is_named_alone_with_its_cure(pieces, camera, light, fault, advice):
    result = checked(pieces, camera, light=light)
    assert list(faults(result)) == [fault]
    assert advice in result.advice[0]
    assert result.ok == (fault == "glare")


def test_a_ring_close_to_the_edge_is_playable_with_advice():
    tile = np.array([(-25, -25), (25, -25), (25, 25), (-25, 25)])
    result = check_camera(np.full((400, 600), 200, np.uint8), [tile + at for at in ((300, 100), (300, 360))])
    assert values(result)["room"] == 0.8
    assert faults(result)["room"] is Level.FAIR
    assert any("Hands at the bottom" in advice for advice in result.advice)


@pytest.mark.parametrize("tilt", [15, 35])
def test_the_tilt_is_measured(pieces, tilt):
    assert values(checked(pieces, replace(CAMERA, tilt=tilt, turn=20)))["tilt"] == pytest.approx(tilt, abs=3)


@pytest.mark.parametrize("blur_px", [1.0, 2.0])
def test_the_blur_is_measured(pieces, blur_px):
    assert values(checked(pieces, replace(CAMERA, blur_px=blur_px)))["focus"] == pytest.approx(
        blur_px, abs=0.35
    )


def test_in_the_dark_with_no_tiles_the_lamp_comes_first():
    result = check_camera(np.full((48, 64, 3), 9, np.uint8), [])
    assert not result.ok
    assert "too dark" in result.advice[0] and "Lay out" in result.advice[1]


@pytest.mark.parametrize(
    ("times", "rate", "race_ms", "advice"),
    [
        (np.arange(60) / 30, 30, 67, ""),
        (np.arange(60) / 15, 15, 133, "slow"),
        (np.delete(np.arange(61), np.s_[4::8]) / 30, 26.4, 100, "dropped"),
    ],
)
def test_the_closest_race_follows_from_the_true_frame_times(times, rate, race_ms, advice):
    result = check_camera(np.full((48, 64), 200, np.uint8), [], times)
    assert (values(result)["frame_rate"], values(result)["closest_race"]) == (rate, race_ms)
    assert advice in result.findings[-1].advice and bool(advice) == bool(result.findings[-1].advice)


@pytest.mark.parametrize(("jolts_px", "level"), [([0] * 50 + [30] * 9, None), ([12] * 59, Level.POOR)])
def test_a_camera_that_keeps_shaking_is_named_and_one_slap_is_not(jolts_px, level):
    tile = np.array([(275, 175), (325, 175), (325, 225), (275, 225)])
    result = check_camera(np.full((400, 600), 200, np.uint8), [tile], jolts_px=jolts_px)
    assert faults(result).get("shake") is level
