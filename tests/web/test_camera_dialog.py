"""The choice of a camera, in a browser."""

from playwright.sync_api import expect

from scripts.live_rig import CameraApp
from tests.browser import look
from tests.games.panic_lab.web.screen import press
from tests.media.cameras.test_stream import ten_a_second


def test_the_page_keeps_a_mistyped_address_to_be_mended(page, serve):
    running = serve()
    with CameraApp(ten_a_second) as app:
        page.goto(running.url + "panic-lab/")
        press(page, "Camera")
        page.get_by_label("The app's address").fill(app.url + "s")
        press(page, "Connect")
        expect(page.locator("dialog")).to_contain_text("ends in /video")
        look(page, "mistyped-address")
        page.get_by_label("The app's address").press("End")
        page.keyboard.press("Backspace")
        page.keyboard.press("Enter")
        expect(page.locator("dialog")).to_have_count(0)
        press(page, "Camera")
        expect(page.get_by_label("The app's address")).to_have_value(app.url)
