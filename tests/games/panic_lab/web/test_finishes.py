"""The photo finish: live, in a summary on the disk, and for a video that is dropped on the page."""

import av
import cv2
import pytest
from playwright.sync_api import expect

from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.videos import Video
from companion.simulation.camera import Camera
from tests.browser import LAPTOP, PHONE, look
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


def test_a_close_race_plays_by_itself_and_is_saved_for_a_phone(page, serve, race):
    sit_down(page, serve(reel := Reel()), SEATS)
    reel.play(Video(race).frames())
    expect_call(page, f"{ZOE} got it!")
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
    assert not (running.table.records.folder / "film").exists()


def test_a_phone_is_told_that_its_photo_is_blurred(screen, running, pieces):
    pixels = cv2.GaussianBlur(lay_table(pieces, seed=2).picture(), (0, 0), 4)
    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": cv2.imencode(".jpg", pixels)[1].tobytes()}
    screen.goto(running.url + "panic-lab/photo.html")
    screen.wait_for_function("Boolean(document.getElementById('photo').onchange)")
    screen.locator("#photo").set_input_files(photo)
    expect(screen.locator("#answer p")).to_contain_text("The picture is blurred.")
    look(screen, "blurred")
