"""Who sits at the table, and who is remembered. The caller holds the page's lock."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.errors import InputError
from companion.records.log import Records
from ..records.history import UNRECORDED, LoggedGame
from ..records.merging import rename_everywhere
from ..records.results import Results
from ..records.roster import Remembered, Roster
from ..rules.checks import check
from ..rules.events import Left, Player, Renamed, Seated
from ..rules.game import Game
from ..rules.names import tidy_name, visible_text
from ..rules.reseating import reseating


class Company(ABC):
    """The part of a `Session` that is about its players."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self.log = LoggedGame(records)
        self.roster = Roster(records)
        self.results = Results(records, self.roster)

    @property
    def game(self) -> Game:
        return self.log.state

    @abstractmethod
    def _loaded(self) -> list[LoggedGame]:
        """Every game that is held as a state, and so must learn of a new name."""

    def join(self, name: str, oclock: float, card: int | None = None) -> None:
        there = self.game.player(name := tidy_name(name))
        if not (there and there.oclock == oclock):
            self._seat(Seated(self._newcomer(self.game, name, oclock, card)))

    def change(self, was: str, name: str, **changes: Any) -> None:
        """`changes` are fields of `Player`. The second of two taps finds the player under the new name."""
        player = self.game.player(was) or self.game.player(visible_text(name)) or self._player(was)
        name = name if name == player.name else tidy_name(name)  # a stored name stays as it is
        changed = replace(player, **changes)
        check(self.game, Seated(changed, player.name))
        if self._in_demo:
            self.log.add(Renamed(player.name, name))
        elif name != player.name:
            self.results.refresh()
            mistyped = not self.results.has_played(player.name)  # then nothing is lost by a merge
            self.rename(player.name, name, merge=mistyped)
            if Remembered.of(changed) == Remembered.of(player):
                changed = self._on_their_terms(replace(changed, name=name))
        self._seat(Seated(replace(changed, name=name), name))

    def set_handicaps(self, handicaps_ms: Mapping[str, int]) -> None:
        players = [replace(self._player(name), handicap_ms=ms) for name, ms in handicaps_ms.items()]
        self._seat(*(Seated(player, player.name) for player in players))

    def seat_all(self, hours: Mapping[str, float]) -> None:
        """Seats or moves them all at once. Anybody else who is in the way moves to the nearest free place."""
        hours = {tidy_name(name): hour for name, hour in hours.items()}
        with self._records.together():
            for move in reseating(self.game, hours, self._newcomer):
                self.log.write(move)
                self._remember(move.player)

    def rename(self, was: str, name: str, *, merge: bool = False) -> None:
        """In every game. Only with `merge` may the name be another player's."""
        name, other = tidy_name(name), self.roster.find(name)
        if (player := self.roster.find(was)) is None:
            if other:
                return  # the second of two taps
            raise InputError(f"There is no player called {was[:40]}.")
        if other and other != player and not merge:
            raise InputError(
                f"There is a {other.name} already. If they are one person, merge them in Standings."
            )
        rename_everywhere(self._records, self.roster, self.results, self._loaded(), was, name)
        if self.log.id:
            self._records.entries(self.log.id, hold=True)  # the renamed games may have crowded it out

    def leave(self, name: str) -> None:
        if player := self.game.player(name):
            self.log.add(Left(player.name))

    def show_card(self, number: int, name: str, oclock: float) -> None:
        """Its owner joins there, or moves there. A seat that is taken is left to its player."""
        name = visible_text(name) or f"Player {number}"
        holders = (player for player in self.game.players if player.card == number)
        with suppress(InputError):
            if player := self.game.player(name) or next(holders, None):
                self.log.add(Seated(replace(player, oclock=oclock, card=number), player.name))
            else:
                self.join(name, oclock, number)

    def drop_the_forgotten(self) -> None:
        """Of somebody who is off the list and in no game, nothing is kept."""
        results = self.results.newest_first()
        for player in self.roster.players:
            if not player.listed and not any(result.parts_of(player.name) for _, result in results):
                self.roster.drop(player.name)

    @property
    def _in_demo(self) -> bool:
        """Its players are made up: they are not remembered, and get no namesake's handicap."""
        return self.log.id == UNRECORDED

    def _newcomer(self, game: Game, name: str, oclock: float, card: int | None = None) -> Player:
        known = None if self._in_demo else self.roster.find(name)
        return self._on_their_terms(game.newcomer(known.name if known else name, oclock, card))

    def _on_their_terms(self, player: Player) -> Player:
        return player if self._in_demo else self.roster.on_their_terms(player)

    def _seat(self, *moves: Seated) -> None:
        for move in moves:
            check(self.game, move)
        with self._records.together():
            for move in moves:
                self.log.add(move)
                self._remember(move.player)

    def _remember(self, player: Player) -> None:
        if not self._in_demo:
            self.roster.keep(Remembered.of(player))

    def _player(self, name: str) -> Player:
        if (player := self.game.player(name)) is None:
            raise InputError(f"{name[:40]} is not at the table.")
        return player
