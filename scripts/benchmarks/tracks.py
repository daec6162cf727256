"""Follows hands through any video of a table from above, and draws them on a sheet of evenly spaced frames.

There is no ring in such a video, so a grid of squares over the picture stands in for the tiles.
"""

import argparse
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from calibration.plane import Floats, Plane
from companion.media.frame import Frame, Pixels
from companion.media.pictures import save_picture
from companion.media.videos import Video
from companion.vision.hands.detection import DIGITS, WRIST
from companion.vision.hands.examiner import Examiner
from companion.vision.hands.tracks import Track, joined
from companion.vision.hands.views import as_points
from companion.vision.hands.watch import HandWatch
from companion.vision.pieces.quads import SQUARE

CAMERA_HEIGHT_MM = 1000
SQUARE_MM, MOST_SQUARES = 65, 120
COLUMNS, THUMBNAIL_PX = 6, 330


def squares_over(box: Floats) -> Floats:
    size = box[1] - box[0]
    side = max(SQUARE_MM, np.sqrt(size.prod() / MOST_SQUARES))
    xs, ys = (side * (np.arange(n) - (n - 1) / 2) for n in (size / side).astype(int))
    return box.mean(0) + np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 1, 2) + side * SQUARE


def drawn(frame: Frame, tracks: list[Track], plane: Plane) -> Pixels:
    shrink = THUMBNAIL_PX / frame.pixels.shape[1]
    picture = cv2.resize(frame.pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)

    def pixels(places: np.ndarray) -> np.ndarray:
        return np.rint(plane.to_picture(as_points(places)) * shrink).astype(np.int32)

    for track in tracks:
        if (seen := track.at(frame.time)) and seen.time == frame.time:
            way = [each.hand.knuckles for each in track.sightings if 0 <= frame.time - each.time < 0.5]
            cv2.polylines(picture, [pixels(np.array(way))], False, (255, 200, 0))
            for digit in (pixels(seen.hand.joints[[WRIST, *digit]]) for digit in DIGITS):
                cv2.polylines(picture, [digit], False, (0, 255, 0), 1, cv2.LINE_AA)
                cv2.circle(picture, digit[-1].tolist(), 2, (0, 0, 255), -1)
    cv2.putText(picture, f"{frame.time:.1f}", (3, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (0, 255, 255), 2)
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--width-mm", type=float, required=True, help="of the table that the picture shows")
    parser.add_argument("--skip", type=int, default=1, help="frames at the start")
    parser.add_argument("--frames", type=int, default=24, help="on the sheet")
    options = parser.parse_args()
    video = Video(options.video)
    width, height = video.size
    focal = CAMERA_HEIGHT_MM * width / options.width_mm
    plane, box = Plane((0, 0), CAMERA_HEIGHT_MM, focal, (width / 2, height / 2)), [(0, 0), (width, height)]
    squares = squares_over(plane.to_table(box))

    frames = islice(video.frames(), options.skip, None)
    watch, count, unmoved = HandWatch(next(frames), plane, plane.to_table(box), squares, 0), 1, np.eye(3)
    examiner = Examiner(watch, watch.view.time)
    watch.take_as_bare(dict(enumerate(squares)))
    for frame in frames:
        watch.see(frame, unmoved)
        examiner.see()
        count += 1
    tracks = joined(examiner.followed.strands)

    chosen = set((options.skip + (np.arange(options.frames) + 0.5) * count / options.frames).astype(int))
    pictures = [drawn(frame, tracks, plane) for n, frame in enumerate(video.frames()) if n in chosen]
    pictures += [np.zeros_like(pictures[0])] * (-len(pictures) % COLUMNS)
    rows = [np.hstack(pictures[start : start + COLUMNS]) for start in range(0, len(pictures), COLUMNS)]
    save_picture(options.sheet, np.vstack(rows))


if __name__ == "__main__":
    main()
