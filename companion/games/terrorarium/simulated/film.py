"""A player's hands on the simulated table, as a camera's frames."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.media.frame import Frame, Point
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.motion import Moves, shoulder_at
from companion.simulation.scene import Renderer, Scene
from companion.simulation.tabletop import Flat
from ..kit.format import AREAS
from ..rules.moves import DiceRoll, Draw, Move
from ..rules.reducer import reduce
from ..rules.state import State
from .table import CARD_PLACES, BoardTable, markers_for

_REACH_S, _THROW_S, _PAUSE_S = 0.5, 0.6, 1.0
_THROWN_FROM = (380.0, 420.0)
_HELD_UP_MM = 330.0
_RUNE_STEPS = ("rune", "tourists-wander")


class BoardFilm:
    """Each method changes the table as its frames are taken."""

    def __init__(self, table: BoardTable, fps: float = 10) -> None:
        self.table, self.time = table, 0.0
        self._fps, self._renderer = fps, Renderer()
        self._arm = Moves(Appearance.numbered(1), shoulder_at(table.room.camera, 6))
        self._cards_laid = 0

    def play(self, state: State, move: Move) -> Iterator[Frame]:
        """Throws the dice or lays the card for a move, if it has any, and then puts the markers right."""
        step = state.step
        if isinstance(move, DiceRoll):
            yield from self.throw("rune" if step.kind in _RUNE_STEPS else f"d{step.sides}", move.values)
        elif isinstance(move, Draw):
            yield from self.lay_card(f"{step.deck}:{move.card}")
        yield from self.lay_out(markers_for(reduce(state, move)[0]))

    def wait(self, seconds: float = _PAUSE_S) -> Iterator[Frame]:
        for _ in range(round(seconds * self._fps)):
            yield self._frame(self.table.scene())

    def throw(self, die: str, values: Sequence[int]) -> Iterator[Frame]:
        """The kit has two d6s, so more are thrown in turns."""
        for first in range(0, len(values), 2):
            thrown = [
                self.table.throw(die, value, label)
                for value, label in zip(values[first:], ("", "b"), strict=False)
            ]
            scene, count = self.table.scene(), round(_THROW_S * self._fps)
            for frame in range(count):
                dice = (
                    one.thrown(_THROWN_FROM, frame / count) if one in thrown else one for one in scene.dice
                )
                yield self._frame(replace(scene, dice=tuple(dice)))
            yield from self.wait()

    def lay_card(self, name: str) -> Iterator[Frame]:
        """Events go on one pile. Other cards take the other places in turn."""
        self._cards_laid += 1
        place = 0 if name.startswith("event:") else 1 + self._cards_laid % (len(CARD_PLACES) - 1)
        yield from self._reach(CARD_PLACES[place])
        self.table.lay_card(name, place)
        yield from self._withdraw()

    def hold_up(self, name: str, seconds: float = 3.0) -> Iterator[Frame]:
        card, scene = self.table.pieces.get("card", name), self.table.scene()
        for frame in range(round(seconds * self._fps)):
            held = Flat(card, (-60 + 2 * (frame % 3), 90), 12 + frame % 2, _HELD_UP_MM)
            yield self._frame(replace(scene, flats=(*scene.flats, held)))
        yield from self.wait()

    def lay_out(self, wanted: Mapping[int, Sequence[str]]) -> Iterator[Frame]:
        if changed := [space for space, names in wanted.items() if sorted(names) != self.table.on(space)]:
            x, y, width, height = AREAS[changed[0]]
            yield from self._reach(self.table.where((x + width / 2, y + height / 2)))
            self.table.lay_out(wanted)
            yield from self._withdraw()

    def _reach(self, to: Point) -> Iterator[Frame]:
        self._arm.move(to, self.time + _REACH_S, pose=Pose.POINT)
        yield from self.wait(_REACH_S)

    def _withdraw(self) -> Iterator[Frame]:
        self._arm.withdraw(self.time)
        yield from self.wait(_REACH_S + _PAUSE_S)

    def _frame(self, scene: Scene) -> Frame:
        self.time += 1 / self._fps
        arm = self._arm.at(self.time)
        return Frame(self._renderer.render(replace(scene, arms=(arm,) if arm else ())), self.time)
