"""What the live trials share: a camera app on loopback, `companion play` as a process, and a filmed game."""

import json
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import cv2
import httpx
from websockets.sync.client import ClientConnection, connect

from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.frame import Frame
from companion.simulation.camera import Camera
from companion.simulation.paper import Pieces

SEATS = {"Ana": 9.0, "Bo": 3.0, "Cleo": 6.0, "Dev": 12.0}
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
Jpegs = Iterable[tuple[float, bytes]]


def filmed_game(
    folder: Path, size: tuple[int, int], fps: float, rounds: int, closest_s: float = 0.4
) -> ScriptedGame:
    """Each round is a race of two, the first one the closest, and in every other one a third player is wrong."""
    pieces = Pieces(write_kit(folder / "kit").parent)
    game, names = ScriptedGame(lay_table(pieces, seed=11, camera=Camera(size)), SEATS, fps=fps), list(SEATS)
    for number in range(rounds):
        first, second, third = (names[(number + place) % len(names)] for place in range(3))
        table = game.throw(third).table
        game.land(first, table.answer, after=1.0)
        game.land(second, table.answer, after=1.4 if number else 1.0 + closest_s, stay=1.3)
        if number % 2:
            game.land(third, table.wrong[len(table.wrong) // 2], after=1.2, stay=1.5)
    return game


def as_jpegs(frames: Iterable[Frame], quality: int = 85) -> list[tuple[float, bytes]]:
    settings = (cv2.IMWRITE_JPEG_QUALITY, quality)
    return [(frame.time, cv2.imencode(".jpg", frame.pixels, settings)[1].tobytes()) for frame in frames]


class CameraApp:
    """Serves MJPEG as a phone's app does. Each connection gets `jpegs()`, each at its time."""

    def __init__(self, jpegs: Callable[[], Jpegs], port: int = 0) -> None:
        self.sent = 0
        self.started_at = 0.0
        """By time.time(), when the frame with time 0 was due."""
        self.finished = threading.Event()
        app = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path != "/video":
                    return self.send_error(404)
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(ConnectionError):
                    app._send(jpegs(), self.wfile.write)
                return None

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/video"

    def __enter__(self) -> "CameraApp":
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.finished.set()
        self._server.shutdown()
        self._server.server_close()

    def _send(self, jpegs: Jpegs, write: Callable[[bytes], object]) -> None:
        self.started_at = time.time()
        for due, jpeg in jpegs:
            if self.finished.wait(self.started_at + due - time.time()):
                return
            write(
                b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
            )
            self.sent += 1
        self.finished.set()


@contextmanager
def playing(data: Path, source: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The process, and the address that it printed. It is killed at the end."""
    command = [sys.executable, "-m", "companion", "play", "--no-browser", "--port", "0", "--lens", "none"]
    with subprocess.Popen(
        [*command, "--data", data, "--source", source], stdout=subprocess.PIPE, text=True
    ) as play:
        try:
            url = play.stdout.readline().strip() if play.stdout else ""
            assert url, "companion play did not start"
            yield play, url
        finally:
            play.kill()


class Remote:
    """Panic Lab's page without a browser: the same commands, and the same stream of states."""

    def __init__(self, url: str) -> None:
        self.url = url

    def get(self, path: str) -> Any:
        return httpx.get(self.url + path, trust_env=False, timeout=60).raise_for_status().json()

    def post(self, path: str, **body: object) -> httpx.Response:
        """A path without a leading slash is one of Panic Lab's."""
        address = self.url + (path[1:] if path.startswith("/") else f"panic-lab/api/{path}")
        return httpx.post(address, json=body, trust_env=False, timeout=60)

    def states(self) -> ClientConnection:
        return connect(self.url.replace("http", "ws") + "panic-lab/state", proxy=None, max_queue=None)

    def state(self) -> Any:
        with self.states() as states:
            return json.loads(states.recv(60))

    def start(self, seats: Mapping[str, float], mode: str = "referee") -> None:
        for name, oclock in seats.items():
            self.post("players", name=name, oclock=oclock).raise_for_status()
        self.post("settings", variant="full", mode=mode).raise_for_status()
        self.post("start").raise_for_status()


def report_memory(whose: str, memory_mb: list[float]) -> None:
    quarter = max(1, len(memory_mb) // 4)
    quarters = [statistics.median(memory_mb[n : n + quarter]) for n in range(0, len(memory_mb), quarter)][:4]
    print(
        f"memory of {whose}: {max(memory_mb):.0f} MB at most; by quarter {', '.join(f'{mb:.0f}' for mb in quarters)} MB"
    )
