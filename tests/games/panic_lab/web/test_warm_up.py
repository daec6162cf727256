"""The warm-up, with simulated players who do what the page tells them."""

import json
import re
import zipfile

import httpx
import pytest
from playwright.sync_api import expect

from companion.games.panic_lab.rules.chase import AMOEBAS
from companion.games.panic_lab.rules.seats import hours_apart
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.games.panic_lab.web import warm_up
from companion.simulation.camera import Camera, Light
from scripts.live_rig import Remote
from tests.browser import LAPTOP, PHONE, look
from tests.games.panic_lab.web.screen import button, press
from tests.reel import Reel

SEATS = {"Anastasia": 9, "Bo the Bold": 1, "李明": 5}
SIZE = (800, 720)


class Family:
    def __init__(self, page, running, reel, table, fps):
        self.page, self.running, self.reel, self.table, self.fps, self.now = (
            page,
            running,
            reel,
            table,
            fps,
            0,
        )
        self.card = page.locator("#warm-up")
        self.still = self.game()
        self.still.wait(0.4)
        self.still = list(self.still.film.frames())

    def game(self):
        return ScriptedGame(self.table, SEATS, fps=self.fps)

    def film(self, frames):
        frames = [frame.at(self.now + frame.time) for frame in frames]
        self.now = frames[-1].time + 1 / self.fps
        self.reel.play(frames)

    def begin(self):
        self.page.goto(self.running.url + "panic-lab/")
        self.page.get_by_role("link", name="Warm up").click()
        self.film(self.still)
        expect(self.page.locator(".marks .found").first).to_be_attached()
        for name in SEATS:
            self.page.get_by_label("Name", exact=True).fill(name)
            self.page.keyboard.press("Enter")
        look(self.page, "warm-up-names")
        press(self.page, "Start the warm-up")
        expect(self.card).to_contain_text("Hands back")

    def answer(self, number, *, astray=False):
        """Waits with hands back for that call, and does what it says."""
        self.film(self.still)
        expect(self.card.get_by_label("Calls")).to_have_attribute("value", str(number))
        tile = "amoeba:" + self.card.locator("img").get_attribute("alt").replace(" ", "-")
        players, words = (
            self.card.locator("h2").inner_text().rstrip("!").split(", then "),
            self.card.inner_text(),
        )
        index, game = self.table.ring.index(tile), self.game()
        if astray:
            far = (index + step for step in range(8, 17))
            index = next(at % 25 for at in far if self.table.ring[at % 25] in set(AMOEBAS) - {tile})
        if "Do not touch" in words:
            game.hover(players[0], index, after=0.6, stay=1.0)
        else:
            for place, player in enumerate(players):
                game.land(player, index, after=0.6 + 0.4 * place, stay=2.5 if astray else 1.0 - 0.4 * place)
        self.film(game.film.frames())

    def score(self):
        expect(self.card).to_contain_text("I got")
        return tuple(map(int, re.search(r"I got (\d+) of (\d+)", self.card.inner_text()).groups()))


@pytest.fixture(autouse=True)
def same_calls(monkeypatch):
    calls_for = warm_up.calls_for
    monkeypatch.setattr(
        warm_up,
        "calls_for",
        lambda players, tiles, chance: chance.seed(1) or calls_for(players, tiles, chance),
    )


def test_three_players_warm_up_and_the_saved_file_gives_the_same_counts(page, serve, pieces, run, tmp_path):
    running = serve(reel := Reel(), keep_pictures=False)
    family = Family(page, running, reel, lay_table(pieces, seed=5, camera=Camera(SIZE)), fps=15)
    family.begin()
    for number in range(9):
        family.answer(number, astray=number == 4)
    right, counted = family.score()
    assert counted == 8 and right >= 7, family.card.inner_text()
    expect(family.card).to_contain_text("Not counted: Bo the Bold's slap was on another tile.")
    expect(family.card).to_contain_text("its clips show whoever was in view")
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        look(page, "warm-up-score")
    game = Remote(running.url).state()["game"]
    assert game["rounds"] == []
    assert {
        each["name"]: hours_apart(each["oclock"], SEATS[each["name"]]) < 0.8 for each in game["players"]
    } == (dict.fromkeys(SEATS, True))

    with page.expect_download() as download:
        page.get_by_role("link", name="Save the warm-up as a file").click()
    download.value.save_as(file := tmp_path / "warm-up.zip")
    with zipfile.ZipFile(file) as archive:
        text = archive.read("warm-up.json").decode()
        assert len(archive.namelist()) == 10
    assert not any(name in text for name in [*SEATS, reel.label])
    status, out, _ = run("replay-disputes", file, "--json")
    line = json.loads(out)
    assert (status, line["status"], line["right"], line["counted"]) == (0, "warm-up", right, counted)
    assert [call["result"] for call in line["calls"]] == [
        each["result"] for each in json.loads(text)["tried"]
    ]
    page.get_by_role("link", name="On to the game").click()
    expect(page.locator(".seat.taken")).to_have_count(3)


def test_a_dim_slow_camera_scores_lower_and_is_told_why(page, serve, pieces):
    running = serve(reel := Reel())
    table = lay_table(pieces, seed=5, camera=Camera(SIZE, noise=5, blur_px=0.9), light=Light(exposure=0.2))
    family = Family(page, running, reel, table, fps=4)
    family.begin()
    family.film(family.still)
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        expect(family.card.locator("img")).to_have_js_property("complete", True)
        look(page, "warm-up-call")
    for number in range(4):
        family.answer(number)
    expect(family.card.get_by_label("Calls")).to_have_attribute("value", "4")
    press(page, "Stop here")
    right, counted = family.score()
    look(page, "warm-up-dim")
    assert right / counted < 7 / 8, family.card.inner_text()
    expect(family.card.locator(".change")).to_contain_text("It is too dark")
    press(page, "Warm up again")
    expect(button(page, "Leave out 李明")).to_be_visible()

    press(page, "Start the warm-up")
    page.get_by_role("link", name="The table").click()
    expect(page.get_by_role("link", name="Back to the warm-up")).to_be_visible()
    with (game := running.pages["panic-lab"]).changing():
        game.session.seat_all(SEATS)
        game.session.start()
    family.film(family.still)
    expect(page.get_by_role("link", name="Back to the warm-up")).to_be_hidden()


def test_a_warm_up_needs_names_and_tiles_in_view(running):
    def refusal(*names):
        return httpx.post(running.url + "panic-lab/api/warm-up", json={"names": names}).json()["error"]

    assert "Type their names first" in refusal()
    assert "Two players are called" in refusal("Ana", " ana")
    assert "cannot see the tiles" in refusal("Ana")
    assert "none to save" in httpx.get(running.url + "panic-lab/api/warm-up.zip").text
