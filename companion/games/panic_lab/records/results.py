"""What each player did in each stored game, known without replaying them all."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest

from pydantic import TypeAdapter, ValidationError

from companion.errors import InputError
from companion.records.log import DamagedGame, NoSuchGame, Records, reading_back
from companion.records.places import write_whole
from .. import NAME
from ..rules.chase import Variant
from ..rules.events import Mode, Renamed
from ..rules.game import Game
from ..rules.names import name_key
from ..rules.paces import Attempt, attempts_in
from .history import LoggedGame, reaction_times
from .roster import Remembered, Roster

RECENT_ROUNDS = (
    250  # about twenty games: enough to even out luck, and few enough to follow a child who improves
)
_FILE = "panic-lab-results-1.json"  # it needs a new name whenever a result is counted differently
_OLDER_FILES = ("practice-bests.json",)


@dataclass(frozen=True)
class Part:
    """One player in one game."""

    player: Remembered
    champion: bool
    rounds: int
    rounds_won: int
    wrong_tiles: int
    times_s: tuple[float, ...]
    """To the right tile."""
    best_s: float | None
    """Of the rounds that they won."""
    attempts: tuple[Attempt | None, ...]
    """In the game's last rounds, the newest first."""


@dataclass(frozen=True)
class Result:
    """Of one game. It holds while the game's start and length are the same."""

    started_at: float
    length: int
    played_at: float | None = None
    """When its first round was, if it had one."""
    variant: Variant = Variant.FULL
    practice: bool = False
    parts: tuple[Part, ...] = ()

    def parts_of(self, name: str) -> list[Part]:
        return [part for part in self.parts if name_key(part.player.name) == name_key(name)]


_RESULTS = TypeAdapter(dict[int, Result])


class Results:
    """Its file only saves time. It is checked against the records, and may be deleted.

    Whoever is in a game and not on the roster is added to it. That is how older records get their players.
    """

    def __init__(self, records: Records, roster: Roster) -> None:
        self._records, self._roster = records, roster
        self._games: dict[int, Result] = {}
        self._practice_s: defaultdict[tuple[str, Variant], dict[int, float]] = defaultdict(dict)
        """Each player's best in each game of practice, since the page asks after every round."""
        self._begun: set[int] = set()
        self._loaded = False
        self.changes = 0

    def newest_first(self) -> list[tuple[int, Result]]:
        with self._records.lock:
            return sorted(self._games.items(), reverse=True, key=lambda pair: pair[0])

    def has_played(self, name: str) -> bool:
        return any(result.played_at and result.parts_of(name) for _, result in self.newest_first())

    def earlier_best_s(self, log: LoggedGame) -> float | None:
        """That player's best in other practice games of that kind."""
        with self._records.lock:
            games = self._practice_s[name_key(log.state.players[0].name), log.state.variant]
            return min((seconds for game, seconds in games.items() if game != log.id), default=None)

    def recent_rounds(self, names: Sequence[str], variant: Variant) -> list[dict[str, Attempt]]:
        """The last rounds of each of them, in games of that kind."""
        rounds, room = [], dict.fromkeys(names, RECENT_ROUNDS)
        for attempts in self._rounds(names, variant):
            if wanted := {name: attempt for name, attempt in attempts.items() if room[name]}:
                rounds.append(wanted)
                room |= {name: room[name] - 1 for name in wanted}
            if not any(room.values()):
                break
        return rounds

    def _rounds(self, names: Sequence[str], variant: Variant) -> Iterator[dict[str, Attempt]]:
        for _, result in self.newest_first():
            if result.variant is variant:
                parts = [(name, part) for name in names for part in result.parts_of(name)]
                for row in zip_longest(*(part.attempts for _, part in parts)):
                    yield {name: attempt for (name, _), attempt in zip(parts, row, strict=True) if attempt}

    def note(self, log: LoggedGame) -> None:
        if log.id:
            self._put(log.id, _result_of(log, self._records.game(log.id).started_at))

    def note_rename(self, game: int, event: Renamed) -> None:
        """Of a game that has had this one entry added, and that had no player of the new name."""
        with self._records.lock:
            result = self._games[game]
            parts = tuple(
                replace(part, player=replace(part.player, name=event.name))
                if part.player.name == event.was
                else part
                for part in result.parts
            )
            self._put(game, replace(result, length=result.length + 1, parts=parts))

    def forget(self, game: int) -> None:
        with self._records.lock:
            if result := self._games.pop(game, None):
                for part in result.parts:
                    self._practice_s[name_key(part.player.name), result.variant].pop(game, None)
            self.changes += 1

    def catch_up(self, stop: threading.Event) -> None:
        """At the start, in the background."""
        with suppress(InputError):
            if self.refresh(stop):
                self.save()

    def refresh(self, stop: threading.Event | None = None) -> bool:
        """Replays the games that have changed, and says whether any had."""
        with self._records.lock:
            self._load()
            lengths, changes = self._records.lengths(), self.changes
            stamps = {
                each.id: (each.started_at, lengths.get(each.id, 0)) for each in self._records.games(NAME)
            }
            for game, result in list(self._games.items()):
                if stamps.get(game) != (result.started_at, result.length):
                    self.forget(game)
        # Two threads that do this at once share the work. What the other has not finished is done at the end.
        for leave_to_others in (True, False):
            for game, stamp in stamps.items():
                stopped = stop and stop.is_set()
                if not (stopped or game in self._games or (leave_to_others and game in self._begun)):
                    self._begun.add(game)
                    self._replay(game, Result(*stamp))
        with self._records.lock:
            self._roster.add_unknown(
                part.player for _, result in self.newest_first() for part in result.parts
            )
        return self.changes != changes

    def save(self) -> None:
        with self._records.lock, suppress(OSError):
            self._load()
            write_whole(self._records.folder / _FILE, _RESULTS.dump_json(self._games))
            for name in _OLDER_FILES:
                (self._records.folder / name).unlink(missing_ok=True)

    def _load(self) -> None:
        if not self._loaded:
            self._loaded = True
            with suppress(OSError, ValidationError):
                for game, result in _RESULTS.validate_json(
                    (self._records.folder / _FILE).read_bytes()
                ).items():
                    if game not in self._games:
                        self._put(game, result)

    def _replay(self, game: int, if_damaged: Result) -> None:
        """Without the lock, so that the table plays on meanwhile."""
        with suppress(NoSuchGame):
            try:
                with reading_back(game):
                    result = _result_of(LoggedGame(self._records, game), if_damaged.started_at)
            except DamagedGame:
                result = if_damaged
            with self._records.lock:
                if self._records.game(game) and game not in self._games:
                    self._put(game, result)

    def _put(self, game: int, result: Result) -> None:
        with self._records.lock:
            self.forget(game)
            self._games[game] = result
            for part in result.parts:
                if result.practice and part.best_s:
                    self._practice_s[name_key(part.player.name), result.variant][game] = part.best_s


def _result_of(log: LoggedGame, started_at: float) -> Result:
    game = log.state
    attempts = [attempts_in(played) for played in reversed(game.rounds[-RECENT_ROUNDS:])]
    parts = tuple(_part_of(game, name, tuple(each.get(name) for each in attempts)) for name in game.everyone)
    played_at = log.played_at if game.under_way else None
    return Result(started_at, log.length, played_at, game.variant, game.mode is Mode.PRACTICE, parts)


def _part_of(game: Game, name: str, attempts: tuple[Attempt | None, ...]) -> Part:
    tables = (game.players, *(played.players for played in reversed(game.rounds)))
    last_seated = (Remembered.of(each) for players in tables for each in players if each.name == name)
    rounds = [p for p in game.rounds if not p.void and any(each.name == name for each in p.players)]
    won = [played for played in rounds if played.winner == name]
    return Part(
        next(last_seated, Remembered(name)),
        champion=game.champion == name,
        rounds=len(rounds),
        rounds_won=len(won),
        wrong_tiles=sum(name in played.payers for played in rounds),
        times_s=tuple(reaction_times(game, name)),
        best_s=min(filter(None, (played.winning_time_s for played in won)), default=None),
        attempts=attempts,
    )
