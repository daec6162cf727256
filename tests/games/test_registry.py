import json
import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from companion.games import registry
from tests.folders import ROOT


@pytest.fixture
def snap(monkeypatch):
    monkeypatch.setattr(registry, "PACKAGES", [*registry.PACKAGES, "tests.games.snap"])


def test_a_game_that_is_registered_prints_and_is_read(snap, run, tmp_path):
    assert run("print", " Snap", "--out", tmp_path)[0] == 0
    pypdfium2.PdfDocument(tmp_path / "kit.pdf")[0].render().to_pil().save(tmp_path / "table.png")
    status, out, _ = run("read", tmp_path / "table.png", "--game", "snap", "--json")
    assert (status, json.loads(out)["cards"]) == (0, ["fence", "sun", "sun"])


def test_a_game_that_is_registered_has_a_page(snap, page, serve):
    page.goto(serve().url)
    page.get_by_role("link", name="Play Snap").click()
    expect(page.get_by_alt_text("The sun card")).not_to_have_js_property("naturalWidth", 0)
    assert page.request.get(page.url + "kit.pdf").body().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["print", "snap"], "not one of panic-lab, terrorarium"),
        (["print", "terrorarium", "--name", "Ana"], "only for Panic Lab"),
        (["read", "table.jpg", "--cards", "ours.toml"], "only for Terrorarium"),
    ],
)
def test_a_game_or_an_option_that_does_not_fit_is_a_wrong_call(run, arguments, words):
    status, _, err = run(*arguments)
    assert status == 2 and words in err


def test_nothing_outside_the_games_compares_with_a_games_name():
    names = "|".join(registry.all_games())
    branch = re.compile(rf"""([=!]==?|case|\bin) [(\[]?["']({names})["']|["']({names})["'] ([=!]=|in )""")
    sources = [*ROOT.glob("companion/**/*.py"), *ROOT.glob("companion/**/*.js")]
    assert [
        p for p in sources if "games" not in p.relative_to(ROOT).parts and branch.search(p.read_text("utf-8"))
    ] == []
