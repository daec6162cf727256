"""The append-only event log of every game. It knows no game: an event is a JSON object.

A change goes into `Memory`, and `save` then brings the `Database` up to date. If the file will not take it,
`trouble` says why, the game is put in the `Rescue` file, and the next `save` tries again. A read asks the memory
first and the file second, so that a game goes on whatever happens to the file.
"""

import json
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.records.database import MAX_GAME_NUMBER as MAX_GAME_NUMBER
from companion.records.database import Database, FileTrouble, GameRecord, WholeGame
from companion.records.memory import Memory
from companion.records.rescue import Rescue


@dataclass(frozen=True)
class Entry:
    number: int
    """Its place in the game's log, from 1."""
    at: float
    """Seconds since 1970."""
    event: dict[str, Any]


class NoSuchGame(InputError):
    def __init__(self, game: int) -> None:
        super().__init__(f"There is no game {game!s:.20} in the records.")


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


class Records:
    """Safe to share between threads. A change is on the disk when its call returns, unless there is `trouble`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.rescue = folder, Rescue(folder)
        self.trouble: str | None = None
        self.replaced_at: float | None = None
        """By `time.monotonic`, when another program last swapped the file."""
        self.lock = threading.RLock()
        """Whatever is kept in step with the records takes this lock too, so that there is no order to get wrong."""
        self._file, self._memory = Database(folder), Memory()
        self._highest_number = self._file.highest_number()
        self._open_togethers = 0

    # Reading

    def games(self, kind: str | None = None) -> list[GameRecord]:
        """The newest first."""
        with self.lock:
            games = {record.id: record for record in self._file.games()}
            games |= {number: game.record for number, game in self._memory.games.items()}
        return [games[number] for number in sorted(games, reverse=True) if kind in (None, games[number].kind)]

    def game(self, game: int) -> GameRecord:
        with self.lock:
            held = self._memory.games.get(game)
            if (record := held.record if held else self._file.game(game)) is None:
                raise NoSuchGame(game)
            return record

    def entries(self, game: int, *, hold: bool = False) -> list[Entry]:
        """Hold a game that is to be played on: it is then kept in memory."""
        with self.lock:
            whole = self._whole(game)
            with reading_back(game):
                entries = [
                    Entry(n, at, json.loads(text.decode())) for n, (at, text) in enumerate(whole.events, 1)
                ]
            if hold:
                self._memory.hold(whole)
            return entries

    def lengths(self) -> dict[int, int]:
        """How many entries each game has."""
        with self.lock:
            return self._file.lengths() | {n: len(game.events) for n, game in self._memory.games.items()}

    def note(self, name: str) -> bytes | None:
        """A note is JSON that belongs to no one game, such as the list of players."""
        with self.lock:
            return self._memory.notes.get(name) or self._file.note(name)

    def _whole(self, game: int) -> WholeGame:
        return self._memory.games.get(game) or WholeGame(self.game(game), self._file.events(game))

    # Changing

    @contextmanager
    def together(self) -> Iterator[None]:
        """The changes within reach the disk at the end, all or none."""
        with self.lock:
            self._open_togethers += 1
            try:
                yield
            finally:
                self._open_togethers -= 1
                self.save()

    def start_game(self, kind: str) -> int:
        with self.together():
            record = GameRecord(self._new_number(), kind, time.time())
            self._memory.put_game(WholeGame(record))
            return record.id

    def append(self, game: int, event: Mapping[str, Any]) -> Entry:
        with self.together():
            whole, text = self._whole(game), json.dumps(event)
            whole.events.append((at := time.time(), text.encode()))
            self._memory.put_game(whole)
            return Entry(len(whole.events), at, json.loads(text))

    def keep_note(self, name: str, note: bytes) -> None:
        with self.together():
            self._memory.put_note(name, note)

    def delete(self, game: int) -> None:
        with self.together():
            self._file.delete(self.game(game))
            self._memory.drop_game(game)

    def _new_number(self) -> int:
        """A number is never used again, since clips are found by it."""
        with suppress(FileTrouble):
            self._highest_number = max(self._highest_number, self._file.highest_number())
        self._highest_number = max([self._highest_number, *self._memory.games]) + 1
        return self._highest_number

    # Saving

    def take_over(self) -> None:
        """For the one program that plays: adds the games that were rescued, and tries whether it can write."""
        with self.lock:
            for game in self.rescue.found():
                self._adopt(game)
            self._write()
            if not self.trouble:
                self.rescue.clear()

    @property
    def unsaved(self) -> bool:
        """Whether the file lacks part of a game."""
        with self.lock:  # or a write that is under way would pass for one that failed
            return bool(self._memory.unsaved_games)

    def save(self) -> None:
        with self.lock:
            if self._open_togethers:
                return
            if self.unsaved or self._memory.unsaved_notes or self.trouble or self._file.replaced:
                self._write()

    def close(self) -> None:
        with self.lock:
            self.save()
            self._file.close()

    def _write(self) -> None:
        memory = self._memory
        try:
            if self._file.replaced:
                self._open_replacement()
            refused = self._file.write(memory.unsaved_games, memory.unsaved_notes)
        except FileTrouble as trouble:
            self.trouble = trouble.cause
        else:
            memory.mark_saved(but_for=refused)
            self.trouble = "Another program has changed this game in the records" if refused else None
        self.rescue.keep(memory.unsaved_games, memory.changes)

    def _open_replacement(self) -> None:
        """It may be an older copy, so all that is in memory is written to it again."""
        self._memory.mark_unsaved()
        try:
            replacement = Database(self.folder)
        except InputError:
            raise FileTrouble(
                "Another program has replaced the records with a file that cannot be used"
            ) from None
        self._file.close()
        self._file, self.replaced_at = replacement, time.monotonic()

    def _adopt(self, rescued: WholeGame) -> None:
        """It goes on from its stored part. If the two have come apart, both are kept."""
        records, record = self.games(), rescued.record
        for twin in (self._whole(each.id) for each in records if each.started_at == record.started_at):
            if twin.events[: len(rescued.events)] == rescued.events:
                return
            if rescued.events[: len(twin.events)] == twin.events:
                self._memory.put_game(replace(rescued, record=twin.record))
                return
        if any(each.id == record.id for each in records):
            record = replace(record, id=self._new_number())
        self._memory.put_game(replace(rescued, record=record))
