"""The live table at 1080p30 with a page open: dropped frames, the delay to the winner, and memory.

    scripts/benchmark live [--minutes 30]

A simulated game plays in a loop from an MJPEG server, which costs as much to decode as a webcam does.
The server, `companion play` and Chromium all share this machine. Run it when nothing else does.
"""

import argparse
import itertools
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from companion.games.panic_lab.rules.stories import ROUND_TAIL_S
from scripts.live_rig import (
    QUIET_CHROMIUM,
    SEATS,
    CameraApp,
    Jpegs,
    Remote,
    as_jpegs,
    filmed_game,
    playing,
    report_memory,
)
from scripts.prepare_tests import find_browser

FPS = 30
WARM_UP_S = 3.0  # opening the stream is no part of play
SAMPLE_EVERY_S = 2.0
NOTE_WINNERS = """() => {
  window.winners = [];
  let last = "";
  new MutationObserver(() => {
    const text = document.querySelector("#call .shout")?.textContent ?? "";
    const winner = text !== last && text.match(/^(.*) (got it|wins the game)!$/)?.[1];
    last = text;
    if (winner) requestAnimationFrame(() => setTimeout(() => winners.push([winner, Date.now() / 1000])));
  }).observe(document.querySelector("#call"), { childList: true });
}"""


def measure(folder: Path, seconds: float) -> None:
    game = filmed_game(folder, (1920, 1080), FPS, rounds=5)
    jpegs = as_jpegs(game.film.frames(), quality=80)
    lap_s = len(jpegs) / FPS

    def looped() -> Jpegs:
        return ((lap * lap_s + due, jpeg) for lap in itertools.count() for due, jpeg in jpegs)

    with (
        CameraApp(looped) as app,
        playing(folder / "data", "999") as (play, url),
        sync_playwright() as browsers,
    ):
        remote, process = Remote(url), psutil.Process(play.pid)
        page = browsers.chromium.launch(executable_path=find_browser(), args=QUIET_CHROMIUM).new_page()
        page.goto(url + "panic-lab/")
        page.evaluate(NOTE_WINNERS)
        remote.start(SEATS)
        remote.post("/api/camera", source=app.url).raise_for_status()
        time.sleep(WARM_UP_S)

        def counters() -> tuple[float, ...]:
            seen = remote.get("api/camera")["frames_seen"]
            return seen, app.sent, sum(process.cpu_times()[:2]), time.time()

        before, memory_mb = counters(), []
        while time.time() - before[-1] < seconds:
            page.wait_for_timeout(1000 * SAMPLE_EVERY_S)
            memory_mb.append(process.memory_info().rss / 1e6)
        seen, sent, cpu_s, wall_s = (after - start for start, after in zip(before, counters(), strict=True))
        winners = [(name, at - app.started_at) for name, at in page.evaluate("winners")]

    print(f"{wall_s / 60:.1f} minutes at {sent / wall_s:.1f} fps, using {cpu_s / wall_s:.2f} of a core")
    print(f"frames: {sent:.0f} sent, {seen:.0f} refereed, {max(0, 1 - seen / sent):.2%} dropped")
    ends = [
        (true.winner, lap * lap_s + true.landings[0].landed_at + ROUND_TAIL_S)
        for lap in range(int(wall_s / lap_s) + 2)
        for true in game.rounds
    ]
    report_delays([end for end in ends if end[1] < wall_s], winners)
    report_memory("the companion", memory_mb)


def report_delays(ends: list[tuple[str | None, float]], winners: list[tuple[str, float]]) -> None:
    """From each round's true end, when that frame was sent, to the page's paint of the right name."""
    delays_ms = [
        1000 * (shown_at - ended_at)
        for winner, ended_at in ends
        for name, shown_at in winners
        if name == winner and -0.5 < shown_at - ended_at < 3
    ]
    print(f"winners: {len(delays_ms)} of {len(ends)} rounds showed the right one")
    if delays_ms:
        print(f"delay: {statistics.median(delays_ms):.0f} ms at the median, {max(delays_ms):.0f} ms at most")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    with tempfile.TemporaryDirectory() as name:
        measure(Path(name), 60 * parser.parse_args().minutes)
