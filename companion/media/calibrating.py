"""Calibration from the files that a user names: pictures, folders or short videos."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.fitting import Calibration, calibrate
from calibration.targets import Chessboard, Target, TargetView
from companion.errors import InputError
from companion.media.frame import Pixels
from companion.media.pictures import load_picture, picture_files
from companion.media.videos import Video, is_video

_LOOK_EVERY_S = 0.2
_MAX_LOOKS = 120
_MAX_VIDEO_S = 120


def calibrate_from_files(paths: Iterable[Path], target: Target, notice: Callable[[str], None]) -> Calibration:
    """A bad file does not stop the others: `notice` hears what was left out, and why."""
    views: list[TargetView] = []
    left_out: list[str] = []
    files, unreadable = picture_files(paths), 0
    for path in files:
        try:
            found = [view for pixels in _pictures(path, notice) if (view := target.find(pixels))]
        except InputError as error:
            left_out.append(str(error))
            unreadable += 1
            continue
        views += found
        if not found:
            left_out.append(f"{path} does not show {target}.")
    if files and unreadable == len(files):
        raise InputError(left_out[0])
    if not views:
        raise CalibrationError(f"No picture shows {target}. {_hint(target)}")
    for reason in left_out:
        notice(reason)
    return calibrate(views)


def _hint(target: Target) -> str:
    if isinstance(target, Chessboard):
        return "Count the corners where four squares meet, and keep them all in view."
    return "For a plain chessboard, give its inner corners, as in --chessboard 9x6."


def _pictures(path: Path, notice: Callable[[str], None]) -> Iterator[Pixels]:
    if not is_video(path):
        yield load_picture(path)
        return
    video = Video(path)
    step = max(_LOOK_EVERY_S, min(video.duration or 0, _MAX_VIDEO_S) / _MAX_LOOKS)
    due = 0.0
    for frame in video.frames():
        if frame.time > _MAX_VIDEO_S:
            notice(f"Only the first {_MAX_VIDEO_S} seconds of {path} were used.")
            break
        if frame.time >= due:
            due += step
            yield frame.pixels
    if video.warning:
        notice(video.warning)
