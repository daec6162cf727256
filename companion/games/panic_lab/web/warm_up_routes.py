"""Starts, stops and saves the warm-up."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from fastapi import Body, Response

from companion.errors import InputError
from companion.vision.hands.mediapipe import load_networks
from companion.web.downloads import download
from companion.web.game_page import GamePage
from ..rules.chase import MAX_PLAYERS
from ..rules.names import tidy_name
from ..rules.rounds import RingTile
from .session import Session
from .warm_up import WarmUp


class WarmUps:
    """The warm-up that is running, or the last one. `ring` gives the tiles that are in view."""

    def __init__(self, page: GamePage, session: Session, ring: Callable[[], Sequence[RingTile]]) -> None:
        self._page, self._session, self._ring = page, session, ring
        self.last: WarmUp | None = None
        self._game = self._game_now
        page.router.post("/warm-up")(self._begin)
        page.router.post("/warm-up/finish")(self.finish)
        page.router.delete("/warm-up")(self._drop)
        page.router.get("/warm-up.zip")(self._save)

    @property
    def calling(self) -> WarmUp | None:
        """While there is one, the frames are its alone: its slaps belong to no round."""
        if (last := self.last) and last.calling and self._game != self._game_now:
            last.end_calls()  # the players have walked out of it, and started a game
        return last if last and last.calling else None

    @property
    def _game_now(self) -> tuple[int, bool]:
        return self._session.sitting, self._session.game.started

    def finish(self) -> None:
        if calling := self.calling:
            calling.end_calls()

    def _begin(self, names: Annotated[list[str], Body(embed=True)]) -> None:
        load_networks()  # or the players would learn only at the end that there is no referee
        with self._page.changing():
            session = self._session
            if self.calling:
                return
            if session.set_aside:
                raise InputError("End the demo first.")
            if session.hunt:
                raise InputError("A round is being played. Finish it first.")
            cuffs: dict[str, int | None] = {}
            for name in map(tidy_name, names):
                if any(name.casefold() == other.casefold() for other in cuffs):
                    raise InputError(f"Two players are called {name}. Give each a name of their own.")
                seated = session.game.player(name)
                cuffs[seated.name if seated else name] = seated.cuff if seated else None
            if not 1 <= len(cuffs) <= MAX_PLAYERS:
                raise InputError(f"A warm-up is for 1 to {MAX_PLAYERS} players. Type their names first.")
            fresh = WarmUp(self._page.table, cuffs, self._ring(), self._seat)
            self._drop()
            self.last, self._game = fresh, self._game_now

    def _seat(self, hours: Mapping[str, float]) -> None:
        with self._page.changing():
            try:
                if not self._session.set_aside:
                    self._session.seat_all(hours)
            except InputError as error:  # the score still stands
                if self.last:
                    self.last.trouble = f"The seats stay as they were. {error}"

    def _drop(self) -> None:
        with self._page.changing():
            if self.last:
                self.last.drop()
            self.last = None

    def _save(self) -> Response:
        if self.last is None:
            raise InputError("No warm-up has been finished, so there is none to save.")
        return download(self.last.packed(), "warm-up.zip", "application/zip")
