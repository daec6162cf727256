"""The webcams that are plugged in. None is opened, which would disturb whoever is using it."""

import sys
import time
from pathlib import Path

import cv2

SYSTEM: str = sys.platform
LINUX_CAMERAS = Path("/sys/class/video4linux")
BACK_ENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_RUN_LOOP_S = 0.05  # guessed: enough for what is queued, and Ctrl+C must wait for it


def list_webcams() -> dict[int, str]:
    """Names, by the number that OpenCV opens each under just now."""
    if SYSTEM in ("darwin", "win32"):
        from cv2_enumerate_cameras import enumerate_cameras

        return {camera.index: str(camera.name) for camera in enumerate_cameras(BACK_ENDS[SYSTEM])}
    cameras = {}
    for node in LINUX_CAMERAS.glob("video*"):
        try:
            if (node / "index").read_text().strip() == "0":  # a camera's second node carries only metadata
                cameras[int(node.name.removeprefix("video"))] = (node / "name").read_text("utf-8").strip()
        except (OSError, ValueError):  # unplugged just now
            continue
    return dict(sorted(cameras.items()))


def idle(seconds: float) -> None:
    """The main thread's way to wait. macOS updates its list of cameras only in that thread's run loop."""
    time.sleep(seconds)  # on Windows, Ctrl+C ends a sleep but not a wait
    if SYSTEM == "darwin":
        from Foundation import NSDate, NSRunLoop

        NSRunLoop.currentRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(_RUN_LOOP_S))
