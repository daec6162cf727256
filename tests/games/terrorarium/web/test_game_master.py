"""The game master in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.games.terrorarium.rules.moves import DiceRoll
from tests.folders import FORMATS

OWN_CARDS = FORMATS / "terrorarium-cards-1.toml"
APP_ROLLS = "The app rolls and draws after each choice"


@pytest.fixture(autouse=True)
def the_same_dice_every_time(monkeypatch):
    monkeypatch.setattr("companion.games.terrorarium.records.history.randbits", lambda _: 3)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, act):
    """Does something that changes the game, and waits until the page shows the change."""
    version = page.locator("#play").get_attribute("data-version")
    act()
    expect(page.locator("#play")).not_to_have_attribute("data-version", version)


def open_park(page, *keepers):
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
    page.get_by_role("radio", name="Easy").check()
    open_park(page, "Ranger Rosa", "Big Bruno")
    _set_up_from_the_table(page)
    _walk_undo_and_fight(page)

    board = page.locator("#board title").all_text_contents()
    master = serve().pages["terrorarium"]
    button(page, "Resume").click()
    expect(page.locator("#board title")).to_have_text(board)

    page.get_by_label(APP_ROLLS).last.check()
    tap(page, button(page, "Roll and draw for us").click)
    # The last choice on the page is to stay put, pass or give up, so the tourists are soon eaten.
    while not master.session.state.outcome:
        tap(page, lambda: page.locator("#controls [data-do]").last.dispatch_event("click"))
    won = master.session.state.outcome == "won"
    expect(page.locator("#prompt")).to_contain_text("You win" if won else "The monsters win")
    button(page, "Play again").click()
    page.get_by_role("link", name="Past games").click()
    expect(page.get_by_text("Monsters caged")).to_be_visible()


def _set_up_from_the_table(page):
    tap(page, button(page, "7").click)
    page.get_by_label("The die").fill("14")
    tap(page, lambda: page.keyboard.press("Enter"))
    for card in ("Big Net", "Ice Cream", "Lasso", "Megaphone", "Nap Time", "1", "Gulper"):
        tap(page, button(page, card).click)
    tap(page, page.locator('#board [data-space="5"]').click)
    expect(page.locator("#news")).to_contain_text("Put Gulper on 5.")
    expect(page.locator("#board .warning")).to_have_text("eats 3!")


def _walk_undo_and_fight(page):
    expect(page.locator("#board .lit")).to_have_count(18)
    tap(page, button(page, "Go to 8").click)
    tap(page, button(page, "Undo").click)
    expect(page.locator("#keepers")).to_contain_text("Ranger Rosa on 7")
    tap(page, page.locator('#board [data-space="5"]').click)
    tap(page, button(page, "The rest stay put").click)
    fight = page.locator('[data-do="fight"]')
    expect(fight).to_contain_text("With Big Net: d6 + 6 against d6 + 1")
    expect(fight).to_contain_text("97% cage it (35/36)")
    for control in (fight, button(page, "2"), button(page, "4")):
        tap(page, control.click)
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
        expect(page.get_by_text(shown)).to_be_visible()
    open_park(page, "<b>Zoë</b>", "Granny Mo")
    master = server.pages["terrorarium"]
    with master.changing():
        master.session.play(DiceRoll((7,)), DiceRoll((8,)))
    expect(page.locator("#prompt")).to_contain_text("Draw equipment")

    expect(button(page, "Roll and draw for us")).to_be_focused()
    tap(page, lambda: page.keyboard.press("Enter"))
    button(page, "Hint").press("Enter")
    expect(page.locator(".advice button")).to_be_focused()
    tap(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#keepers")).to_contain_text("<b>Zoë</b> on")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
