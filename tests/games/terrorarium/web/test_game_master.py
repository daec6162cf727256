"""The game master in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.games.terrorarium.rules.moves import DiceRoll
from scripts.live_rig import Remote
from tests.folders import FORMATS

OWN_CARDS = FORMATS / "terrorarium-cards-1.toml"


@pytest.fixture(autouse=True)
def the_same_dice_every_time(monkeypatch):
    monkeypatch.setattr("companion.games.terrorarium.records.history.randbits", lambda _: 3)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, act):
    """Does something that changes the game, and waits until the page shows the change."""
    expect(page.locator("body")).not_to_have_attribute("data-guarded", "")
    version = page.locator("#play").get_attribute("data-version")
    act()
    expect(page.locator("#play")).not_to_have_attribute("data-version", version)


def choose_dice(page, label):
    page.get_by_label("Dice and cards").select_option(label=label)


def open_park(page, *keepers):
    choose_dice(page, "Our dice and cards")
    for name in keepers:
        page.get_by_role("checkbox", name=name).check()
    button(page, "Open the park").click()
    expect(page.locator("#prompt")).to_contain_text("Roll the d20 to place")


def test_a_whole_game_with_an_undo_and_a_restart(page, serve):
    server = serve()
    page.goto(server.url)
    page.get_by_role("link", name="Play Terrorarium").click()
    button(page, "Open the park").click()
    expect(page.get_by_role("alert")).to_contain_text("Pick 2 to 5 different keepers")
    page.get_by_role("radio", name="The whole week").check()
    open_park(page, "Ranger Rosa", "Big Bruno")
    _set_up_from_the_table(page)
    _walk_undo_and_fight(page)

    board = page.locator("#board title").all_text_contents()
    master = serve().pages["terrorarium"]
    with page.expect_navigation():
        button(page, "Resume").click()
    expect(page.locator("#board title")).to_have_text(board)

    choose_dice(page, "The app rolls and deals")
    expect(page.locator("#play")).to_have_attribute("data-help", "all")
    expect(page.locator("[data-result]")).to_have_count(0)
    # The last choice on the page is to stay put, pass or give up, so the tourists are soon eaten.
    while not master.session.state.outcome:
        tap(page, lambda: page.locator("#controls [data-do]").last.dispatch_event("click"))
    won = master.session.state.outcome == "won"
    expect(page.locator("#prompt")).to_contain_text("You win" if won else "The monsters win")
    button(page, "Play again").click()
    page.get_by_role("link", name="Past games").click()
    expect(page.get_by_text("Monsters caged")).to_be_visible()
    button(page, "Open").click()
    expect(page.get_by_role("dialog").get_by_role("row").nth(1)).to_be_visible()
    assert master.session is None


def _set_up_from_the_table(page):
    page.get_by_label("The dice").fill("7 14")
    tap(page, lambda: page.keyboard.press("Enter"))
    for card in ("Big Net", "Ice Cream", "Lasso", "Megaphone", "Nap Time", "1", "Gulper"):
        tap(page, button(page, card).click)
    tap(page, page.locator('#board [data-space="5"]').click)
    expect(page.locator("#chores")).to_contain_text("Put Gulper on 5")
    expect(page.locator('#board [data-space="5"] .warning')).to_have_text(["eats 3!", "fight!"])


def _walk_undo_and_fight(page):
    expect(page.locator("#board .lit")).to_have_count(18)
    tap(page, button(page, "Go to 8").click)
    tap(page, button(page, "Undo").click)
    expect(page.locator("#keepers")).to_contain_text("Ranger Rosa on 7")
    expect(page.locator("#chores")).to_have_text("Put backRanger Rosa: 8 → 7")
    expect(button(page, "Go to 5, and must fight Gulper")).to_be_visible()
    tap(page, page.locator('#board [data-space="5"]').click)
    tap(page, page.locator('[data-do="done"]').click)
    expect(page.locator("#controls")).to_contain_text("With Big Net: d6 + 6 against d6 + 1")
    expect(button(page, "Our total is higher 97%")).to_be_visible()
    tap(page, page.locator('[data-do="fight"]').click)
    tap(page, page.locator('[data-dice="2 4"]').click)
    page.get_by_role("button", name="Why? Ranger Rosa cages Gulper").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "Ranger Rosa: 2 (die) + 4 (strength) + 2 (Big Net) = 8"
    )
    page.keyboard.press("Escape")


def test_own_cards_and_hints_by_keyboard_on_a_phone(page, serve):
    server = serve()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{server.url}terrorarium/")
    expect(button(page, "Open the park")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    text = OWN_CARDS.read_text("utf-8").replace("Zoë", "<b>Zoë</b>")
    for content, shown in ((text.replace("speed = 4", "speed = 44"), "line 7"), (text, "With the cards in")):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": content.encode()}
        page.get_by_label("Add your own cards").set_input_files(file)
        expect(page.locator("#lobby")).to_contain_text(shown)
    open_park(page, "<b>Zoë</b>", "Granny Mo")
    master = server.pages["terrorarium"]
    with master.changing():
        master.session.play(DiceRoll((7,)), DiceRoll((8,)))
    expect(page.locator("#prompt")).to_contain_text("Draw equipment")

    tap(page, lambda: choose_dice(page, "The app rolls and deals"))
    button(page, "Hint").press("Enter")
    expect(page.locator(".advice button")).to_be_focused()
    tap(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#keepers")).to_contain_text("<b>Zoë</b> on")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def open_with_the_apps_dice(page, server):
    page.goto(f"{server.url}terrorarium/")
    for name in ("Ranger Rosa", "Big Bruno"):
        page.get_by_role("checkbox", name=name).check()
    button(page, "Open the park").click()
    expect(page.locator("#prompt")).to_contain_text("Where does each keeper go?")
    return server.pages["terrorarium"].session


def test_a_double_tap_moves_one_keeper(page, serve):
    session = open_with_the_apps_dice(page, serve())
    # The second tap comes as soon as the next keeper's buttons are there, however slow this machine is.
    page.evaluate("""() => new Promise((done) => {
        const walk = () => document.querySelector('[data-do="walk"]').click();
        new MutationObserver((_, watch) => { watch.disconnect(); walk(); done(); })
            .observe(document.getElementById("controls"), { childList: true });
        walk();
    })""")
    expect(page.locator("body")).not_to_have_attribute("data-guarded", "")
    assert session.state.moved == ("ranger-rosa",)


def test_a_start_that_comes_twice_opens_one_park(serve):
    remote = Remote(serve().url)
    for _ in range(2):
        remote.post(
            "/terrorarium/api/start", keepers=["ranger-rosa", "big-bruno"], help="all"
        ).raise_for_status()
    assert remote.get("api/records")["total"] == 1


def test_a_ticked_line_is_no_longer_bold_and_the_story_closes_without_scrolling(page, serve):
    server = serve()
    session = open_with_the_apps_dice(page, server)
    line = page.locator("#chores label").first
    expect(line).to_have_css("font-weight", "700")
    line.click()
    expect(line).to_have_css("font-weight", "400")

    with server.pages["terrorarium"].changing():
        while session.state.round < 6 and not session.state.outcome:
            session.play(CarefulBot().choose(session.state))
    button(page, "Story").click()
    story = page.get_by_role("dialog")
    expect(story.get_by_role("listitem").first).not_to_be_in_viewport()
    expect(story.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)


def test_own_cards_leave_the_lobby_as_it_was_and_outlive_a_restart(page, serve):
    page.goto(f"{serve().url}terrorarium/")
    choices = [page.get_by_role("checkbox", name="Granny Mo"), page.get_by_role("radio", name="Hard")]
    for choice in choices:
        choice.check()
    with page.expect_download() as example:
        page.get_by_role("link", name="An example").click()
    content = example.value.path().read_bytes()
    for buffer, shown in (
        (content.replace(b"speed = 4", b"speed = 44"), "line 6"),
        (content, "With the cards"),
    ):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": buffer}
        page.get_by_label("Add your own cards").set_input_files(file)
        expect(page.locator("#lobby")).to_contain_text(shown)
        for choice in choices:
            expect(choice).to_be_checked()

    page.goto(f"{serve().url}terrorarium/")
    expect(page.get_by_role("checkbox", name="Zoë")).to_be_visible()
    button(page, "Leave them out").click()
    expect(page.get_by_role("checkbox", name="Zoë")).to_have_count(0)
    page.goto(f"{serve().url}terrorarium/")
    expect(page.get_by_label("Add your own cards")).to_be_visible()
