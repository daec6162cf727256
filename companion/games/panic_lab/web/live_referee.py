"""Runs the referee on the live frames, and has a clip kept of each round."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import replace

from calibration.lens import Lens
from companion.media.frame import Frame
from companion.vision.hands.mediapipe import load_networks
from companion.vision.hands.model_files import NoHandModels
from companion.web.game_page import GamePage
from ..refereeing.referee import Referee, Rolled
from ..rules.events import Mode, Turned
from ..rules.rounds import Round
from ..rules.seats import hours_apart
from .session import Session

LEAD_IN_S = 3.0  # a clip starts before its throw, so that the referee can be run on it again
_NOTICED_TURN_HOURS = 0.5  # a phone that is held in a hand sways by less than this


class LiveReferee:
    """Its lock is taken before the page's, never after: a slow frame then holds up no page."""

    def __init__(self, page: GamePage, session: Session) -> None:
        self._page, self._session, self._table = page, session, page.table
        self.lock = threading.RLock()
        self._referee: Referee | None = None
        self._lens: Lens | None = None
        self._size = (0, 0)
        self._sitting = -1
        self._turned_hours = 0.0
        self.trouble: str | None = None
        """Why there is no referee."""
        try:
            load_networks()
        except NoHandModels as error:
            self.trouble = str(error)
            logging.getLogger(__name__).warning(self.trouble)

    def see(self, frame: Frame) -> None:
        with self.lock:
            session, game = self._session, self._session.game
            if self.trouble or not game.started:
                return
            source, lens = self._table.feed.source, self._table.lens(frame.size)
            self._table.recorder.add(frame.pixels, frame.time, wait=bool(source and source.patient))
            if self._referee is None or (lens, session.sitting) != (self._lens, self._sitting):
                self._referee, self._lens, self._sitting = Referee((), lens), lens, session.sitting
                self._turned_hours = 0
            seats = (player.seat for player in game.players)
            self._referee.seats = [
                replace(seat, oclock=(seat.oclock - self._turned_hours) % 12) for seat in seats
            ]
            self._referee.alone = game.mode is Mode.PRACTICE
            try:
                events = self._referee.see(frame)
            except Exception:
                self._referee = None  # a fresh one takes the next throw
                raise
            self._take(events)
            self._size = (frame.pixels.shape[1], frame.pixels.shape[0])
            self._turn_seats(self._referee.turned_hours)

    def _turn_seats(self, turned_hours: float) -> None:
        """The game keeps its seats as the page shows them, and the referee as its first frame did."""
        if hours_apart(turned_hours, self._turned_hours) > _NOTICED_TURN_HOURS:
            with self._page.changing():
                self._session.log.add(Turned(hours := round(turned_hours - self._turned_hours, 1)))
            self._turned_hours += hours

    def close_round(self) -> None:
        with self.lock:
            self._take(self._referee.close_round() if self._referee else [])
            with self._page.changing():
                self._session.hunt = None

    def _take(self, events: Sequence[Rolled | Round]) -> None:
        if not events:
            return
        session, recorder = self._session, self._table.recorder
        with self._page.changing():
            for event in events if session.sitting == self._sitting else ():
                if isinstance(event, Round):
                    number = session.rule(event, self._size, self._lens)
                    if number is not None and session.log.id is not None:
                        recorder.save(session.log.id, number, event.rolled_at - LEAD_IN_S)
                elif event.thrown:  # dice that merely lie there leave the screen as it is
                    session.hunt, session.shown = event, None
            recorder.hold(events[-1].rolled_at - LEAD_IN_S if isinstance(events[-1], Rolled) else None)
