"""A short look at a picture, a video or a camera: a few of its frames, and how all of them came."""

import threading
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.errors import InputError
from companion.media.cameras.choice import source_named
from companion.media.cameras.source import CameraLost
from companion.media.frame import Frame, Pixels
from companion.media.pictures import load_picture
from companion.media.pulse import Pulse
from companion.media.repeats import without_repeats
from companion.media.videos import Video, is_video

_SETTLING_S = 1.5  # a camera that was just opened is still finding its exposure and focus
_WATCH_S = 3.0
_KEEP_EVERY_S = 1.0


@dataclass(frozen=True)
class Glimpse:
    pictures: list[Pixels]
    frame_times: Sequence[float] = ()
    jolts_px: Sequence[float] = ()
    """As `Pulse.read` gives them. Both are empty for a still picture."""


def glimpse(typed: str) -> Glimpse:
    """`typed` is a file, a webcam's number or a stream's address."""
    path = Path(typed)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name one picture or video in it.")
    if path.is_file():
        return _watch(Video(path).frames(), 0) if is_video(path) else Glimpse([load_picture(path)])
    try:
        return _watch(source_named(typed).frames(threading.Event()), _SETTLING_S)
    except CameraLost as error:
        raise InputError(str(error)) from None


def _watch(frames: Generator[Frame, None, None], settling_s: float) -> Glimpse:
    """Does little but gather, since any work between frames would show in a camera's times."""
    pictures: list[Pixels] = []
    pulse, start = Pulse(), None
    with closing(frames):
        for frame in without_repeats(frames):
            start = frame.time + settling_s if start is None else start
            if frame.time - start >= len(pictures) * _KEEP_EVERY_S:
                pictures.append(frame.pixels)
            if pictures:
                pulse.note(frame)
            if frame.time - start >= _WATCH_S:
                break
    if not pictures:
        raise InputError("The camera stopped before it could be checked.")
    return Glimpse(pictures, *pulse.read())
