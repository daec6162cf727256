"""A video that stands in for a camera."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from companion.media.cameras.source import Source
from companion.media.frame import Frame
from companion.media.videos import Video

_HELD_S = 0.5  # a frame that took this long to hand over was held, and the video goes on from there


class Recording(Source):
    """Plays at its own pace or, if `in_step`, as fast as its frames are taken."""

    kind = "file"
    recorded = patient = True

    def __init__(self, label: str, frames: Callable[[], Iterator[Frame]], *, in_step: bool = False) -> None:
        self.label, self._frames, self.in_step = label, frames, in_step

    @classmethod
    def of(cls, path: Path, *, in_step: bool = False) -> "Recording":
        return cls(path.name, Video(path).frames, in_step=in_step)

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        origin = None
        for frame in self._frames():
            if stop.wait(0 if self.in_step or origin is None else origin + frame.time - time.monotonic()):
                return
            handed_at = time.monotonic()
            yield frame
            if origin is None or time.monotonic() - handed_at > _HELD_S:
                origin = time.monotonic() - frame.time
