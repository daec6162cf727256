"""`companion play`."""

from pathlib import Path
from typing import Annotated

import typer


def play(
    source: Annotated[
        str | None,
        typer.Option(metavar="CAMERA|FILE|URL", help="A webcam's number, a video, or a phone app's address."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 0,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder for records and replays.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Open the camera and the live page, and referee until Ctrl+C.

    \b
    Example:
      companion play
    """
    import threading
    import webbrowser

    from companion.records.log import default_folder
    from companion.vision.cameras.recording import Recording
    from companion.web.server import serving

    with serving(data or default_folder(), Recording.of(Path(source)) if source else None, port) as running:
        print(running.url, flush=True)
        if browser:
            webbrowser.open(running.url)
        threading.Event().wait()
