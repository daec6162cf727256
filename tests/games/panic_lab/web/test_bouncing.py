"""A whole game in which every tap comes twice, the second time on whatever the first has brought up."""

from playwright.sync_api import expect

from tests.games.panic_lab.recorded import seen
from tests.games.panic_lab.web.screen import button, expect_call, expect_tokens
from tests.tapping import Finger


def test_a_game_with_every_tap_doubled_stores_each_choice_once(page, running, rule):
    finger, dialog = Finger(page), page.get_by_role("dialog")

    def tap(name, shows=None, tokens=None):
        def answered():
            if tokens:
                expect_tokens(page, *tokens)
            expect(button(page, shows).last if shows else dialog).to_have_count(int(bool(shows)))

        finger.tap(button(page, name).last if isinstance(name, str) else name, answered)

    page.goto(running.url + "panic-lab/")
    for name, oclock in {"Ana": 9, "Bo": 3}.items():
        page.get_by_label("Name").fill(name)
        tap(f"Seat at {oclock} o'clock", f"Change {name}")
    tap("Change Ana", "Leave the game")
    tap("Leave the game", "Ana")
    tap("Ana")
    tap("Seat at 12 o'clock", "Change Ana")
    tap("Change Bo", "Save")
    page.get_by_label("Wins with").select_option("3")
    tap(page.get_by_text("Never pays for"), "Save")
    tap("Save")
    tap("Start the game", "Add a round")
    tap("Add a round", "Nobody")
    tap(dialog.get_by_role("button", name="Bo", exact=True), tokens=(1, 0))
    tap(page.get_by_title("Give Ana a token"), "Give a token")
    tap("Give a token", tokens=(1, 1))
    tap("↶ Undo Ana +1", tokens=(1, 0))
    tap("↷ Redo Ana +1", tokens=(1, 1))
    rule(seen({"Ana": 1, "Bo": 1}))
    tap("Bo", tokens=(2, 1))
    rule(seen({"Ana": 1}, ["Bo"]))
    tap("Round 3: Ana", "Void the round")
    tap("Void the round", tokens=(2, 1))
    rule(seen({"Bo": 1}))
    expect_call(page, "Bo wins the game!")
    tap("Rematch", tokens=(0, 0))
    finger.rest()

    records = running.table.records
    stored = [" ".join(entry.event["type"] for entry in records.entries(game.id)) for game in records.games()]
    assert stored == [
        "seated seated started",
        "seated seated left seated seated started entered adjusted undo redo ruled overruled ruled voided ruled",
    ]
    bo = running.pages["panic-lab"].session.game.player("Bo")
    assert (bo.target, bo.never_pays) == (3, True)
