import numpy as np
import pytest

from companion.vision.imaging.pyramid import Pyramid

PIXELS = np.random.default_rng(0).integers(30, 256, (60, 80, 3), np.uint8)


@pytest.mark.parametrize(
    ("points", "box"),
    [
        ([(20, 30), (40, 25)], np.s_[20:35, 15:45]),
        ([(-50, -50), (10, 10)], np.s_[:15, :15]),
        ([(70, 50), (1e9, 1e9)], np.s_[45:, 65:]),
        ([(200, 10), (300, 20)], np.s_[:0, :0]),
    ],
)
def test_a_part_shows_what_the_whole_does_there(points, box):
    expected = np.zeros((60, 80), np.uint8)
    expected[box] = Pyramid(PIXELS)[0][box]
    assert np.array_equal(Pyramid.around(PIXELS, np.array(points, float), 5)[0], expected)
