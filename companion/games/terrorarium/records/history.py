"""One game and its record. The state is always the record's moves, replayed through the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from secrets import randbits

from companion.errors import InputError
from companion.records.log import Records, standing
from .. import NAME
from ..rules import reducer
from ..rules.chance import by_chance
from ..rules.helping import Help, helpful_move, rolls_in_a_row
from ..rules.moves import DiceRoll, Move, move_from_json, move_to_json
from ..rules.state import Happened, Setup, State, Step

LOG_FORMAT = 1


@dataclass(frozen=True)
class Turn:
    """The moves of one tap, or of one change that the camera saw. Undo takes them back together."""

    entry: int
    moves: Sequence[Move]
    happened: Sequence[Happened]
    after: State


class LoggedWeek:
    def __init__(self, records: Records, game: int, *, hold: bool = False) -> None:
        entries = records.entries(game, hold=hold)
        if not entries:
            raise InputError("That game was stopped before it began. Start a new one.")
        opening, *played = standing(entries)
        if opening.event["format"] > LOG_FORMAT:
            raise InputError("That game was saved by a newer version of the companion.")
        self.game = game
        self.version = len(entries)
        """Grows with every change, undos too."""
        self.turns: list[Turn] = []
        self.undone: State | None = None
        """The state that was left, if the last change was an undo."""
        self._records = records
        self._seed = opening.event["seed"]
        self._opening = reducer.start(Setup.from_json(opening.event))
        for entry in played:
            moves = [move_from_json(move) for move in entry.event["moves"]]
            self.turns.append(Turn(entry.number, moves, *_after(self.state, moves)))

    @classmethod
    def start(cls, records: Records, setup: Setup, seed: int | None = None) -> "LoggedWeek":
        game = records.start_game(NAME)
        seed = randbits(32) if seed is None else seed
        records.append(game, {"type": "started", "format": LOG_FORMAT, "seed": seed, **setup.to_json()})
        return cls(records, game)

    @property
    def state(self) -> State:
        return self.turns[-1].after if self.turns else self._opening

    @property
    def before(self) -> State:
        """The state before the last change."""
        return self.undone or (self.turns[-2].after if len(self.turns) > 1 else self._opening)

    def rolls_awaited(self, help_: Help) -> list[Step]:
        return rolls_in_a_row(self.state, help_, map(self._random, count())) if self.state.step.sides else []

    def _random(self, moves_ahead: int) -> Random:
        """Seeded by its place in the game, so that an undo or a restart does not buy a better roll."""
        return Random(f"{self._seed}/{sum(len(turn.moves) for turn in self.turns) + moves_ahead}")

    def happened(self) -> Iterator[Happened]:
        for turn in self.turns:
            yield from turn.happened

    def play(
        self,
        *moves: Move,
        by: str = "players",
        app_rolls: int = 0,
        help_: Help | None = None,
        dice: Sequence[int] = (),
    ) -> None:
        """Plays all the moves, or none if one is illegal.

        Then it gives the players' `dice` to the rolls that come, makes up to `app_rolls` rolls and draws, and helps.
        """
        happened, state = _after(self.state, moves)
        played = list(moves)
        while not state.outcome:
            step, random = state.step, self._random(len(played))
            move: Move | None
            if dice and step.sides:
                move, dice = DiceRoll(tuple(dice[: step.dice])), dice[step.dice :]
            elif app_rolls and (move := by_chance(state, random)):
                app_rolls -= 1
            elif not (move := helpful_move(state, help_, random) if help_ else None):
                break
            state, more = reducer.reduce(state, move)
            played.append(move)
            happened += more
        if dice and not state.outcome:
            raise InputError("Those are more dice than the game waits for.")
        if not played:
            raise InputError("There is nothing to roll or draw now.")
        event = {"type": "played", "by": by, "moves": [move_to_json(move) for move in played]}
        self.version = self._records.append(self.game, event).number
        self.turns.append(Turn(self.version, played, happened, state))
        self.undone = None

    def replay_last(self, *moves: Move, by: str, help_: Help | None) -> None:
        """Plays these moves instead of the last turn."""
        with self._records.together():
            self.undo()
            self.play(*moves, by=by, help_=help_)

    def undo(self) -> None:
        if not self.turns:
            raise InputError("There is nothing to undo.")
        self.version = self._records.undo(self.game, self.turns[-1].entry).number
        self.undone = self.turns.pop().after


def _after(state: State, moves: Sequence[Move]) -> tuple[list[Happened], State]:
    happened: list[Happened] = []
    for move in moves:
        state, more = reducer.reduce(state, move)
        happened += more
    return happened, state
