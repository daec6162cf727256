"""Panic Lab as the server sees it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from fastapi.encoders import jsonable_encoder

from companion.choices import Choices
from companion.media.frame import Frame
from companion.web.game_page import GamePage, Summary
from companion.web.pictures import picture_routes, pictures_view
from companion.web.table import Table
from printables.kit import Paper, Piece
from printables.pen import Pen
from .. import NAME, TITLE
from ..kit.art import faces as art
from ..kit.art import pieces
from ..kit.pages import write_chosen_kit
from ..records.history import LoggedGame, rows
from ..rules.chase import AMOEBAS, DICE, TILES
from . import photo_route, round_routes, table_routes, views
from .demo import Demo
from .film import Film
from .film_routes import add_film_routes
from .kit_menu import KIT_MENU
from .live_referee import LiveReferee
from .lookout import CardSpotter, Outlook, survey
from .session import Session
from .summary_routes import add_summary_routes
from .warm_up_routes import WarmUps

_HUNT_S = 15.0  # dice that lie for longer are more likely a pause, in which players come and go
_SURVEY_IN_PLAY_EVERY_S = 4.0
_POOR_SURVEYS_TO_WARN = 3  # hands seldom hide tiles for this many surveys in a row


class PanicLabPage(GamePage):
    name = NAME
    title = TITLE
    blurb = "An amoeba has escaped! Roll the dice, follow its trail, and slap it first. For 1 to 10 players."
    cover = ("amoeba:purple-crawling-spotted", "amoeba:red-tentacled-striped", "lab:yellow")
    static = Path(__file__).parent / "static"
    kit_menu = KIT_MENU

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.session = Session(table.records)
        self._watch = LiveReferee(self, self.session)
        self._cards = CardSpotter()
        self._outlook = Outlook()
        self._surveyed_at = 0.0
        self._poor_surveys = 0
        self.router.get("/box")(views.box)
        self._demo = Demo(self, self.session)
        self._viewed: tuple[object, dict[str, object]] = (None, {})
        table_routes.add_table_routes(self, self.session, self._watch, self._demo)
        round_routes.add_round_routes(self, self.session)
        add_summary_routes(self, self.session)
        self._warm_ups = WarmUps(self, self.session, lambda: self._outlook.ring)
        self.router.include_router(picture_routes(table, lambda: self.session.log.id))
        photo_route.add_photo_route(self)
        add_film_routes(self, Film(table))
        table.in_background("bests", self.session.results.catch_up)

    @property
    def at_stake(self) -> int | None:
        log = self.session.set_aside or self.session.log
        return log.id if log.state.under_way and not log.state.champion else None

    @property
    def running(self) -> int | None:
        log = self.session.set_aside or self.session.log
        return log.id if log.state.started and not log.state.champion else None

    @property
    def playing(self) -> bool:
        return self.session.game.started or bool(self._warm_ups.calling)

    def view(self) -> Mapping[str, object]:
        self._demo.end_if_camera_changed()
        outlook = self._outlook if self.table.feed.current else Outlook()
        return {
            **self._session_view(),
            "warm_up": (warm_up := self._warm_ups.last) and warm_up.view(),
            "pictures": pictures_view(self.table),
            "outlook": {**asdict(outlook), "lasting": self._poor_surveys >= _POOR_SURVEYS_TO_WARN},
        }

    def _session_view(self) -> dict[str, object]:
        """Made again only after a change, since it is asked for twice a second."""
        session = self.session
        moment = session.moment
        if moment != self._viewed[0]:
            self._viewed = moment, jsonable_encoder(views.session_view(session))
        return self._viewed[1]

    def notices(self) -> Sequence[str]:
        return [self._watch.trouble] if self._watch.trouble else []

    def see(self, frame: Frame) -> None:
        self._demo.end_if_camera_changed()
        (self._warm_ups.calling or self._watch).see(frame)

    def video_ended(self) -> None:
        self._warm_ups.finish()
        self._watch.close_round(asked=False)

    def glance(self, frame: Frame) -> None:
        hunt = self.session.hunt
        if self._warm_ups.calling or (hunt and frame.time - hunt.rolled_at < _HUNT_S):
            self._poor_surveys = 0
            return  # a hunt needs all the processor
        outlook = self._outlook
        if not self.playing or time.monotonic() - self._surveyed_at > _SURVEY_IN_PLAY_EVERY_S:
            variant, lens = self.session.game.variant, self.table.lens(frame.size)
            outlook = survey(frame, self.table.feed.pulse, lens, variant, playing=self.playing)
            self._surveyed_at = time.monotonic()
            self._poor_surveys = 0 if outlook.ready else self._poor_surveys + 1
        cards = self._cards.spot(frame, outlook)
        with self.changing():
            self._outlook = outlook
            for card, oclock in cards:
                self.session.show_card(card.number, card.name, oclock)

    def summary(self, game: int) -> Summary:
        return views.summary(LoggedGame(self.table.records, game))

    def rows(self, game: int) -> Sequence[Mapping[str, object]]:
        return rows(LoggedGame(self.table.records, game).state)

    def resume(self, game: int) -> None:
        self._demo.end()
        self.session.resume(game)

    def forget(self, game: int) -> None:
        self.session.forget(game)

    def piece(self, name: str) -> Piece | None:
        return _PIECES.get(name)

    def write_kit(self, folder: Path, paper: Paper, choices: Choices) -> Path:
        return write_chosen_kit(folder, paper, choices)


def _bare(amoeba: str) -> Piece:
    """Without its frame and tag."""

    def draw(pen: Pen) -> None:
        with pen.at(20, 20, 0.5):
            art.draw_tile_art(pen, amoeba)

    return Piece(f"bare-{amoeba}", "picture", 40, 40, draw)


_PIECES = {
    piece.name: piece
    for piece in (
        pieces.token(),
        *map(pieces.tile, TILES),
        *(pieces.die_face(face) for faces in DICE.values() for face in faces),
        *map(_bare, AMOEBAS),
    )
}
