"""The game that the demo films: four rounds, each with something to rule on."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.media.frame import Frame
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera
from companion.simulation.paper import Pieces
from ..kit.pages import write_kit
from ..rules.chase import ROLLS, ChaseMove, Outcome, Roll, solve
from .game import ScriptedGame
from .table import RingTable, lay_table

SEATS = {"Ana": 9.0, "Bo": 3.0, "Cleo": 6.0}

_SEED = 3  # its ring has a chase of each kind that the rounds ask for


def demo_frames() -> Iterator[Frame]:
    """The demo game as a camera would give it, rendered faster than it plays."""
    with TemporaryDirectory() as folder:
        pieces = Pieces(write_kit(Path(folder)).parent)
    yield from demo_game(pieces).film.frames()


def demo_game(pieces: Pieces) -> ScriptedGame:
    table = lay_table(pieces, _SEED, camera=Camera(span_mm=860, distance_mm=1300, tilt=8, noise=1.5))
    game = ScriptedGame(
        table, SEATS, looks={player: Appearance.numbered(number) for number, player in enumerate(SEATS)}
    )
    _race_to_a_pile(game)
    _trap_of_the_twin(game)
    _photo_finish(game)
    _vanishing(game)
    return game


def _shortest(table: RingTable, wanted: Callable[[list[ChaseMove]], bool]) -> Roll:
    """The roll with the shortest chase whose moves are as wanted."""
    moves = {roll: [step.move for step in solve(table.ring, roll).path] for roll in ROLLS}
    return min((roll for roll in ROLLS if wanted(moves[roll])), key=lambda roll: len(moves[roll]))


def _race_to_a_pile(game: ScriptedGame) -> None:
    roll = _shortest(game.table, lambda moves: ChaseMove.IN_VENT in moves and ChaseMove.MUTATE in moves)
    table = game.throw("Cleo", roll).table
    game.lean("Cleo", after=0.8, stay=1.4)
    game.land("Ana", table.answer, after=1.1, pose=Pose.SPREAD)
    game.land("Bo", table.answer, after=1.37, stay=1.35)


def _trap_of_the_twin(game: ScriptedGame) -> None:
    """Ana is quickest, but on the answer's twin, and gives her token back."""
    table = game.throw("Ana", _shortest(game.table, lambda moves: moves.count(ChaseMove.MUTATE) == 2)).table
    twin = next(index for index in table.wrong if table.ring[index] == table.ring[table.answer])
    game.land("Ana", twin, after=0.9, stay=2.2)
    game.land("Bo", table.answer, after=1.4, pose=Pose.POINT)


def _photo_finish(game: ScriptedGame) -> None:
    """Bo holds a hand over a wrong tile, and never puts it down."""
    table = game.throw("Bo", _shortest(game.table, lambda moves: ChaseMove.MUTATE not in moves)).table
    game.hover("Bo", table.wrong[0], after=0.7, stay=1.2)
    game.land("Cleo", table.answer, after=1.0, stay=1.8)
    game.lean("Cleo", after=0.8, stay=1.4)
    game.land("Ana", table.answer, after=1.13, stay=1.6, pose=Pose.SPREAD)


def _vanishing(game: ScriptedGame) -> None:
    """Cleo follows the start of the chase with a finger, which is no claim."""
    roll = next(roll for roll in ROLLS if solve(game.table.ring, roll).outcome is Outcome.VANISHED)
    table = game.throw("Cleo", roll).table
    game.trace("Cleo", [step.index for step in table.chase.path[:7]], after=0.7)
    game.land("Cleo", table.answer, after=2.0, pose=Pose.SPREAD)
