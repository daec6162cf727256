"""Webcams, through OpenCV."""

import os
import sys
import threading
import time
from collections.abc import Generator
from pathlib import Path
from typing import cast

import cv2

from companion.vision.cameras.source import CameraLost, Source
from companion.vision.frame import Frame, Pixels

SYSTEM: str = sys.platform
LINUX_CAMERAS, LINUX_DEVICES = Path("/sys/class/video4linux"), Path("/dev")
_NUMBERS_TO_TRY = 5
_FAILED_READS_TO_GIVE_UP = 3  # one frame in a while arrives broken over USB

_MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # uncompressed, USB 2 carries 1080p at 5 fps
_SIZE = ((cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080))  # drivers give their nearest
_RATE = (cv2.CAP_PROP_FPS, 30)

# The order matters. V4L2 keeps the rate that it last got, so the rate comes last. DirectShow forgets the
# format at each change of rate or size, so the format comes last. AVFoundation chooses the format itself.
_BACK_ENDS = {
    "linux": (cv2.CAP_V4L2, (_MJPG, *_SIZE, _RATE)),
    "win32": (cv2.CAP_DSHOW, (_RATE, *_SIZE, _MJPG)),
    "darwin": (cv2.CAP_AVFOUNDATION, (*_SIZE, _RATE)),
}
_PERMISSION = {
    "win32": " In Settings > Privacy & security > Camera, let desktop apps use it.",
    "darwin": " In System Settings > Privacy & Security > Camera, allow your terminal, and start again.",
}


class Webcam(Source):
    """Reads without a pause, so that the driver's buffers hold nothing stale."""

    kind = "webcam"

    def __init__(self, number: int) -> None:
        self.number = number
        self._name = _linux_cameras().get(number)
        self.label = self._name or f"Camera {number}"

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        if SYSTEM == "linux":
            self._find_device()
        capture = _open(self.number)
        try:
            if not capture.isOpened():
                raise CameraLost(
                    f"{self.label} does not open. Plug it in, and close other programs that use it."
                    + _PERMISSION.get(SYSTEM, "")
                )
            for setting in _BACK_ENDS.get(SYSTEM, _BACK_ENDS["linux"])[1]:
                capture.set(*setting)
            yield from self._read(capture, stop)
        except cv2.error:
            raise CameraLost(f"{self.label} has failed. Unplug it and plug it in again.") from None
        finally:
            capture.release()

    def _read(self, capture: cv2.VideoCapture, stop: threading.Event) -> Generator[Frame, None, None]:
        failures = 0
        while failures < _FAILED_READS_TO_GIVE_UP and not stop.is_set():
            ok, pixels = capture.read()
            # Not after grab(), which does not wait on Windows. Its monotonic() ticks only every 16 ms.
            arrived = time.perf_counter()
            failures = 0 if ok else failures + 1
            if ok:
                bgr = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels
                yield Frame(cast(Pixels, bgr), arrived)
        raise CameraLost(f"{self.label} has stopped. Plug it in again, and the game goes on.")

    def _find_device(self) -> None:
        """A camera that is plugged in again can come back under another number."""
        cameras = _linux_cameras()
        if self._name and cameras.get(self.number) != self._name:
            twins = [number for number, name in cameras.items() if name == self._name]
            if not twins:
                raise CameraLost(f"{self.label} is unplugged. Plug it in again, and the game goes on.")
            self.number = twins[0]
        device = LINUX_DEVICES / f"video{self.number}"
        if not device.exists():
            raise CameraLost("No camera was found. Plug in a webcam, or use a phone.")
        if not os.access(device, os.R_OK | os.W_OK):
            raise CameraLost(
                f"You may not use {self.label}. Run `sudo usermod -aG video $USER`, then log in again."
            )


def list_webcams(in_use: int | None = None) -> dict[int, str]:
    """Names by number. Only Linux lists cameras without opening them, which the one in use cannot bear."""
    if SYSTEM == "linux":
        return _linux_cameras()
    return {n: f"Camera {n}" for n in range(_NUMBERS_TO_TRY) if n == in_use or _opens(n)}


def ask_permission() -> None:
    """Call it on the main thread: from any other, OpenCV cannot have macOS show its question."""
    if SYSTEM == "darwin":
        _opens(0)


def _open(number: int) -> cv2.VideoCapture:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)  # or each retry prints a warning
    return cv2.VideoCapture(number, _BACK_ENDS[SYSTEM][0] if SYSTEM in _BACK_ENDS else cv2.CAP_ANY)


def _opens(number: int) -> bool:
    capture = _open(number)
    opened = capture.isOpened()
    capture.release()
    return opened


def _linux_cameras() -> dict[int, str]:
    cameras = {}
    for node in LINUX_CAMERAS.glob("video*"):
        try:
            if (node / "index").read_text().strip() == "0":  # a camera's second node carries only metadata
                cameras[int(node.name.removeprefix("video"))] = (node / "name").read_text("utf-8").strip()
        except (OSError, ValueError):  # unplugged just now
            continue
    return dict(sorted(cameras.items()))
