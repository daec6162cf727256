"""The append-only event log of every game, in SQLite. It knows no game: an event is a JSON object."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from companion.errors import InputError

RECORDS_FORMAT = 1
DATABASE_NAME = "records.sqlite3"
UNDO = "undo"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    started_at REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TRIGGER IF NOT EXISTS append_only BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are never changed'); END;
PRAGMA user_version = {RECORDS_FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class Entry:
    number: int
    """Its place in the game's log, from 1."""
    at: float
    """Seconds since 1970."""
    event: dict[str, Any]


@dataclass(frozen=True)
class GameRecord:
    id: int
    kind: str
    started_at: float


def default_folder() -> Path:
    return platformdirs.user_data_path("table-companion", appauthor=False)


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that count: all but the undone ones and the undos."""
    undone = {entry.event["entry"] for entry in entries if entry.event.get("type") == UNDO}
    return [e for e in entries if e.number not in undone and e.event.get("type") != UNDO]


class Records:
    """Safe to share between threads. A write is on the disk when its call returns.

    If the disk is full, writes wait in memory, `unsaved` says so, and each later write tries them again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._waiting_games: list[GameRecord] = []
        self._waiting_entries: list[tuple[int, Entry]] = []
        self._gathering = 0
        folder.mkdir(parents=True, exist_ok=True)
        self._db = _open(folder / DATABASE_NAME)

    @property
    def unsaved(self) -> bool:
        with self._lock:  # or a write that is under way would pass for one that failed
            return bool(self._waiting_games or self._waiting_entries)

    @contextmanager
    def together(self) -> Iterator[None]:
        """The writes within reach the disk at the end, all or none."""
        with self._lock:
            self._gathering += 1
            try:
                yield
            finally:
                self._gathering -= 1
                self.save()

    def start_game(self, kind: str) -> int:
        with self._lock:
            used = self._db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchone()
            game = 1 + max([used[0] if used else 0, *(waiting.id for waiting in self._waiting_games)])
            self._waiting_games.append(GameRecord(game, kind, time.time()))
            self.save()
            return game

    def append(self, game: int, event: Mapping[str, Any]) -> Entry:
        with self._lock:
            self.game(game)
            (saved,) = self._db.execute("SELECT count(*) FROM events WHERE game = ?", (game,)).fetchone()
            waiting = sum(owner == game for owner, _ in self._waiting_entries)
            entry = Entry(saved + waiting + 1, time.time(), json.loads(json.dumps(event)))
            self._waiting_entries.append((game, entry))
            self.save()
            return entry

    def undo(self, game: int, number: int) -> Entry:
        """Takes an entry out of `standing`. The log keeps both."""
        return self.append(game, {"type": UNDO, "entry": number})

    def entries(self, game: int) -> list[Entry]:
        with self._lock:
            rows = self._db.execute(
                "SELECT number, at, event FROM events WHERE game = ? ORDER BY number", (game,)
            ).fetchall()
            waiting = [entry for owner, entry in self._waiting_entries if owner == game]
        return [Entry(number, at, json.loads(event)) for number, at, event in rows] + waiting

    def games(self, kind: str | None = None) -> list[GameRecord]:
        """The newest first."""
        with self._lock:
            rows = self._db.execute("SELECT id, kind, started_at FROM games ORDER BY id").fetchall()
            games = [*(GameRecord(*row) for row in rows), *self._waiting_games]
        return [game for game in reversed(games) if kind in (None, game.kind)]

    def game(self, game: int) -> GameRecord:
        for record in self.games():
            if record.id == game:
                return record
        raise InputError(f"There is no game {game} in the records.")

    def delete(self, game: int) -> None:
        with self._lock:
            self.game(game)
            self.save()
            try:
                with self._db:
                    self._db.execute("DELETE FROM games WHERE id = ?", (game,))
            except sqlite3.OperationalError as error:
                raise InputError(f"The game could not be deleted: {error}.") from None
            self._waiting_games = [record for record in self._waiting_games if record.id != game]
            self._waiting_entries = [pair for pair in self._waiting_entries if pair[0] != game]

    def save(self) -> None:
        """Writes all that waits, if the disk takes it."""
        with self._lock:
            if self._gathering or not self.unsaved:
                return
            games = [(game.id, game.kind, game.started_at) for game in self._waiting_games]
            events = [(game, e.number, e.at, json.dumps(e.event)) for game, e in self._waiting_entries]
            try:
                with self._db:
                    self._db.executemany("INSERT INTO games VALUES (?, ?, ?)", games)
                    self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
            except sqlite3.OperationalError:  # a full disk is SQLITE_FULL, IOERR or CANTOPEN, by system
                return
            self._waiting_games.clear()
            self._waiting_entries.clear()

    def close(self) -> None:
        with self._lock:
            self.save()
            self._db.close()


def _open(path: Path) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path, check_same_thread=False)
    except sqlite3.Error as error:
        raise InputError(f"{path} cannot be opened: {error}. Choose another folder with --data.") from None
    try:
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > RECORDS_FORMAT:
            raise sqlite3.DatabaseError(f"it has format {found}, from a newer version of the companion")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        # The rollback journal, unlike WAL, leaves one file that can be copied, and works on a network drive.
        # With it only EXTRA syncs the journal's removal, which is the commit.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        if found == 0:
            db.executescript(_SCHEMA)
    except sqlite3.Error as error:
        db.close()
        raise InputError(f"{path} cannot be used: {error}. Choose another folder with --data.") from None
    return db
