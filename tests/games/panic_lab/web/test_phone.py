"""A phone's two paths, from the QR code on the laptop's page. Chromium plays a file as its camera."""

import base64

import cv2
import numpy as np
import pytest
import zxingcpp
from PIL import ExifTags, Image
from playwright.sync_api import expect

from companion.games.panic_lab.simulated.table import lay_table
from companion.simulation.camera import Camera
from companion.web import lan
from scripts.live_rig import as_jpegs
from tests.games.panic_lab.filmed import new_game
from tests.games.panic_lab.web.screen import expect_call, expect_tokens, press, sit_down
from tests.waiting import eventually

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
A_CAMERA, ANSWER = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
# The page's own coder and link, with each frame at its time in the film, so that a busy machine drops none.
SEND = """async film => {
  const [{ openCoder }, { Link }] = await Promise.all([import("/filming/coders.js"), import("/filming/link.js")]);
  const picture = (jpeg) => createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))]));
  const { width, height } = await picture(film[0][1]);
  const [canvas, bitrate] = [new OffscreenCanvas(width, height), 3_500_000];
  let trouble = "";
  const coder = await openCoder({ width, height, bitrate }, (shot) => link.send(shot), () => (trouble = "the coder"));
  const link = new Link(`/api/camera/film?sender=phone&codec=${coder.codec}`, (why) => (trouble = why));
  for (const [time, jpeg] of film) {
    canvas.getContext("2d").drawImage(await picture(jpeg), 0, 0);
    while (!trouble && (coder.busy() || link.unsentS > 1)) await new Promise((go) => setTimeout(go, 5));
    if (trouble) return trouble;
    coder.code(canvas, time, bitrate, link.needsKey);
  }
}"""


@pytest.fixture
def running(serve, monkeypatch):
    monkeypatch.setattr(lan, "home_addresses", lambda: ["127.0.0.1"])
    return serve()


def scan_the_code(page, running):
    page.goto(running.url + "panic-lab/")
    press(page, "Camera")
    press(page, "Use a phone")
    shot = page.get_by_alt_text("A QR code").screenshot()
    press(page, "Close")
    return zxingcpp.read_barcode(cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_GRAYSCALE)).text


def test_a_phone_is_the_live_camera(page, running, launch, pieces, tmp_path):
    picture = lay_table(pieces, seed=3, camera=Camera((800, 720))).picture()
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes()
    (film := tmp_path / "table.y4m").write_bytes(
        b"YUV4MPEG2 W800 H720 F10:1 Ip A1:1 C420\n" + (b"FRAME\n" + planes) * 2
    )
    chromium = launch(A_CAMERA, ANSWER, f"--use-file-for-fake-video-capture={film}")
    with chromium.new_context(**PHONE, ignore_https_errors=True) as context:
        phone = context.new_page()
        phone.goto(scan_the_code(page, running))
        expect(phone.locator("main")).to_contain_text("will warn that the connection is not private")
        phone.get_by_role("link", name="Go to the camera").click()
        press(phone, "Start filming")
        assert phone.url.startswith("https://")
        expect(phone.get_by_role("status")).to_contain_text("Sending")
        expect(page.locator("#advice")).to_be_visible()
        expect(page.locator("#view .found")).to_have_count(25 + 4)
        eventually(lambda: len(running.table.feed.frame_times) > 10)
        assert running.table.feed.fps < 11

        press(phone, "Stop")
        expect(page.locator(".no-picture")).to_contain_text("The phone has stopped sending")
        expect(page.locator("body")).not_to_contain_text("I can see all")


def test_a_camera_that_was_not_allowed_is_explained(running, launch):
    phone = launch(A_CAMERA, f"{ANSWER}=deny").new_page(**PHONE)
    phone.goto(running.url + "film.html")
    press(phone, "Start filming")
    expect(phone.get_by_role("status")).to_contain_text("The camera was not allowed")


def test_a_round_gets_its_verdict_from_the_code_on_the_page_to_the_phones_frames(
    page, running, browser, pieces
):
    game = new_game(pieces, seed=30, seats={"Ana": 9, "Bo": 1})
    game.land("Bo", game.table.answer, after=0.8)
    game.wait(1.0)
    film = [(time, base64.b64encode(jpeg).decode()) for time, jpeg in as_jpegs(game.film.frames())]
    link = scan_the_code(page, running)
    sit_down(page, running, game.seats)
    with browser.new_context(**PHONE, ignore_https_errors=True) as context:
        phone = context.new_page()
        phone.goto(link)
        expect(phone.get_by_role("link", name="Go to the camera")).to_be_visible()
        context.clear_cookies()  # so that only the key in the link can open the secure port
        phone.get_by_role("link", name="Go to the camera").click()
        expect(phone.get_by_role("button", name="Start filming")).to_be_enabled()
        assert phone.url.startswith(f"https://127.0.0.1:{running.lan.secure_port}/")
        assert phone.evaluate(SEND, film) is None
        expect_call(page, "Bo got it!")
        expect_tokens(page, 0, 1)


def test_one_photo_gets_the_answer_without_https(page, running, browser, pieces, tmp_path):
    table = lay_table(pieces, seed=4, camera=Camera((1600, 1200)))
    on_its_side = Image.Exif()
    on_its_side[ExifTags.Base.Orientation] = 6
    for name, shown in (
        ("good.jpg", table.with_hand(table.answer, 12)),
        ("no die.jpg", table.with_die("shape", None)),
    ):
        Image.fromarray(np.rot90(shown.picture()[..., ::-1])).save(
            tmp_path / name, exif=on_its_side, quality=90
        )

    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        phone = context.new_page()
        phone.goto(scan_the_code(page, running))
        phone.get_by_role("link", name="Solve Panic Lab from one photo").click()
        phone.wait_for_load_state()  # the button shows before its script has run
        for name, words in (("no die.jpg", "The shape die is not in view"), ("good.jpg", "The answer:")):
            with phone.expect_file_chooser() as chooser:
                press(phone, "Take a photo")
            chooser.value.set_files(tmp_path / name)
            expect(phone.locator("#answer")).to_contain_text(words)
        assert phone.url.startswith("http://")
        expect(phone.locator(".hand text:not(.edge)")).to_have_text("✓ from 12 o'clock")
        mark = phone.locator(".answer .line")
        assert [float(mark.get_attribute(axis)) for axis in ("cx", "cy")] == pytest.approx(
            table.pixel(table.answer), abs=5
        )
