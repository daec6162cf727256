"""The append-only event log of every game. It knows no game: an event is a JSON object."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.records.database import (
    DATABASE_NAME,
    RECORDS_FORMAT,
    GameRecord,
    WholeGame,
    cause_of,
    open_database,
    write_game,
)
from companion.records.rescue import Rescue

UNDO = "undo"
MAX_GAME_NUMBER = 2**63 - 1  # SQLite's
_GAMES_HELD = 20  # more than an evening's: these can be written again if the file is swapped for an older one
_LOCK_WAIT_MS = 500  # long enough for another reader's query, and short enough not to freeze the page
_CHANGED = "Another program has changed this game in the records"


@dataclass(frozen=True)
class Entry:
    number: int
    """Its place in the game's log, from 1."""
    at: float
    """Seconds since 1970."""
    event: dict[str, Any]


class DamagedGame(InputError):
    def __init__(self, game: int | None) -> None:
        super().__init__(f"Game {game} is damaged, or from a newer version of the companion.")


@contextmanager
def reading_back(game: int | None) -> Iterator[None]:
    """One changed byte can make a stored event fail in any way, at any stage from JSON to the rules."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError):
        raise DamagedGame(game) from None


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that count: all but the undone ones and the undos."""
    undone = {entry.event["entry"] for entry in entries if entry.event.get("type") == UNDO}
    return [e for e in entries if e.number not in undone and e.event.get("type") != UNDO]


class Records:
    """Safe to share between threads. A write is on the disk when its call returns.

    If the file does not take it, `trouble` says why, the game goes to a rescue file, and `save` tries again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.rescue = folder, Rescue(folder)
        self.trouble: str | None = None
        self.replaced_at: float | None = None
        """By `time.monotonic`, when another program last swapped the file."""
        self._lock = threading.RLock()
        self._held: dict[int, WholeGame] = {}
        self._unsaved: set[int] = set()
        self._rescued, self._gathering, self._last_number = True, 0, 0
        folder.mkdir(parents=True, exist_ok=True)
        self._connect()

    def take_over(self) -> None:
        """For the one program that plays: adds the games that were rescued, and tries whether it can write."""
        with self._lock:
            for game in self.rescue.found():
                self._adopt(game)
            self._write()
            if not self.trouble:
                self.rescue.clear()

    @property
    def unsaved(self) -> bool:
        with self._lock:  # or a write that is under way would pass for one that failed
            return bool(self._unsaved)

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
            game = WholeGame(GameRecord(self._next_number(), kind, time.time()))
            self._changed(game)
            self.save()
            return game.record.id

    def append(self, game: int, event: Mapping[str, Any]) -> Entry:
        with self._lock:
            whole, text = self._whole(game), json.dumps(event)
            whole.events.append((at := time.time(), text.encode()))
            self._changed(whole)
            self.save()
            return Entry(len(whole.events), at, json.loads(text))

    def undo(self, game: int, number: int) -> Entry:
        """Takes an entry out of `standing`. The log keeps both."""
        return self.append(game, {"type": UNDO, "entry": number})

    def entries(self, game: int, *, hold: bool = False) -> list[Entry]:
        """A game that is to be played on is held in memory, so that nothing done to the file can stop it."""
        with self._lock:
            whole = self._whole(game)
            with reading_back(game):
                entries = [
                    Entry(n, at, json.loads(text.decode())) for n, (at, text) in enumerate(whole.events, 1)
                ]
            if hold:
                self._hold(whole)
            return entries

    def games(self, kind: str | None = None) -> list[GameRecord]:
        """The newest first."""
        with self._lock:
            stored = {
                row[0]: GameRecord(*row) for row in self._read("SELECT id, kind, started_at FROM games")
            }
            games = stored | {number: game.record for number, game in self._held.items()}
        return [games[number] for number in sorted(games, reverse=True) if kind in (None, games[number].kind)]

    def lengths(self) -> dict[int, int]:
        """How many entries each game has."""
        with self._lock:
            stored = dict(self._read("SELECT game, count(*) FROM events GROUP BY game"))
            return stored | {number: len(game.events) for number, game in self._held.items()}

    def game(self, game: int) -> GameRecord:
        with self._lock:
            if game in self._held:
                return self._held[game].record
            query = "SELECT id, kind, started_at FROM games WHERE id = ?"
            for row in self._read(query, game) if 0 < game <= MAX_GAME_NUMBER else ():
                return GameRecord(*row)
        raise InputError(f"There is no game {game!s:.20} in the records.")

    def delete(self, game: int) -> None:
        with self._lock:
            record = self.game(game)
            try:
                with self._db:
                    self._db.execute(
                        "DELETE FROM games WHERE id = ? AND started_at = ?", (game, record.started_at)
                    )
            except sqlite3.Error as error:
                raise InputError(f"{cause_of(error, self.folder)}, so the game was not deleted.") from None
            self._held.pop(game, None)
            self._unsaved.discard(game)
            self._rescued = False
            self.save()

    def save(self) -> None:
        """Writes all that waits, if the disk takes it."""
        with self._lock:
            if not self._gathering and (self._unsaved or self.trouble or self._file_id() != self._opened):
                self._write()

    def close(self) -> None:
        with self._lock:
            self.save()
            self._db.close()

    def _write(self) -> None:
        try:
            if self._file_id() != self._opened:
                self._unsaved |= self._held.keys()
                old = self._db
                self._connect()
                old.close()
                self.replaced_at, self._rescued = time.monotonic(), False
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                refused = {number for number in self._unsaved if not write_game(self._db, self._held[number])}
                if not self._unsaved:  # a trial, since only a write shows whether one can be made
                    self._db.execute(f"PRAGMA user_version = {RECORDS_FORMAT}")
                    self._db.rollback()
            self._unsaved, self.trouble = refused, _CHANGED if refused else None
        except sqlite3.Error as error:
            self.trouble = cause_of(error, self.folder)
        except InputError:
            self.trouble = "Another program has replaced the records with a file that cannot be used"
        self._db.execute(f"PRAGMA busy_timeout = {0 if self.trouble else _LOCK_WAIT_MS}")
        if self._unsaved and not (self._rescued and self.rescue.path):
            self.rescue.keep([self._held[number] for number in sorted(self._unsaved)])
        elif self.rescue.path and not self._unsaved:
            self.rescue.clear()
        self._rescued = True

    def _connect(self) -> None:
        self._db = open_database(self.folder / DATABASE_NAME)
        self._opened = self._file_id()
        self._last_number = self._next_number() - 1

    def _file_id(self) -> int | None:
        with suppress(OSError):
            return (self.folder / DATABASE_NAME).stat().st_ino
        return None

    def _next_number(self) -> int:
        """A number is never used again, since clips are found by it."""
        with suppress(InputError):
            for (used,) in self._read("SELECT seq FROM sqlite_sequence WHERE name = 'games'"):
                self._last_number = max(self._last_number, used)
        return self._last_number + 1

    def _whole(self, game: int) -> WholeGame:
        query = "SELECT at, CAST(event AS BLOB) FROM events WHERE game = ? ORDER BY number"
        return self._held.get(game) or WholeGame(self.game(game), self._read(query, game))

    def _changed(self, game: WholeGame) -> None:
        self._unsaved.add(game.record.id)
        self._rescued, self._last_number = False, max(self._last_number, game.record.id)
        self._hold(game)

    def _hold(self, game: WholeGame) -> None:
        self._held.pop(game.record.id, None)
        self._held[game.record.id] = game
        for number in set(list(self._held)[:-_GAMES_HELD]) - self._unsaved:
            del self._held[number]

    def _adopt(self, game: WholeGame) -> None:
        """It goes on from its stored part. If the two have come apart, both are kept."""
        records = self.games()
        for twin in (self._whole(each.id) for each in records if each.started_at == game.record.started_at):
            if twin.events[: len(game.events)] == game.events:
                return
            if game.events[: len(twin.events)] == twin.events:
                self._changed(replace(game, record=twin.record))
                return
        taken = any(each.id == game.record.id for each in records)
        number = self._next_number() if taken else game.record.id
        self._changed(replace(game, record=replace(game.record, id=number)))

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise InputError(f"{cause_of(error, self.folder)}.") from None
