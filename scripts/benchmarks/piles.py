"""Lays photos of real hands on each other, and counts how often each witness names the lower one.

The photos show one open hand each, on green. Each is cut out, tinted light or dark, and put on a table top at a
webcam's scale, with a soft shadow, blur, noise and JPEG. As in a game, each hand is fitted before it is covered.
"""

import argparse
import random
from collections import Counter
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from calibration.plane import Plane
from companion.games.panic_lab.rules.precedence import CLEAR_LEAN
from companion.media.frame import Frame, Pixels
from companion.media.pictures import load_picture, picture_files
from companion.vision.hands.detection import DIGITS, SEARCH_SIDES_MM, Hand, find_hands
from companion.vision.hands.overlaps import Leans, leans
from companion.vision.hands.views import View
from companion.vision.imaging.overhead import Overhead

SIDE_PX, MM_PER_PX, PHOTO_MM = 480, 1.1, 235
TINTS = {"light": (1.0, 1.0, 1.0), "dark": (0.33, 0.38, 0.48)}
PLANE = Plane((0, 0), 1000, 1000 / MM_PER_PX, (SIDE_PX / 2, SIDE_PX / 2))
OVERHEAD = Overhead(PLANE, [(-300, -300), (300, 300)], (SIDE_PX, SIDE_PX))
Layer = tuple[np.ndarray, np.ndarray]


def cut_out(photo: Pixels, tint: tuple[float, ...], degrees: float, shift: complex) -> Layer:
    """Its colours and its opacity, turned about its fingers, which point left in the photo."""
    _, green, red = cv2.split(photo.astype(np.float32))
    opacity = cv2.erode(np.clip((red - green) / (red + green + 1) * 12 + 0.9, 0, 1), np.ones((3, 3)))
    fingers = (0.3 * photo.shape[1], 0.5 * photo.shape[0])
    warp = cv2.getRotationMatrix2D(fingers, degrees, PHOTO_MM / MM_PER_PX / photo.shape[1])
    warp[:, 2] += np.subtract((SIDE_PX / 2 + shift.real, SIDE_PX / 2 + shift.imag), fingers)
    colours, opacity = (cv2.warpAffine(each, warp, (SIDE_PX, SIDE_PX)) for each in (photo * tint, opacity))
    return colours, opacity[..., None]


def filmed(top: Pixels, layers: list[Layer], rng: random.Random) -> View:
    picture = top.astype(np.float64)
    for colours, opacity in layers:
        picture *= 1 - 0.25 * cv2.GaussianBlur(opacity, (0, 0), 4)[..., None]
        picture += opacity * (colours - picture)
    noise = np.random.default_rng(rng.getrandbits(32)).normal(0, 2.5, picture.shape)
    noisy = np.clip(cv2.GaussianBlur(picture, (0, 0), 0.7) + noise, 0, 255).astype(np.uint8)
    jpeg = cv2.imencode(".jpg", noisy, (cv2.IMWRITE_JPEG_QUALITY, 80))[1]
    return View.of(Frame(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), 0), OVERHEAD)


def fitted(view: View) -> Hand | None:
    hands = (hand for side in SEARCH_SIDES_MM for hand in find_hands(view, np.array([0j]), (), side))
    return next((hand for hand in hands if np.abs(hand.joints[DIGITS]).min() < 40), None)


def pile(photos: list[Path], tops: list[Path], tones: tuple[str, str], rng: random.Random) -> Leans | None:
    """None if a hand was not found, or their fingers do not meet."""
    top = cv2.resize(load_picture(rng.choice(tops)), (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)
    first = rng.uniform(0, 360)
    layers = [
        cut_out(
            load_picture(rng.choice(photos)), TINTS[tone], degrees, complex(rng.gauss(0, 7), rng.gauss(0, 7))
        )
        for tone, degrees in zip(tones, (first, first + rng.uniform(40, 320)), strict=True)
    ]
    lower, upper = (fitted(filmed(top, [layer], rng)) for layer in layers)
    return lower and upper and leans(filmed(top, layers, rng), lower, upper)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=Path, metavar="HANDS_FOLDER")
    parser.add_argument("tops", type=Path, metavar="TOPS_FOLDER")
    parser.add_argument("--piles", type=int, default=48, help="for each order of skin tones")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    photos, tops, rng = (
        picture_files([options.hands]),
        picture_files([options.tops]),
        random.Random(options.seed),
    )
    print("Right / wrong. The rest could not tell.")
    for tones in product(TINTS, repeat=2):
        piles = [said for _ in range(options.piles) if (said := pile(photos, tops, tones, rng))]
        tally = Counter[tuple[str, float]]()
        for said in piles:
            sums = {"together": sum(said), "with a clear lead": sum(said) * (abs(sum(said)) >= CLEAR_LEAN)}
            tally.update((name, np.sign(lean)) for name, lean in (said._asdict() | sums).items())
        names = (*Leans._fields, "together", "with a clear lead")
        counts = ", ".join(f"{name} {tally[name, 1]} / {tally[name, -1]}" for name in names)
        print(f"{tones[0]} under {tones[1]}, {len(piles)} piles: {counts}", flush=True)


if __name__ == "__main__":
    main()
