"""Turns sights of the table into moves. It only ever adds to what the players can do by tapping."""

from collections.abc import Sequence
from dataclasses import replace

from ...rules.moves import Arrange, Concede, DiceRoll, Draw, Fight, Move, Walk
from ...rules.odds import cards_at_risk, sensible_fights
from ...rules.reducer import legal_moves, reduce
from ...rules.rulebook import IllegalMove
from ...rules.state import State
from .faults import Fault, as_on_table, compare, places_of
from .news import Draws, Echoes, Throws
from .sight import BoardLayout, LyingDie, Sight

_WALK_PAUSE_S = 6.0  # a marker that moves on within this was only counting its steps


class GameFollower:
    def __init__(self) -> None:
        self._throws, self._draws = Throws(), Draws()
        self.layout: BoardLayout | None = None
        """The board, when it was last seen at rest."""
        self._state: State | None = None
        self._rolled: list[int] = []
        self._question = ""
        self._last_seen_on: dict[str, int] = {}
        self._set_out_from: dict[str, int] = {}
        """For each keeper, the space from which a move of its marker would be a walk."""
        self._tapped, self._read = Echoes(), Echoes()
        self._time = 0.0
        self._last_look: tuple[State, list[Move], float] | None = None
        """The last look that found moves: the state before them, the moves, and the time."""

    def look(self, sight: Sight, state: State) -> list[Move]:
        """The moves that were made on the table since the last look. They are legal, in this order."""
        self._catch_up(state)
        self._time, before = sight.time, state
        thrown = [
            die for die in self._throws.among(sight.dice) if not self._tapped.is_one(die.value, sight.time)
        ]
        self._draws.see(sight.time, sight.cards)
        if sight.afresh:
            thrown = []
            self._draws.let_pass()
        if sight.layout:
            self._track_keepers(sight.layout, state)
        moves: list[Move] = []
        while move := self._walk(sight.layout, state) or self._draw(state) or self._roll(thrown, state):
            moves.append(move)
            state, _ = reduce(state, move)
            self._catch_up(state)
        if sight.layout:
            self._track_keepers(sight.layout, state)
        self._draws.let_pass(state if state.step.sides or state.step.deck else None)
        if moves:
            self._last_look = before, moves, sight.time
            self._read.await_(
                (v for move in moves if isinstance(move, DiceRoll) for v in move.values), sight.time
            )
        return moves

    def longer_walks(self, sight: Sight, state: State) -> list[Move]:
        """The moves to play instead of those last found, if a keeper's marker has gone on from its first stop.

        Ask only while those moves are the game's last turn.
        """
        if not (self._last_look and sight.layout):
            return []
        before, moves, time = self._last_look
        if state.round != before.round and sight.time - time > _WALK_PAUSE_S:
            return []
        longer = [_as_now(move, sight.layout, state) for move in moves]
        if longer == moves or _refusal(before, *longer):
            return []
        self._last_look = before, longer, sight.time
        return longer

    def already_read(self, values: Sequence[int]) -> bool:
        """Whether the camera has just played the dice that a player now taps in."""
        return bool(values) and all(self._read.is_one(value, self._time) for value in values)

    def tapped(self, values: Sequence[int]) -> None:
        """Those dice lie on the table too, where the camera is about to find them."""
        self._tapped.await_(values, self._time)

    def question(self, state: State) -> str:
        """What the players are asked about a roll or a draw that was not clear."""
        return self._question if self._state == state else ""

    def faults(self, state: State) -> list[Fault]:
        if not self.layout or state.outcome:
            return []
        return [self._explained(fault, state) for fault in compare(state, self.layout)]

    def overrule(self, state: State) -> Arrange | None:
        """The move for "the table is right". What may be hidden is gone only if nothing else is amiss."""
        faults = self.faults(state)
        covered = self.layout.unknown if self.layout else frozenset()
        plain = [fault for fault in faults if not fault.may_be_hidden]
        walking = [name for name in state.keepers if self._attempted_walk(name, state)]
        return as_on_table(
            state, plain or [fault for fault in faults if fault.belongs not in covered], walking
        )

    def _catch_up(self, state: State) -> None:
        if self._state != state:
            self._state, self._rolled, self._question = state, [], ""

    def _track_keepers(self, layout: BoardLayout, state: State) -> None:
        """A marker that merely lags behind the game, after a d20 or an undo, has not walked."""
        self.layout = layout
        for name, keeper in state.keepers.items():
            if self._set_out_from.get(name) != keeper.space:
                self._set_out_from.pop(name, None)
            for space in places_of(layout, f"avatar:{name}")[:1]:
                has_moved = self._last_seen_on.get(name, space) != space
                if space == keeper.space or (has_moved and state.step.kind == "trade"):
                    self._set_out_from[name] = keeper.space
                self._last_seen_on[name] = space

    def _attempted_walk(self, name: str, state: State) -> Walk | None:
        here = state.keepers[name].space
        to = self._last_seen_on.get(name, here)
        is_walking = state.step.kind == "trade" and here and to and to != here
        return Walk(name, to) if is_walking and self._set_out_from.get(name) == here else None

    def _walk(self, layout: BoardLayout | None, state: State) -> Walk | None:
        walks = (
            self._attempted_walk(name, state)
            for name in state.keepers
            if layout and places_of(layout, f"avatar:{name}")
        )
        return next((walk for walk in walks if walk and not _refusal(state, walk)), None)

    def _explained(self, fault: Fault, state: State) -> Fault:
        kind, _, name = fault.piece.partition(":")
        walk = self._attempted_walk(name, state) if kind == "avatar" and fault.found else None
        return replace(fault, text=f"{fault.text} {_refusal(state, walk)}".strip()) if walk else fault

    def _draw(self, state: State) -> Draw | None:
        deck = state.step.deck
        shown = self._draws.new(state) if deck else []
        drawn = [name for name in shown if name in state.decks[deck]]
        # Monsters may come in any order, since each gets its own d20.
        if len(drawn) > 1 and deck != "monster":
            self._question = f"I see {len(drawn)} new cards. Tap the one that was drawn for this."
        elif drawn:
            self._draws.played(f"{deck}:{drawn[0]}", state)
            return Draw(drawn[0])
        elif shown:
            self._question = f"That card should not be in the {deck} deck now. Draw another, or tap one."
        return None

    def _roll(self, thrown: list[LyingDie], state: State) -> DiceRoll | Fight | None:
        """Takes the dice that it uses out of `thrown`."""
        step = state.step
        if not step.sides:
            if step.kind not in ("act", "fight") or not any(die.sides == 6 and die.value for die in thrown):
                return None
            self._question = "Tap what that throw was for, and then tap what it shows."
            return _only_fight(state)
        values = [die.value for die in thrown if die.sides == step.sides]
        thrown[:] = [die for die in thrown if die.sides != step.sides]
        lacking = step.dice - len(self._rolled)
        if len(values) > lacking:
            self._question = (
                f"{len(values)} dice were thrown, and I wait for {lacking}. Tap the roll, or throw again."
            )
        elif values:
            self._rolled += filter(None, values)
            if len(self._rolled) == step.dice:
                return DiceRoll(tuple(self._rolled))
            so_far = f"So far: {' + '.join(map(str, self._rolled))}. " if self._rolled else ""
            unread = "I cannot read that die. Throw it again, or tap the roll."
            self._question = so_far + (
                unread if None in values else f"Throw {step.dice - len(self._rolled)} more."
            )
        return None


def _as_now(move: Move, layout: BoardLayout, state: State) -> Move:
    """A walk, up to where its marker stands. A keeper whom the game has moved since is left alone."""
    if isinstance(move, Walk) and state.keepers[move.keeper].space == move.to:
        return Walk(move.keeper, next(filter(None, places_of(layout, f"avatar:{move.keeper}")), move.to))
    return move


def _refusal(state: State, *moves: Move) -> str:
    try:
        for move in moves:
            state, _ = reduce(state, move)
    except IllegalMove as refusal:
        return str(refusal)
    return ""


def _only_fight(state: State) -> Fight | None:
    """Where one keeper must fight one monster, a throw begins it, with the best cards that cannot be lost."""
    if not all(isinstance(move, Fight | Concede) for move in legal_moves(state)):
        return None
    fights = sensible_fights(state)
    if len({(fight.keeper, fight.monster) for fight in fights}) != 1:
        return None
    return next(fight for fight in fights if not cards_at_risk(state, fight))
