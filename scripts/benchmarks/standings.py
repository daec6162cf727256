"""How long the standings take to open, with so many games stored and with ten times as many.

    scripts/benchmark standings [--games 100]

The games are copies of twenty that a made-up family played, five to a week. Times are of `companion play`.
"""

import argparse
import sqlite3
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import httpx
import psutil

from companion.games.panic_lab.web.session import Session
from companion.records.database import DATABASE_NAME
from companion.records.log import Records
from scripts.family import Family, champions
from scripts.live_rig import playing

PLAYED = 20
APART_S = 7 * 24 * 3600 / 5
REPEATS = 10


def store(folder: Path, games: int) -> None:
    with closing(Records(folder)) as records, records.together():
        list(islice(champions(Session(records), Family(), seed=1, propose_every=5), PLAYED))
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as db, db:
        for copy in range(PLAYED, games):
            place = {"id": copy + 2, "of": copy % PLAYED + 1, "ago": copy * APART_S}
            db.execute(
                "INSERT INTO games SELECT :id, kind, started_at - :ago FROM games WHERE id = :of", place
            )
            db.execute(
                "INSERT INTO events SELECT :id, number, at - :ago, event FROM events WHERE game = :of", place
            )


def opening(pid: int, url: str, games: int, repeats: int = 1) -> str:
    process, client = psutil.Process(pid), httpx.Client(trust_env=False, timeout=3600)
    cpu_s, clock_s = sum(process.cpu_times()[:2]), time.perf_counter()
    for _ in range(repeats):
        assert [each["games"] for each in client.get(url + "panic-lab/api/standings").json()] == [games] * 3
    cpu_s, clock_s = sum(process.cpu_times()[:2]) - cpu_s, time.perf_counter() - clock_s
    return f"{1000 * cpu_s / repeats:.0f} ms of processor ({1000 * clock_s / repeats:.0f} by the clock)"


def measure(folder: Path, games: int) -> None:
    store(folder, games)
    with playing(folder, "999") as (play, url):
        print(f"{games} games, once after an upgrade: {opening(play.pid, url, games)}")
        while not list(folder.glob("panic-lab-results-*.json")):
            time.sleep(0.1)
    with playing(folder, "999") as (play, url):
        print(f"{games} games, first after a start: {opening(play.pid, url, games)}")
        print(f"{games} games, after that: {opening(play.pid, url, games, REPEATS)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    fewer = parser.parse_args().games
    for count in (fewer, 10 * fewer):
        with tempfile.TemporaryDirectory() as name:
            measure(Path(name), count)
