"""`companion play`."""

from typing import Annotated

import typer

from companion.cli.options import DataFolder, HandModels, LensFile
from companion.games.registry import all_games


def play(
    source: Annotated[
        str | None,
        typer.Option(
            metavar="CAMERA|FILE|URL",
            help="A webcam's number, a video, or a camera app's address. Default: the last one chosen.",
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Default: 8642, or any that is free.")
    ] = None,
    data: DataFolder = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let a phone on your Wi-Fi in from the start.")] = False,
    lens_file: LensFile = None,
    hand_models: HandModels = None,
    keep_no_pictures: Annotated[
        bool, typer.Option("--keep-no-pictures", help="Write no video or picture of the room to the disk.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Open the camera and the page, and referee until Ctrl+C.

    \b
    Examples:
      companion play
      companion play --lan
      companion play --source 192.168.1.23:8080/video
    """
    from companion.records.places import default_folder
    from companion.web.launch import run

    pages = [entry.page() for entry in all_games().values()]
    run(
        pages,
        data or default_folder(),
        source,
        port,
        lan=lan,
        lens_file=lens_file,
        browser=browser,
        keep_pictures=not keep_no_pictures,
    )
