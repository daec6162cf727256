"""A scripted game's timeline, and its frames."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.paniclab.simulated.table import Table
from companion.paniclab.simulated.truth import TrueRound
from companion.simulation.dice import Die
from companion.simulation.motion import Track, minimum_jerk
from companion.simulation.people import Arm, Head
from companion.simulation.scene import Renderer, Scene
from companion.vision.frame import Frame, Point
from companion.vision.videos import VideoWriter

_PILE_STEP_MM = 14.0  # a hand's thickness
_PILE_APPROACH_S = 0.3
LEAN_S = 0.6  # to lean in, and to sit back


@dataclass(frozen=True)
class Flight:
    """A die from the moment that it is picked up."""

    picked_at: float
    released_at: float
    rests_at: float
    start: Point
    name: str
    die: Die


@dataclass(frozen=True)
class Lean:
    head: Head
    arrives_at: float
    leaves_at: float

    def at(self, time: float) -> Head | None:
        share = minimum_jerk(1 - max(self.arrives_at - time, time - self.leaves_at) / LEAN_S)
        at = complex(*self.head.seat) * (1 - share) + complex(*self.head.at) * share
        return replace(self.head, at=(at.real, at.imag)) if share else None


@dataclass
class Film:
    tables: list[tuple[float, Table]]
    """The table from each time on."""
    fps: float
    duration: float
    rounds: list[TrueRound] = field(default_factory=list)
    tracks: dict[tuple[str, int], Track] = field(default_factory=dict)
    """By player, and by which of their hands."""
    flights: list[Flight] = field(default_factory=list)
    leans: list[Lean] = field(default_factory=list)
    gaps: list[tuple[float, float]] = field(default_factory=list)
    """The times between which frames are dropped."""

    def frames(self) -> Iterator[Frame]:
        renderer = Renderer(self.tables[0][1].seed)
        for number in range(math.ceil(self.duration * self.fps)):
            time = number / self.fps
            if not any(start <= time < end for start, end in self.gaps):
                yield Frame(renderer.render(self.scene_at(time)), time)

    def write(self, path: Path) -> Path:
        with VideoWriter(path, self.tables[0][1].room.camera.size) as writer:
            for frame in self.frames():
                writer.write(frame)
        return path

    def scene_at(self, time: float) -> Scene:
        since, table = self.tables[bisect_right(self.tables, time, key=lambda entry: entry[0]) - 1]
        scene = replace(table, dice=self._dice_at(time, table, since)).scene
        arms = [(player, track.at(time)) for (player, _), track in self.tracks.items()]
        return replace(
            scene,
            arms=(*scene.arms, *(self._piled(player, arm, time) for player, arm in arms if arm)),
            heads=tuple(head for lean in self.leans if (head := lean.at(time))),
        )

    def _dice_at(self, time: float, table: Table, since: float) -> dict[str, Die]:
        dice = dict(table.dice)
        for flight in (flight for flight in self.flights if since < flight.picked_at <= time):
            dice.pop(flight.name, None)
            if time >= flight.released_at:
                progress = (time - flight.released_at) / (flight.rests_at - flight.released_at)
                dice[flight.name] = flight.die.thrown(flight.start, progress)
        return dice

    def _piled(self, player: str, arm: Arm, time: float) -> Arm:
        """Raises a hand that comes down on others."""
        landings = [landing for round_ in self.rounds for landing in round_.landings]
        for own in landings:
            if own.player == player and own.landed_at - _PILE_APPROACH_S <= time <= own.left_at:
                under = sum(
                    o.index == own.index and o.landed_at < own.landed_at < o.left_at for o in landings
                )
                return replace(arm, height=arm.height + _PILE_STEP_MM * under)
        return arm
