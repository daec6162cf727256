"""What a family meets in a first game, in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.games.terrorarium.records.history import LoggedWeek
from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.helping import Help
from companion.games.terrorarium.rules.moves import DiceRoll, Draw
from companion.games.terrorarium.rules.state import Setup
from tests.browser import look
from tests.tapping import Finger

TEAM = ("ranger-rosa", "big-bruno", "guide-gus")
HANDS = ("big-net", "ice-cream", "lasso", "megaphone", "big-net", "lasso")
TOGETHER_ON_7 = (*[DiceRoll((7,))] * 3, *map(Draw, HANDS), Draw("nap-time"), DiceRoll((1,)))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def sit_down(page, serve):
    """sit_down(help, *moves) opens a long weekend on the page, and gives the server's side of it."""

    def sit_down(help_, *moves):
        server = serve()
        master = server.pages["terrorarium"]
        with master.changing():
            setup = Setup.of(standard_cards(), TEAM, "easy", 3)
            master.session = LoggedWeek.start(server.table.records, setup, 1, help_)
            if moves:
                master.session.play(*moves)
        page.goto(f"{server.url}terrorarium/")
        expect(page.locator("#play")).to_be_visible()
        return master

    return sit_down


def test_the_way_of_playing_outlives_a_second_screen_and_a_restart(page, browser, serve):
    server = serve()
    page.goto(address := f"{server.url}terrorarium/")
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    for name in ("Ranger Rosa", "Big Bruno"):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_label("Dice and cards").select_option(label="Our dice and cards")
    button(page, "Open the park").click()
    expect(page.locator("#prompt")).to_have_text("Roll the d20 to place Ranger Rosa.")
    page.locator("#tools select").select_option(label="Our dice, the app's cards")
    expect(page.locator("#play")).to_have_attribute("data-help", "cards")

    master = serve().pages["terrorarium"]
    with browser.new_context() as other:
        second = other.new_page()
        second.goto(address)
        second.get_by_label("Dice and cards").select_option(label="The app rolls and deals")
        with second.expect_navigation():
            button(second, "Resume").click()
        expect(second.locator("#tools select")).to_have_value("cards")
        expect(second.locator("#prompt")).to_have_text("Roll the d20 to place Ranger Rosa.")
    assert (master.session.turns, master.session.state.setup.difficulty) == ((), "easy")


def test_dice_may_be_tapped_and_typed_in_any_mix_and_the_set_up_is_asked_once(page, sit_down):
    master, field = sit_down(Help.NONE), page.get_by_label("The dice")
    expect(page.locator("#chores")).to_contain_text("Put 3 tourists on each")
    button(page, "7").click()
    expect(page.locator("#prompt")).to_have_text("Roll the d20 to place Big Bruno.")
    field.fill("21")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Big Bruno: a d20 cannot show 21.")
    field.fill("14 3")
    field.press("Enter")
    expect(page.locator("#chores label")).to_have_text(
        ["Put Ranger Rosa on 7", "Put Big Bruno on 14", "Put Guide Gus on 3"]
    )

    button(page, "Undo").click()
    expect(page.locator("#chores")).to_contain_text("Put back")
    field.fill("5")
    button(page, "20").click()
    button(page, "Roll this one for us").click()
    expect(page.locator("#prompt")).to_contain_text("Draw equipment")
    assert [keeper.space for keeper in master.session.state.keepers.values()][:2] == [5, 20]


def test_a_trade_is_who_then_what_and_a_double_tap_chooses_neither(page, sit_down):
    finger = Finger(page)
    session, box = sit_down(Help.NONE, *TOGETHER_ON_7).session, page.get_by_role("dialog")
    expect(page.locator("#prompt")).to_have_text("Where does each keeper go?")
    expect(page.locator("#phases [aria-current]")).to_have_text("Move")
    expect(page.locator(".keeper").first.get_by_role("button")).to_have_text(["Big Net", "Ice Cream"])
    finger.tap(button(page, "Trade or play a card"))
    for question, answer in (
        ("Who?", "Ranger Rosa"),
        ("What does Ranger Rosa do?", "Give Big Net"),
        ("Who gets Big Net?", "Back"),
        ("What does Ranger Rosa do?", "Give Ice Cream"),
        ("Who gets Ice Cream?", "Big Bruno"),
        ("Does Big Bruno give a card back?", "Ranger Rosa gives Ice Cream to Big Bruno for Lasso"),
    ):
        expect(box.locator("h3")).to_have_text(question)
        assert box.locator(".offer").count() <= 4 and len(session.turns) == 1
        look(page, f"trade-{answer}")
        finger.tap(box.get_by_role("button", name=answer))
    expect(page.locator("#chores label")).to_have_text(
        ["Ranger Rosa gives Ice Cream to Big Bruno", "Big Bruno gives Lasso to Ranger Rosa"]
    )
    assert len(session.turns) == 2


def test_the_lit_step_is_that_of_the_die_which_the_pad_asks_for(page, sit_down):
    master = sit_down(Help.CARDS)
    for space in ("1", "2", "3"):
        button(page, space).click()
    expect(page.locator("#phases [aria-current]")).to_have_text("Escape")
    with master.changing():
        session, bot = master.session, CarefulBot()
        while [state.phase for state in session.rolls_awaited()] != ["roam", "escape"]:
            waits = session.state.step.sides
            session.play(app_rolls=1) if waits else session.play(bot.choose(session.state))
    expect(page.locator("#phases [aria-current]")).to_have_text(["Roam", "Escape"])
    expect(page.locator("#prompt")).to_have_text(
        "Roll the rune die for the monsters. Roll the d4 for escapes."
    )


def test_a_weekends_why_quotes_the_weekends_rule(page, sit_down):
    master = sit_down(Help.ALL)
    with master.changing():
        while not master.session.state.outcome:
            master.session.play(CarefulBot().choose(master.session.state))
    button(page, "Story").click()
    page.get_by_role("dialog").get_by_role("button", name="Why?").last.click()
    why = page.get_by_role("dialog", name="Why?")
    expect(why).to_contain_text("at least 13 tourists are alive after round 9")
    expect(why).not_to_contain_text("round 21")
