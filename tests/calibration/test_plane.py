import numpy as np
import pytest

from calibration.plane import Plane, fit_plane, fit_squares


@pytest.mark.parametrize("seed", range(8))
def test_a_ring_of_squares_gives_back_the_camera(seed):
    rng = np.random.default_rng(seed)
    true = Plane(tuple(rng.uniform(-0.55, 0.55, 2)), rng.uniform(600, 1100), 1500, (960, 540), -0.08)
    centres = 280 * np.exp(2j * np.pi * np.arange(25) / 25)
    points = centres[:, None] + 57 / np.sqrt(2) * np.exp(1j * rng.uniform(0, 7, (25, 1))) * 1j ** np.arange(4)
    places = np.stack([points.real, points.imag], -1)
    assert true.to_table(true.to_picture(places, 35), 35) == pytest.approx(places, abs=1e-6)

    found = fit_plane(true.to_picture(places) + rng.normal(0, 0.15, places.shape), 57, (1920, 1080))
    sides, off = fit_squares(found.to_table(true.to_picture(places)))
    assert sides == pytest.approx(57, abs=0.5)
    assert np.abs(off).max() < 0.4
    assert found.slant((0, 0)) == pytest.approx(true.slant((0, 0)), abs=3)


@pytest.mark.parametrize(
    ("size", "squeeze"),
    [((1280, 720), 1), ((960, 720), 1), ((960, 720), 3 / 4), ((1280, 720), 4 / 3), ((640, 720), 1 / 2)],
)
def test_a_squeeze_is_told_from_a_slant(size, squeeze):
    rng, width = np.random.default_rng(1), size[0] / squeeze
    centres = 280 * np.exp(2j * np.pi * np.arange(25) / 25)
    for _ in range(25):
        lean = rng.uniform(0, 0.9 if squeeze == 1 else 0.3) * np.exp(1j * np.pi / 2 * rng.integers(4))
        focal = rng.uniform(0.6, 1.4) * width
        height = np.cos(abs(lean)) * focal * 850 / 720
        true = Plane((lean.real, lean.imag), height, focal, (width / 2, 360), squeeze=squeeze)
        points = centres[:, None] + 40 * np.exp(1j * rng.uniform(0, 7, (25, 1))) * 1j ** np.arange(4)
        corners = true.to_picture(np.stack([points.real, points.imag], -1)) + rng.normal(0, 0.2, (25, 4, 2))
        assert fit_plane(corners, 57, size).squeeze == pytest.approx(squeeze, rel=0.01 if squeeze != 1 else 0)
