"""The game on the table now, and the players' commands. The caller holds the page's lock."""

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace

from calibration.lens import Lens
from companion.errors import InputError
from companion.records.log import Records
from .. import NAME
from ..reading.referee import Rolled
from ..records.history import LoggedGame, personal_best
from ..rules.events import Left, Mode, Player, Revealed, Ruled, Seated, Started
from ..rules.game import Game, handicaps
from ..rules.judging import judge
from ..rules.names import tidy_name, visible_text
from ..rules.rounds import Round


class Session:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.log = LoggedGame(records)
        self.offer: LoggedGame | None = None
        """The last game before this start, until the players take it up or begin another."""
        self.earlier_best_s: float | None = None
        self.sitting = 0
        """Changes with the game on the table, but not at a rematch. An open round is then dropped."""
        self.hunt: Rolled | None = None
        self.shown: int | None = None
        """The round on the screen, or None while the players hunt."""
        self.announced = 0
        """Counts the times that a round was put on the screen, so that the page speaks once for each."""
        for record in records.games(NAME)[:1]:
            with suppress(InputError):
                self.offer = LoggedGame(records, record.id)

    @property
    def game(self) -> Game:
        return self.log.state

    def take_up(self, log: LoggedGame) -> None:
        self.sitting, self.hunt = self.sitting + 1, None
        self._switch_to(log)

    def _switch_to(self, log: LoggedGame) -> None:
        left, self.log, self.offer, self.shown = self.log, log, None, None
        if left.id is not None and left.id != log.id and not left.state.rounds:
            with suppress(InputError):
                self._records.delete(left.id)  # a table that was laid but never played is no past game
        self._look_up_best()

    def forget(self, game: int) -> None:
        if self.offer and self.offer.id == game:
            self.offer = None
        if self.log.id == game:
            self.log, self.shown, self.hunt = LoggedGame(self._records), None, None
            self.sitting += 1
        self._look_up_best(without=game)

    def new_game(self) -> None:
        self.take_up(self.log.successor())

    def start_with(self, seats: Mapping[str, float]) -> None:
        self.take_up(LoggedGame(self._records))
        for name, oclock in seats.items():
            self.join(name, oclock)
        self.start()

    def start(self) -> None:
        """Draws the lot."""
        self.log.add(Started(random.choice([player.name for player in self.game.players] or [""])))
        self.offer = None
        self._look_up_best()

    def rematch(self) -> None:
        with self._records.together():
            self._switch_to(self.log.successor())
            if len(self.game.players) > 1:  # one who is left alone waits for company
                self.start()

    def join(self, name: str, oclock: float, card: int | None = None) -> None:
        self.log.add(Seated(self.game.newcomer(tidy_name(name), oclock, card)))

    def change(self, was: str, name: str, oclock: float, handicap_ms: int) -> None:
        player = self._player(was)
        name = name if name == player.name else tidy_name(name)  # a stored name stays as it is
        changed = replace(player, name=name, oclock=oclock, handicap_ms=handicap_ms)
        self.log.add(Seated(changed, player.name))

    def leave(self, name: str) -> None:
        self.log.add(Left(self._player(name).name))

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
        if self.game.played(number).hidden:
            self.log.add(Revealed(number))
        if number == len(self.game.rounds):
            self.shown = number
            self.announced += 1

    def _player(self, name: str) -> Player:
        if (player := self.game.player(name)) is None:
            raise InputError(f"{name[:40]} is not at the table.")
        return player

    def _look_up_best(self, without: int | None = None) -> None:
        self.earlier_best_s = None
        if self.game.mode is Mode.PRACTICE and self.game.started:
            games = []
            for record in self._records.games(NAME):
                if record.id not in (self.log.id, without):
                    with suppress(InputError):
                        games.append(LoggedGame(self._records, record.id).state)
            self.earlier_best_s = personal_best(games, self.game.players[0].name, self.game.variant)
