"""Each player's quickest practice round, known without loading every stored game."""

import threading
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from companion.errors import InputError
from companion.records.log import Records
from companion.records.places import write_whole
from .. import NAME
from ..rules.chase import Variant
from ..rules.events import Mode
from ..rules.game import Game
from .history import LoggedGame, winning_times


class _Best(NamedTuple):
    name: str
    variant: Variant
    seconds: float


class _Digest(NamedTuple):
    """Of one game. It holds while the game's start and length are the same."""

    started_at: float
    length: int
    best: _Best | None


_DIGESTS = TypeAdapter(dict[int, _Digest])


class Bests:
    """Its file only saves time. It is checked against the records at each start, and may be deleted."""

    def __init__(self, records: Records) -> None:
        self._records, self._path = records, records.folder / "practice-bests.json"
        self._digests: dict[int, _Digest] = {}
        self._seconds: dict[tuple[str, Variant], dict[int, float]] = {}
        self._lock = threading.RLock()
        self.changes = 0

    def earlier(self, log: LoggedGame) -> float | None:
        """That player's best in other games of that kind."""
        with self._lock:
            games = self._seconds.get((log.state.players[0].name.casefold(), log.state.variant), {})
            return min((seconds for game, seconds in games.items() if game != log.id), default=None)

    def note(self, log: LoggedGame) -> None:
        if log.id:
            self._put(log.id, _Digest(self._records.game(log.id).started_at, log.length, _best_of(log.state)))

    def forget(self, game: int) -> None:
        self._put(game, None)
        self._save()

    def catch_up(self, stop: threading.Event) -> None:
        kept: dict[int, _Digest] = {}
        with suppress(OSError, ValidationError):
            kept = _DIGESTS.validate_json(self._path.read_bytes())
        with suppress(InputError):
            games, lengths = self._records.games(NAME), self._records.lengths()
            for record in games:
                if stop.is_set():
                    break
                with self._lock, suppress(InputError):
                    if (digest := kept.get(record.id)) and digest[:2] == (
                        record.started_at,
                        lengths.get(record.id),
                    ):
                        self._put(record.id, self._digests.get(record.id, digest))
                    else:
                        self.note(LoggedGame(self._records, record.id))
            if self._digests != kept:
                self._save()

    def _put(self, game: int, digest: _Digest | None) -> None:
        with self._lock:
            self.changes += 1
            if (old := self._digests.pop(game, None)) and old.best:
                del self._seconds[old.best[:2]][game]
            if digest:
                self._digests[game] = digest
                if digest.best:
                    self._seconds.setdefault(digest.best[:2], {})[game] = digest.best.seconds

    def _save(self) -> None:
        with self._lock, suppress(OSError):
            write_whole(self._path, _DIGESTS.dump_json(self._digests))


def _best_of(game: Game) -> _Best | None:
    if game.mode is Mode.PRACTICE and (times := winning_times(game)):
        return _Best(game.players[0].name.casefold(), game.variant, min(times))
    return None
