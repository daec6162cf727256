"""A family comes back week after week: their names, an even game, the standings and past games, in a browser."""

import csv
import time
from itertools import islice

import httpx
from playwright.sync_api import expect

from scripts.family import Family, champions
from scripts.live_rig import Remote
from tests.browser import look
from tests.games.panic_lab.recorded import seen
from tests.games.panic_lab.web.screen import button, expect_call, expect_tokens, press, sit_down

WEEK_S = 7 * 24 * 3600


def play_for_weeks(running, monkeypatch, weeks):
    """Two games a week, the last of them now."""
    page, now = running.pages["panic-lab"], time.time()
    games = champions(page.session, Family(), seed=1, propose_every=4)
    with page.changing(), running.table.records.together(), monkeypatch.context() as patch:
        for ago in reversed(range(weeks)):
            patch.setattr("time.time", lambda ago=ago: now - ago * WEEK_S)
            list(islice(games, 2))


def test_names_are_tapped_and_handicaps_proposed_on_the_next_evening(screen, serve, running, monkeypatch):
    play_for_weeks(running, monkeypatch, 1)
    screen.goto((running := serve()).url + "panic-lab/")
    names = screen.get_by_role("group", name="Remembered players")
    expect(names.get_by_role("button")).to_have_text(["Child", "Dad", "Mum"])
    look(screen, "remembered")
    for name, oclock in {"Mum": 9, "Child": 3}.items():
        names.get_by_role("button", name=name).click()
        press(screen, f"Seat at {oclock} o'clock")
        expect(button(screen, f"Change {name}")).to_be_visible()

    press(screen, "Change Child")
    screen.get_by_label("Seat", exact=False).last.select_option(label="half past 12")
    screen.get_by_label("Wins with").select_option(label="2 tokens")
    screen.get_by_label("Never pays").check()
    look(screen, "terms")
    press(screen, "Save")
    expect(button(screen, "Change Child")).to_contain_text("needs 2, never pays")
    press(screen, "Propose handicaps")
    expect(screen.get_by_role("dialog")).to_contain_text("first guess: I have seen few times for Child")
    assert float(screen.get_by_label("Mum's handicap").input_value()) > 2
    look(screen, "proposal")
    screen.get_by_label("Mum's handicap").fill("6,5")
    press(screen, "Use these handicaps")
    expect(button(screen, "Change Mum")).to_contain_text("+6.5 s")
    press(screen, "Start the game")
    expect_tokens(screen, 0, 0)

    with (page := running.pages["panic-lab"]).changing():
        for round_ in (seen({"Mum": 1, "Child": 7}), seen({"Mum": 1}, ["Child"])):
            page.session.rule(round_, (1280, 720), None)
    expect_tokens(screen, 1, 1)
    expect(screen.locator("#scores .tokens > *")).to_have_count(5 + 2)
    expect_call(screen, "Child missed, but never pays.")
    look(screen, "targets")
    screen.get_by_title("Give Child a token").click()
    press(screen, "Give a token")
    expect_call(screen, "Child wins the game!")


def test_tokens_given_by_hand_survive_a_rename_and_a_return(page, running):
    sit_down(page, running, {"Anan": 9, "Bo": 3})
    page.get_by_title("Give Anan a token").click()
    for name in ("Give a token", "Players", "Change Anan"):
        press(page, name)
    page.get_by_role("dialog").get_by_label("Name").fill("Ana")
    for name in ("Save", "Change Ana", "Leave the game", "Ana", "Seat at 9 o'clock", "Back to the game"):
        press(page, name)
    expect(page.locator("#scores h2")).to_have_text(["Bo", "Ana"])
    expect_tokens(page, 0, 1)


def test_standings_have_a_span_a_chart_an_export_and_a_merge(screen, running, monkeypatch):
    play_for_weeks(running, monkeypatch, 6)
    remote = Remote(running.url)
    remote.post("leave", name="Mum")
    remote.start({"<b>Mmu": 9})
    remote.post("round", version=remote.state()["game"]["version"], winner="<b>Mmu")
    screen.goto(running.url + "panic-lab/standings.html")
    games = screen.locator("tr", has_text="Mum").locator("td").first
    expect(games).to_have_text("12")
    expect(screen.locator(".weeks g", has_text="Mum").locator("circle")).to_have_count(6)
    look(screen, "standings")

    press(screen, "Change <b>Mmu")
    screen.get_by_label("The same person as").select_option("Mum")
    look(screen, "merge")
    press(screen, "Merge")
    press(screen, "Merge for ever")
    expect(games).to_have_text("13")
    expect(screen.get_by_role("rowheader")).to_have_count(3)

    press(screen, "Today")
    expect(games).to_have_text("3")
    with screen.expect_download() as download:
        screen.get_by_text("Export CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["player"]: row["games"] for row in rows} == {"Mum": "3", "Dad": "3", "Child": "3"}
    screen.get_by_label("Until").fill("2001-01-01")
    expect(screen.get_by_role("alert")).to_have_text("The first day comes after the last.")


def test_the_running_game_is_marked_and_kept_and_a_deleted_one_leaves_a_page(page, running, rule):
    (remote := Remote(running.url)).start({"Ana": 9, "Bo": 3})
    rule(seen({"Ana": 1}))
    remote.post("new-game")
    remote.post("start")
    page.goto(running.url + "past.html")
    now, older = page.locator("article").first, page.locator("article").last
    expect(now).to_contain_text("On the table now")
    expect(now.get_by_role("button", name="Delete")).to_have_count(0)
    assert "on the table now" in httpx.delete(running.url + "api/records/2", trust_env=False).text
    look(page, "running")

    address = older.get_by_role("link", name="Open").get_attribute("href")
    press(page, "Delete")
    press(page, "Delete for ever")
    expect(page.locator("article")).to_have_count(1)
    for gone in (address, "/api/records/1.csv"):
        assert page.goto(running.url + gone[1:]).status == 404
        expect(page.locator("main")).to_contain_text(
            "There is no game 1 in the records. It may have been deleted."
        )
    look(page, "deleted")
