"""The routes about one round. Each names its game, so that a tap meant for the last game cannot land in the rematch."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import fastapi
from fastapi import Body, HTTPException, Request, Response
from pydantic import BaseModel, Field

from companion.records.clips import Clip
from companion.records.log import MAX_GAME_NUMBER, reading_back
from companion.web.camera import preview_jpeg
from companion.web.downloads import download
from companion.web.game_page import GamePage
from companion.web.ranges import video
from ..drawing.case import Case
from ..drawing.evidence import chase_time
from ..drawing.markup import mark_chase
from ..records.disputes import Account, dispute_name, pack
from ..records.history import LoggedGame
from ..rules.chase import Roll, parse_tile
from ..rules.checks import check
from ..rules.events import Corrected, Overruled, Revealed, Voided
from ..rules.played import Played
from .exhibits import Recent, close_ups, exhibits, finish_of
from .round_views import clip_view, evidence
from .session import Session

Number = Annotated[int, fastapi.Path(ge=0, le=MAX_GAME_NUMBER)]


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
    finishes, shots = Recent[bytes | None](), Recent[list[bytes]]()

    @contextmanager
    def changing(game: int) -> Iterator[LoggedGame]:
        with page.changing(), reading_back(game), table.records.together():
            yield (log := session.log_of(game))
            if log is not session.log:
                session.results.note(log)

    def shown_round(game: int, number: int) -> Played:
        with page.lock:
            played = session.log_of(game).state.played(number)
        if played.hidden:
            raise HTTPException(404, "Nobody has disputed that round.")
        table.recorder.settle()
        return played

    def clip_of(game: int, number: int) -> Clip:
        if (clip := table.clips.find(game, number)) is None:
            raise HTTPException(404, "That round has no replay.")
        return clip

    def in_full(game: int, played: Played) -> dict[str, object]:
        with page.lock:
            seen = evidence(session.log_of(game).state, played)
        clip, pinned = table.clips.find(game, played.number), table.clips.pinned(game, played.number)
        with reading_back(game):
            shown = exhibits(Case.as_played(played), clip)
        return {**seen, **shown, "clip": clip_view(clip), "pinned": pinned}

    @router.get(path)
    def look_at_round(game: Number, number: Number) -> dict[str, object]:
        return in_full(game, shown_round(game, number))

    @router.post(f"{path}/open")
    def open_round(game: Number, number: Number) -> dict[str, object]:
        with changing(game) as log:
            if log is session.log and log.state.played(number).hidden:
                session.show(number)
            log.add(Revealed(number))
        return in_full(game, shown_round(game, number))

    @router.get(f"{path}/clip.mp4")
    def clip(game: Number, number: Number, request: Request) -> Response:
        if (mp4 := table.clips.read(game, number)) is None:
            raise HTTPException(404, "That round has no replay.")
        return video(request, mp4, f"round-{game}-{number}.mp4")

    @router.post(f"{path}/pin")
    def pin(game: Number, number: Number, on: Annotated[bool, Body(embed=True)]) -> None:
        table.clips.pin(game, number, on=on)

    @router.get(f"{path}/finish.mp4")
    def photo_finish(game: Number, number: Number, request: Request) -> Response:
        case, mp4 = Case.as_played(shown_round(game, number)), None
        with reading_back(game):
            if case.hands and table.clips.has(game, number):
                mp4 = finishes.get((game, number, case), lambda: finish_of(case, clip_of(game, number)))
        if mp4 is None:
            raise HTTPException(404, "That round has no photo finish.")
        return video(request, mp4, f"photo-finish-{game}-{number}.mp4")

    @router.get(f"{path}/tiles/{{index}}/{{frame}}.jpg")
    def close_up(game: Number, number: Number, index: Number, frame: Number) -> Response:
        case = Case.as_played(shown_round(game, number))
        with reading_back(game):
            jpegs = shots.get(
                (game, number, index, case), lambda: close_ups(case, index, clip_of(game, number))
            )
        if frame >= len(jpegs) or not table.clips.has(game, number):
            raise HTTPException(404, "That round has no such close-up.")
        return Response(jpegs[frame], media_type="image/jpeg")

    @router.get(f"{path}/chase.jpg")
    def chase(game: Number, number: Number) -> Response:
        played, clip = shown_round(game, number), clip_of(game, number)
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
