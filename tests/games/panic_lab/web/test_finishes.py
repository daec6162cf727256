"""The photo finish: live, in a summary on the disk, and for a video that is dropped on the page."""

import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import av
import cv2
import httpx
import pytest
from playwright.sync_api import expect

from companion.games.panic_lab.records.unnamed import Facts, Unnamed
from companion.games.panic_lab.rules.rounds import Seat
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.games.panic_lab.web import film
from companion.media.videos import Video
from companion.records import clips
from companion.simulation.camera import Camera
from scripts.live_rig import Remote
from tests.browser import LAPTOP, PHONE, look
from tests.games.panic_lab.recorded import SIZE, seen
from tests.games.panic_lab.web.screen import button, expect_call, expect_playing, press, sit_down
from tests.reel import Reel

ZOE = "<b>Zoë</b>"
SEATS = {ZOE: 9, "Bo": 3}
DROP = """bytes => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "notes.mp4"));
  document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def race(pieces, tmp_path_factory):
    game = ScriptedGame(lay_table(pieces, seed=5, camera=Camera((800, 720))), SEATS, fps=15)
    table = game.throw(ZOE).table
    game.land(ZOE, table.answer, after=1.0)
    game.land("Bo", table.answer, after=1.22, stay=1.2)
    return game.film.write(tmp_path_factory.mktemp("film") / "race.mp4")


def look_at_both_sizes(page, name):
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        look(page, name)


def test_a_close_race_shows_its_pile_and_is_saved_for_a_phone(page, serve, race):
    sit_down(page, serve(reel := Reel()), SEATS)
    reel.play(Video(race).frames())
    expect_call(page, f"{ZOE} got it!")
    expect(page.get_by_alt_text("The tile, close up")).to_have_js_property("naturalWidth", 520)
    held = []
    page.route("**/finish.mp4*", lambda route: held.append(route), times=1)
    with page.expect_request("**/finish.mp4*"):
        press(page, "Slow motion")
    expect(page.locator("#finish")).to_contain_text("Making the photo finish")
    expect(page.get_by_label("The photo finish")).to_be_hidden()
    held[0].continue_()
    expect_playing(page.get_by_label("The photo finish"))
    look_at_both_sizes(page, "finish")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the clip").click()
    content = download.value.path().read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    with av.open(download.value.path()) as clip:
        (video,) = clip.streams
        assert (video.codec_context.name, video.format.name) == ("h264", "yuv420p")
        assert 2 < clip.duration / av.time_base < 15


def test_the_summary_works_from_the_disk(page, run, race, tmp_path):
    folder = tmp_path / "Zoë's game #1"
    assert run("referee", race, "--seat", f"{ZOE}=9", "--seat", "Bo=3", "--out", folder)[0] == 0
    page.goto((folder / "index.html").as_uri())
    expect(page.locator(".score tr")).to_have_text([f"{ZOE}●○○○○1", "Bo○○○○○0"])
    expect(page.locator("section")).to_contain_text("The closest finish: round 1")
    expect(page.locator("article img")).to_have_js_property("naturalWidth", 800)
    (video := page.locator("article video")).evaluate("video => video.play()")
    expect_playing(video)
    look_at_both_sizes(page, "summary")


def test_a_dropped_video_is_watched_named_and_overruled(page, running, race):
    page.goto(running.url + "panic-lab/")
    page.get_by_role("link", name="Referee a video", exact=True).click()
    expect(page.locator(".drop")).to_contain_text("up to 40 GB")
    page.evaluate(DROP, list(b"a shopping list"))
    expect(page.get_by_role("alert")).to_contain_text("notes.mp4")
    look_at_both_sizes(page, "drop")

    page.locator("input[type=file]").set_input_files(race)
    expect(page.get_by_label("Progress")).to_be_visible()
    pictures = page.locator(".people img")
    expect(pictures).to_have_count(2)
    for picture, name in zip(pictures.all(), ["Bo", ZOE], strict=True):
        expect(picture).to_have_js_property("naturalWidth", 800)
        picture.click()
        page.keyboard.type(name)
    page.get_by_label("Whose is hand 1?").press("Enter")
    expect(page.get_by_label("Whose is hand 2?")).to_be_focused()
    look_at_both_sizes(page, "naming")
    press(page, "Show the game")
    expect(page.locator("article h3")).to_have_text(f"Round 1: {ZOE} wins")
    (video := page.locator("article video")).evaluate("video => video.play()")
    expect_playing(video)

    press(page, "Replay or overrule")
    page.get_by_label("Who won", exact=True).select_option("Bo")
    look_at_both_sizes(page, "summary-replay")
    press(page, "Overrule")
    expect(page.locator(".score tr").first).to_have_text("Bo●○○○○1")
    expect(button(page, "Replay or overrule")).to_be_enabled()
    expect(page.locator("section")).to_contain_text(
        f"The players decided that Bo won. The camera thought: {ZOE}"
    )
    look_at_both_sizes(page, "summary-overruled")
    press(page, "Undo the decision of round 1")
    expect(page.locator(".score tr").first).to_have_text(f"{ZOE}●○○○○1")
    press(page, f"Rename {ZOE}")
    page.get_by_label("Name", exact=True).fill("Zoe")
    press(page, "Save")
    expect(page.locator("article h3")).to_have_text("Round 1: Zoe wins")
    assert not (running.table.records.folder / "film").exists()


def film_at(url, stage):
    deadline = time.monotonic() + 120
    while (job := httpx.get(url + "panic-lab/api/film").json())["stage"] != stage:
        assert time.monotonic() < deadline and job["stage"] != "refused", job
        time.sleep(0.05)
    return job


def noting_until_cancelled(note):
    def noting(self, job, *rest):
        note(self, job, *rest)
        assert job.stopped.wait(120)

    return noting


def test_a_films_rounds_outlive_cancel_a_restart_and_a_full_disk(page, serve, race, monkeypatch):
    running = serve()
    Remote(running.url).start({"Ana": 9, "Cy": 3}, "referee")
    api, cut_off = running.url + "panic-lab/api/", race.read_bytes()[:-200]
    monkeypatch.setattr(clips, "KEEP_FREE_BYTES", 10**18)
    monkeypatch.setattr(film.Film, "_note", noting_until_cancelled(film.Film._note))
    httpx.post(api + "film/video?name=evening.mp4", content=cut_off).raise_for_status()
    page.goto(running.url + "panic-lab/film.html")
    expect(page.get_by_role("status")).to_contain_text("Rounds so far: 1")
    press(page, "Cancel")
    expect(page.locator(".refusal")).to_contain_text("evening.mp4 was watched only up to")

    page.goto(serve().url + "panic-lab/film.html")
    expect(page.locator("h2")).to_contain_text("Rounds found: 1")
    expect(page.locator(".refusal")).to_contain_text("evening.mp4 is cut off")
    expect(page.locator(".refusal")).to_contain_text("The disk is nearly full")
    for picture, name in zip(page.locator(".people img").all(), ["Bo", "Zoe"], strict=True):
        expect(picture).to_have_js_property("naturalWidth", 800)
        picture.click()
        page.keyboard.type(name)
    press(page, "Show the game")
    expect(page.locator("section")).to_contain_text("evening.mp4 is cut off")
    assert Remote(serve().url).state()["game"]["offer"]["players"] == ["Ana", "Cy"]


def test_a_film_that_was_stopped_half_way_keeps_its_rounds_until_they_are_thrown_away(page, serve, tmp_path):
    found = Unnamed(folder := tmp_path / "data" / "film")
    found.facts = Facts("evening.mp4", SIZE, people=[Seat("Ana", 9.2), Seat("Bo", 3)], watched_s=83)
    found.add(seen({"Ana": 1}))
    found.save_facts()
    (folder / "video-1").write_bytes(b"half watched")
    page.goto(serve().url + "panic-lab/film.html")
    expect(page.locator(".refusal")).to_have_text("evening.mp4 was watched only up to 1:23.")
    expect(page.locator(".people")).to_contain_text("The arm from 9 o'clock")
    assert not (folder / "video-1").exists()
    press(page, "Throw these rounds away")
    press(page, "Throw them away")
    expect(page.locator(".drop")).to_be_visible()
    assert not folder.exists()


def test_a_stalled_upload_gives_way_to_the_next(running, monkeypatch):
    address = running.url + "panic-lab/api/film/video?name=notes.mp4"
    with closing(HTTPConnection(urlsplit(address).netloc)) as stalled:
        stalled.request("POST", "/panic-lab/api/film/video", b"a start", {"content-length": "9999"})
        film_at(running.url, "arriving")
        monkeypatch.setattr(film, "_STALLED_S", 600)
        assert "Another video is under way" in httpx.post(address, content=b"a list").text
        monkeypatch.setattr(film, "_STALLED_S", 0)
        httpx.post(address, content=b"a list").raise_for_status()
        assert film_at(running.url, "refused")["message"].startswith("notes.mp4")


def test_a_phone_is_told_that_its_photo_is_blurred(screen, running, pieces):
    pixels = cv2.GaussianBlur(lay_table(pieces, seed=2).picture(), (0, 0), 4)
    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": cv2.imencode(".jpg", pixels)[1].tobytes()}
    screen.goto(running.url + "panic-lab/photo.html")
    screen.wait_for_function("Boolean(document.getElementById('photo').onchange)")
    screen.locator("#photo").set_input_files(photo)
    expect(screen.locator("#answer p")).to_contain_text("The picture is blurred.")
    look(screen, "blurred")
