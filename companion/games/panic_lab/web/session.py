"""The game on the table now, and the players' commands. The caller holds the page's lock."""

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from calibration.lens import Lens
from companion.errors import InputError
from companion.records.log import Records
from .. import NAME
from ..records.history import UNRECORDED, LoggedGame, last_game
from ..records.merging import rename_everywhere
from ..records.results import Results
from ..records.roster import Remembered, Roster
from ..refereeing.referee import Rolled
from ..rules.checks import check
from ..rules.events import Left, Mode, Player, Renamed, Revealed, Ruled, Seated, Started
from ..rules.game import Game
from ..rules.judging import judge
from ..rules.names import tidy_name, visible_text
from ..rules.played import handicaps
from ..rules.reseating import reseating
from ..rules.rounds import Round


class Session:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.log = LoggedGame(records)
        self.offer = last_game(records)
        """The last game before this start, until the players take it up or begin another."""
        self.roster = Roster(records)
        self.results = self.bests = Results(records, self.roster)
        self.sitting = 0
        """Changes with the game on the table, but not at a rematch. An open round is then dropped."""
        self.hunt: Rolled | None = None
        self.examining = False
        """The referee is still looking at a round's frames."""
        self.shown: int | None = None
        """The round on the screen, or None while the players hunt."""
        self.announced = 0
        """Counts the times that a round was put on the screen, so that the page speaks once for each."""
        self.set_aside: LoggedGame | None = None
        """The real game, while the demo plays."""
        self._looked_at: LoggedGame | None = None

    @property
    def game(self) -> Game:
        return self.log.state

    @property
    def version(self) -> str:
        return f"{self.log.id}-{self.log.length}"

    @property
    def moment(self) -> object:
        """Changes whenever the view of the session does."""
        offer = self.offer and (self.offer.id, self.offer.length)
        screen = (self.sitting, self.hunt, self.examining, self.shown, self.announced)
        return self.version, screen, offer, self.results.changes, self.roster.changes

    def log_of(self, game: int) -> LoggedGame:
        """Any game, without putting it on the table. There is never a second copy of one."""
        for log in (self.log, self.set_aside, self.offer, self._looked_at):
            if log and log.id == game:
                return log
        if self._records.game(game).kind != NAME:
            raise InputError(f"Game {game} is not one of Panic Lab.")
        self._looked_at = LoggedGame(self._records, game)
        return self._looked_at

    def resume(self, game: int) -> None:
        log = self.log_of(game)
        self._records.entries(game, hold=True)
        if log is not self.log:
            self.take_up(log)

    def take_up(self, log: LoggedGame) -> None:
        self.sitting, self.hunt = self.sitting + 1, None
        self._switch_to(log)

    def _switch_to(self, log: LoggedGame) -> None:
        left, self.log, self.offer, self.shown, self._looked_at = self.log, log, None, None, None
        with suppress(InputError):
            if left.id and not left.state.under_way:
                self._records.delete(left.id)  # a table that was laid but never played is no past game
                self.results.forget(left.id)
            else:
                self.results.note(left)

    def forget(self, game: int) -> None:
        self._looked_at = None
        if self.offer and self.offer.id == game:
            self.offer = None
        if self.set_aside and self.set_aside.id == game:
            self.set_aside = LoggedGame(self._records)
        if self.log.id == game:
            self._show_instead(LoggedGame(self._records))
        self.results.refresh()
        self.results.save()
        self.drop_the_forgotten()

    def drop_the_forgotten(self) -> None:
        """Of somebody who is off the list and in no game, nothing is kept."""
        results = self.results.newest_first()
        for player in self.roster.players:
            if not player.listed and not any(result.parts_of(player.name) for _, result in results):
                self.roster.drop(player.name)

    def begin_demo(self, seats: Mapping[str, float]) -> None:
        self.set_aside, offer = self.set_aside or self.log, self.offer
        self._show_instead(LoggedGame(self._records, UNRECORDED))
        for name, oclock in seats.items():
            self.join(name, oclock)
        self.start()
        self.offer = offer

    def end_demo(self) -> None:
        if self.set_aside:
            self._show_instead(self.set_aside)
            self.set_aside = None

    def _show_instead(self, log: LoggedGame) -> None:
        self.log, self.shown, self.hunt, self.sitting = log, None, None, self.sitting + 1

    def new_game(self) -> None:
        if self.game.started:
            self.take_up(self._successor())

    def _successor(self) -> LoggedGame:
        return self.log.successor(map(self._on_their_terms, self.game.players))

    def start(self) -> None:
        """Draws the lot."""
        if not self.game.started:
            self.log.add(Started(random.choice([player.name for player in self.game.players] or [""])))
            self.offer = None

    def rematch(self) -> None:
        with self._records.together():
            self._switch_to(self._successor())
            if len(self.game.players) > 1:  # one who is left alone waits for company
                self.start()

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
        loaded = filter(None, (self.log, self.set_aside, self.offer, self._looked_at))
        rename_everywhere(self._records, self.roster, self.results, loaded, was, name)
        if self.log.id:
            self._records.entries(self.log.id, hold=True)  # the renamed games may have crowded it out

    def rename_in(self, game: int, was: str, name: str) -> None:
        """In that game alone, as when a film's player was given the wrong name."""
        self.log_of(game).add(Renamed(was, tidy_name(name)))
        self.results.refresh()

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

    def rule(self, round_: Round, size: tuple[int, int], lens: Lens | None) -> int | None:
        """Records a round and returns its number. After a win, one with a right hand begins the rematch."""
        ruling, self.hunt = judge(round_, handicaps(self.game.players)), None
        if self.game.champion and any(claim.right for claim in ruling.claims):
            self.rematch()
        if self.game.champion or not self.game.started:
            return None
        self.log.add(Ruled(round_, ruling, size, asdict(lens) if lens else None))
        number, self.shown = len(self.game.rounds), None
        if self.game.mode is not Mode.QUIET:
            self.show(number)
        return number

    def show(self, number: int) -> None:
        self.log.add(Revealed(number))
        if number == len(self.game.rounds) and not self.hunt:
            self.shown = number
            self.announced += 1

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
