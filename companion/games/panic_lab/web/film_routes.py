"""The routes for a video that is dropped on the page."""

import asyncio
import shutil
import time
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
_SILENCE_S = 30.0  # an upload that sends nothing for this long is given up


def add_film_routes(page: GamePage, film: Film) -> None:
    router = page.router

    @router.get("/film")
    def progress() -> dict[str, object]:
        job = film.job
        return {
            "stage": job.stage,
            "share": job.share,
            "message": job.found.warning if job.stage is Stage.NAMING else job.refusal,
            "rounds": len(job.found.rounds),
            "people": [
                {"oclock": round(seat.oclock) or 12, "pictured": seat.name in job.found.portraits}
                for seat in job.found.facts.people
            ],
            "games": job.games,
        }

    @router.post("/film/video")
    async def receive(request: Request, name: Annotated[str, Query(max_length=300)] = "") -> None:
        job, refusal = await run_in_threadpool(film.expect, visible_text(name) or "The video"), None
        try:
            await _stream_to_disk(request, film, job)
            await run_in_threadpool(film.watch, job)
        except TimeoutError:
            raise InputError(refusal := "The video stopped arriving. Drop it in again.") from None
        except OSError as error:
            raise InputError(f"The video cannot be kept in {film.folder}: {error.strerror}.") from None
        finally:
            await run_in_threadpool(film.abandon, job, refusal)

    @router.get("/film/people/{place}.jpg")
    def picture(place: int) -> Response:
        found = film.job.found
        people = dict(enumerate(found.facts.people))
        if place not in people or (jpeg := found.portraits.get(people[place].name)) is None:
            raise HTTPException(404)
        return Response(jpeg, 200, {"cache-control": "no-store"}, "image/jpeg")

    @router.post("/film/names")
    def name(
        names: Annotated[list[str], Body(max_length=_MAX_NAMES)],
        tokens_to_win: Annotated[int, Body(ge=GOALS[0], le=GOALS[-1])] = TOKENS_TO_WIN,
    ) -> dict[str, object]:
        return {"games": film.name(names, tokens_to_win)}

    router.post("/film/stop")(film.stop)
    router.delete("/film")(film.discard)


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
    with job.file.open("wb") as file:
        chunks = request.stream()
        while chunk := await asyncio.wait_for(anext(chunks, b""), _SILENCE_S):
            if job.stopped.is_set():
                raise InputError("That video was cancelled.")
            job.fed_at = time.monotonic()
            await run_in_threadpool(file.write, chunk)
