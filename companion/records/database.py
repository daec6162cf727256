"""The SQLite file behind the records, and what its failures mean."""

import errno
import sqlite3
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from companion.errors import InputError

RECORDS_FORMAT = 1
DATABASE_NAME = "records.sqlite3"

_READ_ONLY = "The data folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk is full",
    sqlite3.SQLITE_BUSY: "Another program has locked the records",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: "The records file is damaged",
    sqlite3.SQLITE_NOTADB: "The records file is damaged",
}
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
class GameRecord:
    id: int
    kind: str
    started_at: float


@dataclass
class WholeGame:
    record: GameRecord
    events: list[tuple[float, bytes]] = field(default_factory=list)
    """The time and the JSON of each."""


def open_database(path: Path) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path, check_same_thread=False)
    except sqlite3.Error as error:
        raise _refusal(path, error) from None
    try:
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > RECORDS_FORMAT:
            raise InputError(f"{path} has format {found}, from a newer version of the companion.")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise InputError(f"{path} is damaged. Choose another folder with --data.")
        # The rollback journal, unlike WAL, leaves one file that can be copied, and works on a network drive.
        # With it only EXTRA syncs the journal's removal, which is the commit.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        if found == 0:
            db.executescript(_SCHEMA)
    except (sqlite3.Error, InputError) as error:
        db.close()
        raise _refusal(path, error) if isinstance(error, sqlite3.Error) else error from None
    return db


def _refusal(path: Path, error: sqlite3.Error) -> InputError:
    cause = cause_of(error, path.parent)
    return InputError(f"{cause} ({path}: {error}). Mend that, or choose another folder with --data.")


def cause_of(error: sqlite3.Error, folder: Path) -> str:
    """As the start of a sentence. SQLite does not say why a file cannot be made, so the system is asked."""
    if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        return cause
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"?")
    except OSError as refusal:
        if refusal.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return _READ_ONLY
        if refusal.errno == errno.ENOSPC:
            return _CAUSES[sqlite3.SQLITE_FULL]
        return f"The data folder cannot be written: {refusal.strerror}"
    return f"The records file cannot be used: {error}"


def write_game(db: sqlite3.Connection, game: WholeGame) -> bool:
    """Adds what the file lacks of it. False if the file holds something else under its number."""
    record = game.record
    stored = db.execute("SELECT started_at FROM games WHERE id = ?", (record.id,)).fetchone()
    if stored is None:
        db.execute("INSERT INTO games VALUES (?, ?, ?)", (record.id, record.kind, record.started_at))
    elif stored != (record.started_at,):
        return False
    last = "SELECT number, at FROM events WHERE game = ? ORDER BY number DESC LIMIT 1"
    count, at = db.execute(last, (record.id,)).fetchone() or (0, 0)
    if count and (count > len(game.events) or game.events[count - 1][0] != at):
        return False
    rows = [(record.id, number, *event) for number, event in enumerate(game.events[count:], count + 1)]
    db.executemany("INSERT INTO events VALUES (?, ?, ?, CAST(? AS TEXT))", rows)
    return True
