"""Seeded rounds of the kinds that people argue about, and how the referee does on them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.media.frame import Frame
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.motion import Fidget
from companion.simulation.paper import Pieces
from companion.simulation.tabletop import Top
from ..refereeing.whole_video import referee_frames
from ..rules.chase import ROLLS
from ..rules.rounds import Ruling, Seat
from ..rules.seats import oclock
from .game import ScriptedGame
from .table import RingTable, lay_table
from .truth import Mark


def _with_answer_at_edge(table: RingTable, rng: random.Random) -> RingTable:
    height = table.room.camera.size[1]

    def from_edge(rolled: RingTable) -> float:
        return height / 2 - abs(rolled.pixel(rolled.answer)[1] - height / 2)

    return min((table.rolled(roll, rng) for roll in rng.sample(ROLLS, 12)), key=from_edge)


def scramble(pieces: Pieces, seed: int, tops: Sequence[Top], *, at_edge: bool = False) -> ScriptedGame:
    """Up to four hands, piled on the answer or on wrong tiles beside it, within half a second."""
    rng = random.Random(seed)
    count, first = rng.randint(2, 6), rng.uniform(0, 12)
    hours = [12 * n / count + rng.uniform(-0.2, 0.2) for n in range(count)]
    camera = Camera((1100, 720), tilt=rng.choice([0, 10, 20, 35]))
    light = Light(rng.uniform(0.5, 1), warmth=rng.uniform(0, 0.6))
    table = lay_table(pieces, seed, camera=camera, light=light, top=rng.choice(tops))
    if at_edge:
        table = _with_answer_at_edge(table, rng)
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


def _frames_of(game: ScriptedGame, seed: int) -> Iterator[Frame]:
    """A third of the cameras lose frames in bursts."""
    rng, lost = random.Random(seed), 0
    for frame in game.film.frames():
        lost = rng.randint(1, 4) if seed % 3 == 0 and frame.time > 0 and rng.random() < 0.06 else lost - 1
        if lost <= 0:
            yield frame


def restless(pieces: Pieces, seed: int, tops: Sequence[Top]) -> ScriptedGame:
    """The winner's hand fidgets. Before it, a rival hovers quite still, slaps a wrong tile quickly, or guesses."""
    rng = random.Random(seed)
    table = lay_table(
        pieces, seed, camera=Camera((1100, 720), tilt=rng.choice([0, 15])), top=rng.choice(tops)
    )
    game = ScriptedGame(table, {"Ana": 9, "Bo": 3}, fps=30)
    winner, rival = rng.sample(list(game.seats), 2)
    nearest = min(table.wrong, key=lambda index: table.pixel(index)[0] * (1 if rival == "Ana" else -1))
    if seed % 3 == 0:
        game.film.people[rival].hands[0].drift_mm = 2
        game.hover(rival, nearest, 0.7, 0.8)
    else:
        game.land(rival, nearest, 0.7, stay=0.35)
    if seed % 3 == 2:
        game.land(rival, table.answer, 1.5, stay=0.4)
    game.land(winner, table.answer, 2.2 if seed % 3 == 2 else 1.4, fidget=list(Fidget)[seed % len(Fidget)])
    return game


def marked(game: ScriptedGame, seed: int) -> tuple[Mark, Ruling | None]:
    """Referees a game of one round."""
    match = referee_frames(_frames_of(game, seed), [Seat(name, hour) for name, hour in game.seats.items()])
    ruling = match.rounds[0].ruling if match.rounds else None
    return game.rounds[0].mark(ruling, 1 / game.film.fps), ruling
