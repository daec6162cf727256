"""The summary of stored games, and what can be changed from it without taking the live game off the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi import Body, Query, Response
from fastapi.responses import HTMLResponse

from companion.errors import InputError
from companion.records.log import reading_back
from companion.web.game_page import GamePage
from ..drawing.case import Case
from ..records.history import LoggedGame, undo_labels
from ..records.summary import Controls, Shown, summary_page
from ..rules.played import Played
from .round_routes import Number
from .session import Session

_MAX_GAMES_SHOWN = 100


def add_summary_routes(page: GamePage, session: Session) -> None:
    router, table = page.router, page.table

    @contextmanager
    def changing(game: int) -> Iterator[LoggedGame]:
        with page.changing(), reading_back(game):
            yield session.log_of(game)

    @router.get("/summary.html")
    def summary(game: Annotated[list[int], Query(max_length=_MAX_GAMES_SHOWN)]) -> Response:
        with page.lock:
            logs = [session.log_of(number) for number in game]
            games = [log.state for log in logs]
            controls = [
                Controls(id_, log.length, undo_labels(log)) for id_, log in zip(game, logs, strict=True)
            ]

        def shown(place: int, played: Played) -> Shown:
            base = f"/{page.name}/api/games/{game[place]}/rounds/{played.number}"
            if not table.clips.has(game[place], played.number):
                return Shown(played.number, None, None, game[place])
            # A browser keeps a video through a reload, and this one changes with the players' word.
            finish = f"{base}/finish.mp4?at={controls[place].length}"
            answer = Case.as_played(played).answer
            tile = "token" if answer is None else played.round.ring[answer].tile or "token"
            return Shown(
                played.number, f"{base}/chase.jpg", finish, game[place], f"/{page.name}/art/{tile}.png"
            )

        table.recorder.settle()
        with reading_back(game[0]):
            return HTMLResponse(summary_page(games, shown, f"/{page.name}", controls))

    @router.post("/games/{game}/history")
    def undo_or_redo(
        game: Number, step: Annotated[Literal["undo", "redo"], Body()], length: Annotated[int, Body()]
    ) -> None:
        with changing(game) as log:
            if length != log.length:
                raise InputError("The game had already moved on, so that tap did nothing. Reload the page.")
            log.undo() if step == "undo" else log.redo()
            if log is not session.log:
                session.results.note(log)

    @router.post("/games/{game}/rename")
    def rename(game: Number, was: Annotated[str, Body()], name: Annotated[str, Body()]) -> None:
        with changing(game):
            session.rename_in(game, was, name)
