import numpy as np
import pypdfium2
import pytest

from companion.games.panic_lab.kit.guide import add_guide, example
from companion.games.panic_lab.rules.chase import Variant
from printables.kit import Kit, Paper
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
    kit = Kit("Panic Lab", paper)
    add_guide(kit)
    pdf = kit.save(tmp_path)
    width, height = paper.size_mm
    for page in range(1, kit.pages + 1):
        ys, xs = np.nonzero(np.asarray(render_page(pdf, page, 2).convert("L")) < 250)
        assert 9 <= xs.min() / 2 < xs.max() / 2 <= width - 9
        assert ys.max() / 2 <= height - 13
