"""Runs networks: our own ONNX files, and TensorFlow Lite files."""

import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module, resources
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import INSTALL_THE_RUNTIME

Tensor = NDArray[np.float32]
Runner = Callable[[Tensor], list[Tensor]]

_ONE_AT_A_TIME = threading.Lock()  # a network keeps its input between calls


def run_network(name: str, batch: NDArray[np.float32]) -> NDArray[np.float32]:
    with _ONE_AT_A_TIME:
        network = _network(name)
        network.setInput(batch)
        return np.array(network.forward(), np.float32)


@cache
def _network(name: str) -> cv2.dnn.Net:
    model = (resources.files("companion.vision.dice") / "models" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def run_tflite(path: Path, pictures: Tensor) -> list[Tensor]:
    """`pictures` is (1, height, width, 3). The outputs come in the order of their names."""
    with _ONE_AT_A_TIME:
        return _runner(path)(pictures)


@cache
def _runner(path: Path) -> Runner:
    return (litert_runner if _litert_loads() else opencv_runner)(path.read_bytes())


@cache
def _litert_loads() -> bool:
    """LiteRT takes a quarter of OpenCV's time, but has no wheel for Intel Macs or the newest Python."""
    if not find_spec("ai_edge_litert"):
        return False
    try:
        import_module("ai_edge_litert.interpreter")
    except (ImportError, OSError) as error:
        advice = f" {INSTALL_THE_RUNTIME}" if "DLL" in str(error) else ""
        print(f"LiteRT does not load ({error}), so hands are found more slowly.{advice}", file=sys.stderr)
        return False
    return True


def opencv_runner(model: bytes) -> Runner:
    network = cv2.dnn.readNetFromTFLite(np.frombuffer(model, np.uint8))
    names = sorted(network.getUnconnectedOutLayersNames())

    def run(pictures: Tensor) -> list[Tensor]:
        network.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        return [np.array(output, np.float32) for output in network.forward(names)]

    return run


def litert_runner(model: bytes) -> Runner:
    from ai_edge_litert.interpreter import Interpreter

    network = Interpreter(model_content=model, num_threads=1)
    network.allocate_tensors()
    entry = network.get_input_details()[0]["index"]
    outputs = sorted(network.get_output_details(), key=lambda output: output["name"])

    def run(pictures: Tensor) -> list[Tensor]:
        network.set_tensor(entry, pictures)
        network.invoke()
        return [network.get_tensor(output["index"]) for output in outputs]

    return run
