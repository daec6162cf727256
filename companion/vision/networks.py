"""Runs the small networks in `models/` with OpenCV."""

import threading
from functools import cache
from importlib import resources

import cv2
import numpy as np
from numpy.typing import NDArray

_ONE_AT_A_TIME = threading.Lock()  # a network keeps its input between calls


def run_network(name: str, batch: NDArray[np.float32]) -> NDArray[np.float32]:
    with _ONE_AT_A_TIME:
        network = _network(name)
        network.setInput(batch)
        return np.array(network.forward(), np.float32)


@cache
def _network(name: str) -> cv2.dnn.Net:
    model = (resources.files("companion.vision") / "models" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
