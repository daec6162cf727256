"""Runs the table's server on a thread of its own."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from companion.errors import InputError
from companion.vision.cameras.source import Source
from companion.web.app import make_app
from companion.web.game import GamePage
from companion.web.games import GAMES
from companion.web.guard import LOOPBACK_NAMES, Guard
from companion.web.table import Table

MAX_MESSAGE_BYTES = 4_000_000  # one frame from a phone is a tenth of this


@dataclass(frozen=True)
class Running:
    url: str
    table: Table


@contextmanager
def serving(
    folder: Path, source: Source | None = None, port: int = 0, games: Sequence[type[GamePage]] = GAMES
) -> Iterator[Running]:
    """The server answers from entry to exit. Port 0 takes any free one."""
    with ExitStack() as stack:
        home = stack.enter_context(_listen("127.0.0.1", port))
        table = stack.enter_context(closing(Table(folder, games)))
        app = make_app(table)
        table.feed.use(source)
        stack.enter_context(_running([(_server(Guard(app, LOOPBACK_NAMES)), [home])]))
        yield Running(f"http://127.0.0.1:{home.getsockname()[1]}/", table)


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError:
        raise InputError(f"Port {port} is in use or not allowed. Choose another with --port.") from None


def _server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="error",
        proxy_headers=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


@contextmanager
def _running(servers: Sequence[tuple[uvicorn.Server, list[socket.socket]]]) -> Iterator[None]:
    async def serve_all() -> None:
        await asyncio.gather(*(server.serve(sockets) for server, sockets in servers))

    thread = threading.Thread(target=lambda: asyncio.run(serve_all()), name="server", daemon=True)
    thread.start()
    try:
        while not all(server.started for server, _ in servers):
            if not thread.is_alive():
                raise InputError("The server could not start.")
            time.sleep(0.01)
        yield
    finally:
        for server, _ in servers:
            server.should_exit = True
        thread.join()
