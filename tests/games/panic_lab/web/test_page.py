"""The page's choices, on recorded rounds and still pictures."""

from dataclasses import replace

from playwright.sync_api import expect

from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.rules.chase import Variant, solve
from companion.games.panic_lab.rules.reasons import Trouble
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.frame import Frame
from companion.simulation.camera import Camera
from companion.simulation.paper import Pieces
from companion.simulation.scene import Flat
from tests.games.panic_lab.recorded import OTHER_ROLL, ROLL, TILES, seen
from tests.games.panic_lab.web.screen import button, expect_call, expect_tokens, join, press, start
from tests.reel import Reel


def test_the_players_have_the_last_word(page, running, rule):
    start(page, running.url, {"Ana": 9, "Bo": 3, "Cy": 6})
    rule(seen({"Ana": 1, "Bo": 1}))
    expect_call(page, "Too close to call!")
    expect(page.locator("#call .go")).to_have_text(["Ana", "Bo"])
    press(page, "Bo")
    expect_tokens(page, 0, 1, 0)

    rule(replace(seen({"Ana": 1}), upset=Trouble.LOST))
    expect_call(page, "I could not see")
    rule(seen({"Ana": 1}, wrong=["Cy"]))  # the open question does not hold up the next round
    expect_call(page, "Cy missed, but has no token to lose.")
    press(page, "Replay or overrule")
    page.get_by_text("A die or a tile was misread").click()
    for die, face in OTHER_ROLL.to_json().items():
        page.get_by_label(die, exact=True).select_option(face)
    press(page, "Judge it again")
    expect_tokens(page, 0, 1, 1)

    press(page, "Round 1: Bo")
    press(page, "Void the round")
    expect_tokens(page, 0, 0, 1)
    expect(button(page, "Round 2: ?")).to_be_visible()


def test_handicaps_leaving_and_a_rematch_that_needs_no_tap(page, running, rule):
    start(page, running.url, {"Mum": 9, "Bo": 3, "Cy": 6})
    press(page, "Players")
    press(page, "Change Mum")
    page.get_by_label("Handicap in seconds").fill("0.5")
    press(page, "Save")
    press(page, "Change Cy")
    press(page, "Leave the game")
    press(page, "Back to the game")
    expect_tokens(page, 0, 0)
    for _ in range(5):
        rule(seen({"Mum": 1, "Bo": 1.3}))
    expect_call(page, "Bo landed 200 ms before Mum, counting handicaps.")
    rule(seen())  # tidying up starts no game
    expect_call(page, "Bo wins the game!")
    rule(seen({"Mum": 1}))
    expect_tokens(page, 1, 0)


def test_practice_by_keyboard_keeps_personal_bests_and_teaches(page, running, rule):
    page.goto(running.url + "panic-lab/")
    expect(button(page, "Start the game")).to_be_visible()
    page.get_by_label("Name").press_sequentially("Ana\n")
    page.keyboard.press("Enter")
    with page.expect_response("**/settings"):
        page.get_by_label("Referee").press("p")
    button(page, "Start the game").press("Enter")
    expect_call(page, "Ana, roll the dice!")
    rule(seen({"Ana": 3.0}))
    expect_call(page, "A new best!")
    for name in ("Players", "New game", "Start the game"):
        press(page, name)
    expect_call(page, "Ana, roll the dice!")
    rule(seen({"Ana": 4.0}))
    expect_call(page, "You got it!")
    expect(page.locator(".bests b")).to_have_text(["4.00 s", "3.00 s"])

    press(page, "Why there?")
    expect(page.locator(".caption")).to_contain_text(f"Start at the {ROLL.lab} lab, and go {ROLL.direction}.")
    for _ in solve(TILES, ROLL).path[1:]:
        page.keyboard.press("Enter")
    expect(button(page, "Got it")).to_be_focused()


def test_with_no_camera_the_demo_is_offered_and_plays(page, running):
    page.goto(running.url + "panic-lab/")
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("two players or more")
    press(page, "Watch the demo game")
    expect(page.locator("#scores h2")).to_have_text(["Ana", "Bo", "Cleo"])
    picture = page.get_by_role("img", name="The table, as the camera sees it")
    expect(picture).to_have_js_property("width", 960)
    assert (
        picture.evaluate("canvas => new Set(canvas.getContext('2d').getImageData(0, 0, 960, 400).data).size")
        > 99
    )


def test_advice_until_all_is_well_and_joining_by_card(page, serve, tmp_path):
    pieces = Pieces(write_kit(tmp_path / "kit", names=["Дима"]).parent)
    table = lay_table(pieces, seed=2, camera=Camera((1920, 1080)))
    running, advice = serve(reel := Reel()), page.locator("#advice")
    page.goto(running.url + "panic-lab/")
    join(page, {"Bo": 3})

    def holding_card(oclock):
        return table.with_flats(
            Flat(pieces.get("player-card", "1"), table.room.camera.towards(oclock, 380), height=300)
        )

    easier = lay_table(pieces, seed=2, variant=Variant.NO_ROOMS, camera=Camera((800, 720)))
    steps = [
        (table.picture()[::2, ::2] // 10, advice, "too dark"),
        (table.picture()[150:], advice, "cut off at the top"),
        (easier.picture(), advice, "These 22 tiles make the game without rooms"),
        (holding_card(9).picture(), page.locator(".seat.taken[data-hour='9']"), "Дима"),
    ]
    for time, (pixels, place, text) in enumerate(steps):
        reel.play([Frame(pixels.copy(), time)])
        expect(place).to_contain_text(text)
    expect(advice).to_contain_text("I can see all 25 tiles")
    expect(page.locator("#view .found")).to_have_count(25 + 4)
