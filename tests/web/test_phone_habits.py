"""No phone runs here. Chromium gets stand-ins that keep the habits of WebKit's and Android's source."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, look
from tests.waiting import eventually

# An upright picture. The first lens is at the front.
# `environment` gives the lens that the browser prefers, and `asks` makes it wait for a tap.
CAMERA = """(labels, preferred) => {
  window.asks = false;
  const facing = (label) => ({ facingMode: [label === labels[0] ? "user" : "environment"] });
  navigator.mediaDevices.enumerateDevices = async () =>
    labels.map((label) => ({ kind: "videoinput", label, deviceId: label, getCapabilities: () => facing(label) }));
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    if (window.asks) await new Promise((allow) => (window.allow = allow));
    const canvas = Object.assign(document.createElement("canvas"), { width: 180, height: 320 });
    setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 50);
    const stream = canvas.captureStream();
    Object.defineProperty(stream.getVideoTracks()[0], "label", { value: video.deviceId?.exact ?? preferred });
    return stream;
  };
}"""
# Its H.264 takes no upright picture. It says so when asked, or fails on the first frame, or gives nothing.
ENCODER = """habit => {
  const upright = ({ codec, width, height }) => codec.startsWith("avc1") && height > width;
  const [Real, later] = [VideoEncoder, setTimeout];
  window.tries = 0;
  if (habit === "is silent") window.setTimeout = (act, ms) => later(act, ms > 5000 && !window.tries++ ? 100 : ms);
  window.VideoEncoder = class extends Real {
    static isConfigSupported = async (config) => ({ supported: !(habit === "says so" && upright(config)) });
    constructor(callbacks) {
      super(callbacks);
      this.fail = callbacks.error;
    }
    configure(config) {
      this.stuck = upright(config);
      if (this.stuck) window.configured = (window.configured ?? 0) + 1;
      else super.configure(config);
    }
    encode(...frame) {
      if (!this.stuck) return super.encode(...frame);
      if (habit === "is silent") return;
      this.close();
      this.fail(new DOMException("Encoding error.", "OperationError"));
    }
  };
}"""
# A tap counts only while its click is being handled. One lock or one speak() in a tap allows later ones.
SAFARI = """() => {
  const inTap = () => window.event?.type === "click" && window.event.isTrusted;
  let [mayLock, maySpeak] = [false, false];
  Object.assign(window, { locks: [], said: [] });
  navigator.wakeLock.request = async () => {
    if (!(mayLock ||= inTap())) throw new DOMException("Permission was denied", "NotAllowedError");
    return locks[locks.push({ released: false }) - 1];
  };
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
  speechSynthesis.speak = ({ text }) => (maySpeak ||= inTap()) && text && said.push(text);
}"""


def stand_in(page, script, *arguments):
    page.add_init_script(f"({script})(...{json.dumps(arguments)})")


def start_filming(page, serve, labels=("Back Camera",), preferred="Back Camera"):
    stand_in(page, CAMERA, labels, preferred)
    page.set_viewport_size(PHONE)
    page.goto((running := serve()).url + "film.html")
    page.get_by_role("button", name="Start filming").click()
    return running


@pytest.mark.parametrize(("habit", "tries"), [("says so", None), ("fails", 1), ("is silent", 1)])
def test_an_encoder_that_takes_no_upright_picture_is_dropped(page, serve, habit, tries):
    stand_in(page, ENCODER, habit)
    running = start_filming(page, serve)
    expect(page.get_by_role("status")).to_contain_text("at 180×320")
    assert page.evaluate("window.configured") == tries
    assert eventually(lambda: running.table.feed.latest).size == (180, 320)


@pytest.mark.parametrize(
    ("labels", "preferred", "main"),
    [
        (["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"], 1, 2),
        (["Camera 1, Facing front, Orientation 270", "Camera 0, Facing back, Orientation 90"], 1, 1),
        (["Камера на передней панели", "Задняя двойная камера", "Камера на задней панели"], 2, 2),
    ],
    ids=["Chrome", "Firefox", "an iPhone in Russian"],
)
def test_the_main_lens_opens_in_any_language_and_another_can_be_chosen(page, serve, labels, preferred, main):
    start_filming(page, serve, labels, labels[preferred])
    expect(page.get_by_label("Lens")).to_have_value(labels[main])
    page.get_by_label("Lens").select_option(labels[0])
    page.reload()
    expect(page.get_by_label("Lens")).to_have_value(labels[0])


def test_an_iphone_that_asks_again_says_so_and_goes_on(page, serve):
    start_filming(page, serve)
    expect(page.get_by_role("status")).to_contain_text("Sending")
    page.evaluate("window.asks = true; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("status")).to_contain_text("Allow it if the phone asks")
    page.evaluate("allow()")
    expect(page.get_by_role("status")).to_contain_text("Sending")


def test_safari_keeps_the_screen_on_from_a_tap_and_is_asked_for_one_after_a_reload(page, serve):
    stand_in(page, SAFARI)
    start_filming(page, serve)
    assert page.evaluate("locks.length") == 1
    page.reload()
    expect(page.get_by_text("Tap the picture once")).to_be_visible()
    look(page, "tap-to-stay-on")
    page.locator("video").click()
    expect(page.get_by_text("Tap the picture once")).to_be_hidden()
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2


def test_after_one_tap_an_iphone_speaks_the_verdicts_and_stays_on(page, serve):
    stand_in(page, SAFARI)
    page.goto(serve().url + "panic-lab/")
    page.get_by_role("button", name="Camera", exact=True).click()
    page.evaluate("async () => (await import('./sound.js')).announce('won', 'Ana got it')")
    assert page.evaluate("[said, locks.length]") == [["Ana got it"], 1]
