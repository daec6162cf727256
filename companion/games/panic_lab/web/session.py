"""The game on the table now, and the players' commands. The caller holds the page's lock."""

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict

from calibration.lens import Lens
from companion.errors import InputError
from companion.records.log import Records
from .. import NAME
from ..records.history import UNRECORDED, LoggedGame, last_game
from ..refereeing.referee import Rolled
from ..rules.events import Mode, Renamed, Revealed, Ruled, Started
from ..rules.judging import judge
from ..rules.names import tidy_name
from ..rules.played import handicaps
from ..rules.rounds import Round
from .company import Company


class Session(Company):
    def __init__(self, records: Records) -> None:
        super().__init__(records)
        self.offer = last_game(records)
        """The last game before this start, until the players take it up or begin another."""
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
        for log in self._loaded():
            if log.id == game:
                return log
        if self._records.game(game).kind != NAME:
            raise InputError(f"Game {game} is not one of Panic Lab.")
        self._looked_at = LoggedGame(self._records, game)
        return self._looked_at

    def _loaded(self) -> list[LoggedGame]:
        return [log for log in (self.log, self.set_aside, self.offer, self._looked_at) if log]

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

    def rename_in(self, game: int, was: str, name: str) -> None:
        """In that game alone, as when a film's player was given the wrong name."""
        self.log_of(game).add(Renamed(was, tidy_name(name)))
        self.results.refresh()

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
