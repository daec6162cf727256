"""Referees random scrambles on the project's own simulated tables, and counts right, unsure and wrong rounds.

Each has up to four hands from up to six seats, piled on the answer or on wrong tiles beside it, within half a
second. A third of the cameras give 15 frames a second, and a third lose frames in bursts. With --at-edge, the
answer lies at the picture's edge and the first hand comes from behind it, so that little more than fingers show.
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.chase import ROLLS
from companion.games.panic_lab.rules.rounds import Ruling, Seat, Verdict
from companion.games.panic_lab.rules.seats import oclock
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import RingTable, lay_table
from companion.media.frame import Frame
from companion.media.pictures import load_picture, picture_files
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.paper import Pieces
from companion.simulation.tabletop import Top, cloth, plain, wood

PHOTO_FINISH_S = 0.045


def with_answer_at_edge(table: RingTable, rng: random.Random) -> RingTable:
    height = table.room.camera.size[1]

    def from_edge(rolled: RingTable) -> float:
        return height / 2 - abs(rolled.pixel(rolled.answer)[1] - height / 2)

    return min((table.rolled(roll, rng) for roll in rng.sample(ROLLS, 12)), key=from_edge)


def scramble(pieces: Pieces, seed: int, tops: Sequence[Top], *, at_edge: bool = False) -> ScriptedGame:
    rng = random.Random(seed)
    count, first = rng.randint(2, 6), rng.uniform(0, 12)
    hours = [12 * n / count + rng.uniform(-0.2, 0.2) for n in range(count)]
    camera = Camera((1100, 720), tilt=rng.choice([0, 10, 20, 35]))
    light = Light(rng.uniform(0.5, 1), warmth=rng.uniform(0, 0.6))
    table = lay_table(pieces, seed, camera=camera, light=light, top=rng.choice(tops))
    if at_edge:
        table = with_answer_at_edge(table, rng)
        first = oclock(np.array(table.tiles[table.answer].at)) + rng.uniform(-1.5, 1.5)
    seats = {f"Player {n + 1}": (first + hour) % 12 for n, hour in enumerate(hours)}
    looks = {
        name: replace(Appearance.numbered(rng.randrange(60)), scale=rng.uniform(0.75, 1.1)) for name in seats
    }
    game = ScriptedGame(table, seats, fps=rng.choice([15, 30, 30]), looks=looks)
    nearest_wrong = table.wrong[-4:]
    players = rng.sample(list(seats), rng.randint(2, min(count, 4)))
    if at_edge:
        players = ["Player 1", *(player for player in players[1:] if player != "Player 1")]
    after = 0.9
    for place, player in enumerate(players):
        index = table.answer if not place or rng.random() < 0.6 else rng.choice(nearest_wrong)
        game.land(
            player, index, after, stay=2.4 - after, pose=rng.choice([Pose.FLAT, Pose.SPREAD, Pose.POINT])
        )
        after += rng.choice([0.01, 0.1, 0.15, 0.2])
    return game


def frames_of(game: ScriptedGame, seed: int) -> Iterator[Frame]:
    rng, lost = random.Random(seed), 0
    for frame in game.film.frames():
        lost = rng.randint(1, 4) if seed % 3 == 0 and frame.time > 0 and rng.random() < 0.06 else lost - 1
        if lost <= 0:
            yield frame


def mark(game: ScriptedGame, ruling: Ruling | None) -> str:
    (truth,) = game.rounds
    right = [landing for landing in truth.landings if landing.index == truth.table.answer]
    wrong = {landing.player for landing in truth.landings if landing not in right}
    if ruling is None or ruling.verdict is Verdict.UNCLEAR:
        return "unsure"
    doubted = {player for doubt in ruling.doubts for player in doubt.players or game.seats}
    if not set(ruling.payers) <= wrong or (
        ruling.verdict is not Verdict.TOO_CLOSE and ruling.winner != right[0].player
    ):
        return "wrong"
    if not wrong <= {*ruling.payers, *doubted}:
        return "missed a payer"
    if ruling.verdict is Verdict.TOO_CLOSE:
        lead_s = right[1].landed_at - right[0].landed_at if len(right) > 1 else float("inf")
        return "right" if lead_s < max(PHOTO_FINISH_S, 2 / game.film.fps) else "unsure"
    return "right" if set(ruling.payers) == wrong else "unsure"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tops", type=Path, metavar="FOLDER", help="pictures of table tops")
    parser.add_argument("--at-edge", action="store_true")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tops = [wood(), cloth(), plain(), cloth(check_mm=30)]
    if options.tops:
        tops = [Top(load_picture(path)) for path in picture_files([options.tops])]
    with tempfile.TemporaryDirectory() as folder:
        pieces, tally = Pieces(write_kit(Path(folder)).parent), Counter[str]()
        for seed in range(options.seed, options.seed + options.rounds):
            game = scramble(pieces, seed, tops, at_edge=options.at_edge)
            seats = [Seat(name, hour) for name, hour in game.seats.items()]
            ruling = next(
                (ruled.ruling for ruled in referee_frames(frames_of(game, seed), seats).rounds), None
            )
            tally[result := mark(game, ruling)] += 1
            if result != "right":
                print(f"seed {seed}: {result}. {ruling.reason if ruling else 'No round.'}", flush=True)
    print(", ".join(f"{tally[result]} {result}" for result in ("right", "unsure", "missed a payer", "wrong")))


if __name__ == "__main__":
    main()
