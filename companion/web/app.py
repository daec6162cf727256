"""The routes that every game gets, and the pages around them."""

import asyncio
import json
import mimetypes
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Annotated

from fastapi import Body, FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from companion.errors import InputError
from companion.web import lan
from companion.web.camera import camera_routes
from companion.web.game_page import GamePage
from companion.web.gate import PhoneGate
from companion.web.guard import KEYED
from companion.web.past import past_routes
from companion.web.printing import kit_routes
from companion.web.refusals import refuse
from companion.web.table import Table
from printables.errors import PrintError
from printables.fonts import Font
from printables.raster import render_piece

STATIC = Path(__file__).parent / "static"
REFRESH_S = 0.5  # how soon the page learns of what nobody announces, such as a lost camera
_ART_PX_PER_MM, _ART_MIN_PX, _ART_MAX_PX = 6, 256, 1400
_KEEP = {"cache-control": "private, max-age=3600"}


def make_app(table: Table, pages: Mapping[str, GamePage], gate: PhoneGate) -> FastAPI:
    # Windows takes these from its registry, where they are often wrong; a browser then refuses the module.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None)
    for error in (InputError, PrintError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(error, refuse)
    app.include_router(camera_routes(table), prefix="/api/camera")
    app.include_router(past_routes(table, pages), prefix="/api/records")

    @app.get("/api/games")
    def games() -> list[dict[str, object]]:
        return [
            {
                "name": game.name,
                "title": game.title,
                "blurb": game.blurb,
                "cover": game.cover,
                "kit": game.kit_menu,
                "reads_photos": (game.static / "photo.html").is_file(),
            }
            for game in pages.values()
        ]

    @app.get("/api/lan")
    def network() -> dict[str, object]:
        return gate.lan.to_json() if gate.lan else {"links": [], "codes": []}

    @app.post("/api/lan")
    def let_phones_in(request: Request, on: Annotated[bool, Body(embed=True)] = True) -> dict[str, object]:
        if KEYED in request.scope:
            raise HTTPException(403, "Do that on the laptop.")
        if on:
            gate.open(app, lan.home_addresses())
        else:
            gate.close()
        return network()

    @app.get("/fonts/{name}.ttf")
    def font(name: str) -> Response:
        if name.upper() not in Font.__members__:
            raise HTTPException(404)
        return FileResponse(Font[name.upper()].file, media_type="font/ttf", headers=_KEEP)

    for game in pages.values():
        _add_game(app, game)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app


def _add_game(app: FastAPI, game: GamePage) -> None:
    @cache
    def rendered(name: str) -> bytes:
        if (piece := game.piece(name)) is None:
            raise HTTPException(404)
        side = max(piece.width, piece.height)
        px_per_mm = min(max(_ART_PX_PER_MM, _ART_MIN_PX / side), _ART_MAX_PX / side)
        png = BytesIO()
        render_piece(piece, px_per_mm, transparent=True).save(png, "PNG", compress_level=1)
        return png.getvalue()

    @app.get(f"/{game.name}/art/{{name}}.png")
    def art(name: str) -> Response:
        return Response(rendered(name), media_type="image/png", headers=_KEEP)

    @app.websocket(f"/{game.name}/state")
    async def state(socket: WebSocket) -> None:
        await socket.accept()
        await _push_state(socket, game)

    app.include_router(kit_routes(game), prefix=f"/{game.name}")
    app.include_router(game.root_router, prefix="/api")
    app.include_router(game.router, prefix=f"/{game.name}/api")
    app.mount(f"/{game.name}", StaticFiles(directory=game.static, html=True))


async def _push_state(socket: WebSocket, game: GamePage) -> None:
    """Sends whole states, so a slow page skips some and is never behind."""
    loop, changed, sent = asyncio.get_running_loop(), asyncio.Event(), ""
    gone = asyncio.ensure_future(socket.receive())  # the page sends nothing, so this is its goodbye
    gone.add_done_callback(lambda _: changed.set())

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    def encoded() -> str:
        return json.dumps(game.state(), default=jsonable_encoder)

    try:
        with game.table.page_open(game, wake):
            while not gone.done():
                changed.clear()
                if (text := await asyncio.to_thread(encoded)) != sent and not gone.done():
                    await socket.send_text(sent := text)
                refresh = loop.call_later(REFRESH_S, changed.set)
                await changed.wait()
                refresh.cancel()
    except WebSocketDisconnect:
        pass
    finally:
        gone.cancel()
