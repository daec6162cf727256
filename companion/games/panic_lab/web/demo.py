"""The demo game on the page. It is never stored, and the real game and its camera wait for it."""

from companion.media.cameras.recording import Recording
from companion.media.cameras.source import Source
from companion.web.game_page import GamePage
from ..records.history import UNRECORDED
from ..simulated import demo_game
from .session import Session


class Demo:
    def __init__(self, page: GamePage, session: Session) -> None:
        self._page, self._session, self._table = page, session, page.table
        self._film: Recording | None = None
        self._camera: Source | None = None

    def begin(self) -> None:
        with self._page.changing():
            feed = self._table.feed
            self._camera = self._camera if self._film else feed.source
            feed.use(None)
            self._table.clips.delete(UNRECORDED)
            self._session.begin_demo(demo_game.SEATS)
            self._film = Recording("The demo game", demo_game.demo_frames)
            feed.use(self._film)

    def end(self) -> None:
        with self._page.changing():
            if self._film and self._table.feed.source is self._film:
                self._table.feed.use(None if self._camera and self._camera.recorded else self._camera)
            self._film = None
            self._session.end_demo()

    def end_if_camera_changed(self) -> None:
        """Or real rounds would go unrecorded."""
        if self._film and self._table.feed.source is not self._film:
            with self._page.lock:
                if self._film and self._table.feed.source is not self._film:
                    self.end()
