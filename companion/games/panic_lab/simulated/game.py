"""Scripting a game.

    game = Game(lay_table(pieces, seed=1), {"Ana": 9, "Bo": 3})
    table = game.throw("Ana").table
    game.land("Bo", table.answer, after=1.0)
    game.land("Ana", table.wrong[0], after=1.2, pose=Pose.POINT)
    game.film.write(path)

`after` counts seconds from the moment at which the last throw came to rest. Each arm's moves, and the
changes to the table, are given in order of time. A throw waits for all that came before.
"""

import cmath
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.media.frame import Point
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.motion import Fidget, Moves
from companion.simulation.sitters import LEAN_S, Sitter, right_of
from ..rules.chase import DICE, ROLLS, Roll
from ..rules.stories import ROUND_TAIL_S
from .film import Film, Flight
from .table import RingTable
from .truth import Landing, TrueRound

_OPENING_S = 0.8  # of an untouched table
_REACH_S = 0.45
_PICK_S = 0.17  # from one die to the next
_SHAKE_S = 0.35
_ROLL_S = (0.5, 0.75)
_USUAL_STAY_S = ROUND_TAIL_S + 0.2
_AIM_ERROR_MM = 6.0
_HOVER_MM, _THROW_HEIGHT_MM = 45.0, 80.0
_SEAT_BEYOND_MM, _REST_BEYOND_MM = 430.0, 130.0  # from the ring
_REST_ASIDE_MM = 210.0
_LEANING_HEAD_MM = 330.0


class ScriptedGame:
    def __init__(
        self,
        table: RingTable,
        seats: Mapping[str, float],
        *,
        fps: float = 30,
        cuffs: bool = False,
        looks: Mapping[str, Appearance] | None = None,
        onlookers: Mapping[str, float] | None = None,
    ) -> None:
        """`seats` are hours of the picture. With `cuffs`, the Nth player wears cuff N on their first hand.

        `onlookers` sit there too, and can do all that a player can, but have no seat in the game.
        """
        self.seats = dict(seats)
        self.film = Film([(0.0, table)], fps, _OPENING_S)
        self._hours = {**seats, **(onlookers or {})}
        self._rng = random.Random(table.seed)
        for number, name in enumerate(self._hours):
            look = (looks or {}).get(name) or Appearance.numbered(table.seed + number)
            if cuffs and name in seats:
                look = replace(look, cuff=table.pieces.get("cuff", str(number + 1)))
            self.film.people[name] = self._sitter(name, look)

    def _sitter(self, name: str, look: Appearance) -> Sitter:
        out = complex(*self._towards(name, 1))
        ring_mm = max((complex(*tile.at) / out).real for tile in self.table.tiles)
        elbow_room_mm = min(_REST_ASIDE_MM * look.scale, math.pi * ring_mm / len(self._hours))
        aside = right_of(-out) * elbow_room_mm * (-1 if look.left else 1)
        first, second = (out * (ring_mm + _REST_BEYOND_MM) + side for side in (aside, -aside))
        seat = self._towards(name, ring_mm + _SEAT_BEYOND_MM)
        return Sitter(look, seat, ((first.real, first.imag), (second.real, second.imag)))

    @property
    def table(self) -> RingTable:
        """As the script has left it."""
        return self.film.tables[-1][1]

    @property
    def rounds(self) -> list[TrueRound]:
        return self.film.rounds

    def wait(self, seconds: float) -> None:
        self.film.duration += seconds

    def throw(
        self,
        player: str,
        roll: Roll | None = None,
        dice: Sequence[str] = tuple(DICE),
        places: Mapping[str, Point] | None = None,
    ) -> TrueRound:
        """Gathers the named dice and throws them. `places` says where on the table some of them stop."""
        moves, before = self.film.people[player].hands[0], self.table
        table = before.rolled(roll or self._rng.choice(ROLLS), self._rng, dice)
        for name, place in (places or {}).items():
            table = table.with_die(name, place)
        picked_at, time = dict.fromkeys(dice, self.film.duration), self.film.duration + _REACH_S
        for name in (name for name in dice if name in before.dice):
            moves.move(before.dice[name].at, time, _REACH_S, Pose.SPREAD, height=30, arc_mm=15)
            picked_at[name], time = time, time + _PICK_S
        start = self._towards(player, 170)
        released_at = time + _SHAKE_S
        moves.move(start, released_at, _REACH_S, Pose.FIST, _THROW_HEIGHT_MM, arc_mm=30)
        moves.withdraw(released_at + 0.1)
        rests_at = {name: released_at + self._rng.uniform(*_ROLL_S) for name in dice}
        self.film.flights += [
            Flight(picked_at[n], released_at, rests_at[n], start, n, table.dice[n]) for n in dice
        ]
        self.rounds.append(TrueRound(max(rests_at.values()), table))
        self.change(table, after=0)
        return self.rounds[-1]

    def land(
        self,
        player: str,
        index: int,
        after: float,
        stay: float = _USUAL_STAY_S,
        pose: Pose = Pose.FLAT,
        *,
        hand: int = 0,
        off_mm: Point | None = None,
        slide_mm: float = 0.0,
        fidget: Fidget = Fidget.NONE,
    ) -> Landing:
        """Comes down on a tile, or on the hands there. Before any throw, the lying dice make the round."""
        if not self.rounds:
            self.rounds.append(TrueRound(0.0, self.table))
        miss = complex(*off_mm) if off_mm else cmath.rect(_AIM_ERROR_MM, self._rng.uniform(0, cmath.tau))
        at = complex(*self.table.tiles[index].at) + miss
        landed_at = self._visit(
            (player, hand), (at.real, at.imag), after, stay, pose, slide_mm=slide_mm, fidget=fidget
        )
        self.rounds[-1].landings.append(
            Landing(player, index, landed_at, landed_at + stay, player in self.seats)
        )
        return self.rounds[-1].landings[-1]

    def hover(self, player: str, index: int, after: float, stay: float = 0.0, *, hand: int = 0) -> None:
        """Stops in the air over a tile. With no stay, it is a feint."""
        self._visit((player, hand), self.table.tiles[index].at, after, stay, Pose.SPREAD, _HOVER_MM)

    def trace(self, player: str, indices: Sequence[int], after: float, each: float = 0.12) -> None:
        """Follows tiles with a finger in the air, from the first of them at `after`."""
        moves, time = self.film.people[player].hands[0], self._time(after)
        for step, index in enumerate(indices):
            at = self.table.tiles[index].at
            moves.move(at, time + step * each, _REACH_S, Pose.POINT, _HOVER_MM, arc_mm=0, steady=step > 0)
        self._withdraw(moves, moves.free_at)

    def rest(self, player: str, after: float, stay: float, *, hand: int = 1) -> None:
        """Lays a hand on the table, just outside the ring."""
        way = complex(*self._towards(player, 1))
        out = max((complex(*tile.at) / way).real for tile in self.table.tiles) + 90
        self._visit((player, hand), self._towards(player, out), after, stay, Pose.FLAT)

    def lean(self, player: str, after: float, stay: float, over: int | None = None) -> None:
        """Puts a head between the camera and a tile, or over the nearest tiles."""
        time, camera = self._time(after), self.table.room.camera.position
        x, y = self._towards(player, 300) if over is None else self.table.tiles[over].at
        share = _LEANING_HEAD_MM / camera[2]
        self.film.people[player].lean(
            (x + (camera[0] - x) * share, y + (camera[1] - y) * share), time, time + stay
        )
        self._lasts_until(time + stay + LEAN_S)

    def change(self, table: RingTable, after: float | None = None) -> None:
        """The table, its light or its camera changes at once: within the round, or else after it."""
        time = self.film.duration if after is None else self._time(after)
        if time < self.film.tables[-1][0]:
            raise ValueError("Changes to the table are given in order of time")
        self.film.tables.append((time, table))
        self._lasts_until(time + _REACH_S)

    def knock_camera(self, after: float | None = None) -> None:
        self.change(self.table.seen(self.table.room.camera.knocked()), after)

    def rearrange(self, player: str, table: RingTable) -> None:
        """After the round, a hand goes to each tile that lies otherwise in `table`, and leaves it so."""
        moves, tiles = self.film.people[player].hands[0], list(self.table.tiles)
        for index in (index for index, tile in enumerate(table.tiles) if tile != tiles[index]):
            time = self.film.duration + _REACH_S
            moves.move(tiles[index].at, time, _REACH_S)
            tiles[index] = table.tiles[index]
            self.film.tables.append((time, replace(table, tiles=tuple(tiles))))
            self._withdraw(moves, time + 0.25)

    def drop_frames(self, after: float, seconds: float) -> None:
        self.film.gaps.append((self._time(after), self._time(after) + seconds))

    def _visit(
        self,
        arm: tuple[str, int],
        at: Point,
        after: float,
        stay: float,
        pose: Pose,
        height: float = 0,
        slide_mm: float = 0,
        fidget: Fidget = Fidget.NONE,
    ) -> float:
        moves, time = self.film.people[arm[0]].hands[arm[1]], self._time(after)
        moves.move(at, time, _REACH_S, pose, height, slide_mm=slide_mm, fidget=fidget)
        self._withdraw(moves, time + stay)
        return time

    def _withdraw(self, moves: Moves, time: float) -> None:
        moves.withdraw(time, _REACH_S)
        self._lasts_until(moves.free_at + 0.2)

    def _towards(self, player: str, distance_mm: float) -> Point:
        return self.film.tables[0][1].room.camera.towards(self._hours[player], distance_mm)

    def _time(self, after: float) -> float:
        return after + (self.rounds[-1].rolled_at if self.rounds else 0)

    def _lasts_until(self, time: float) -> None:
        self.film.duration = max(self.film.duration, time)
