"""What a loser is shown, and what is kept of it."""

import tempfile
from contextlib import closing
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect

from companion.games.panic_lab.drawing.case import Case, Mark
from companion.games.panic_lab.refereeing.referee import Rolled
from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.reasons import Trouble
from companion.games.panic_lab.rules.rounds import Seat
from companion.games.panic_lab.rules.slips import SlipKind, slip_to
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.games.panic_lab.web.exhibits import finish_of
from companion.records.clips import Clips
from companion.records.recorder import Recorder
from companion.simulation.camera import Camera
from scripts.live_rig import Remote
from tests.browser import look
from tests.games.panic_lab.recorded import OTHER_ROLL, seen
from tests.games.panic_lab.web.screen import (
    button,
    expect_call,
    expect_playing,
    expect_tokens,
    press,
    sit_down,
)
from tests.reel import Reel

ANA, MING, LAYLA = "Ana🦊", "李明", "ليلى"
SEATS = {ANA: 9, MING: 1, LAYLA: 5}
SIZE = (960, 720)
RING_DRAWN = """() => Promise.all([...document.querySelectorAll("#finish image")].map(
  tile => Object.assign(new Image(), { src: tile.href.baseVal }).decode()))"""


@pytest.fixture(scope="module")
def filmed(pieces):
    """Ana lands 200 ms before Ming, and Layla where one slip leads. Its frames, its round and its clip."""
    game = ScriptedGame(lay_table(pieces, seed=5, camera=Camera(SIZE)), SEATS, fps=15)
    table = game.throw(ANA).table
    ring = table.ring
    slips = {index: slip for index in table.wrong if (slip := slip_to(ring, table.roll, index))}
    astray = max(slips, key=lambda index: (slips[index].kind is not SlipKind.TWIN, table.pixel(index)[1]))
    game.land(ANA, table.answer, after=1.0)
    game.land(MING, table.answer, after=1.2, stay=1.4)
    game.land(LAYLA, astray, after=1.1)
    frames, clips = list(game.film.frames()), Clips(None)
    with closing(Recorder(clips)) as recorder:
        for frame in frames:
            recorder.add(frame)
        recorder.save(1, 1, 0)
    (ruled,) = referee_frames(frames, [Seat(name, hour) for name, hour in SEATS.items()]).rounds
    return frames, ruled.round, clips.read(1, 1)


@pytest.fixture
def play(running, filmed):
    """Hands the table the filmed round, or a changed one, with its clip."""

    def play(round_=filmed[1]):
        game = running.pages["panic-lab"]
        with game.changing():
            number = game.session.rule(round_, SIZE, None)
            running.table.clips.keep(game.session.log.id, number, filmed[2])

    return play


def loaded(page):
    page.wait_for_function("() => [...document.images].every(image => image.naturalWidth)")


def clock(page):
    return float(page.locator(".close-up output").inner_text().split()[0])


def test_a_close_round_a_fine_and_an_overrule(screen, running, play):
    sit_down(screen, running, SEATS)
    play()
    panel = screen.locator("#finish")
    expect(panel.locator("h3")).to_contain_text(ANA)
    expect(panel.locator(".touches .tag")).to_have_text([f"{ANA}★", f"{MING}✓"])
    loaded(screen)
    look(screen, "pile")
    window = panel.locator(".film").bounding_box()
    for tag in panel.locator(".rim .tag").all():
        box = tag.bounding_box()
        gaps = (
            abs(box[at] + box[side] / 2 - window[at] - window[side] / 2) - box[side] / 2
            for at, side in (("x", "width"), ("y", "height"))
        )
        assert max(gaps) > window["width"] / 4, "the fingers are in the middle"
    down = clock(screen)
    assert down == pytest.approx(1.0, abs=0.2)
    press(screen, "One frame back")
    assert down - clock(screen) == pytest.approx(1 / 15, abs=0.002)
    press(screen, f"{MING}: down")
    assert clock(screen) > down
    screen.get_by_label("Names").uncheck()
    expect(panel.locator(".rim")).to_be_hidden()

    press(screen, f"Why {LAYLA} pays")
    expect(panel.locator("figcaption")).to_have_text([f"✗ {LAYLA}", "✓ Right"])
    expect(panel.locator(".rim .tag")).to_have_text(f"{LAYLA}✗")
    expect(panel.locator(".slip")).to_contain_text("You get there if you")
    loaded(screen)
    screen.evaluate(RING_DRAWN)
    look(screen, "fine")

    press(screen, "The pile")
    press(screen, "Replay or overrule")
    screen.get_by_label("Who won", exact=True).select_option(MING)
    look(screen, "replay")
    press(screen, "Overrule")
    expect(panel.locator(".touches .tag")).to_have_text([f"{ANA}✓", f"{MING}★"])
    expect(panel).to_contain_text(f"The players decided that {MING} won.The camera thought: {ANA}")
    loaded(screen)
    look(screen, "overruled")
    press(screen, "Players")
    expect(panel).to_be_hidden()
    expect(screen.locator(".seat.free").first).to_be_visible()


def test_too_close_takes_one_tap(screen, running, play, filmed):
    sit_down(screen, running, SEATS)
    first = next(stop for stop in filmed[1].stops if stop.players[0] == ANA)
    stops = tuple(
        replace(stop, landed_at=first.landed_at, moving_at=first.moving_at) for stop in filmed[1].stops
    )
    play(replace(filmed[1], stops=stops, overlaps=()))
    expect(button(screen, f"{ANA} was first")).to_be_visible()
    expect(button(screen, f"{LAYLA} was first")).to_have_count(0)
    loaded(screen)
    look(screen, "too-close")
    press(screen, f"{MING} was first")
    expect_tokens(screen, 0, 1, 0)


def test_an_unclear_round_ticks_nobody(page, running, play, filmed):
    sit_down(page, running, SEATS)
    play(replace(filmed[1], upset=Trouble.LOST))
    press(page, "Replay or overrule")
    expect(page.locator(".lanes")).to_contain_text(f"? {ANA}")
    assert not set("✓★✗") & set(page.locator(".player").text_content())
    played = running.pages["panic-lab"].session.game.played(1)
    assert {hand.mark for hand in Case.as_played(played).hands} == {Mark.UNSURE}


def test_the_clip_follows_the_players_word(running, play, monkeypatch):
    Remote(running.url).start(SEATS, "referee")
    play()
    word = {"winner": MING, "payers": [ANA]}
    httpx.post(running.url + "panic-lab/api/games/1/rounds/1/overrule", json=word).raise_for_status()
    case, written = Case.as_played(running.pages["panic-lab"].session.game.played(1)), []
    assert {hand.name: hand.mark for hand in case.hands} == {ANA: "wrong", MING: "wins", LAYLA: "unsure"}
    monkeypatch.setattr(
        "companion.games.panic_lab.drawing.finish.write", lambda _, text, *__: written.append(text)
    )
    finish_of(case, running.table.clips.find(1, 1))
    assert f"{MING} wins" in written
    assert {text.partition(ANA)[0] for text in written if f"{ANA} wins" in text} == {
        "The players decided. The camera thought: "
    }


def test_at_the_limit_the_page_asks_and_a_pinned_clip_stays(page, running, play, filmed):
    clips = running.table.clips
    clips.choose(keep=True, budget_bytes=round(2.5 * len(filmed[2])))
    sit_down(page, running, SEATS)
    for _ in range(3):
        play()
    expect_tokens(page, 3, 0, 0)
    press(page, f"Round 1: {ANA}")
    with page.expect_response("**/pin"):
        page.get_by_label("Pin this clip").check()
    press(page, "Close")
    assert [each.number for each in clips.stored()] == [1, 2]
    press(page, "Choose what to clear")
    clear = page.get_by_role("button", name="Clear the clips of every game")
    expect(clear).to_be_visible()
    look(page, "limit")
    clear.click()
    press(page, "Delete those clips")
    expect(button(page, "Choose what to clear")).to_be_hidden()
    assert [each.number for each in clips.stored()] == [1, 3]
    page.get_by_label("Store a clip of each round").uncheck()
    expect(page.locator("#tools")).to_contain_text("Clips: off")
    play()
    assert [each.number for each in clips.stored()] == [1, 3]


def test_with_storing_off_a_whole_game_leaves_no_picture(page, serve, filmed, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    running = serve(reel := Reel(), keep_pictures=False)
    sit_down(page, running, SEATS)
    api = running.url + "panic-lab/api/"
    version = Remote(running.url).state()["game"]["version"]
    httpx.post(api + "tokens", json={"version": version, "changes": {ANA: 4}}).raise_for_status()
    reel.play(filmed[0])
    expect_call(page, f"{ANA} wins the game!")
    expect(page.get_by_alt_text("The tile, close up")).to_have_js_property("naturalWidth", 520)
    press(page, "Slow motion")
    expect_playing(page.get_by_label("The photo finish"))
    assert httpx.get(api + "games/1/rounds/1/chase.jpg").is_success
    assert "switched off" in httpx.post(api + "film/video", content=filmed[2]).text
    assert "--keep-no-pictures" in httpx.post(api + "pictures", json={"keep": True}).text
    for file in (path for path in tmp_path.rglob("*") if path.is_file()):
        assert not any(sign in file.read_bytes() for sign in (b"ftyp", b"JFIF", b"\x89PNG", b"x264")), file


def test_show_me_never_shows_the_round_before(page, running, rule):
    sit_down(page, running, {"Ana": 9}, "practice")
    rule(before := seen({"Ana": 1}))
    expect_call(page, "1.00 s")
    game = running.pages["panic-lab"]
    with game.changing():
        game.session.hunt, game.session.shown = Rolled(30, OTHER_ROLL, before.ring), None
    press(page, "Show me")
    expect_call(page, "roll the dice")
    expect(page.locator("dialog")).to_have_count(0)
    rule(seen(roll=OTHER_ROLL))
    expect(page.locator("dialog")).to_contain_text(f"{OTHER_ROLL.lab} lab, and go {OTHER_ROLL.direction}")


def test_the_page_says_that_it_is_looking(page, running, rule):
    sit_down(page, running, {"Ana": 9, "Bo": 3})
    game = running.pages["panic-lab"]
    with game.changing():
        game.session.examining = True
    expect_call(page, "I am looking")
    with game.changing():
        game.session.examining = False
    rule(seen({"Ana": 1}))
    expect_call(page, "Ana got it!")


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("bytes=2-4", 206, b"234"),
        ("bytes=8-", 206, b"89"),
        ("bytes=10-", 416, b""),
        ("x", 200, b"0123456789"),
    ],
)
def test_a_clip_is_served_in_parts(running, asked, status, part):
    running.table.clips.keep(1, 1, b"0123456789")
    reply = httpx.get(running.url + "panic-lab/api/games/1/rounds/1/clip.mp4", headers={"range": asked})
    assert (reply.status_code, reply.content) == (status, part)
