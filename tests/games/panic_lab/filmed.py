"""Games for the referee to watch. Small pictures at 15 frames a second keep them quick, and are the hard case."""

from companion.games.panic_lab.refereeing.whole_video import referee_frames
from companion.games.panic_lab.rules.rounds import Seat
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.simulation.camera import Camera

SEATS = {"Ana": 9, "Bo": 1, "Cy": 5}


def new_game(pieces, seed, seats=SEATS, fps=15, camera=None, top=None, **options):
    return ScriptedGame(
        lay_table(pieces, seed, camera=camera or Camera((960, 720)), top=top), seats, fps=fps, **options
    )


def refereed(game):
    seats = [Seat(name, hour, cuff) for cuff, (name, hour) in enumerate(game.seats.items(), 1)]
    return referee_frames(game.film.frames(), seats)


def outcomes(match):
    return [
        (ruled.ruling.winner or ruled.ruling.verdict.value, *ruled.ruling.payers) for ruled in match.rounds
    ]
