"""Real video, the real referee and a real browser."""

import csv
import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.videos import Video
from companion.records import clips
from companion.simulation.camera import Camera
from scripts.live_rig import Remote
from tests.games.panic_lab.web.screen import button, expect_call, expect_tokens, join, press, start, until
from tests.reel import Reel

ZOE, SUM = "<b>Zoë</b>", "=1+1"
SEATS = {ZOE: 9, SUM: 3}
PIXELS = """video => {
  const pen = new OffscreenCanvas(64, 64).getContext("2d");
  pen.drawImage(video, 0, 0, 64, 64);
  return pen.getImageData(0, 0, 64, 64).data.filter((_, place) => place % 4 === 1).join();
}"""


@pytest.fixture(scope="module")
def filmed(pieces, tmp_path_factory):
    """The video, its rounds, and the time by which each one's hands have left."""
    game, ends = ScriptedGame(lay_table(pieces, seed=5, camera=Camera((800, 720))), SEATS, fps=15), []
    for number in range(4):
        table = game.throw(ZOE).table
        game.land(SUM if number == 1 else ZOE, table.answer, after=1.0)
        if number == 0:
            game.land(SUM, table.answer, after=1.5, stay=1.2)
        if number == 2:
            game.land(SUM, min(table.wrong, key=lambda index: table.pixel(index)[1]), after=1.1)
        ends.append(game.film.duration)
        game.wait(1.0 if number == 1 else 0)
    return game.film.write(tmp_path_factory.mktemp("film") / "game.mp4"), game.rounds, ends


def companion(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


def watch_the_replay(page):
    press(page, "Replay or overrule")
    video, slider = page.locator("video"), page.get_by_label("Frame", exact=True)
    expect(video).to_have_js_property("readyState", 4)
    before = video.evaluate(PIXELS)
    page.get_by_label("Speed").select_option("Full speed")
    press(page, "Play")
    expect(slider).to_have_value(slider.get_attribute("max"))
    expect(video).to_have_js_property("seeking", False)
    assert video.evaluate(PIXELS) != before
    assert video.evaluate("video => video.getVideoPlaybackQuality().totalVideoFrames") > 15

    hands = page.locator("dialog .hand text:not(.edge)")
    press(page, f"{SUM} lands on the right tile")
    expect(hands).to_have_text([f"★ {ZOE}", f"✓ {SUM}"])
    time = video.evaluate("video => video.currentTime")
    press(page, "Back one frame")
    expect(hands).to_have_text([f"★ {ZOE}"])
    assert time - video.evaluate("video => video.currentTime") == pytest.approx(1 / 15, abs=0.002)


def test_a_whole_game(page, serve, filmed):
    video, rounds, ends = filmed
    frames, running = Video(video).frames(), serve(reel := Reel())
    page.goto(running.url)
    page.get_by_role("link", name="Play Panic Lab").click()
    reel.play(until(frames, 0))
    expect(page.locator("#advice")).to_contain_text("I can see all 25 tiles")
    join(page, SEATS)
    with page.expect_response("**/settings"):
        page.get_by_label("Tokens to win").select_option("3")
    press(page, "Start the game")
    expect_call(page, "roll the dice!")

    reel.play(until(frames, rounds[0].rolled_at + 1.6))
    expect(page.get_by_label("The roll")).to_contain_text(f"{rounds[0].table.roll.lab} lab")
    assert "chase" not in json.dumps(Remote(running.url).state()), "a hand is down, but the round is not over"
    reel.play(until(frames, ends[0]))
    expect_call(page, f"{ZOE} got it!")
    assert int(page.locator("#call .figure").inner_text().split()[1]) == pytest.approx(500, abs=135)
    expect(page.locator("#view .chase .answer")).to_be_visible()
    expect_tokens(page, 1, 0)

    watch_the_replay(page)
    page.get_by_label("Who won", exact=True).select_option(SUM)
    press(page, "Overrule")
    expect_tokens(page, 0, 1)
    press(page, "↶ Undo the decision of round 1")
    expect_tokens(page, 1, 0)
    reel.play(until(frames, ends[1]))
    expect_tokens(page, 1, 1)

    serve(reel := Reel())
    press(page, "Resume that game")  # the open page has found the new server by itself
    expect_tokens(page, 1, 1)
    reel.play(until(frames, ends[2]))
    expect_call(page, f"{SUM} gives a token back.")
    reel.play(frames)
    expect_call(page, f"{ZOE} wins the game!")
    expect_tokens(page, 3, 0)
    press(page, "Rematch")
    expect_tokens(page, 0, 0)

    page.get_by_role("link", name="Past games").click()
    won = page.locator("article", has_text=f"{ZOE} won in 4 rounds")
    expect(won.locator("table", has_text="Rounds won").locator("tr")).to_have_text([f"{ZOE}3", f"{SUM}1"])
    with page.expect_download() as download:
        won.get_by_text("Export CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["player"] for row in rows if row["won"] == "True"] == [ZOE, f"'{SUM}", *[ZOE] * 2]
    assert float(rows[0]["reaction_s"]) == pytest.approx(1.0, abs=0.25)

    assert len(list((running.table.records.folder / "clips").iterdir())) == 4
    won.get_by_text("Delete").click()
    press(page, "Delete for ever")
    expect(page.locator("article")).to_have_count(1)
    assert list((running.table.records.folder / "clips").iterdir()) == []


def test_disputes_are_saved_and_refereed_again(page, serve, filmed, tmp_path):
    video, _, ends = filmed
    running, folder = serve(reel := Reel()), tmp_path / "Zoë's disputes"
    start(page, running.url, SEATS, "Stay quiet until a dispute")
    reel.play(until(Video(video).frames(), ends[1]))
    expect(button(page, "Round 2: …")).to_be_visible()
    assert "winner" not in json.dumps(Remote(running.url).state())
    press(page, "Dispute")
    expect_call(page, f"{SUM} got it!")
    press(page, "Replay or overrule")
    page.get_by_label("What happened").fill("She was not even close")
    with page.expect_download() as download:
        press(page, "Save this round as a file")
    download.value.save_as(by_button := folder / download.value.suggested_filename)
    with zipfile.ZipFile(by_button) as archive:
        assert json.loads(archive.read("dispute.json"))["said"]["note"] == "She was not even close"

    data = running.table.records.folder
    saved = companion("save-dispute", "--data", data, "--round", 1, "--winner", SUM, "--out", folder)
    assert saved.returncode == 0, saved.stderr
    shutil.copy(video, folder / "not one.zip")
    replayed = companion("replay-disputes", folder, "--json")
    lines = [json.loads(line) for line in replayed.stdout.splitlines()]
    assert [(line["status"], line.get("winner")) for line in lines] == [
        ("disagrees", ZOE),
        ("agrees", SUM),
        ("refused", None),
    ]
    assert replayed.returncode == 1


def test_a_full_disk_stops_the_clips_and_not_the_game(page, serve, filmed, monkeypatch):
    video, rounds, ends = filmed
    frames, running = Video(video).frames(), serve(reel := Reel())
    start(page, running.url, SEATS)
    monkeypatch.setattr(clips, "KEEP_FREE_BYTES", 10**18)
    running.table.records._file._db.execute("PRAGMA max_page_count = 1")
    reel.play(until(frames, ends[0]))
    expect_tokens(page, 1, 0)
    expect(page.locator(".notices")).to_contain_text("The disk is full")
    running.table.records._file._db.execute("PRAGMA max_page_count = 100000")
    expect(page.locator(".notices")).to_contain_text("only the last few rounds")
    press(page, "Replay or overrule")
    expect(page.locator("dialog video")).to_have_js_property("readyState", 4)
    press(page, "Close")

    reel.play(until(frames, rounds[1].rolled_at + 0.9))
    expect_call(page, "Find it!")
    press(page, "Show us")
    expect(button(page, "Why there?")).to_be_visible()
    expect(page.locator("#rounds button")).to_have_count(2)
    expect(page.locator("#view .chase .answer")).to_be_visible()
