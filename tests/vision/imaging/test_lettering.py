import numpy as np
import pytest
from PIL import Image

from companion.vision.imaging.lettering import width_of, write


def drawn(text):
    page = Image.new("RGB", (500, 60))
    write(page, text, (0, 30), 30, (255, 255, 255))
    return np.asarray(page)


@pytest.mark.parametrize(("one", "other"), [("李明", "王芳"), ("ليلى", "محمد"), ("🦊", "🐸")])
@pytest.mark.parametrize("line", ["{}", "Zoë, 👩‍🚀, علي and 张伟 after {}"])
def test_two_names_of_one_length_do_not_both_become_boxes(one, other, line):
    assert (drawn(line.format(one)) != drawn(line.format(other))).any()


def test_arabic_is_joined_and_runs_from_the_right():
    assert width_of("ببب", 30) < 2.5 * width_of("ب", 30)
    last_word = drawn("الدين")[:, : int(width_of("الدين", 30)) - 4]
    assert np.abs(drawn("نور الدين")[:, : last_word.shape[1]].astype(int) - last_word).mean() < 2


def test_markup_stays_text():
    assert width_of("<李>&", 30) > width_of("李", 30) + 30
