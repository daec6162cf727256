"""Runs the referee's model of the table on any video from a fixed camera, and saves a sheet of what it finds.

Green is covered, and blue is only shaded. The video must start with a bare table.
"""

import argparse
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from companion.vision import masks
from companion.vision.backdrop import Backdrop
from companion.vision.pictures import save_picture
from companion.vision.videos import Video

VIEW_WIDTH_PX = 240  # a board of 600 mm is then about at the overhead view's scale
MIN_HAND_PX = 400
SHEET = (4, 6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("sheet", type=Path)
    options = parser.parse_args()
    backdrop, pictures, with_arm = None, [], []
    for frame in islice(Video(options.video).frames(), 1, None):  # webcams often start with a dark frame
        scale = VIEW_WIDTH_PX / frame.pixels.shape[1]
        view = cv2.resize(frame.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        shown = np.full(view.shape[:2], 255, np.uint8)
        backdrop = backdrop or Backdrop(view, shown, printed=shown)
        sight = backdrop.see(view, frame.time)
        large = [part for part in masks.parts(sight.covered) if cv2.contourArea(part) > MIN_HAND_PX]
        arms = (
            sight.covered
            & ~masks.apart_from(masks.filled(large, shown), masks.rim(shown, 3))
            & masks.filled(large, shown)
        )
        backdrop.learn(sight, ~masks.grown(arms, 8), 0.05, ~shown)
        pictures.append(cv2.addWeighted(view, 0.7, cv2.merge([sight.shaded, arms, ~shown]), 0.35, 0))
        with_arm.append(bool(arms.any()))
    print(f"An arm is found in {sum(with_arm)} of {len(with_arm)} frames.")
    chosen = [pictures[index] for index in np.linspace(0, len(pictures) - 1, SHEET[0] * SHEET[1]).astype(int)]
    save_picture(options.sheet, np.vstack([np.hstack(chosen[row :: SHEET[0]]) for row in range(SHEET[0])]))


if __name__ == "__main__":
    main()
