"""What every source of live frames has in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Generator

from companion.media.frame import Frame

SILENCE_S = 3.0  # without a frame, a camera is lost; Wi-Fi stalls for less


class CameraLost(Exception):
    """No frames for now. The message says why and what to do. The feed keeps trying."""


class Source(ABC):
    kind: str
    label: str
    recorded = False
    """It waits on its first frame until a game is being played, and it ends."""
    patient = False
    """It waits when too many of its frames do, so that none is dropped."""
    in_step = False
    """It is patient, and stays one frame ahead of whoever takes them."""

    @abstractmethod
    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        """Yields frames as they come, on any clock, until `stop` is set. Called again after `CameraLost`."""
