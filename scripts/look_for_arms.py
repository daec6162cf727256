"""Runs the referee's arm finder on any video from a fixed camera, and saves a sheet of what it finds.

Each arm is tinted, with a dot on its fingers. The video must start with a bare table.
"""

import argparse
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

from companion.vision import masks
from companion.vision.arms import find_arms
from companion.vision.backdrop import Backdrop
from companion.vision.overhead import MM_PER_PX
from companion.vision.pictures import save_picture
from companion.vision.videos import Video

TINTS = ((0, 255, 0), (255, 0, 255), (255, 255, 0))
SHEET = (4, 6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--width-mm", type=float, default=700, help="of the table, across the picture")
    options = parser.parse_args()
    backdrop, pictures, with_arm = None, [], []
    for frame in islice(Video(options.video).frames(), 1, None):  # webcams often start with a dark frame
        scale = options.width_mm / MM_PER_PX / frame.pixels.shape[1]
        view = cv2.resize(frame.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        shown = np.full(view.shape[:2], 255, np.uint8)
        backdrop = backdrop or Backdrop(view, shown, printed=shown)
        sight = backdrop.see(view, frame.time)
        arms = find_arms(sight.levels, backdrop.table.levels, shown)
        backdrop.learn(sight, ~masks.grown(sight.covered | sight.moved, 3), 0.05, ~shown)
        for arm, tint in zip(arms, cycle(TINTS)):
            view[arm.mask > 0] = 0.6 * view[arm.mask > 0] + 0.4 * np.array(tint)
            cv2.circle(view, (round(arm.point.real), round(arm.point.imag)), 3, (0, 0, 255), -1)
        pictures.append(view)
        with_arm.append(bool(arms))
    print(f"An arm is found in {sum(with_arm)} of {len(with_arm)} frames.")
    chosen = [pictures[index] for index in np.linspace(0, len(pictures) - 1, SHEET[0] * SHEET[1]).astype(int)]
    save_picture(options.sheet, np.vstack([np.hstack(chosen[row :: SHEET[0]]) for row in range(SHEET[0])]))


if __name__ == "__main__":
    main()
