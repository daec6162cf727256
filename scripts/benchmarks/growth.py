"""Costs that must not grow with the records: starting practice, Undo, an idle tab, and the CSV's cost a round.

    scripts/benchmark growth [--games 500] [--rounds 200]

Each is measured at that size and at ten times that size, as the processor time of `companion play`.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import httpx
import psutil

from companion.games.panic_lab.records.history import LoggedGame
from companion.games.panic_lab.rules.chase import ROLLS, Variant, solve
from companion.games.panic_lab.rules.events import Configured, Event, Mode, Player, Ruled, Seated, Started
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.rounds import RingTile, Round, Stop
from companion.records.log import Records
from scripts.live_rig import Remote, playing

REPEATS = 40
IDLE_S = 10
AT_REST_SHARE = 0.1  # of a core: below this, the work that follows a start is over


def store(folder: Path, games: int, rounds: int, mode: Mode) -> None:
    tiles = Variant.FULL.tiles
    ring = tuple(
        RingTile(tile, (index, 0), ((0, 0), (1, 0), (1, 1), (0, 1))) for index, tile in enumerate(tiles)
    )
    answer = solve(tiles, ROLLS[0]).index or 0
    round_ = Round(
        10, 20, ring, ROLLS[0], (Stop(("Ana",), (answer,), 11, 10.97, 20, None, (answer, 0), (1,), (1,)),)
    )
    players = [Player("Ana", 9, 1), Player("Bo", 3, 2)][: 1 if mode is Mode.PRACTICE else 2]
    opening: list[Event] = [*map(Seated, players), Configured(Variant.FULL, mode), Started("Ana")]
    events = [*opening, *[Ruled(round_, judge(round_), (1280, 720))] * rounds]
    with closing(Records(folder)) as records, records.together():
        for _ in range(games):
            game = LoggedGame(records)
            for event in events:
                game.add(event)


def cost_ms(pid: int, work: Callable[[], object], repeats: int) -> float:
    process = psutil.Process(pid)
    while process.cpu_percent(1) > 100 * AT_REST_SHARE:
        pass
    before = sum(process.cpu_times()[:2])
    for _ in range(repeats):
        work()
    return 1000 * (sum(process.cpu_times()[:2]) - before) / repeats


def with_games(folder: Path, games: int) -> None:
    store(folder, games, 5, Mode.PRACTICE)
    with playing(folder, "999") as (play, url):
        remote = Remote(url)

        def practise() -> None:
            remote.post("new-game").raise_for_status()
            remote.start({"Ana": 9}, "practice")
            assert remote.state()["game"]["practice"]["best_s"] == 1

        start_ms = cost_ms(play.pid, practise, REPEATS)
        memory_mb = psutil.Process(play.pid).memory_info().rss / 1e6
    print(f"{games} games: starting practice takes {start_ms:.0f} ms, in {memory_mb:.0f} MB")


def with_rounds(folder: Path, rounds: int) -> None:
    store(folder, 1, rounds, Mode.QUIET)
    with playing(folder, "999") as (play, url), (remote := Remote(url)).states():
        remote.post("/api/records/1/resume").raise_for_status()

        def decide_and_undo() -> None:
            remote.post(f"games/1/rounds/{rounds}/overrule", winner="Bo").raise_for_status()
            remote.post("undo").raise_for_status()

        def export() -> None:
            httpx.get(url + "api/records/1.csv", trust_env=False, timeout=600).raise_for_status()

        undo_ms, idle_ms = (
            cost_ms(play.pid, decide_and_undo, REPEATS),
            cost_ms(play.pid, lambda: time.sleep(1), IDLE_S),
        )
        csv_ms = cost_ms(play.pid, export, 3)
    print(
        f"{rounds} rounds: an overrule and its Undo take {undo_ms:.0f} ms, an idle tab {idle_ms:.0f} ms a second, "
        f"and the CSV {csv_ms / rounds:.2f} ms a round"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    for measure, size in ((with_games, options.games), (with_rounds, options.rounds)):
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as name:
                measure(Path(name), size * times)
