"""An evening's run of the server, from `companion play` to Ctrl+C."""

import signal
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from wakepy import keep

from calibration.lens import Lens
from companion.media.cameras.choice import source_named, usual_camera
from companion.media.cameras.listing import idle
from companion.media.cameras.webcam import Webcam, ask_permission
from companion.media.lenses import NO_LENS
from companion.records.lock import AlreadyRunning
from companion.web.game_page import GamePage
from companion.web.lan import home_addresses
from companion.web.server import Running, serving


def run(
    games: Sequence[type[GamePage]],
    folder: Path,
    typed_source: str | None,
    port: int | None,
    *,
    lan: bool,
    lens_file: Path | None,
    browser: bool,
    keep_pictures: bool = True,
) -> None:
    source = usual_camera(folder) if typed_source is None else source_named(typed_source)
    if isinstance(source, Webcam):
        ask_permission()
    if lens_file not in (None, NO_LENS):
        Lens.load(lens_file)  # refuses a bad file now
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    addresses = home_addresses() if lan else None
    try:
        with (
            suppress(KeyboardInterrupt),
            serving(
                games,
                folder,
                source,
                port,
                lan_addresses=addresses,
                lens_file=lens_file,
                keep_pictures=keep_pictures,
            ) as running,
        ):
            _stay(running, browser=browser)
    except AlreadyRunning as other:
        if browser and other.url.startswith("http://127.0.0.1:"):  # a second double click wants the page
            webbrowser.open(other.url)
        raise


def _stay(running: Running, *, browser: bool) -> None:
    print(running.url, flush=True)
    ready = "The page is ready. For a phone, press Camera on it. Ctrl+C stops the companion."
    print(ready, *running.table.notices(), sep="\n", file=sys.stderr)
    if browser:  # on a thread, since a text browser would not return
        Thread(target=webbrowser.open, args=(running.url,), daemon=True).start()
    with keep.presenting(on_fail="pass"):  # where that fails, the page's own wake lock remains
        while True:
            idle(0.5)
