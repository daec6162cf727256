"""A scripted game's timeline, and its frames."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.media.frame import Frame, Point
from companion.media.videos import VideoWriter
from companion.simulation.dice import Die
from companion.simulation.people import Arm, Body
from companion.simulation.scene import Renderer, Scene
from companion.simulation.sitters import Sitter
from .table import RingTable
from .truth import TrueRound

_PILE_STEP_MM = 14.0  # a hand's thickness
_PILE_APPROACH_S, _PILE_REACH_MM = 0.3, 150.0


@dataclass(frozen=True)
class Flight:
    """A die from the moment that it is picked up."""

    picked_at: float
    released_at: float
    rests_at: float
    start: Point
    name: str
    die: Die


@dataclass
class Film:
    tables: list[tuple[float, RingTable]]
    """The table from each time on."""
    fps: float
    duration: float
    rounds: list[TrueRound] = field(default_factory=list)
    people: dict[str, Sitter] = field(default_factory=dict)
    flights: list[Flight] = field(default_factory=list)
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
        moving, bodies, at_rest = list(scene.arms), list[Body](), list[Arm | Body]()
        for name, sitter in self.people.items():
            arms, body = sitter.at(time)
            if sitter.is_still(time):
                at_rest += [*arms, body]
            else:
                moving += [self._piled(name, arm, time) for arm in arms]
                bodies.append(body)
        return replace(scene, arms=tuple(moving), bodies=tuple(bodies), at_rest=tuple(at_rest))

    def _dice_at(self, time: float, table: RingTable, since: float) -> dict[str, Die]:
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
            near = math.dist(arm.at, self.tables[0][1].tiles[own.index].at) < _PILE_REACH_MM
            if near and own.player == player and own.landed_at - _PILE_APPROACH_S <= time <= own.left_at:
                under = sum(
                    o.index == own.index and o.landed_at < own.landed_at < o.left_at for o in landings
                )
                return replace(arm, height=arm.height + _PILE_STEP_MM * under)
        return arm
