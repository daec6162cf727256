"""What other programs, and age, do to the records and the server."""

import logging
import random
import shutil
import socket
import sqlite3
from contextlib import closing

import httpx
import pytest

from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.records.database import DATABASE_NAME
from companion.records.lock import AlreadyRunning
from companion.web.server import serving
from scripts.live_rig import Remote
from tests.browser import pages
from tests.games.panic_lab.recorded import SIZE, seen


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_log_path", lambda *_, **__: tmp_path / "own")


def win(running, name):
    page = running.pages["panic-lab"]
    with page.changing():
        page.session.rule(seen({name: 1}, {"Ana", "Bo"} - {name}), SIZE, None)


def started(serve):
    running = serve()
    Remote(running.url).start({"Ana": 9, "Bo": 3})
    win(running, "Ana")
    return running, running.table.records.folder / DATABASE_NAME


def offered(running):
    return Remote(running.url).state()["game"]["offer"]["headline"]


def test_a_second_companion_points_to_the_first(serve):
    first = serve()
    with pytest.raises(AlreadyRunning, match=first.url), serving(pages(), first.table.records.folder):
        pass


def test_a_lock_is_named_and_what_it_kept_out_is_added_at_the_next_start(serve, tmp_path, caplog):
    with serving(pages(), tmp_path / "data") as running:
        _, file = started(lambda: running)
        other = sqlite3.connect(file)
        other.execute("BEGIN EXCLUSIVE")
        win(running, "Ana")
        assert running.table.notices()[0].startswith("Another program has locked the records.")
    other.close()
    assert "unsaved-games.json" in caplog.text
    assert offered(serve()) == "After 2 rounds: Ana 2, Bo 0"
    assert not list(tmp_path.rglob("*unsaved*"))


def test_a_read_only_folder_is_named_at_the_start_and_loses_nothing(serve, tmp_path, monkeypatch):
    folder, connect = tmp_path / "data", sqlite3.connect
    with serving(pages(), folder) as running:
        started(lambda: running)
    with monkeypatch.context() as patch:
        # Permissions do not hold root back, so SQLite is told, and the rescue's place is taken.
        patch.setattr(
            "sqlite3.connect", lambda path, **rest: connect(f"{path.as_uri()}?mode=ro", uri=True, **rest)
        )
        (blocker := folder / "unsaved-games.part").mkdir()
        with serving(pages(), folder) as running:
            assert running.table.notices()[0].startswith("The data folder is read-only.")
            Remote(running.url).post("/api/records/1/resume").raise_for_status()
            win(running, "Ana")
            assert str(tmp_path / "own") in running.table.notices()[0]
    blocker.rmdir()
    assert offered(serve()) == "After 2 rounds: Ana 2, Bo 0"


def test_a_file_that_was_swapped_for_an_older_copy_gets_the_evening_again(serve, tmp_path):
    running, file = started(serve)
    shutil.copy(file, older := tmp_path / "older")
    win(running, "Ana")
    older.replace(file)
    win(running, "Ana")
    assert running.table.notices()[0].startswith("Another program replaced the records file.")
    assert offered(serve()) == "After 3 rounds: Ana 3, Bo 0"


def play_both_games(running):
    started(lambda: running)
    remote = Remote(running.url)
    remote.post("games/1/rounds/1/overrule", winner="Bo").raise_for_status()
    keepers = ["ranger-rosa", "big-bruno"]
    remote.post(
        "/terrorarium/api/start", keepers=keepers, difficulty="easy", seed=1, help="all"
    ).raise_for_status()
    with (page := running.pages["terrorarium"]).changing():
        for _ in range(6):
            page.session.play(CarefulBot().choose(page.session.state))


def test_one_damaged_byte_marks_one_game_at_most(serve):
    play_both_games(running := serve())
    rng, damaged = random.Random(1), set()
    with (
        closing(sqlite3.connect(serve().table.records.folder / DATABASE_NAME, isolation_level=None)) as db,
        httpx.Client(base_url=running.url, trust_env=False) as client,
    ):
        db.executescript("DROP TRIGGER append_only; PRAGMA synchronous = OFF")
        events = db.execute("SELECT game, number, CAST(event AS BLOB) FROM events").fetchall()
        change = "UPDATE events SET event = CAST(? AS TEXT) WHERE game = ? AND number = ?"
        for game, number, whole in rng.choices(events, k=80):
            spoilt = bytearray(whole)
            spoilt[rng.randrange(len(spoilt))] ^= 1 << rng.randrange(8)
            db.execute(change, (bytes(spoilt), game, number))
            marked = {each["id"] for each in client.get("api/records").json()["games"] if each["damaged"]}
            assert marked <= {game}
            damaged |= marked
            for path in (f"api/records/{game}.csv", f"panic-lab/api/summary.html?game={game}"):
                assert client.get(path).status_code in (200, 400)
            db.execute(change, (whole, game, number))
        assert damaged == {1, 2}

        db.execute("UPDATE events SET event = CAST(x'7bff' AS TEXT) WHERE number = 1")
    remote = Remote(serve().url)
    assert remote.state()["game"]["offer"] is None
    for game in (1, 2):
        assert "damaged" in remote.post(f"/api/records/{game}/resume").json()["error"]
        httpx.delete(f"{remote.url}api/records/{game}", trust_env=False).raise_for_status()
    assert remote.get("api/records")["total"] == 0


def test_a_client_that_never_reads_does_not_spoil_the_exit(tmp_path, caplog):
    with socket.socket() as line, serving(pages(), tmp_path / "data") as running:
        port = httpx.URL(running.url).port
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.connect(("127.0.0.1", port))
        line.sendall(b"GET /fonts/body.ttf HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n\r\n" % port * 200)
        assert line.recv(12) == b"HTTP/1.1 200"
        Remote(running.url).get("api/games")
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []
