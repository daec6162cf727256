"""Records of each release open whole, and their players are remembered."""

import json
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from companion.games.panic_lab.records.history import LoggedGame
from companion.games.panic_lab.records.roster import Remembered
from companion.games.panic_lab.web.session import Session
from companion.records.database import DATABASE_NAME, RECORDS_FORMAT
from companion.records.log import Records
from tests.folders import FORMATS, ROOT

WITH_REDO = "records-1-with-redo"  # its JSON has what the release that wrote it made of each game
PLAYERS = {
    "records-1": [Remembered("Bo", 300), Remembered("Cleo"), Remembered("Zoë")],
    WITH_REDO: [
        Remembered("Bo", 300),
        Remembered("Cleo"),
        Remembered("Dima"),
        Remembered("zoë"),
    ],
}


@contextmanager
def started(folder):
    """As `companion play` starts."""
    with closing(Records(folder)) as records:
        records.take_over()
        session = Session(records)
        session.results.catch_up(threading.Event())
        yield session


def copied(sample, folder):
    folder.mkdir(exist_ok=True)
    return shutil.copy(FORMATS / f"{sample}.sqlite3", folder / DATABASE_NAME)


def stored(file, query="SELECT * FROM games JOIN events ON id = game"):
    with closing(sqlite3.connect(file)) as db:
        return db.execute(query).fetchall()


def account(log):
    game = log.state
    rounds = [
        [
            p.first.ruling.verdict,
            p.ruling.reason,
            p.winner,
            [*p.payers],
            p.void,
            p.hidden,
            game.tokens_after(p.number),
        ]
        for p in game.rounds
    ]
    undos = {"can_undo": len(log.done), "can_redo": len(log.undone)}
    return {"champion": game.champion, "tokens": game.tokens, **undos, "rounds": rounds}


@pytest.mark.parametrize("sample", [WITH_REDO, "records-2"])
def test_stored_games_keep_their_verdicts_and_scores(tmp_path, sample):
    copied(sample, tmp_path)
    expected = json.loads((FORMATS / f"{sample}.json").read_text("utf-8"))
    with started(tmp_path) as session:
        assert {game: account(session.log_of(int(game))) for game in expected} == expected


def test_format_2_keeps_its_players(tmp_path):
    copied("records-2", tmp_path)
    with started(tmp_path) as session:
        assert session.roster.players == [
            Remembered("Bo", 6500),
            Remembered("Guest", listed=False),
            Remembered("Zoë", target=3, never_pays=True),
        ]


@pytest.mark.parametrize("sample", PLAYERS)
def test_players_of_stored_games_are_remembered_with_their_last_handicap(tmp_path, sample):
    events = stored(file := copied(sample, tmp_path))
    with started(tmp_path):
        assert (stored(file), stored(file, "PRAGMA user_version")) == (events, [(RECORDS_FORMAT,)])
    with closing(Records(tmp_path)) as records:
        for game in records.games():
            records.delete(game.id)
    with started(tmp_path) as session:
        assert session.roster.players == PLAYERS[sample]


def test_only_looking_at_older_records_leaves_them_as_they_are(tmp_path):
    file = copied(WITH_REDO, tmp_path)
    with closing(Records(tmp_path)) as records:
        assert LoggedGame(records, 1).state.rounds
    assert file.read_bytes() == (FORMATS / f"{WITH_REDO}.sqlite3").read_bytes()


# It stops at each statement from the first that writes, and the folder is copied as a kill would leave it.
# With a cache of one page, SQLite spills into the file before a commit, and so needs its journal afterwards.
STEPPING = """
import pathlib, sqlite3, sys
from tests.games.panic_lab.records.test_migration import started

def step(statement):
    if not statement.startswith("SELECT"):
        print(statement.split()[0], flush=True)
        sys.stdin.readline()

def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(step)
    return db

sqlite3.connect = connect
with started(pathlib.Path(sys.argv[1])):
    pass
"""


@contextmanager
def stepping(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STEPPING, folder], cwd=ROOT, text=True, **pipes) as program:

        def steps():
            for line in program.stdout:
                yield line.strip()
                print(file=program.stdin, flush=True)

        try:
            yield steps()
        finally:
            program.kill()


def test_a_kill_at_any_step_of_the_migration_loses_nothing(tmp_path):
    events, left = stored(copied(WITH_REDO, tmp_path / "whole")), {}
    with stepping(tmp_path / "whole") as steps:
        for number, step in enumerate(steps):
            left[shutil.copytree(tmp_path / "whole", tmp_path / str(number))] = step
    assert {"CREATE", "REPLACE", "COMMIT"} <= set(left.values())

    copied(WITH_REDO, killed := tmp_path / "killed")
    with stepping(killed) as steps:
        assert "COMMIT" in steps  # it waits there, and is killed
    assert (killed / f"{DATABASE_NAME}-journal").exists()

    for folder in (*left, killed):
        with started(folder) as session:
            assert session.roster.players == PLAYERS[WITH_REDO]
        assert stored(folder / DATABASE_NAME) == events
        assert stored(folder / DATABASE_NAME, "PRAGMA integrity_check") == [("ok",)]
