"""From what a user typed to a source, and the memory of their last choice."""

from contextlib import suppress
from pathlib import Path

from companion.errors import InputError
from companion.vision.cameras.recording import Recording
from companion.vision.cameras.source import Source
from companion.vision.cameras.stream import Stream
from companion.vision.cameras.webcam import Webcam

_MEMORY = "camera.txt"
_MAX_NUMBER_DIGITS = 3


def camera_named(typed: str) -> Source:
    """A webcam's number or a stream's address. The page may choose these, but no file."""
    number = typed.strip().removeprefix("/dev/video")
    if number.isdecimal() and len(number) <= _MAX_NUMBER_DIGITS:
        return Webcam(int(number))
    return Stream(typed.strip())


def source_named(typed: str) -> Source:
    """As `--source` takes it: a camera, or a video file."""
    if "://" in typed or typed.strip().removeprefix("/dev/video").isdecimal():
        return camera_named(typed)
    return Recording.of(Path(typed))


def remember_camera(folder: Path, typed: str) -> None:
    with suppress(OSError):  # a full disk must not stand in the way of a camera
        (folder / _MEMORY).write_text(typed, encoding="utf-8")


def usual_camera(folder: Path) -> Source:
    """The one last chosen on the page, or else the first webcam."""
    try:
        return camera_named((folder / _MEMORY).read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, InputError):
        return Webcam(0)
