"""Video files: upright frames with their true times, and H.264 that browsers play."""

import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO, Self, cast

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from companion.errors import InputError, opening
from companion.media.containers import film_track, is_cut_off
from companion.media.frame import Frame, Pixels, Planes
from companion.media.pictures import upright
from companion.media.tones import HDR_TRANSFERS, tone_mapped

MAX_SIDE_PX = 8192
MAX_FRAME_PIXELS = MAX_SIDE_PX * 4320  # cinema 8K

# No playlists, which would make FFmpeg open other files and addresses, and no stills.
_CONTAINERS = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,yuv4mpegpipe"
_SUFFIXES = (".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".avi", ".ts", ".mts", ".mpg", ".wmv")
_BT601_TAGS = (2, 5, 6)  # FFmpeg's AVColorSpace: unspecified, BT.470BG and SMPTE 170M
_FRAMES_AHEAD = 4  # enough to ride out a key frame; each is 6 MB at 1080p
_MAX_DECODER_THREADS = 4  # each holds frames of its own
_USUAL_RATE = 30
_SHORTEST_STEP_S = Fraction(1, 500)  # no camera is so quick; a muxer puts one tick between times that stick
_STUCK_FRAMES = 5  # a few frames lack times at the end of many sound files
_SLOWED_FROM_RATE = 100  # Android films slow motion at 120 frames a second or more, and stores it at 30
_SPED_UP_FROM = (
    3  # a time-lapse shows fewer than 10 frames of each true second, and a landing can fall between
)
_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_PYAV = int(av.__version__.split(".")[0])
# Before PyAV 19, a tag that is not UTF-8 stops the file from opening. That release dropped the argument.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if _PYAV < 19 else {}
# From PyAV 17, a conversion takes every core unless it is told otherwise.
_ONE_THREAD: dict[str, Any] = {"threads": 1} if _PYAV >= 17 else {}

# The signs of a display matrix's a, b, c and d, and the EXIF orientation that does the same.
_ORIENTATIONS = {
    (-1, 0, 0, 1): 2,
    (-1, 0, 0, -1): 3,
    (1, 0, 0, -1): 4,
    (0, 1, 1, 0): 5,
    (0, 1, -1, 0): 6,
    (0, -1, -1, 0): 7,
    (0, -1, 1, 0): 8,
}


class Video:
    """A video file. It holds nothing open but while `frames` runs."""

    size: tuple[int, int]
    """Width and height as a player shows it."""
    duration: float | None
    """Seconds, as the file claims. Browsers' recordings do not say."""
    warning: str | None
    """Why frames or their times are missing. Damage in mid-file is known only once `frames` has passed it."""

    def __init__(self, path: Path, speed: float | None = None) -> None:
        """`speed` is how fast the file plays what was filmed, if it does not say: 0.25 for slow motion."""
        self.path, self.speed = path, speed
        self.warning = None
        self._is_mp4 = _first_bytes(path)[4:8] in _MP4_FIRST_BOXES
        with self._open() as container:
            track = film_track(container)
            if track is None:
                raise InputError(f"{path} has no video in it that can be read.")
            self._track = track
            if is_cut_off(container, self._stream(container)):
                self.warning = f"{path} is cut off, so its end is missing."
        with self._open() as container:
            stream = self._stream(container)
            self._refuse_if_too_large(stream.codec_context.width, stream.codec_context.height)
            first = next(self._decode(container), None)
            if first is None:
                raise InputError(self.warning or f"{path} has no frames that can be read.")
            self._stored_size = _with_square_pixels(first, float(stream.sample_aspect_ratio or 1))
            self._refuse_if_too_large(*self._stored_size)
            self._orientation = _orientation(first)
            self._transfer = stream.codec_context.color_trc
            self._slowed = 1 / speed if speed else _slowed_by(container, stream)
            if self._slowed * _SPED_UP_FROM < 1 or _is_marked_as_time_lapse(container, stream):
                raise InputError(
                    f"{path} is a time-lapse, which leaves out most of what happened. Film it normally."
                )
            self.duration = container.duration / av.time_base / self._slowed if container.duration else None
        width, height = self._stored_size
        self.size = (height, width) if self._orientation >= 5 else (width, height)

    def frames(self) -> Generator[Frame, None, None]:
        """Every frame, at rising times from 0. Decoding runs a few frames ahead on a thread of its own."""
        with closing(self._frames()) as source, ThreadPoolExecutor(1, "decoder") as decoder:
            ahead = deque(decoder.submit(next, source, None) for _ in range(_FRAMES_AHEAD))
            while frame := ahead.popleft().result():
                ahead.append(decoder.submit(next, source, None))
                yield frame

    def _frames(self) -> Generator[Frame, None, None]:
        converter = VideoReformatter()  # kept, since setting one up costs as much as a conversion
        with self._open() as container:
            decoder = self._stream(container).codec_context
            decoder.thread_type = "AUTO"
            # One core is left to whoever takes the frames.
            decoder.thread_count = min(max((os.cpu_count() or 1) - 1, 1), _MAX_DECODER_THREADS)
            for picture, time in self._timed(container):
                yield Frame(self._as_shown(picture, converter), time / self._slowed)

    def _as_shown(self, picture: av.VideoFrame, converter: VideoReformatter) -> Pixels | Planes:
        as_stored = (picture.width, picture.height) == self._stored_size and self._orientation == 1
        if as_stored and self._transfer not in HDR_TRANSFERS and (planes := plain_planes(picture)):
            return planes
        # PyAV 15 heeds a picture's colour space only if it is asked for another.
        converted = converter.reformat(
            picture, *self._stored_size, "bgr24", dst_colorspace=Colorspace.DEFAULT, **_ONE_THREAD
        )
        pixels = np.ascontiguousarray(converted.to_ndarray(), np.uint8)
        return upright(
            tone_mapped(pixels, self._transfer) if self._transfer in HDR_TRANSFERS else pixels,
            self._orientation,
        )

    def _timed(self, container: InputContainer) -> Iterator[tuple[av.VideoFrame, float]]:
        stream = self._stream(container)
        step = 1 / _rate(stream)
        in_decoding_order = container.format.name == "avi"  # which stores no presentation times
        time, origin, last_stamp, stuck = -step, None, None, 0
        for picture in self._decode(container):
            ticks = picture.dts if in_decoding_order else picture.pts
            stamp = None if ticks is None or not stream.time_base else ticks * stream.time_base
            if stamp is None or (last_stamp is not None and 0 <= stamp - last_stamp < _SHORTEST_STEP_S):
                time, stuck = time + step, stuck + 1
                if stuck == _STUCK_FRAMES:
                    words = (
                        f"has frames without times, so they are taken to come {float(1 / step):.3g} a second"
                    )
                    self.warning = self.warning or f"{self.path} {words}."
            else:
                if origin is None or stamp - origin < time - step:  # the start, or a clock that jumped back
                    origin = stamp - time - step
                if stamp - origin <= time:
                    last_stamp = stamp
                    continue
                time = stamp - origin
            last_stamp = stamp
            yield picture, float(time)

    def _decode(self, container: InputContainer) -> Iterator[av.VideoFrame]:
        """Leaves out what is damaged, up to the next key frame: a smear could pass for a hand."""
        stream = self._stream(container)
        stream.codec_context.options = {"max_pixels": str(2 * MAX_FRAME_PIXELS)}  # room for its padding
        smeared = False
        for packet in self._packets(container):
            try:
                pictures = None if packet.is_corrupt else stream.decode(packet)
            except av.FFmpegError:
                pictures = None
            if pictures is None:
                smeared = True
                self._warn_of_damage()
            for picture in pictures or ():
                smeared = picture.is_corrupt or (smeared and not picture.key_frame)
                if smeared:
                    self._warn_of_damage()
                else:
                    yield picture

    def _packets(self, container: InputContainer) -> Iterator["av.Packet[av.VideoStream]"]:
        """Ends with one empty packet, which draws out the frames that the decoder holds back."""
        try:
            yield from (packet for packet in container.demux(self._stream(container)) if packet.size)
        except av.FFmpegError:
            self._warn_of_damage()
        yield cast("av.Packet[av.VideoStream]", av.Packet())

    def _warn_of_damage(self) -> None:
        self.warning = self.warning or f"{self.path} is damaged, so some frames are missing."

    def _open(self) -> InputContainer:
        try:
            container: InputContainer = av.open(
                f"file:{self.path}",  # or a colon in the name would be taken for a protocol's
                container_options={"format_whitelist": _CONTAINERS},
                **_ANY_TAGS,
            )
            return container
        except av.FFmpegError:
            if self._is_mp4:
                raise InputError(
                    f"{self.path} is cut off and has lost its index, which holds the frames' times. "
                    "Copy it from the camera again."
                ) from None
            raise InputError(f"{self.path} is not an MP4, MOV, WebM, MKV or AVI video.") from None

    def _stream(self, container: InputContainer) -> av.VideoStream:
        return cast(av.VideoStream, container.streams[self._track])

    def _refuse_if_too_large(self, width: int, height: int) -> None:
        if max(width, height) > MAX_SIDE_PX or width * height > MAX_FRAME_PIXELS:
            raise InputError(f"{self.path} is {width}×{height}, and the limit is 8K. Save a smaller copy.")


class VideoWriter:
    """Writes an H.264 MP4 in a `with` block. Frames keep their spacing, and the first is shown at 0."""

    _TICK = Fraction(1, 90_000)

    def __init__(
        self, path: Path | BinaryIO, size: tuple[int, int], *, crf: int = 23, preset: str = "ultrafast"
    ) -> None:
        """`size` is width and height, and frames are scaled to it. `crf` and `preset` are x264's."""
        # With the index in front, a browser can start at once and a cut-off copy can still be read.
        if isinstance(path, Path):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._container = av.open(f"file:{path}", "w", "mp4", container_options={"movflags": "faststart"})
        else:  # FFmpeg moves an index only in a named file, so room is left for that of a short clip
            self._container = av.open(path, "w", "mp4", container_options={"moov_size": "32768"})
        options = {"crf": str(crf), "preset": preset, "g": str(_USUAL_RATE), "bf": "0"}
        self._stream = self._container.add_stream("libx264", _USUAL_RATE, options, time_base=self._TICK)
        self._size = size
        encoder = self._stream.codec_context
        encoder.width, encoder.height = (side + side % 2 for side in size)
        encoder.pix_fmt = "yuv420p"
        encoder.colorspace = Colorspace.ITU601  # what OpenCV converts to; browsers would assume 709
        encoder.color_range = ColorRange.MPEG
        self._start: float | None = None
        self._ticks = -1

    def write(self, frame: Frame) -> None:
        if self._start is None:
            self._start = frame.time
        picture = av.VideoFrame.from_ndarray(self._as_yuv(frame.pixels), "yuv420p")
        picture.pts = self._ticks = max(self._ticks + 1, round((frame.time - self._start) / self._TICK))
        picture.time_base = self._TICK
        self._container.mux(self._stream.encode(picture))

    def close(self) -> None:
        with self._container:
            self._container.mux(self._stream.encode())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _as_yuv(self, pixels: Pixels) -> Pixels:
        width, height = self._size
        bgr = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels
        if bgr.shape[:2] != (height, width):
            bgr = cv2.resize(bgr, self._size, interpolation=cv2.INTER_AREA)
        if width % 2 or height % 2:
            bgr = cv2.copyMakeBorder(bgr, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
        return cast(Pixels, cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420))


def is_video(path: Path) -> bool:
    """For commands that take pictures too."""
    return path.suffix.lower() in _SUFFIXES


def plain_planes(picture: av.VideoFrame) -> Planes | None:
    """The decoder's own, with no copy, if they are of the usual kind."""
    if picture.format.name != "yuv420p" or picture.color_range == ColorRange.JPEG:
        return None
    if picture.colorspace not in _BT601_TAGS or picture.width % 2 or picture.height % 2:
        return None
    rows = (
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size) for plane in picture.planes
    )
    return Planes(
        *(each[: plane.height, : plane.width] for each, plane in zip(rows, picture.planes, strict=True))
    )


def _first_bytes(path: Path) -> bytes:
    """Refuses a file that cannot be opened at all."""
    with opening(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a video in it.")
        if not path.stat().st_size:
            raise InputError(f"{path} is empty.")
        with path.open("rb") as file:
            return file.read(8)


def _with_square_pixels(picture: av.VideoFrame, pixel_aspect: float) -> tuple[int, int]:
    return max(1, round(picture.width * pixel_aspect)), picture.height


def _rate(stream: av.VideoStream) -> Fraction:
    """The first that a camera could have. PyAV 19 gives a type of its own, which cannot be rounded."""
    stated = (stream.guessed_rate, stream.codec_context.framerate, stream.average_rate)
    rates = (Fraction(rate.numerator, rate.denominator) for rate in stated if rate)
    return next((rate for rate in rates if 1 / rate > _SHORTEST_STEP_S), Fraction(_USUAL_RATE))


def _orientation(picture: av.VideoFrame) -> int:
    """From the whole display matrix, since `VideoFrame.rotation` takes a mirror for a half turn."""
    matrix = picture.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 1
    turn = np.frombuffer(bytes(matrix), np.int32)[[0, 1, 3, 4]].astype(float)
    a, b, c, d = np.sign(turn * (abs(turn) > abs(turn).max() / 4)).astype(int).tolist()
    return _ORIENTATIONS.get((a, b, c, d), 1)


def _slowed_by(container: InputContainer, stream: av.VideoStream) -> float:
    """How much longer the file plays than it took to film. An iPhone's original has true times already."""
    try:
        filmed_at = float(container.metadata.get("com.android.capture.fps", 0))
    except ValueError:
        return 1
    stored_at = round(_rate(stream))
    is_slowed = stored_at <= _USUAL_RATE and _SLOWED_FROM_RATE <= filmed_at < 10_000
    is_sped_up = 0 < filmed_at * _SPED_UP_FROM < min(stored_at, _USUAL_RATE)
    return filmed_at / stored_at if stored_at and (is_slowed or is_sped_up) else 1


def _is_marked_as_time_lapse(container: InputContainer, stream: av.VideoStream) -> bool:
    return (container.metadata | stream.metadata).get("com.apple.photos.captureMode") == "Time-lapse"
