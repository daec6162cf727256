"""Ties the referee's driver to the game on the table."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from calibration.lens import Lens
from companion.media.frame import Frame
from companion.vision.hands.mediapipe import load_networks
from companion.vision.hands.model_files import NoHandModels
from companion.web.game_page import GamePage
from ..refereeing.driver import Driver
from ..refereeing.referee import Referee, Rolled
from ..rules.events import Mode, Turned
from ..rules.played import handicaps
from ..rules.rounds import Round
from ..rules.seats import hours_apart
from .session import Session

_NOTICED_TURN_HOURS = 0.5  # a phone that is held in a hand sways by less than this
_NOTICED_LAG_S = 0.7  # guessed: players who wait longer for a verdict want to know why
_OVERRUN_SHOWN_S = 20.0
_OVERRUN = "This laptop cannot keep up with the camera. Close other programs, or set the camera to 720p."


class LiveReferee:
    """Its lock is taken before the page's, never after: a slow frame then holds up no page."""

    def __init__(self, page: GamePage, session: Session) -> None:
        self._page, self._session, self._table = page, session, page.table
        self._lock = threading.RLock()
        self._driver: Driver | None = None
        self._lens: Lens | None = None
        self._size = (0, 0)
        self._sitting = -1
        self._turned_hours = 0.0
        self._overrun_at = -_OVERRUN_SHOWN_S
        self._no_models: str | None = None
        try:
            load_networks()
        except NoHandModels as error:
            self._no_models = str(error)
            logging.getLogger(__name__).warning(self._no_models)

    @property
    def trouble(self) -> str | None:
        """Why there is no referee, or why it could not rule."""
        return self._no_models or (
            _OVERRUN if time.monotonic() - self._overrun_at < _OVERRUN_SHOWN_S else None
        )

    def see(self, frame: Frame) -> None:
        with self._lock:
            session, game = self._session, self._session.game
            if self._no_models or not game.started:
                return
            self._size, lens = frame.size, self._table.lens(frame.size)
            if self._driver is None or (lens, session.sitting) != (self._lens, self._sitting):
                self._driver = Driver(Referee((), lens), self._take, self._table.recorder)
                self._lens, self._sitting, self._turned_hours = lens, session.sitting, 0
            referee, seats = self._driver.referee, (player.seat for player in game.players)
            referee.seats = [replace(seat, oclock=(seat.oclock - self._turned_hours) % 12) for seat in seats]
            referee.handicaps_ms, referee.alone = handicaps(game.players), game.mode is Mode.PRACTICE
            try:
                self._driver.see(frame)
            except Exception:
                self._driver = None  # a fresh one takes the next throw
                raise
            self._turn_seats(referee.turned_hours)
            self._note_pace(frame)

    @contextmanager
    def caught_up(self) -> Iterator[None]:
        """Holds the referee, once it has seen all that the camera had seen."""
        self._table.feed.catch_up()
        with self._lock:
            yield

    def close_round(self, *, asked: bool = True) -> None:
        with self._lock:
            if self._driver:
                self._driver.close_round(asked=asked)
            with self._page.changing():
                self._session.hunt, self._session.examining = None, False

    def _note_pace(self, frame: Frame) -> None:
        self._overrun_at = time.monotonic() if frame.overrun else self._overrun_at
        lag_s = (self._table.feed.latest or frame).time - frame.time
        examining = lag_s > _NOTICED_LAG_S * (0.5 if self._session.examining else 1)
        if examining != self._session.examining:
            with self._page.changing():
                self._session.examining = examining

    def _turn_seats(self, turned_hours: float) -> None:
        """The game keeps its seats as the page shows them, and the referee as its first frame did."""
        if hours_apart(turned_hours, self._turned_hours) > _NOTICED_TURN_HOURS:
            with self._page.changing():
                self._session.log.add(Turned(hours := round(turned_hours - self._turned_hours, 1)))
            self._turned_hours += hours

    def _take(self, event: Rolled | Round) -> None:
        session = self._session
        with self._page.changing():
            if session.sitting != self._sitting:
                return
            if isinstance(event, Round):
                number = session.rule(event, self._size, self._lens)
                if self._driver and number is not None and session.log.id is not None:
                    self._driver.keep_clip(event, session.log.id, number)
            elif event.thrown:  # dice that merely lie there leave the screen as it is
                session.hunt, session.shown = event, None
