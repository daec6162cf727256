"""The SQLite file behind the records: its tables, its formats, and what its failures mean."""

import errno
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.folders import try_writing

DATABASE_NAME = "records.sqlite3"
MAX_GAME_NUMBER = 2**63 - 1  # SQLite's

_FORMATS = (
    (
        "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, started_at REAL NOT NULL)",
        """CREATE TABLE events (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            at REAL NOT NULL,
            event TEXT NOT NULL,
            PRIMARY KEY (game, number)
        )""",
        """CREATE TRIGGER append_only BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'events are never changed'); END""",
    ),
    ("CREATE TABLE notes (name TEXT PRIMARY KEY, note TEXT NOT NULL)",),
)
"""What each format adds to the one before. A step is never changed once it has been released."""
RECORDS_FORMAT = len(_FORMATS)
_NOTES_SINCE_FORMAT = 2

_LOCK_WAIT_MS = 500  # long enough for another reader's query, and short enough not to freeze the page
_READ_ONLY = "The data folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk is full",
    sqlite3.SQLITE_BUSY: "Another program has locked the records",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: "The records file is damaged",
    sqlite3.SQLITE_NOTADB: "The records file is damaged",
}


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


class FileTrouble(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}.")
        self.cause = cause
        """As the start of a sentence."""


class Database:
    """An older file is read as it is. The first write brings it up to date, in the same transaction."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / DATABASE_NAME
        self._db = _open(self._path)
        self._opened = self._file_id()

    @property
    def replaced(self) -> bool:
        """Another program, such as one that syncs folders, has put another file in this one's place."""
        return self._file_id() != self._opened

    def games(self) -> list[GameRecord]:
        return [GameRecord(*row) for row in self._read("SELECT id, kind, started_at FROM games")]

    def game(self, game: int) -> GameRecord | None:
        query = "SELECT id, kind, started_at FROM games WHERE id = ?"
        rows = self._read(query, game) if 0 < game <= MAX_GAME_NUMBER else []
        return GameRecord(*rows[0]) if rows else None

    def events(self, game: int) -> list[tuple[float, bytes]]:
        return self._read("SELECT at, CAST(event AS BLOB) FROM events WHERE game = ? ORDER BY number", game)

    def lengths(self) -> dict[int, int]:
        return dict(self._read("SELECT game, count(*) FROM events GROUP BY game"))

    def highest_number(self) -> int:
        """Of any game that there has been, deleted ones too."""
        rows = self._read("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
        return rows[0][0] if rows else 0

    def note(self, name: str) -> bytes | None:
        if self._read("PRAGMA user_version")[0][0] < _NOTES_SINCE_FORMAT:
            return None
        rows = self._read("SELECT CAST(note AS BLOB) FROM notes WHERE name = ?", name)
        return rows[0][0] if rows else None

    def write(self, games: Iterable[WholeGame], notes: Mapping[str, bytes]) -> set[int]:
        """All or nothing. Returns the games that were left out, since the file has others under their numbers."""
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                _migrate(self._db)
                refused = {game.record.id for game in games if not self._extend(game)}
                self._db.executemany("REPLACE INTO notes VALUES (?, CAST(? AS TEXT))", notes.items())
        except sqlite3.Error as error:
            self._db.execute("PRAGMA busy_timeout = 0")  # or each new try would hold the game up
            raise self._trouble(error) from None
        self._db.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
        return refused

    def delete(self, record: GameRecord) -> None:
        query = "DELETE FROM games WHERE id = ? AND started_at = ?"
        try:
            with self._db:
                self._db.execute(query, (record.id, record.started_at))
        except sqlite3.Error as error:
            raise InputError(f"{self._trouble(error).cause}, so the game was not deleted.") from None

    def close(self) -> None:
        self._db.close()

    def _extend(self, game: WholeGame) -> bool:
        """Adds what the file lacks of it. False if the file holds something else under its number."""
        db, record = self._db, game.record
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

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._trouble(error) from None

    def _trouble(self, error: sqlite3.Error) -> FileTrouble:
        return FileTrouble(_cause_of(error, self._path.parent))

    def _file_id(self) -> int | None:
        with suppress(OSError):
            return self._path.stat().st_ino
        return None


def _migrate(db: sqlite3.Connection) -> None:
    """Within a transaction. It always writes, since only a write shows whether one can be made."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    for step in _FORMATS[found:]:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {max(found, RECORDS_FORMAT)}")


def _open(path: Path) -> sqlite3.Connection:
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
            with db:
                db.execute("BEGIN IMMEDIATE")
                _migrate(db)
    except (sqlite3.Error, InputError) as error:
        db.close()
        raise _refusal(path, error) if isinstance(error, sqlite3.Error) else error from None
    return db


def _refusal(path: Path, error: sqlite3.Error) -> InputError:
    cause = _cause_of(error, path.parent)
    return InputError(f"{cause} ({path}: {error}). Mend that, or choose another folder with --data.")


def _cause_of(error: sqlite3.Error, folder: Path) -> str:
    """SQLite does not say why a file cannot be made, so the system is asked."""
    if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        return cause
    try:
        try_writing(folder)
    except OSError as refusal:
        if refusal.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return _READ_ONLY
        if refusal.errno == errno.ENOSPC:
            return _CAUSES[sqlite3.SQLITE_FULL]
        return f"The data folder cannot be written: {refusal.strerror}"
    return f"The records file cannot be used: {error}"
