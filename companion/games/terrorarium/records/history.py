"""One game and its record. The state is always the record's moves, replayed through the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from secrets import randbits
from typing import Any

from companion.errors import InputError
from companion.records.journal import Journal, Role
from companion.records.log import Records
from .. import NAME
from ..rules import reducer
from ..rules.chance import by_chance
from ..rules.helping import Help, helpful_move, rolls_in_a_row
from ..rules.moves import DiceRoll, Move, move_from_json, move_to_json
from ..rules.state import Happened, Setup, State

LOG_FORMAT = 2  # format 1 does not say how a game is played
_ROLES = {"started": Role.FACT, "played": Role.DECISION, "helped": Role.SETTING, "followed": Role.SETTING}

Stored = dict[str, Any]


@dataclass(frozen=True)
class Turn:
    """The moves of one tap, or of one change that the camera saw. Undo takes them back together."""

    by: str
    """Who began it: "players", "camera", "app", or "opening" for the app's help as the game was started."""
    moves: Sequence[Move]
    happened: Sequence[Happened]
    before: State
    after: State


@dataclass(frozen=True)
class _Week:
    format: int
    seed: int
    state: State
    help: Help | None
    following: bool = True
    turns: tuple[Turn, ...] = ()


class _WeekJournal(Journal[_Week | None, Stored]):
    kind = NAME

    def after(self, state: _Week | None, event: Stored) -> _Week:
        if state is None:
            opening = reducer.start(Setup.from_json(event))
            help_ = event["help"] if event["format"] > 1 else None
            return _Week(event["format"], event["seed"], opening, help_ and Help(help_))
        if event["type"] == "helped":
            return replace(state, help=Help(event["help"]))
        if event["type"] == "followed":
            return replace(state, following=bool(event["on"]))
        turn = _turn(state.state, event)
        return replace(state, state=turn.after, turns=(*state.turns, turn))

    def role(self, event: Stored) -> Role:
        return _ROLES[event["type"]]

    def from_json(self, stored: Stored) -> Stored:
        if stored.get("format", LOG_FORMAT) > LOG_FORMAT:
            raise InputError("That game was saved by a newer version of the companion.")
        return stored

    def to_json(self, event: Stored) -> Stored:
        return event


class LoggedWeek:
    def __init__(self, records: Records, game: int, *, hold: bool = False) -> None:
        self.game, self._records = game, records
        self._journal = _WeekJournal(records, game, None, hold=hold)
        if self._journal.state is None:
            raise InputError("That game was stopped before it began. Start a new one.")
        self._help_shown = _help_shown_by(self.turns) if self._week.format == 1 else None

    @classmethod
    def start(
        cls, records: Records, setup: Setup, seed: int | None = None, help_: Help | None = None
    ) -> "LoggedWeek":
        seed = randbits(32) if seed is None else seed
        journal = _WeekJournal(records, None, None)
        with records.together():
            journal.write(
                {"type": "started", "format": LOG_FORMAT, "seed": seed, "help": help_, **setup.to_json()}
            )
            assert journal.id
            session = cls(records, journal.id)
            session._catch_up(by="opening")
        return session

    @property
    def _week(self) -> _Week:
        assert self._journal.state
        return self._journal.state

    @property
    def state(self) -> State:
        return self._week.state

    @property
    def turns(self) -> Sequence[Turn]:
        return self._week.turns

    @property
    def version(self) -> int:
        """Grows with every change, undos and settings too."""
        return self._journal.length

    @property
    def turn_key(self) -> str:
        """Changes with every turn and undo, and not with a setting."""
        return "/".join(
            str(deeds[-1].entry if deeds else 0) for deeds in (self._journal.done, self._journal.undone)
        )

    @property
    def undone(self) -> Turn | None:
        """The turn that was taken back, if none has been played since."""
        return _turn(self.state, self._journal.undone[-1].event) if self._journal.undone else None

    @property
    def help(self) -> Help | None:
        """None for a program that has asked for none: it gets one step for each request."""
        return self._week.help or self._help_shown

    @property
    def following(self) -> bool:
        """Whether the camera may take moves from the table."""
        return self._week.following

    def set_help(self, help_: Help) -> None:
        with self._records.together():
            if help_ != self._week.help:
                self._journal.write({"type": "helped", "help": help_})
            self._catch_up(by="app")

    def set_following(self, on: bool) -> None:
        if on != self.following:
            self._journal.write({"type": "followed", "on": on})

    def _catch_up(self, by: str) -> None:
        if self.help and not self.state.outcome and helpful_move(self.state, self.help, Random()):
            self.play(by=by)

    def rolls_awaited(self) -> list[State]:
        randoms = map(self._random, count())
        return rolls_in_a_row(self.state, self.help or Help.NONE, randoms) if self.state.step.sides else []

    def _random(self, moves_ahead: int) -> Random:
        """Seeded by its place in the game, so that an undo or a restart does not buy a better roll."""
        return Random(f"{self._week.seed}/{sum(len(turn.moves) for turn in self.turns) + moves_ahead}")

    def happened(self) -> Iterator[Happened]:
        for turn in self.turns:
            yield from turn.happened

    def play(self, *moves: Move, by: str = "players", app_rolls: int = 0, dice: Sequence[int] = ()) -> None:
        """Plays all the moves, or none if one is illegal.

        Then it gives the players' `dice` to the rolls that come, makes up to `app_rolls` rolls and draws, and helps.
        """
        _, state = _after(self.state, moves)
        played = list(moves)
        while not state.outcome:
            step, random = state.step, self._random(len(played))
            move: Move | None
            if dice and step.sides:
                values, dice = list(dice[: step.dice]), dice[step.dice :]
                if app_rolls and len(values) < step.dice:  # the app finishes a roll that the players began
                    values += [random.randint(1, step.sides) for _ in range(step.dice - len(values))]
                    app_rolls -= 1
                move = DiceRoll(tuple(values))
            elif app_rolls and (move := by_chance(state, random)):
                app_rolls -= 1
            elif not (move := helpful_move(state, self.help, random) if self.help else None):
                break
            state, _ = reducer.reduce(state, move)
            played.append(move)
        if dice and not state.outcome:
            raise InputError("Those are more dice than the game waits for.")
        if not played:
            raise InputError("There is nothing to roll or draw now.")
        self._journal.write({"type": "played", "by": by, "moves": [move_to_json(move) for move in played]})

    def replay_last(self, *moves: Move, by: str) -> None:
        """Plays these moves instead of the last turn."""
        with self._records.together():
            self.undo()
            self.play(*moves, by=by)

    def undo(self) -> None:
        self._journal.undo()


def _turn(before: State, event: Stored) -> Turn:
    moves = [move_from_json(move) for move in event["moves"]]
    happened, after = _after(before, moves)
    return Turn(event["by"], moves, happened, before, after)


def _after(state: State, moves: Sequence[Move]) -> tuple[list[Happened], State]:
    happened: list[Happened] = []
    for move in moves:
        state, more = reducer.reduce(state, move)
        happened += more
    return happened, state


def _help_shown_by(turns: Sequence[Turn]) -> Help:
    """How a game of format 1 was last played. It never waited for what the app rolled or dealt.

    In doubt the players get the dice, since a roll that they did not ask for spoils their game.
    """
    if not turns or not (now := turns[-1].after).round:
        return Help.NONE
    waits = [turn.after.step for turn in turns if turn.after.round >= now.round - 1]
    if any(step.deck for step in waits):
        return Help.NONE
    return Help.CARDS if any(step.sides for step in waits) else Help.ALL
