"""Referees random scrambles on the project's own simulated tables, and counts right, unsure and wrong rounds.

Each has up to four hands from up to six seats, piled on the answer or on wrong tiles beside it, within half a
second. A third of the cameras give 15 frames a second, and a third lose frames in bursts. With --at-edge, the
answer lies at the picture's edge and the first hand comes from behind it, so that little more than fingers show.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import cv2

from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.simulated.disputed import marked, restless, scramble
from companion.games.panic_lab.simulated.truth import Mark
from companion.media.pictures import load_picture, picture_files
from companion.simulation.paper import Pieces
from companion.simulation.tabletop import Top, cloth, plain, wood


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tops", type=Path, metavar="FOLDER", help="pictures of table tops")
    parser.add_argument("--at-edge", action="store_true")
    parser.add_argument("--restless", action="store_true", help="hands that fidget, hover and guess instead")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tops = [wood(), cloth(), plain(), cloth(check_mm=30)]
    if options.tops:
        tops = [Top(load_picture(path)) for path in picture_files([options.tops])]
    with tempfile.TemporaryDirectory() as folder:
        pieces, tally = Pieces(write_kit(Path(folder)).parent), Counter[str]()
        for seed in range(options.seed, options.seed + options.rounds):
            game = (
                restless(pieces, seed, tops)
                if options.restless
                else scramble(pieces, seed, tops, at_edge=options.at_edge)
            )
            result, ruling = marked(game, seed)
            tally[result] += 1
            if result is not Mark.RIGHT:
                print(f"seed {seed}: {result}. {ruling.reason if ruling else 'No round.'}", flush=True)
    print(", ".join(f"{tally[result]} {result}" for result in Mark))


if __name__ == "__main__":
    main()
