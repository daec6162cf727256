"""The routes for a video that is dropped on the page."""

import shutil
from typing import Annotated

from fastapi import Body, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from companion.errors import InputError
from companion.records.clips import KEEP_FREE_BYTES
from companion.web.game_page import GamePage
from ..rules.names import visible_text
from ..rules.score import GOALS, TOKENS_TO_WIN
from .film import Film, Job, Stage

_MAX_NAMES = 20


def add_film_routes(page: GamePage, film: Film) -> None:
    router = page.router

    @router.get("/film")
    def progress() -> dict[str, object]:
        job = film.job
        return {
            "stage": job.stage,
            "share": job.share,
            "message": job.message,
            "rounds": len(job.rounds),
            "people": len(job.people),
            "games": job.games,
        }

    @router.post("/film/video")
    async def receive(request: Request, name: Annotated[str, Query(max_length=300)] = "") -> None:
        job = film.expect()
        try:
            await _stream_to_disk(request, film, job)
            film.watch(job, visible_text(name) or "The video")
        except OSError as error:
            raise InputError(f"The video cannot be kept in {film.folder}: {error.strerror}.") from None
        finally:
            if job is film.job and job.stage is Stage.ARRIVING:
                film.drop()

    @router.get("/film/people/{place}.jpg")
    def picture(place: int) -> Response:
        if not 0 <= place < len(pictures := film.job.pictures):
            raise HTTPException(404)
        return Response(pictures[place], 200, {"cache-control": "no-store"}, "image/jpeg")

    @router.post("/film/names")
    def name(
        names: Annotated[list[str], Body(max_length=_MAX_NAMES)],
        tokens_to_win: Annotated[int, Body(ge=GOALS[0], le=GOALS[-1])] = TOKENS_TO_WIN,
    ) -> dict[str, object]:
        return {"games": film.name(names, tokens_to_win)}

    router.delete("/film")(film.drop)


async def _stream_to_disk(request: Request, film: Film, job: Job) -> None:
    film.folder.mkdir(exist_ok=True)
    size, room = (
        int(request.headers.get("content-length", 0)),
        shutil.disk_usage(film.folder).free - KEEP_FREE_BYTES,
    )
    if size > room:
        raise InputError(
            f"That video takes {size // 10**6:,} MB, and the disk has room for {max(0, room) // 10**6:,}."
        )
    with film.file.open("wb") as file:
        async for chunk in request.stream():
            if job.dropped.is_set():
                raise InputError("That video was cancelled.")
            await run_in_threadpool(file.write, chunk)
