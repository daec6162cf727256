"""Listening sockets, and uvicorn on a thread behind them."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from companion.errors import InputError

_MAX_MESSAGE_BYTES = 1024  # the page sends nothing on its WebSocket
_GOODBYE_S = 1  # a reply that is under way gets this long when the server stops


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hangs up on clients that never read. Uvicorn would cancel their tasks, each with a traceback."""

        def hang_up() -> None:
            for connection in list(self.server_state.connections):
                connection.transport.abort()

        asyncio.get_running_loop().call_later(_GOODBYE_S, hang_up)
        await super().shutdown(sockets)


def listen(stack: ExitStack, addresses: Sequence[str], ports: Sequence[int]) -> list[socket.socket]:
    """On the first of `ports` that is free on every address."""
    for port in ports:
        with suppress(OSError, OverflowError), ExitStack() as attempt:
            first = attempt.enter_context(socket.create_server((addresses[0], port)))
            others = [
                attempt.enter_context(socket.create_server((a, port_of([first])))) for a in addresses[1:]
            ]
            stack.enter_context(attempt.pop_all())
            return [first, *others]
    raise InputError(f"Port {ports[0]} is in use or not allowed. Choose another with --port.")


def port_of(sockets: Sequence[socket.socket]) -> int:
    return int(sockets[0].getsockname()[1])


def can_listen_on(address: str) -> bool:
    """Windows lists an adapter's last address even while it is unplugged."""
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        return False
    return True


@contextmanager
def answering(app: ASGIApp, sockets: list[socket.socket], pem: Path | None = None) -> Iterator[None]:
    """With a `pem` file, over HTTPS."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="error",
        proxy_headers=False,
        ssl_certfile=pem,
        ws_max_size=_MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10 * _GOODBYE_S,
    )
    server = _Server(config)
    for listener in sockets:  # asyncio does this only for sockets of its own; without it, replies wait 40 ms
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def serve() -> None:
        # Windows' usual loop closes a listening socket for good when one client resets before it is accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(server.serve(sockets))

    thread = threading.Thread(target=serve, name="server", daemon=True)
    thread.start()
    try:
        while not server.started:
            if not thread.is_alive():
                raise InputError("The server could not start.")
            time.sleep(0.01)
        yield
    finally:
        server.should_exit = True
        thread.join()
