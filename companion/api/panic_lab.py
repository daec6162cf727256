"""The Python API of Panic Lab."""

from companion.paniclab.camera.match import referee_frames
from companion.paniclab.camera.reading import read_table
from companion.paniclab.camera.referee import Referee, Rolled
from companion.paniclab.judging import judge
from companion.paniclab.kit import write_kit
from companion.paniclab.rounds import Round, Ruling, Seat, Verdict
from companion.paniclab.rules import Chase, Outcome, Roll, solve
from companion.paniclab.words import explain

__all__ = [
    "Chase",
    "Outcome",
    "Referee",
    "Roll",
    "Rolled",
    "Round",
    "Ruling",
    "Seat",
    "Verdict",
    "explain",
    "judge",
    "read_table",
    "referee_frames",
    "solve",
    "write_kit",
]
