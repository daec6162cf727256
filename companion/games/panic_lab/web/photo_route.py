"""A round solved from one photo."""

import base64
import threading

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from companion.media.pictures import load_picture
from companion.web.camera import preview_jpeg
from companion.web.game_page import GamePage
from ..reading.table import read_table
from .round_views import table_view


def add_photo_route(page: GamePage) -> None:
    one_at_a_time = threading.Lock()  # a decoded photo can take 150 MB

    def read(photo: bytes) -> dict[str, object]:
        with one_at_a_time:
            pixels = load_picture(photo)
            reading = read_table(pixels)
            return {
                **table_view(reading.ring, reading.roll, reading.chase),
                "refusal": reading.refusal and reading.refusal.to_json(),
                "warning": reading.warning,
                "hands": reading.hands,
                "size": pixels.shape[1::-1],
                "picture": "data:image/jpeg;base64," + base64.b64encode(preview_jpeg(pixels)).decode(),
            }

    @page.router.post("/photo")
    async def photo(request: Request) -> dict[str, object]:
        return await run_in_threadpool(read, await request.body())
