"""The clips on disk, within a budget."""

import json
import shutil
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np

from companion.media.frame import Frame, Pixels

CLIP_FORMAT = 1
BUDGET_BYTES = 1_000_000_000
KEEP_FREE_BYTES = 200_000_000  # clips stop here, so that the records still have room
_ROUNDING_S = 0.002  # a frame's time is stored in ticks


@dataclass(frozen=True)
class Clip:
    path: Path
    start: float
    """The time of its first frame, on the clock of the events that it shows."""
    times: list[float]
    """Of each frame, from the first."""

    def frames(self, since: float) -> Generator[Frame, None, None]:
        """From the last key frame before that time, on the clock of the events."""
        with av.open(f"file:{self.path}", format="mp4") as container:
            container.seek(max(0, round((since - self.start) * av.time_base)))
            for picture in container.decode(video=0):
                yield Frame(
                    np.asarray(picture.to_ndarray(format="bgr24"), np.uint8), self.start + picture.time
                )

    def frame_at(self, time: float, size: tuple[int, int]) -> Pixels:
        """At the size of the camera's picture, which a round's places are in."""
        time = min(time, self.start + self.times[-1])
        frame = next(frame for frame in self.frames(time) if frame.time >= time - _ROUNDING_S)
        return np.asarray(cv2.resize(frame.pixels, size), np.uint8)


def clip_metadata(start: float) -> dict[str, str]:
    return {"comment": json.dumps({"format": CLIP_FORMAT, "start": start})}


class Clips:
    """Each clip is an MP4 with a number in its game. The oldest make way for the newest."""

    def __init__(self, folder: Path, budget_bytes: int = BUDGET_BYTES) -> None:
        self._folder, self._budget_bytes = folder / "clips", budget_bytes
        self.trouble: str | None = None
        """Why the last clip was not kept, as the start of a sentence."""

    def path(self, game: int, number: int) -> Path:
        return self._folder / f"game-{game}-{number}.mp4"

    def find(self, game: int, number: int) -> Clip | None:
        path = self.path(game, number)
        try:
            with av.open(f"file:{path}", format="mp4") as container:
                start = float(json.loads(container.metadata["comment"])["start"])
                packets = container.demux(video=0)
                times = [float(p.pts * p.time_base) for p in packets if p.pts is not None and p.time_base]
        except (av.FFmpegError, KeyError, ValueError):
            return None
        return Clip(path, start, times)

    def store(self, game: int, number: int, size_bytes: int, write: Callable[[Path], None]) -> None:
        """Has `write` make the clip, which appears whole or not at all. Never fails for want of room."""
        draft = self.path(game, number).with_name(f"{threading.current_thread().name}.part")
        try:
            self._folder.mkdir(exist_ok=True)
            self._trim_to(self._budget_bytes - size_bytes)
            full = shutil.disk_usage(self._folder).free - size_bytes < KEEP_FREE_BYTES
            self.trouble = "The disk is nearly full" if full else None
            if not full:
                write(draft)
                draft.replace(self.path(game, number))
        except (OSError, av.FFmpegError) as error:
            self.trouble = f"The data folder takes no clip ({error.strerror})"
            _remove(draft)

    def take(self, game: int, number: int, file: Path) -> None:
        """Moves a clip in from elsewhere on the same disk, if it is there."""

        def move(draft: Path) -> None:
            file.replace(draft)

        if file.exists():
            self.store(game, number, file.stat().st_size, move)

    def delete(self, game: int) -> None:
        for path in self._folder.glob(f"game-{game}-*.mp4"):
            _remove(path)

    def _trim_to(self, room_bytes: int) -> None:
        stats = {path: path.stat() for path in self._folder.glob("game-*.mp4")}
        for path in sorted(stats, key=lambda path: stats[path].st_mtime_ns, reverse=True):
            room_bytes -= stats[path].st_size
            if room_bytes < 0:
                _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is being played
        path.unlink()
