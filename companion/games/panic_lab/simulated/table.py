"""A laid table at one moment. Each change returns a new table."""

import cmath
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.media.frame import Pixels, Point
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.clutter import household_things, napkin
from companion.simulation.dice import Die, cube
from companion.simulation.motion import shoulder_at
from companion.simulation.paper import Pieces
from companion.simulation.people import Arm
from companion.simulation.scene import Scene, photograph
from companion.simulation.tabletop import Flat, Top, wood
from ..kit.format import DIE_MM
from ..rules.chase import AMOEBAS, DICE, ROLLS, Chase, Roll, Variant, solve

_DICE_REACH_MM = 125.0  # from the centre, which keeps them inside the smallest ring
_DICE_APART_MM = 1.7 * DIE_MM
_CLUTTER_OUT_MM = 150.0  # beyond the ring, to its left and right


@dataclass(frozen=True)
class RingTable:
    pieces: Pieces
    ring: tuple[str, ...]
    """Clockwise as the players see it. Missing tiles keep their place."""
    tiles: tuple[Flat, ...]
    roll: Roll
    dice: Mapping[str, Die]
    """By their names in `DICE`."""
    room: Scene
    """The camera, the light, and all that is not a tile or a die."""
    seed: int
    missing: frozenset[int] = frozenset()

    @property
    def scene(self) -> Scene:
        tiles = (tile for index, tile in enumerate(self.tiles) if index not in self.missing)
        return replace(self.room, flats=(*tiles, *self.room.flats), dice=tuple(self.dice.values()))

    def picture(self) -> Pixels:
        return photograph(self.scene, self.seed)

    @property
    def chase(self) -> Chase:
        return solve(self.ring, self.roll)

    @property
    def answer(self) -> int:
        return self.chase.path[-1].index

    @property
    def wrong(self) -> list[int]:
        """The amoebas that are not the answer, farthest from it first."""
        others = [index for index, tile in enumerate(self.ring) if tile in AMOEBAS and index != self.answer]
        return sorted(others, key=lambda index: -math.dist(self.tiles[index].at, self.tiles[self.answer].at))

    def pixel(self, index: int) -> Point:
        """Where a tile's centre is in the picture."""
        return self.room.camera.pixel(self.tiles[index].at)

    def seen(self, camera: Camera | None = None, light: Light | None = None) -> "RingTable":
        room = replace(self.room, camera=camera or self.room.camera, light=light or self.room.light)
        return replace(self, room=room)

    def with_flats(self, *flats: Flat) -> "RingTable":
        return replace(self, room=replace(self.room, flats=(*self.room.flats, *flats)))

    def with_clutter(self) -> "RingTable":
        """A stranger's QR code, a framed coaster, a mug, a phone, a pencil and tokens, beside the ring."""
        rng = random.Random(self.seed)
        out = max(tile.at[0] for tile in self.tiles) + _CLUTTER_OUT_MM
        things = (*household_things(), *[self.pieces.get("token", "token")] * 3)
        places = [(side * out, y) for y in (-70, 90, -250, 250) for side in (-1, 1)]
        return self.with_flats(*map(Flat, things, places, [rng.uniform(0, 360) for _ in things]))

    def with_hand(self, index: int, oclock: float, pose: Pose = Pose.FLAT) -> "RingTable":
        """Later hands lie on earlier ones."""
        arms = self.room.arms
        look = Appearance.numbered(self.seed + len(arms))
        arm = Arm(look, self.tiles[index].at, shoulder_at(self.room.camera, oclock), pose)
        return replace(self, room=replace(self.room, arms=(*arms, arm)))

    def covered(self, *indices: int) -> "RingTable":
        return self.with_flats(*(replace(self.tiles[index], sprite=napkin()) for index in indices))

    def without(self, *indices: int) -> "RingTable":
        return replace(self, missing=self.missing | set(indices))

    def askew(self, index: int, shift_mm: Point = (9, -7), turn: float = 25) -> "RingTable":
        tiles, (x, y) = list(self.tiles), self.tiles[index].at
        tiles[index] = replace(
            tiles[index], at=(x + shift_mm[0], y + shift_mm[1]), turn=tiles[index].turn + turn
        )
        return replace(self, tiles=tuple(tiles))

    def swapped(self, first: int, second: int) -> "RingTable":
        order = list(range(len(self.ring)))
        order[first], order[second] = second, first
        tiles = (
            replace(tile, sprite=self.tiles[i].sprite) for tile, i in zip(self.tiles, order, strict=True)
        )
        return replace(self, ring=tuple(self.ring[i] for i in order), tiles=tuple(tiles))

    def with_die(self, die: str, at: Point | None) -> "RingTable":
        """Moves a die to a place on the table, or takes it away."""
        others = {name: other for name, other in self.dice.items() if name != die}
        return replace(self, dice={**others, die: replace(self.dice[die], at=at)} if at else others)

    def rolled(self, roll: Roll, rng: random.Random, dice: Sequence[str] = tuple(DICE)) -> "RingTable":
        """With the named dice in new places, showing their part of `roll`."""
        lying = {name: die for name, die in self.dice.items() if name not in dice}
        for name in dice:
            faces = [face for face in self.pieces.die_faces() if face[0] in DICE[name]]
            top = rng.choice([place for place, (face, _) in enumerate(faces) if face == roll.faces[name]])
            at = _free_place(rng, [die.at for die in lying.values()])
            lying[name] = Die(cube([sprite for _, sprite in faces]), top, at, rng.uniform(0, 360))
        shown = Roll.from_faces(self.roll.faces | {name: roll.faces[name] for name in dice})
        return replace(self, roll=shown, dice=lying)


def lay_table(
    pieces: Pieces,
    seed: int = 0,
    *,
    variant: Variant = Variant.FULL,
    ring: Sequence[str] = (),
    roll: Roll | None = None,
    camera: Camera | None = None,
    light: Light | None = None,
    top: Top | None = None,
    oval: float = 1.0,
    gap_mm: float = 8.0,
    uneven_mm: float = 2.0,
    twist: float = 4.0,
) -> RingTable:
    """A shuffled ring and a roll, unless they are given.

    `oval` is the ring's width over its height. A `gap_mm` of 0 makes the tiles touch. Each lies up to
    `uneven_mm` out of line and `twist` degrees off square; a twist of 45 needs a gap of 20.
    """
    rng = random.Random(seed)
    ring = tuple(ring or rng.sample(variant.tiles, len(variant.tiles)))
    tiles, tile_mm = [], pieces.get("tile", ring[0]).size_mm[0]
    places = _ring_places(len(ring), oval, tile_mm + gap_mm, rng)
    for tile, (inner_edge, outward) in zip(ring, places, strict=True):
        at = inner_edge + outward * (tile_mm / 2 + rng.uniform(-uneven_mm, uneven_mm))
        turn = math.degrees(cmath.phase(outward)) + 90 * rng.randrange(4) + rng.uniform(-twist, twist)
        tiles.append(Flat(pieces.get("tile", tile), (at.real, at.imag), turn))
    roll = roll or rng.choice(ROLLS)
    room = Scene(camera or Camera(), light or Light(), top or wood())
    return RingTable(pieces, ring, tuple(tiles), roll, {}, room, seed).rolled(roll, rng)


def _ring_places(
    count: int, oval: float, pitch_mm: float, rng: random.Random
) -> list[tuple[complex, complex]]:
    """Evenly along an ellipse: the middle of each tile's inner edge, and the way out from there."""
    angles = np.linspace(0, 2 * np.pi, 721)
    way = np.append(0, np.abs(np.diff(oval * np.cos(angles) + 1j * np.sin(angles))).cumsum())
    radius = count * pitch_mm / way[-1]
    spaced = np.interp((np.arange(count) / count + rng.random()) % 1 * way[-1], way, angles)
    outward = np.cos(spaced) + 1j * oval * np.sin(spaced)
    places = radius * (oval * np.cos(spaced) + 1j * np.sin(spaced))
    return list(zip(places.tolist(), (outward / np.abs(outward)).tolist(), strict=True))


def _free_place(rng: random.Random, taken: Sequence[Point]) -> Point:
    while True:
        at = cmath.rect(_DICE_REACH_MM * math.sqrt(rng.random()), rng.uniform(0, math.tau))
        if all(abs(at - complex(*other)) >= _DICE_APART_MM for other in taken):
            return at.real, at.imag
