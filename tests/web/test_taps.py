"""A tap that comes twice does one thing, on any page."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.tapping import Finger

CONTROLS = """async () => {
  const { dialog, h } = await import("/dom.js");
  const { post } = await import("/server.js");
  window.done = [];
  const note = (what) => () => done.push(what);
  const everywhere = "position: fixed; z-index: 5; inset: 0; width: 100%; height: 100%";
  const open = () => dialog("Box", h("button", { style: everywhere, onclick: note("inside") }, "Inside"));
  document.querySelector("main").replaceChildren(
    h("button", { onclick: note("plain") }, "Plain"),
    h("button", { onclick: open }, "Open"),
    h("button", { "data-repeats": true, onclick: note("step") }, "Step"),
    h("label", {}, h("input", { type: "checkbox" }), "Tick"),
    h("button", { onclick: async () => (await post("/slow")) && dialog("Reply") }, "Slow"),
    h("button", { onclick: () => dialog("Only").addEventListener("close", note("closed")) }, "Only"),
  );
}"""


@pytest.fixture
def finger(page, serve):
    finger = Finger(page)
    page.goto(serve().url)
    expect(page.get_by_role("link", name="Play Panic Lab")).to_be_visible()
    return finger


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_second_tap_does_nothing_whatever_lies_under_it(page, finger):
    page.evaluate(CONTROLS)
    finger.tap(button(page, "Plain"))
    page.get_by_text("Tick").click()  # elsewhere, so it need not wait
    expect(page.get_by_label("Tick")).to_be_checked()
    finger.tap(page.get_by_text("Tick"))
    expect(page.get_by_label("Tick")).not_to_be_checked()
    finger.tap(button(page, "Step"))
    finger.tap(button(page, "Open"))
    assert page.evaluate("done") == ["plain", "step", "step"]
    finger.tap(button(page, "Inside"))
    assert page.evaluate("done") == ["plain", "step", "step", "inside"]


def test_the_tap_that_closes_a_dialog_does_not_reach_the_page_below(page, finger):
    page.evaluate(CONTROLS)
    finger.tap(button(page, "Only"))
    button(page, "Plain").evaluate("it => it.style = 'position: fixed; inset: 0'")
    finger.tap(button(page, "Close"), lambda: expect(page.locator("dialog")).to_have_count(0))
    assert page.evaluate("done") == ["closed"]


def test_a_key_that_is_held_or_comes_twice_does_not_press_the_next_control(page, finger):
    page.evaluate(CONTROLS)
    button(page, "Plain").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    button(page, "Plain").evaluate("it => it.remove()")
    button(page, "Open").press("Enter")
    assert (page.evaluate("done"), page.locator("dialog").count()) == (["plain"], 0)
    finger.rest()
    button(page, "Open").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_an_impatient_tap_sends_one_command_and_opens_one_dialog(page, finger):
    page.evaluate(CONTROLS)
    asked = []
    page.route("**/slow", lambda route: asked.append(route))
    for _ in range(2):
        finger.tap(button(page, "Slow"))
        finger.rest()
    (request,) = asked
    request.fulfill(json={})
    expect(page.locator("dialog")).to_have_count(1)


def test_the_second_tap_on_a_link_does_nothing_on_the_next_page(page, finger):
    def cover_the_next_page():
        expect(button(page, "Open the park")).to_be_visible()
        button(page, "Open the park").evaluate("it => it.style = 'position: fixed; inset: 0'")
        page.evaluate("window.sent = false; addEventListener('submit', () => (sent = true))")

    finger.tap(page.get_by_role("link", name="Play Terrorarium"), cover_the_next_page)
    assert page.evaluate("sent") is False


def test_a_touch_screen_is_shielded_too(browser, serve):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        Finger(page := context.new_page())
        page.goto(serve().url)
        expect(page.get_by_role("link", name="Play Panic Lab")).to_be_visible()
        page.evaluate(CONTROLS)
        box = button(page, "Plain").bounding_box()
        for aside in (0, 10, 20):
            page.touchscreen.tap(box["x"] + 20 + aside, box["y"] + 20)
        button(page, "Step").evaluate("it => it.style = 'position: fixed; bottom: 0'")
        button(page, "Step").tap()
        page.wait_for_function("done.includes('step')")
        assert page.evaluate("done") == ["plain", "step"]
