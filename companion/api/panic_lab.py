"""The Python API of Panic Lab."""

from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.reading.table import read_table
from companion.games.panic_lab.refereeing.referee import Referee, Rolled
from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.chase import Chase, Outcome, Roll, solve
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.rounds import Round, Ruling, Seat, Verdict
from companion.games.panic_lab.rules.words import explain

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
