"""An evening on which the camera misses things and people tap twice, on a laptop and on a phone."""

from dataclasses import replace
from itertools import combinations

from playwright.sync_api import expect

from companion.games.panic_lab.refereeing.referee import Rolled
from companion.games.panic_lab.rules.rounds import Stop
from scripts.live_rig import Remote
from tests.browser import look
from tests.games.panic_lab.recorded import OTHER_ROLL, RING, ROLL, WRONG, seen
from tests.games.panic_lab.web.screen import button, expect_call, expect_tokens, press, sit_down

PAIR = {"Ana": 9, "Bo": 3}
FIRST_NAMES = ["Maximilian", "Maximiliane", "Wilhelmina", "Annemarie", "Bartholomew"]
LONG_NAMES = [f"{first} {last}" for last in ("Wolfenbarger", "Montgomery") for first in FIRST_NAMES]
# The second tap comes when the page shows the first one's result, however slow this machine is.
DOUBLE_TAP = """label => new Promise((done) => {
  const tap = () => [...document.querySelectorAll("button")].find((each) => each.textContent.includes(label))?.click();
  const now = performance.now();
  performance.now = () => now;
  new MutationObserver((_, watch) => { watch.disconnect(); tap(); delete performance.now; done(); })
    .observe(document.getElementById("rounds"), { childList: true });
  tap();
})"""


def add_round(page, winner):
    press(page, "Add a round")
    page.get_by_role("dialog").get_by_role("button", name=winner, exact=True).click()


def test_a_whole_game_is_scored_with_no_camera(screen, running):
    sit_down(screen, running, PAIR)
    press(screen, "Players")
    screen.get_by_label("Tokens to win").select_option("3")
    look(screen, "lobby")
    press(screen, "Back to the game")
    expect(screen.locator("#scores .tokens > *")).to_have_count(6)
    add_round(screen, "Ana")
    expect_tokens(screen, 1, 0)
    press(screen, "Add a round")
    screen.get_by_role("checkbox", name="Ana").check()
    look(screen, "add-round")
    press(screen, "Bo")
    expect_tokens(screen, 0, 1)
    screen.get_by_title("Give Bo a token").click()
    press(screen, "Give a token")
    expect_tokens(screen, 0, 2)

    expect(screen.locator("body")).not_to_have_attribute("data-guarded", "")
    screen.evaluate(DOUBLE_TAP, "Undo")
    expect_tokens(screen, 0, 1)
    look(screen, "undone")
    press(screen, "↷ Redo Bo +1")
    expect_tokens(screen, 0, 2)
    add_round(screen, "Bo")
    expect_call(screen, "Bo wins the game!")
    screen.get_by_title("Give Bo a token").click()
    press(screen, "Take a token")
    expect_tokens(screen, 0, 2)
    press(screen, "Round 1: Ana")
    press(screen, "Void the round")
    expect(button(screen, "Round 1: void")).to_be_visible()


def test_a_doubt_about_who_pays_is_one_tap_even_after_the_next_throw(screen, running, rule):
    sit_down(screen, running, PAIR)
    rule(seen({"Bo": 1}))
    hovering = Stop(("Bo",), (WRONG,), 10.5, 10.47, 20, None, RING[WRONG].at, (1,), (1,), down=0.5)
    rule(replace(round_ := seen({"Ana": 1}), stops=(hovering, *round_.stops)))
    expect(button(screen, "Bo was on a wrong tile")).to_be_visible()
    look(screen, "doubt")
    throw(running)
    expect_call(screen, "Find it!")
    press(screen, "Bo was on a wrong tile")
    expect_tokens(screen, 1, 0)


def throw(running):
    page = running.pages["panic-lab"]
    with page.changing():
        page.session.hunt, page.session.shown = Rolled(30.0, ROLL, RING), None


def test_a_quiet_game_disputes_the_round_just_played_and_brings_its_scores_along(screen, running, rule):
    sit_down(screen, running, PAIR, "quiet")
    rule(seen({"Bo": 1}))
    throw(running)
    press(screen, "Dispute the last round")
    expect(screen.get_by_role("dialog")).to_contain_text("Round 1: Bo got it!")
    press(screen, "Close")
    assert Remote(running.url).state()["game"]["hunt"]

    press(screen, "Players")
    screen.get_by_label("Referee").select_option(label="Rule every round")
    screen.get_by_role("spinbutton", name="Ana").fill("2")
    screen.get_by_role("spinbutton", name="Bo").fill("4")
    look(screen, "scores")
    press(screen, "Go on from these")
    press(screen, "Back to the game")
    expect_tokens(screen, 2, 4)


def test_a_correction_goes_with_an_overrule_and_does_not_wipe_one_unasked(screen, running, rule):
    sit_down(screen, running, PAIR)
    rule(seen({"Ana": 1}, wrong=["Bo"]))
    press(screen, "Replay or overrule")
    screen.get_by_text("A die or a tile was misread").click()
    expect(button(screen, "Judge it again")).to_be_in_viewport()
    look(screen, "correct")
    for die, face in OTHER_ROLL.to_json().items():
        screen.get_by_label(die, exact=True).select_option(face)
    screen.get_by_label("Who won", exact=True).select_option(label="Nobody")
    press(screen, "Overrule")
    expect_tokens(screen, 0, 0)
    assert Remote(running.url).state()["game"]["shown"]["roll"] == OTHER_ROLL.to_json()

    press(screen, "Replay or overrule")
    screen.get_by_text("A die or a tile was misread").click()
    press(screen, "Judge it again")
    press(screen, "Replace our decision")
    expect_tokens(screen, 0, 1)


def test_the_victory_screen_follows_an_overrule(screen, running, rule):
    sit_down(screen, running, PAIR)
    for name in ["Ana"] * 4 + ["Bo"] * 5:
        rule(seen({name: 1}))
    expect_call(screen, "Bo wins the game!")
    press(screen, "Round 5: Bo")
    screen.get_by_label("Who won", exact=True).select_option("Ana")
    press(screen, "Overrule")
    expect_call(screen, "Ana wins the game!")
    expect_tokens(screen, 5, 0)
    expect_call(screen, "It was won in round 5.")
    expect(screen.locator("#call")).not_to_contain_text("Bo")
    look(screen, "victory")


def test_practice_has_no_tokens_and_drops_a_best_that_was_overruled(screen, running, rule):
    sit_down(screen, running, {"Ana": 9}, "practice")
    rule(seen(wrong=["Ana"]))
    expect_call(screen, "Not that one!")
    throw(running)
    expect_call(screen, "Last round: Not that one!")
    expect(screen.locator("main")).not_to_contain_text("token", use_inner_text=True)
    rule(seen({"Ana": 4.0}))
    rule(seen({"Ana": 2.0}))
    expect(screen.locator(".bests b")).to_have_text(["2.00 s", "2.00 s"])
    press(screen, "Replay or overrule")
    screen.get_by_label("Who won", exact=True).select_option(label="Nobody")
    press(screen, "Overrule")
    expect(screen.locator(".bests b")).to_have_text(["4.00 s", "4.00 s"])
    look(screen, "practice")


def test_nothing_replaces_the_running_game_unasked(screen, running, rule):
    sit_down(screen, running, PAIR)
    rule(seen({"Ana": 1}))
    for name in ("Players", "New game", "Close", "Back to the game"):
        press(screen, name)
    expect_tokens(screen, 1, 0)
    for name in ("Players", "New game", "Start a new game", "Start the game"):
        press(screen, name)
    expect_tokens(screen, 0, 0)
    rule(seen({"Bo": 1}))

    remote = Remote(running.url)
    remote.post("demo")
    expect(screen.locator("#scores h2")).to_have_text(["Ana", "Bo", "Cleo"])
    look(screen, "demo")
    press(screen, "End the demo")
    expect_tokens(screen, 0, 1)

    screen.get_by_role("link", name="Past games").click()
    expect(screen.locator("article")).to_have_count(2)
    older = screen.locator("article").last
    older.get_by_role("button", name="Resume").click()
    press(screen, "Close")
    look(screen, "past")
    older.get_by_role("link", name="Open").click()
    expect(screen.locator("article")).to_contain_text("Round 1: Ana wins")
    expect(button(screen, "Replay or overrule")).to_be_enabled()
    assert [player["tokens"] for player in remote.state()["game"]["players"]] == [0, 1]


def test_a_choice_in_the_lobby_does_not_push_resume_away(screen, serve, running, rule):
    sit_down(screen, running, PAIR)
    rule(seen({"Ana": 1}))
    url = serve().url
    expect(button(screen, "Resume that game")).to_be_visible()
    with screen.expect_response("**/settings"):
        screen.get_by_label("Game", exact=True).select_option("no-rooms")
    screen.goto(url)
    press(screen, "Resume")
    expect_tokens(screen, 1, 0)


def assert_apart_and_whole(names):
    boxes = [name.bounding_box() for name in names.all()]
    for one, other in combinations(boxes, 2):
        overlaps = [
            min(one[at] + one[side], other[at] + other[side]) - max(one[at], other[at])
            for at, side in (("x", "width"), ("y", "height"))
        ]
        assert min(overlaps) <= 0
    assert min(box["width"] for box in boxes) > 40


def test_ten_long_names_at_the_table_and_on_the_scoreboard(screen, running, rule):
    sit_down(screen, running, {name: 1.2 * (place + 1) for place, name in enumerate(LONG_NAMES)})
    Remote(running.url).post("players", was=LONG_NAMES[0], name=LONG_NAMES[0], oclock=1.2, handicap_ms=500)
    expect(screen.locator("#scores li").first).to_contain_text("+0.5 s")
    look(screen, "ten")
    assert_apart_and_whole(names := screen.locator("#scores h2 span"))
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    assert_apart_and_whole(screen.locator(".seat.taken"))

    screen.goto(running.url + "panic-lab/scoreboard.html")
    rule(seen({LONG_NAMES[1]: 1}))
    expect(screen.locator("#news")).to_contain_text(f"{LONG_NAMES[1]} got it!")
    expect(screen.locator("#board b")).to_have_text(["0/5", "1/5", *["0/5"] * 8])
    look(screen, "scoreboard")
    assert_apart_and_whole(screen.locator("#board span"))
    expect(screen.locator("#board li").last).to_be_in_viewport(ratio=1)


def test_how_to_play_has_a_worked_chase(screen, running):
    screen.goto(running.url + "panic-lab/")
    expect(button(screen, "Start the game")).to_be_visible()
    press(screen, "How to play")
    expect(screen.get_by_role("dialog")).to_contain_text("5 tokens win the game")
    look(screen, "how")
    press(screen, "Follow it tile by tile")
    expect(screen.locator(".caption")).to_contain_text("Start at the")
    press(screen, "Next tile")
    look(screen, "walk")
    expect(screen.locator(".caption")).not_to_contain_text("Start at the")
