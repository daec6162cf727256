"""The Python API. The names here, in `panic_lab` and in `terrorarium` keep working in later releases.

Every other module of the project is private, and may change.
"""

from calibration.errors import CalibrationError
from calibration.lens import Lens
from companion.errors import InputError
from companion.media.frame import Frame
from companion.media.pictures import load_picture
from companion.media.videos import Video
from printables.errors import PrintError
from printables.kit import Paper

__all__ = ["CalibrationError", "Frame", "InputError", "Lens", "Paper", "PrintError", "Video", "load_picture"]
