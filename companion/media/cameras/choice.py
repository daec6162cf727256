"""From what a user typed to a source, and the memory of their last choice."""

import re
from contextlib import suppress
from pathlib import Path

from companion.errors import InputError
from companion.media.cameras.recording import Recording
from companion.media.cameras.source import Source
from companion.media.cameras.stream import Stream
from companion.media.cameras.webcam import Webcam

_MEMORY = "camera.txt"  # an address, or a webcam's number with its name on a second line
_NUMBER = re.compile(r"(?:/dev/video)?([0-9]{1,3})")
# Four numbers, a name on the home network, or any name with a port. A file's name is none of these.
_BARE_ADDRESS = re.compile(
    r"(?:[^/@\s]+@)?(?:\d+(?:\.\d+){3}|localhost|[\w-]+\.local|[\w.-]+(?=:\d))(?::(?P<port>\d+))?(?:[/?].*)?"
)
_RTSP_PORTS = ("554", "8554")


def camera_named(typed: str) -> Source:
    """A webcam's number or a stream's address. The page may choose these, but no file."""
    typed = typed.strip()
    if number := _NUMBER.fullmatch(typed):
        return Webcam(int(number[1]))
    if bare := _BARE_ADDRESS.fullmatch(typed):
        return Stream(f"{'rtsp' if bare['port'] in _RTSP_PORTS else 'http'}://{typed}")
    return Stream(typed)


def source_named(typed: str) -> Source:
    """As `--source` takes it: a camera, or a video file."""
    if "://" in typed or _NUMBER.fullmatch(typed.strip()) or _BARE_ADDRESS.fullmatch(typed.strip()):
        return camera_named(typed)
    return Recording.of(Path(typed))


def remember_camera(folder: Path, camera: Source) -> None:
    with suppress(OSError):  # a full disk must not stand in the way of a camera
        if isinstance(camera, Webcam):
            (folder / _MEMORY).write_text(f"{camera.number}\n{camera.name or ''}", encoding="utf-8")
        elif isinstance(camera, Stream):
            (folder / _MEMORY).write_text(camera.address, encoding="utf-8")


def usual_camera(folder: Path) -> Source:
    """The one that last worked when it was chosen on the page, or else the first webcam."""
    try:
        typed, _, name = (folder / _MEMORY).read_text(encoding="utf-8-sig").strip().partition("\n")
        camera = camera_named(typed)
    except (OSError, UnicodeError, InputError):
        return Webcam(0)
    return Webcam(camera.number, name.strip()) if isinstance(camera, Webcam) else camera
