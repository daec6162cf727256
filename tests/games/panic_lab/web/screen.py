"""What the browser tests do and see on Panic Lab's page."""

from playwright.sync_api import expect

from scripts.live_rig import Remote


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).last.click()


def join(page, seats):
    for name, oclock in seats.items():
        page.get_by_label("Name").fill(name)
        press(page, f"Seat at {oclock} o'clock")
        expect(button(page, f"Change {name}")).to_be_visible()
        expect(page.get_by_label("Name")).to_be_empty()


def start(page, url, seats, mode=None):
    page.goto(url + "panic-lab/")
    join(page, seats)
    if mode:
        with page.expect_response("**/settings"):
            page.get_by_label("Referee").select_option(label=mode)
    press(page, "Start the game")
    expect(page.locator("#call")).to_be_visible()


def expect_call(page, text):
    expect(page.locator("#call")).to_contain_text(text)


def expect_tokens(page, *tokens):
    expect(page.locator("#scores .count")).to_have_text([f"{count} tokens" for count in tokens])


def until(frames, time):
    """The frames up to that time. The rest stay in the iterator."""
    for frame in frames:
        yield frame
        if frame.time >= time:
            return


def sit_down(page, running, seats, mode="referee"):
    """A started game, without the taps of the lobby."""
    Remote(running.url).start(seats, mode)
    page.goto(running.url + "panic-lab/")
    expect(page.locator("#call")).to_be_visible()


def expect_playing(video):
    video.page.wait_for_function("video => video.currentTime > 0.1", arg=video.element_handle())
