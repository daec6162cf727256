"""The clips on disk, within a budget."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av

CLIP_FORMAT = 1
BUDGET_BYTES = 1_000_000_000
KEEP_FREE_BYTES = 200_000_000  # clips stop here, so that the records still have room


@dataclass(frozen=True)
class Clip:
    path: Path
    start: float
    """The time of its first frame, on the clock of the events that it shows."""
    times: list[float]
    """Of each frame, from the first."""


def clip_metadata(start: float) -> dict[str, str]:
    return {"comment": json.dumps({"format": CLIP_FORMAT, "start": start})}


class Clips:
    """Each clip is an MP4 with a number in its game. The oldest make way for the newest."""

    def __init__(self, folder: Path, budget_bytes: int = BUDGET_BYTES) -> None:
        self._folder, self._budget_bytes = folder / "clips", budget_bytes
        self.disk_full = False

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
        draft = self._folder / "draft.part"
        try:
            self._folder.mkdir(exist_ok=True)
            self._trim_to(self._budget_bytes - size_bytes)
            self.disk_full = shutil.disk_usage(self._folder).free - size_bytes < KEEP_FREE_BYTES
            if not self.disk_full:
                write(draft)
                draft.replace(self.path(game, number))
        except (OSError, av.FFmpegError):
            self.disk_full = True
            _remove(draft)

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
