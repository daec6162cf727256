"""Reads simulated mid-game Terrorarium tables, made from the real PDF, and counts what was read right.

scripts/benchmark terrorarium_tables --tables 200 --height 1080 --tops FOLDER
"""

import argparse
import math
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2

from companion.games.terrorarium.kit.pages import write_kit
from companion.games.terrorarium.reading.report import marked_up
from companion.games.terrorarium.reading.table import BoardReading, read_table
from companion.games.terrorarium.simulated.mid_game import MidGame, mid_game
from companion.games.terrorarium.simulated.table import KitPieces
from companion.media.pictures import load_picture, picture_files, save_picture
from companion.simulation.scene import photograph
from companion.simulation.tabletop import Top

TOP_MM = 900  # what the picture of a table top spans
FINE = {"boards right", "dice right", "cards right"}


def judge(game: MidGame, reading: BoardReading) -> Counter[str]:
    table, counts = game.table, Counter[str]()
    wrong = {space for space in table.markers if reading.on(space) != table.on(space)}
    if wrong - reading.unknown:
        counts["boards WRONG with no warning on that space"] += 1
    elif reading.unknown:
        counts["boards incomplete, with a warning" if wrong else "boards right, with a needless warning"] += 1
    else:
        counts["boards right"] += 1

    unclaimed = list(reading.dice)
    for label, die in table.dice.items():
        x, y, height = die.top_centre
        at = table.room.camera.pixel((x, y), height)
        near = [
            seen for seen in unclaimed if label.startswith(seen.die) and math.dist(seen.at, at) < seen.side_px
        ]
        seen = min(near, key=lambda seen: math.dist(seen.at, at), default=None)
        unclaimed = [other for other in unclaimed if other is not seen]
        if seen is None or seen.value is None:
            counts[f"dice not read ({label})"] += 1
        else:
            counts["dice right" if seen.value == game.rolled[label] else "dice WRONG"] += 1
    counts["dice INVENTED"] = sum(die.value is not None for die in unclaimed)

    laid, read = (
        Counter(name for name, _ in table.cards.values()),
        Counter(card.name for card in reading.cards),
    )
    counts["cards right"], counts["cards not read"] = (laid & read).total(), (laid - read).total()
    counts["cards WRONG"] = (read - laid).total()
    return +counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the first table")
    parser.add_argument("--height", type=int, default=1080, help="of the 16:9 picture")
    parser.add_argument("--tops", type=Path, help="a folder of pictures of table tops")
    parser.add_argument("--grey", action="store_true", help="print the kit in grey")
    parser.add_argument("--out", type=Path, help="a folder for the tables that were not read in full")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    photos = map(load_picture, picture_files([options.tops] if options.tops else []))
    tops = [Top(photo, max(photo.shape) / TOP_MM) for photo in photos]
    with tempfile.TemporaryDirectory() as folder:
        pieces = KitPieces(write_kit(Path(folder)).parent, grey=options.grey)

    totals, seconds, markers = Counter[str](), [], 0
    for seed in range(options.seed, options.seed + options.tables):
        game = mid_game(pieces, seed, (options.height * 16 // 9, options.height), tops)
        picture = photograph(game.table.scene(), seed)
        began = time.process_time()
        reading = read_table(picture)
        seconds.append(time.process_time() - began)
        counts = judge(game, reading)
        totals += counts
        markers += sum(map(len, game.table.markers.values()))
        if faults := sorted(counts.keys() - FINE):
            print(f"table {seed}: {'; '.join(faults)}")
            if options.out:
                save_picture(options.out / f"{seed}.png", marked_up(picture, reading))
    print(f"{options.tables} tables at {options.height}p, with {markers} markers:")
    print(*(f"{count:6} {what}" for what, count in sorted(totals.items())), sep="\n")
    print(f"A reading takes {statistics.median(seconds) * 1000:.0f} ms of CPU (median).")


if __name__ == "__main__":
    main()
