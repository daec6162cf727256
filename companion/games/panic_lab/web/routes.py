"""The commands that Panic Lab's page sends."""

import base64
import threading
from dataclasses import asdict
from typing import Annotated

from fastapi import Body, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from companion.errors import InputError
from companion.media.cameras.recording import Recording
from companion.media.pictures import load_picture
from companion.web.camera import preview_jpeg
from companion.web.downloads import download
from companion.web.game_page import GamePage
from ..reading.table import read_table
from ..records.disputes import Account, dispute_name, pack
from ..rules.chase import Roll, Variant, parse_tile
from ..rules.events import Configured, Mode, Overruled, Voided
from ..simulated import demo_game
from . import views
from .live_referee import LiveReferee
from .session import Session


class Seating(BaseModel):
    name: str
    oclock: float = Field(gt=0, le=12)
    handicap_ms: int = 0
    was: str | None = None


class PlayersWord(BaseModel):
    """The players' word on a round."""

    winner: str | None
    payers: tuple[str, ...] = ()
    note: str = Field("", max_length=2000)


class Correction(BaseModel):
    ring: list[str | None] = Field(max_length=100)
    roll: str


def add_table_routes(page: GamePage, session: Session, watch: LiveReferee) -> None:
    router = page.router

    @router.post("/players")
    def seat(seating: Seating) -> None:
        with page.changing():
            if seating.was is None:
                session.join(seating.name, seating.oclock)
            else:
                session.change(seating.was, seating.name, seating.oclock, seating.handicap_ms)

    @router.post("/leave")
    def leave(name: Annotated[str, Body(embed=True)]) -> None:
        with page.changing():
            session.leave(name)

    @router.post("/settings")
    def configure(variant: Annotated[Variant, Body()], mode: Annotated[Mode, Body()]) -> None:
        with page.changing():
            session.log.add(Configured(variant, mode))

    @router.post("/start")
    def start() -> None:
        with page.changing():
            session.start()

    @router.post("/demo")
    def demo() -> None:
        page.table.feed.use(None)
        with page.changing():
            session.start_with(demo_game.SEATS)
        page.table.feed.use(Recording("The demo game", demo_game.demo_frames))

    @router.post("/new-game")
    def new_game() -> None:
        with page.changing():
            session.new_game()

    @router.post("/rematch")
    def rematch() -> None:
        with page.changing():
            if not session.game.champion:
                raise InputError("This game is not over yet.")
            session.rematch()

    @router.post("/show-us")
    def show_us() -> None:
        """Also a dispute: ends the open round, if there is one, and shows the last."""
        watch.close_round()
        with page.changing():
            if not session.game.rounds:
                raise InputError("The camera has seen no throw yet. Roll the dice inside the ring.")
            if session.shown is None:
                session.show(len(session.game.rounds))

    @router.post("/undo")
    def undo() -> None:
        with page.changing():
            session.log.undo()


def add_round_routes(page: GamePage, session: Session) -> None:
    """Each names its game, so that a tap meant for the last game cannot land in the rematch."""
    router, table, path = page.router, page.table, "/games/{game}/rounds/{number}"

    def require(game: int) -> None:
        if game != session.log.id:
            raise InputError("Another game has begun. Open that one from Past games to change it.")

    @router.post(f"{path}/open")
    def open_round(game: int, number: int) -> dict[str, object]:
        with page.changing():
            require(game)
            if session.game.played(number).hidden:
                session.show(number)
            seen = views.evidence(session.game, session.game.played(number))
        table.recorder.settle()
        return {**seen, "clip": views.clip_view(table.clips.find(game, number))}

    @router.get(f"{path}/clip.mp4")
    def clip(game: int, number: int) -> Response:
        if not (file := table.clips.path(game, number)).is_file():
            raise HTTPException(404, "That round has no replay.")
        return FileResponse(file, media_type="video/mp4")

    @router.post(f"{path}/overrule")
    def overrule(game: int, number: int, word: PlayersWord) -> None:
        with page.changing():
            require(game)
            session.log.add(Overruled(number, word.winner, tuple(dict.fromkeys(word.payers))))

    @router.post(f"{path}/correct")
    def correct(game: int, number: int, correction: Correction) -> None:
        tiles = [parse_tile(tile) if tile else None for tile in correction.ring]
        with page.changing():
            require(game)
            session.log.add(session.game.played(number).corrected(tiles, Roll.parse(correction.roll)))

    @router.post(f"{path}/void")
    def void(game: int, number: int) -> None:
        with page.changing():
            require(game)
            session.log.add(Voided(number))

    @router.post(f"{path}/dispute.zip")
    def save_dispute(game: int, number: int, word: PlayersWord) -> Response:
        table.recorder.settle()
        with page.lock:
            require(game)
            packed = pack(session.log, number, table.clips, Account(word.winner, word.payers, word.note))
            return download(packed, dispute_name(session.log, number), "application/zip")


def add_photo_route(page: GamePage) -> None:
    one_at_a_time = threading.Lock()  # a decoded photo can take 150 MB

    def read(photo: bytes) -> dict[str, object]:
        with one_at_a_time:
            pixels = load_picture(photo)
            reading = read_table(pixels)
            return {
                **views.table_view(reading.ring, reading.roll, reading.chase),
                "refusal": reading.refusal and asdict(reading.refusal),
                "warning": reading.warning,
                "hands": reading.hands,
                "size": pixels.shape[1::-1],
                "picture": "data:image/jpeg;base64," + base64.b64encode(preview_jpeg(pixels)).decode(),
            }

    @page.router.post("/photo")
    async def photo(request: Request) -> dict[str, object]:
        return await run_in_threadpool(read, await request.body())
