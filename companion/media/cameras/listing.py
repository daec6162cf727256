"""The webcams that are plugged in. None is opened, which would disturb whoever is using it."""

import sys
from pathlib import Path

import cv2

SYSTEM: str = sys.platform
LINUX_CAMERAS = Path("/sys/class/video4linux")
BACK_ENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}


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
