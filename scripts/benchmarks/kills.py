"""Kills `companion play` again and again, and checks that no verdict which reached the page is lost.

    scripts/benchmark kills [--kills 20] [--seed 1]

Half the kills come at a random moment, and half within 30 ms of a verdict, while its clip is being written.
"""

import argparse
import json
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from websockets.exceptions import ConnectionClosed

from companion.games.panic_lab.records.history import LoggedGame
from companion.records.clips import Clips
from companion.records.database import DATABASE_NAME
from companion.records.log import Records
from scripts.live_rig import SEATS, Remote, filmed_game, playing

Shown = dict[tuple[int, int], tuple[str, str | None, tuple[str, ...]]]


def note(state: Any, shown: Shown) -> None:
    game = state["game"]
    for round_ in game["rounds"]:
        shown[game["id"], round_["number"]] = (round_["verdict"], round_["winner"], tuple(round_["payers"]))


def play_until_killed(data: Path, video: Path, shown: Shown, rng: random.Random, at_verdict: bool) -> None:
    with playing(data, str(video)) as (process, url), (remote := Remote(url)).states() as states:
        offer = json.loads(states.recv())["game"]["offer"]
        assert bool(offer) or not shown, "the last game was not offered"
        if offer:
            remote.post(f"/api/records/{offer['id']}/resume").raise_for_status()
            remote.post("start")  # needed only if the kill came in the midst of a rematch
        else:
            remote.start(SEATS)
        before, kill_at = len(shown), time.monotonic() + (120 if at_verdict else rng.uniform(0, 15))
        with suppress(TimeoutError):
            while not (at_verdict and len(shown) > before):
                note(json.loads(states.recv(max(0, kill_at - time.monotonic()))), shown)
            time.sleep(rng.uniform(0, 0.03))
        process.kill()
        with suppress(ConnectionClosed):  # what was on its way counts as shown
            for message in states:
                note(json.loads(message), shown)


def lost(data: Path, shown: Shown) -> list[tuple[int, int]]:
    with closing(Records(data)) as records:
        kept = {
            (record.id, played.number): (played.ruling.verdict, played.winner, played.payers)
            for record in records.games()
            for played in LoggedGame(records, record.id).state.rounds
        }
    return [key for key, verdict in shown.items() if kept.get(key) != verdict]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, shown = random.Random(options.seed), Shown()
    with tempfile.TemporaryDirectory() as name:
        data = Path(name) / "data"
        video = filmed_game(Path(name), (800, 720), fps=15, rounds=3).film.write(Path(name) / "game.mp4")
        for kill in range(1, options.kills + 1):
            play_until_killed(data, video, shown, rng, at_verdict=kill % 2 == 0)
            print(f"kill {kill}: {len(shown)} verdicts shown so far", flush=True)
        missing = lost(data, shown)
        with closing(sqlite3.connect(data / DATABASE_NAME)) as db:
            (integrity,) = db.execute("PRAGMA integrity_check").fetchone()
        clips = Clips(data)
        files = [key for key in shown if clips.path(*key).exists()]
        broken = [key for key in files if clips.find(*key) is None]
    print(f"{options.kills} kills, {len(shown)} verdicts shown, {len(missing)} lost; database {integrity}")
    print(f"{len(files)} of those rounds have a clip, and {len(broken)} clips are broken")
    return int(bool(missing or broken) or not shown or integrity != "ok")


if __name__ == "__main__":
    sys.exit(main())
