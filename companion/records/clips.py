"""The clips of rounds: on the disk if the players want that and there is room, and else the last few in memory."""

import json
import shutil
import threading
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

import av
import cv2
import numpy as np
from pydantic import TypeAdapter, ValidationError

from companion.errors import InputError
from companion.media.frame import Frame, Pixels
from companion.records.places import write_whole

CLIP_FORMAT = 1
BUDGET_BYTES = 1_000_000_000
KEEP_FREE_BYTES = 200_000_000  # clips stop here, so that the records still have room
MEMORY_BYTES = 60_000_000  # about ten usual rounds, and more than the longest
ROUNDING_S = 0.002  # a frame's time is stored in ticks


@dataclass(frozen=True)
class Clip:
    mp4: bytes = field(repr=False)
    start: float
    """The time of its first frame, on the clock of the events that it shows."""
    times: list[float]
    """Of each frame, from the first."""
    size: tuple[int, int]

    @classmethod
    def of(cls, mp4: bytes) -> "Clip | None":
        """None if it is damaged, or not one of ours."""
        try:
            with av.open(BytesIO(mp4), "r", "mp4") as container:
                start = float(json.loads(container.metadata["comment"])["start"])
                stream = container.streams.video[0]
                packets = container.demux(stream)
                times = [float(p.pts * p.time_base) for p in packets if p.pts is not None and p.time_base]
                return cls(mp4, start, times, (stream.width, stream.height)) if times else None
        except (av.FFmpegError, LookupError, ValueError, TypeError):
            return None

    def frames(self, since: float) -> Generator[Frame, None, None]:
        """From the last key frame before that time, on the clock of the events."""
        with av.open(BytesIO(self.mp4), "r", "mp4") as container:
            container.seek(max(0, round((since - self.start) * av.time_base)))
            for picture in container.decode(video=0):
                yield Frame(
                    np.asarray(picture.to_ndarray(format="bgr24"), np.uint8), self.start + picture.time
                )

    def frame_at(self, time: float, size: tuple[int, int]) -> Pixels:
        """At the size of the camera's picture, which a round's places are in."""
        time = min(time, self.start + self.times[-1])
        frame = next(frame for frame in self.frames(time) if frame.time >= time - ROUNDING_S)
        return np.asarray(cv2.resize(frame.pixels, size), np.uint8)


def clip_metadata(start: float) -> dict[str, str]:
    return {"comment": json.dumps({"format": CLIP_FORMAT, "start": start})}


@dataclass(frozen=True)
class _Wishes:
    """What the players have chosen, as `pictures.json` holds it."""

    keep: bool
    budget_bytes: int
    format: int = 1


@dataclass(frozen=True)
class _Unstored:
    mp4: bytes
    wanted: bool
    """It goes to the disk once there is room. One that was filmed with storing off never does."""


class Clips:
    """Each clip is an MP4 with a number in its game. None is deleted from the disk unasked."""

    def __init__(self, folder: Path | None, budget_bytes: int = BUDGET_BYTES) -> None:
        """Without a folder, nothing is stored."""
        self._home = folder or Path()
        self._folder = self._home / "clips"
        self._lock = threading.RLock()
        self._unstored: dict[tuple[int, int], _Unstored] = {}
        self.forbidden = folder is None
        """Nothing is stored in this run, whatever the players chose before."""
        self.at_limit = False
        """A clip waits for the players to clear others, or to allow more."""
        self.trouble: str | None = None
        """Why the disk did not take the last clip, as the start of a sentence."""
        self._wishes = _Wishes(True, budget_bytes)
        if folder:
            self._read_wishes()

    @property
    def keeping(self) -> bool:
        return self._wishes.keep and not self.forbidden

    @property
    def budget_bytes(self) -> int:
        return self._wishes.budget_bytes

    def choose(self, *, keep: bool, budget_bytes: int) -> None:
        """It holds for later runs too."""
        with self._lock:
            self._wishes = _Wishes(keep, budget_bytes)
            if not keep:
                self._unstored = {key: _Unstored(each.mp4, False) for key, each in self._unstored.items()}
            self._store_waiting()
            try:
                write_whole(self._home / "pictures.json", TypeAdapter(_Wishes).dump_json(self._wishes))
            except OSError as error:
                raise InputError(f"That holds only until the companion stops: {error.strerror}.") from None

    def path(self, game: int, number: int) -> Path:
        return self._folder / f"game-{game}-{number}.mp4"

    def has(self, game: int, number: int) -> bool:
        with self._lock:
            return (game, number) in self._unstored or self.path(game, number).is_file()

    def read(self, game: int, number: int) -> bytes | None:
        with self._lock, suppress(OSError):
            unstored = self._unstored.get((game, number))
            return unstored.mp4 if unstored else self.path(game, number).read_bytes()
        return None

    def find(self, game: int, number: int) -> Clip | None:
        return Clip.of(mp4) if (mp4 := self.read(game, number)) else None

    def keep(self, game: int, number: int, mp4: bytes) -> None:
        """It appears whole or not at all. Never fails for want of room."""
        with self._lock:
            self._unstored[game, number] = _Unstored(mp4, self.keeping)
            self._store_waiting()
            for key in list(self._unstored)[:-1]:
                if sum(len(each.mp4) for each in self._unstored.values()) > MEMORY_BYTES:
                    del self._unstored[key]

    def take(self, game: int, number: int, source: "Clips", key: tuple[int, int]) -> None:
        """Moves a clip in from others on the same disk. It takes no more room there, so the limit cannot lose it."""
        with self._lock:
            with suppress(OSError):
                if self.keeping:
                    self._folder.mkdir(exist_ok=True)
                    source.path(*key).replace(self.path(game, number))
                    return
            if mp4 := source.read(*key):
                self.keep(game, number, mp4)

    def pinned(self, game: int, number: int) -> bool | None:
        """None if the clip is not on the disk."""
        path = self.path(game, number)
        return _pin_of(path).exists() if path.is_file() else None

    def pin(self, game: int, number: int, *, on: bool) -> None:
        with self._lock:
            if self.pinned(game, number) is None:
                raise InputError("That round's clip is not stored, so it cannot be pinned.")
            pin = _pin_of(self.path(game, number))
            try:
                pin.touch() if on else pin.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"The pin could not be changed: {error.strerror}.") from None

    def stored(self) -> list["Stored"]:
        """The oldest game first."""
        found = []
        for path in self._folder.glob("game-*-*.mp4"):
            with suppress(OSError, ValueError):
                game, number = map(int, path.stem.split("-")[1:])
                found.append(Stored(game, number, path.stat().st_size, _pin_of(path).exists()))
        return sorted(found)

    def clear(self, games: set[int]) -> None:
        """Deletes the stored clips of these games, but for the pinned ones."""
        with self._lock:
            for each in self.stored():
                if each.game in games and not each.pinned:
                    _remove(self.path(each.game, each.number))
            self._store_waiting()

    def delete(self, game: int) -> None:
        """The game itself is gone, so its pins go too."""
        with self._lock:
            self._unstored = {key: each for key, each in self._unstored.items() if key[0] != game}
            for path in self._folder.glob(f"game-{game}-*"):
                _remove(path)
            self._store_waiting()

    def _read_wishes(self) -> None:
        try:
            self._wishes = TypeAdapter(_Wishes).validate_json((self._home / "pictures.json").read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):  # it may have said no
            self._wishes = _Wishes(False, self.budget_bytes)

    def _store_waiting(self) -> None:
        self.at_limit, self.trouble = False, None
        waiting = {key: each.mp4 for key, each in self._unstored.items() if each.wanted}
        used = sum(each.size_bytes for each in self.stored()) if waiting else 0
        for key, mp4 in waiting.items():
            if (used := used + len(mp4)) > self.budget_bytes:
                self.at_limit = True
                return
            try:
                self._folder.mkdir(exist_ok=True)
                if shutil.disk_usage(self._folder).free - len(mp4) < KEEP_FREE_BYTES:
                    self.trouble = "The disk is nearly full"
                    return
                write_whole(self.path(*key), mp4)
            except OSError as error:
                self.trouble = f"The data folder takes no clip ({error.strerror})"
                return
            del self._unstored[key]


@dataclass(frozen=True, order=True)
class Stored:
    game: int
    number: int
    size_bytes: int
    pinned: bool


def _pin_of(clip: Path) -> Path:
    return clip.with_suffix(".pin")


def _remove(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that another program has open
        path.unlink()
