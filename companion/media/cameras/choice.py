"""From what a user typed to a source, and the memory of their last choice."""

import os
import re
from contextlib import suppress
from pathlib import Path

from companion.errors import InputError
from companion.media.cameras.address import is_address
from companion.media.cameras.recording import Recording
from companion.media.cameras.source import Source
from companion.media.cameras.stream import Stream
from companion.media.cameras.webcam import Webcam

_MEMORY = "camera.txt"  # an address with no password, or a webcam's number with its name on a second line
_NUMBER = re.compile(r"(?:/dev/video)?([0-9]{1,3})")


def camera_named(typed: str) -> Webcam | Stream:
    """A webcam's number or a stream's address. The page may choose these, but no file."""
    number = _NUMBER.fullmatch(typed.strip())
    return Webcam(int(number[1])) if number else Stream(typed)


def source_named(typed: str) -> Source:
    """As `--source` takes it: a camera, or a video file."""
    is_file = os.path.isfile(typed)  # noqa: PTH113 (`Path.is_file` can raise, and its error shows the password)
    if _NUMBER.fullmatch(typed.strip()) or (is_address(typed) and not is_file):
        return camera_named(typed)
    return Recording.of(Path(typed))


def remember_camera(folder: Path, camera: Source) -> None:
    with suppress(OSError):  # a full disk must not stand in the way of a camera
        if isinstance(camera, Webcam):
            (folder / _MEMORY).write_text(f"{camera.number}\n{camera.name or ''}", encoding="utf-8")
        elif isinstance(camera, Stream):
            (folder / _MEMORY).write_text(camera.address.safe_to_keep, encoding="utf-8")


def usual_camera(folder: Path) -> Source:
    """The one that last worked when it was chosen on the page, or else the first webcam."""
    try:
        typed, _, name = (folder / _MEMORY).read_text(encoding="utf-8-sig").strip().partition("\n")
        camera = camera_named(typed)
    except (OSError, UnicodeError, InputError):
        return Webcam(0)
    return Webcam(camera.number, name.strip()) if isinstance(camera, Webcam) else camera
