"""Scores the pip dice reader on labelled photos, and counts what it invents in pictures with no dice.

    scripts/benchmark dice DICE_FOLDER --without-dice FOLDER...

DICE_FOLDER holds photos and labels.json: {"a.jpg": [{"value": 4, "box": [left, top, right, bottom]}]}.
Every third photo is held out: look only at the others when you work on the reader.
"""

import argparse
import json
import math
import time
from collections import Counter
from pathlib import Path
from typing import TypedDict

from companion.media.pictures import load_picture, picture_files
from companion.vision.dice.pips import PipDie, read_pip_dice


class Label(TypedDict):
    value: int
    box: list[int]


def score(found: list[PipDie], labels: list[Label]) -> Counter[str]:
    """Pairs each label with at most one die in its box, the nearest pairs first."""
    pairs = []
    for number, label in enumerate(labels):
        left, top, right, bottom = label["box"]
        for die in found:
            if left <= die.at[0] <= right and top <= die.at[1] <= bottom:
                pairs.append((math.dist(die.at, ((left + right) / 2, (top + bottom) / 2)), number, die))
    paired: dict[int, PipDie] = {}
    for _, number, die in sorted(pairs, key=lambda pair: pair[0]):
        if number not in paired and die not in paired.values():
            paired[number] = die
    tally = Counter(
        "unread" if die.value is None else "right" if die.value == labels[number]["value"] else "wrong"
        for number, die in paired.items()
    )
    return tally + Counter(missed=len(labels) - len(paired), invented=len(found) - len(paired))


def report(title: str, photos: list[Path], labels: dict[str, list[Label]]) -> None:
    started = time.process_time()
    tally = sum(
        (score(read_pip_dice(load_picture(photo)), labels[photo.name]) for photo in photos), Counter[str]()
    )
    each_ms = 1000 * (time.process_time() - started) / len(photos)
    dice = sum(len(labels[photo.name]) for photo in photos)
    outcomes = ("right", "wrong", "invented", "unread", "missed")
    shares = ", ".join(f"{tally[outcome]} {outcome} ({tally[outcome] / dice:.1%})" for outcome in outcomes)
    print(f"{title}: {len(photos)} photos, {dice} dice: {shares}; {each_ms:.0f} ms of CPU a photo")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--without-dice", type=Path, nargs="+", default=[], metavar="FOLDER")
    arguments = parser.parse_args()
    labels = json.loads((arguments.folder / "labels.json").read_text(encoding="utf-8"))
    photos = sorted(arguments.folder / name for name in labels)
    held_out = photos[2::3]
    report("Open", [photo for photo in photos if photo not in held_out], labels)
    report("Held out", held_out, labels)
    for folder in arguments.without_dice:
        counts = [len(read_pip_dice(load_picture(picture))) for picture in picture_files([folder])]
        print(f"{folder.name}: {sum(counts)} dice invented in {len(counts)} pictures")


if __name__ == "__main__":
    main()
