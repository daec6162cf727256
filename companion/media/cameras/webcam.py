"""Webcams, through OpenCV."""

import os
import threading
import time
from collections.abc import Generator
from pathlib import Path
from typing import cast

import cv2

from companion.media.cameras import listing
from companion.media.cameras.source import SILENCE_S, CameraLost, Source
from companion.media.frame import Frame, Pixels

LINUX_DEVICES = Path("/dev")
_BLACK_LEVEL, _BLACK_S = 2, 2.0  # a camera that is starting up is black for less time than this
_FAILED_READS_TO_GIVE_UP = 3  # one frame in a while arrives broken over USB
# OpenCV keeps all DirectShow cameras in one table with no lock, so a late close stops a camera that has just opened.
_ONE_OPEN = threading.Lock()

_MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # uncompressed, USB 2 carries 1080p at 5 fps
_SIZE = ((cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080))  # drivers give their nearest
_RATE = (cv2.CAP_PROP_FPS, 30)

# The order matters. V4L2 keeps the rate that it last got, so the rate comes last. DirectShow forgets the
# format at each change of rate or size, so the format comes last. AVFoundation chooses the format itself.
_SETTINGS = {"linux": (_MJPG, *_SIZE, _RATE), "win32": (_RATE, *_SIZE, _MJPG), "darwin": (*_SIZE, _RATE)}
_PERMISSION = {
    "win32": " In Settings > Privacy & security > Camera, let desktop apps use it.",
    "darwin": " In System Settings > Privacy & Security > Camera, allow your terminal, and start again.",
}


class Webcam(Source):
    """Reads without a pause, so that the driver's buffers hold nothing stale."""

    kind = "webcam"

    def __init__(self, number: int, name: str | None = None) -> None:
        """With a `name`, the number only chooses between cameras that share it."""
        self.number, self.name = number, name or listing.list_webcams().get(number)
        self.label = self.name or f"Camera {number}"

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        if not _ONE_OPEN.acquire(timeout=SILENCE_S):
            raise CameraLost(f"{self.label} opens once the last camera has closed. If that hangs, unplug it.")
        try:
            if not stop.is_set():
                yield from self._open_and_read(stop)
        finally:
            _ONE_OPEN.release()

    def _open_and_read(self, stop: threading.Event) -> Generator[Frame, None, None]:
        self._find_by_name()
        if listing.SYSTEM == "linux":
            self._check_device()
        capture = _open(self.number)
        try:
            if not capture.isOpened():
                raise CameraLost(
                    f"{self.label} does not open. Plug it in, and close other programs that use it."
                    + _PERMISSION.get(listing.SYSTEM, "")
                )
            for setting in _SETTINGS.get(listing.SYSTEM, _SETTINGS["linux"]):
                capture.set(*setting)
            yield from self._read(capture, stop)
        except cv2.error:
            raise CameraLost(f"{self.label} has failed. Unplug it and plug it in again.") from None
        finally:
            capture.release()

    def _read(self, capture: cv2.VideoCapture, stop: threading.Event) -> Generator[Frame, None, None]:
        failures, lit_at = 0, time.perf_counter()
        while failures < _FAILED_READS_TO_GIVE_UP and not stop.is_set():
            ok, pixels = capture.read()
            # Not after grab(), which does not wait on Windows. Its monotonic() ticks only every 16 ms.
            arrived = time.perf_counter()
            failures = 0 if ok else failures + 1
            if ok and pixels[::16, ::16].max() > _BLACK_LEVEL:
                lit_at = arrived
                bgr = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels
                yield Frame(cast(Pixels, bgr), arrived)
            elif ok and arrived - lit_at > _BLACK_S:  # DirectShow opens a camera that another program holds
                raise CameraLost(
                    f"{self.label} gives only black. Close other programs that use it, and open its cover."
                )
        raise CameraLost(f"{self.label} has stopped. Plug it in again, and the game goes on.")

    def _find_by_name(self) -> None:
        """Numbers change when a camera is plugged in again, and on macOS when an iPhone comes near."""
        cameras = listing.list_webcams()
        if self.name and cameras.get(self.number) != self.name:
            twins = [number for number, name in cameras.items() if name == self.name]
            if not twins:
                raise CameraLost(f"{self.label} is unplugged. Plug it in again, or choose another camera.")
            self.number = twins[0]

    def _check_device(self) -> None:
        device = LINUX_DEVICES / f"video{self.number}"
        if not device.exists():
            raise CameraLost("No camera was found. Plug in a webcam, or use a phone.")
        if not os.access(device, os.R_OK | os.W_OK):
            raise CameraLost(
                f"You may not use {self.label}. Run `sudo usermod -aG video $USER`, then log in again."
            )


def ask_permission() -> None:
    """Call it on the main thread: from any other, OpenCV cannot have macOS show its question."""
    if listing.SYSTEM == "darwin":
        _open(0).release()


def _open(number: int) -> cv2.VideoCapture:
    return cv2.VideoCapture(number, listing.BACK_ENDS.get(listing.SYSTEM, cv2.CAP_ANY))
