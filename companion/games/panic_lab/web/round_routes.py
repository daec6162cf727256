"""The routes about one round. Each names its game, so that a tap meant for the last game cannot land in the rematch."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import fastapi
from fastapi import HTTPException, Query, Response
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import BaseModel, Field

from companion.records.clips import Clip
from companion.records.log import MAX_GAME_NUMBER, reading_back
from companion.web.camera import preview_jpeg
from companion.web.downloads import download
from companion.web.game_page import GamePage
from ..drawing.evidence import chase_time
from ..drawing.markup import mark_chase
from ..records.disputes import Account, dispute_name, pack
from ..records.history import LoggedGame
from ..records.summary import Shown, summary_page
from ..rules.chase import Roll, parse_tile
from ..rules.checks import check
from ..rules.events import Corrected, Overruled, Revealed, Voided
from ..rules.played import Played
from . import views
from .finishes import Finishes
from .session import Session

Number = Annotated[int, fastapi.Path(ge=0, le=MAX_GAME_NUMBER)]
_MAX_GAMES_SHOWN = 100


class Correction(BaseModel):
    ring: list[str | None] = Field(max_length=100)
    roll: str

    def of(self, played: Played) -> Corrected:
        return played.corrected(
            [parse_tile(tile) if tile else None for tile in self.ring], Roll.parse(self.roll)
        )


class PlayersWord(BaseModel):
    """The players' word on a round."""

    winner: str | None
    payers: tuple[str, ...] = ()
    note: str = Field("", max_length=2000)
    correction: Correction | None = None


def add_round_routes(page: GamePage, session: Session) -> None:
    router, table, path = page.router, page.table, "/games/{game}/rounds/{number}"
    finishes = Finishes()

    @contextmanager
    def changing(game: int) -> Iterator[LoggedGame]:
        with page.changing(), reading_back(game), table.records.together():
            yield (log := session.log_of(game))
            if log is not session.log:
                session.bests.note(log)

    def filmed(game: int, number: int) -> tuple[Played, Clip]:
        with page.lock:
            played = session.log_of(game).state.played(number)
        table.recorder.settle()
        if played.hidden or (clip := table.clips.find(game, number)) is None:
            raise HTTPException(404, "That round has no replay.")
        return played, clip

    @router.post(f"{path}/open")
    def open_round(game: Number, number: Number) -> dict[str, object]:
        with changing(game) as log:
            if log is session.log and log.state.played(number).hidden:
                session.show(number)
            log.add(Revealed(number))
            seen = views.evidence(log.state, log.state.played(number))
        table.recorder.settle()
        return {**seen, "clip": views.clip_view(table.clips.find(game, number))}

    @router.get(f"{path}/clip.mp4")
    def clip(game: Number, number: Number) -> Response:
        if not (file := table.clips.path(game, number)).is_file():
            raise HTTPException(404, "That round has no replay.")
        return FileResponse(file, media_type="video/mp4")

    @router.get(f"{path}/finish.mp4")
    def photo_finish(game: Number, number: Number) -> Response:
        played, clip = filmed(game, number)
        with reading_back(game):
            file = finishes.of(played, clip) if played.ruling.claims else None
        if file is None:
            raise HTTPException(404, "That round has no photo finish.")
        name = f"photo-finish-{game}-{number}.mp4"
        return FileResponse(file, 200, {"cache-control": "no-cache"}, "video/mp4", filename=name)

    @router.get(f"{path}/chase.jpg")
    def chase(game: Number, number: Number) -> Response:
        played, clip = filmed(game, number)
        with reading_back(game):
            pixels = clip.frame_at(chase_time(played.round), played.first.size)
            return Response(
                preview_jpeg(mark_chase(pixels, played.round, played.ruling)), media_type="image/jpeg"
            )

    @router.post(f"{path}/overrule")
    def overrule(game: Number, number: Number, word: PlayersWord) -> None:
        with changing(game) as log:
            overruled, played = (
                Overruled(number, word.winner, tuple(dict.fromkeys(word.payers))),
                log.state.played(number),
            )
            check(log.state, overruled)
            if word.correction and (corrected := word.correction.of(played)).round != played.round:
                log.add(corrected)
            log.add(overruled)

    @router.post(f"{path}/correct")
    def correct(game: Number, number: Number, correction: Correction) -> None:
        with changing(game) as log:
            log.add(correction.of(log.state.played(number)))

    @router.post(f"{path}/void")
    def void(game: Number, number: Number) -> None:
        with changing(game) as log:
            log.add(Voided(number))

    @router.post(f"{path}/dispute.zip")
    def save_dispute(game: Number, number: Number, word: PlayersWord) -> Response:
        table.recorder.settle()
        with page.lock:
            log = session.log_of(game)
            packed = pack(log, number, table.clips, Account(word.winner, word.payers, word.note))
            return download(packed, dispute_name(log, number), "application/zip")

    @router.get("/summary.html")
    def summary(game: Annotated[list[int], Query(max_length=_MAX_GAMES_SHOWN)]) -> Response:
        """Past games, looked at without taking the live one off the table."""
        with page.lock:
            games = [session.log_of(number).state for number in game]

        def shown(place: int, played: Played) -> Shown:
            base = f"/{page.name}/api" + path.format(game=game[place], number=played.number)
            kept = table.clips.path(game[place], played.number).is_file()
            chase, finish = (f"{base}/chase.jpg", f"{base}/finish.mp4") if kept else (None, None)
            return Shown(played.number, chase, finish, game[place])

        table.recorder.settle()
        with reading_back(game[0]):
            return HTMLResponse(summary_page(games, shown, served_from=f"/{page.name}"))
