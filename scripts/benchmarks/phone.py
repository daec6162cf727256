"""The demo game from a phone on a poor Wi-Fi: are the winners right, and does a reload lose anything?

    scripts/benchmark phone [--mbit 8]

Chromium is the phone, with the demo as its camera. It reaches `companion play` through a link on loopback that is
slow and stalls. The laptop's page is reloaded after two rounds, and the phone after four. Run it on an idle machine.
"""

import argparse
import random
import socket
import socketserver
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.simulated.demo_game import SEATS, demo_game
from companion.simulation.paper import Pieces
from scripts.live_rig import QUIET_CHROMIUM, Remote, as_jpegs, playing
from scripts.prepare_tests import find_browser

STALL_S, BETWEEN_STALLS_S = (0.4, 0.9), (2.0, 6.0)
LEAD_IN_FRAMES, LEAD_OUT_FRAMES = 90, 600  # of a still table; Chromium starts the file again at its end
CHUNK_BYTES = 8192


class PoorLink(socketserver.ThreadingTCPServer):
    """Passes connections on to a port. What goes up shares one rate, and the same stalls."""

    daemon_threads = True

    def __init__(self, port: int, bits_a_second: float) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.bits_sent = self.stalls = 0
        self._port, self._rate, self._rng = port, bits_a_second, random.Random(1)
        self._air, self._stalls_at = threading.Lock(), 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request: socket.socket, client_address: object) -> None:
        with socket.create_connection(("127.0.0.1", self._port)) as laptop:
            threading.Thread(target=self._carry, args=(laptop, request, False), daemon=True).start()
            self._carry(request, laptop, True)

    def _carry(self, source: socket.socket, sink: socket.socket, up: bool) -> None:
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(CHUNK_BYTES):
                if up:
                    self._wait_for_air(8 * len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def _wait_for_air(self, bits: int) -> None:
        with self._air:
            if time.monotonic() > self._stalls_at:
                time.sleep(self._rng.uniform(*STALL_S))
                self._stalls_at = time.monotonic() + self._rng.uniform(*BETWEEN_STALLS_S)
                self.stalls += 1
            time.sleep(bits / self._rate)
            self.bits_sent += bits


def rounds_shown(laptop: Page, count: int) -> list[str]:
    rounds = laptop.locator("#rounds button")
    expect(rounds).to_have_count(count, timeout=60_000)
    return rounds.all_inner_texts()


def trial(folder: Path, mbit: float) -> None:
    game = demo_game(Pieces(write_kit(folder / "kit").parent))
    jpegs = [jpeg for _, jpeg in as_jpegs(game.film.frames(), quality=92)]
    film = folder / "game.mjpeg"
    film.write_bytes(b"".join([*jpegs[:1] * LEAD_IN_FRAMES, *jpegs, *jpegs[-1:] * LEAD_OUT_FRAMES]))
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with playing(folder / "data", "999") as (_, url), sync_playwright() as browsers:
        link = PoorLink(int(url.rstrip("/").rpartition(":")[2]), mbit * 1e6)
        browser = browsers.chromium.launch(executable_path=find_browser(), args=QUIET_CHROMIUM + camera)
        phone = browser.new_page(permissions=["camera"], viewport={"width": 390, "height": 300})
        laptop = browser.new_page(reduced_motion="reduce")
        Remote(url).start(SEATS)
        laptop.goto(url + "panic-lab/")
        phone.goto(f"http://127.0.0.1:{link.server_address[1]}/film.html")
        phone.get_by_role("button", name="Start filming").click()
        started_at, before = time.monotonic(), rounds_shown(laptop, 2)
        laptop.reload()
        print("After two rounds, the laptop's reload kept them:", rounds_shown(laptop, 2) == before)
        shown = rounds_shown(laptop, len(game.rounds))
        print("True winners:", ", ".join(true.winner for true in game.rounds))
        print("Shown:", ", ".join(shown))
        mean_mbit = link.bits_sent / 1e6 / (time.monotonic() - started_at)
        print(
            f"{mean_mbit:.1f} Mbit/s, with {link.stalls} stalls. {phone.get_by_role('status').inner_text()}"
        )
        phone.reload()
        print(
            "After the phone's reload, the film starts again:",
            ", ".join(rounds_shown(laptop, len(shown) + 1)),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mbit", type=float, default=8)
    with tempfile.TemporaryDirectory() as name:
        trial(Path(name), parser.parse_args().mbit)
