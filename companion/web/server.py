"""Runs the table's server on a thread of its own."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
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
from companion.web.lan import Lan, certificate, secret_key
from companion.web.table import Table

USUAL_PORT = 8642
_MAX_MESSAGE_BYTES = 1024  # the page sends nothing on its WebSocket


@dataclass(frozen=True)
class Running:
    url: str
    table: Table
    lan: Lan | None


@contextmanager
def serving(
    folder: Path,
    source: Source | None = None,
    port: int | None = 0,
    games: Sequence[type[GamePage]] = GAMES,
    *,
    lan_addresses: Sequence[str] = (),
    lens_file: Path | None = None,
) -> Iterator[Running]:
    """The server answers from entry to exit. Port 0 takes any free one, and None tries the usual one first.

    On `lan_addresses` it also answers HTTP and HTTPS, on the next two ports, to those who bring the key.
    """
    with ExitStack() as stack:
        home = _listen(stack, ["127.0.0.1"], [USUAL_PORT, 0] if port is None else [port])
        table = stack.enter_context(closing(Table(folder, games, lens_file)))
        lan = None
        if lan_addresses:
            plain = _listen(stack, lan_addresses, [_port(home) + 1, 0])
            secure = _listen(stack, lan_addresses, [_port(home) + 2, 0])
            lan = Lan(lan_addresses, secret_key(folder), _port(plain), _port(secure))
        app = make_app(table, lan)
        servers = [(_server(Guard(app, LOOPBACK_NAMES)), home)]
        if lan:
            guarded = Guard(app, lan.addresses, lan.key)
            servers += [
                (_server(guarded), plain),
                (_server(guarded, certificate(folder, lan_addresses)), secure),
            ]
        table.feed.use(source)
        stack.enter_context(_running(servers))
        yield Running(f"http://127.0.0.1:{_port(home)}/", table, lan)


def _listen(stack: ExitStack, addresses: Sequence[str], ports: Sequence[int]) -> list[socket.socket]:
    """On the first of `ports` that is free on every address."""
    for port in ports:
        with suppress(OSError, OverflowError), ExitStack() as attempt:
            first = attempt.enter_context(socket.create_server((addresses[0], port)))
            others = [attempt.enter_context(socket.create_server((a, _port([first])))) for a in addresses[1:]]
            stack.enter_context(attempt.pop_all())
            return [first, *others]
    raise InputError(f"Port {ports[0]} is in use or not allowed. Choose another with --port.")


def _port(sockets: Sequence[socket.socket]) -> int:
    return int(sockets[0].getsockname()[1])


def _server(app: ASGIApp, pem: Path | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="error",
        proxy_headers=False,
        ssl_certfile=pem,
        ws_max_size=_MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


@contextmanager
def _running(servers: Sequence[tuple[uvicorn.Server, list[socket.socket]]]) -> Iterator[None]:
    # asyncio does this only for sockets of its own; without it, replies wait 40 ms.
    for _, sockets in servers:
        for listener in sockets:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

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
