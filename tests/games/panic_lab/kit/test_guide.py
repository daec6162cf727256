import numpy as np
import pypdfium2
import pytest

from companion.games.panic_lab.kit.guide import example
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.rules.chase import Variant
from printables.kit import Paper
from printables.raster import render_page


def test_the_worked_ring_is_a_whole_kit():
    assert sorted(example.RING) == sorted(Variant.FULL.tiles)


def test_the_kit_credits_the_game_and_explains_a_chase(kit_folder):
    with pypdfium2.PdfDocument(kit_folder / "kit.pdf") as document:
        text = " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())
    for words in (
        "Dominique Ehrhard",
        "Gigamic",
        "unofficial",
        "Into the vent",
        "now purple",
        "Place the camera",
    ):
        assert words in text


@pytest.mark.parametrize("paper", Paper)
def test_the_guide_stays_inside_a_printers_margins(paper, tmp_path):
    pdf = write_kit(tmp_path, paper, only=["rules"])
    width, height = paper.size_mm
    for page in (1, 2, 3):
        ys, xs = np.nonzero(np.asarray(render_page(pdf, page, 2).convert("L")) < 250)
        assert 9 <= xs.min() / 2 < xs.max() / 2 <= width - 9
        assert ys.max() / 2 <= height - 13
