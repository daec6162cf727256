"""A game of Panic Lab as a pure state: its events, one after the other, through the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain

from companion.errors import InputError
from . import events
from .chase import MAX_PLAYERS, Variant
from .events import Adjusted, Decision, Event, Mode, Player, Ruled, Seated
from .played import Played
from .score import TOKENS_TO_WIN, after_changes, after_round, champion


@dataclass(frozen=True)
class Deed:
    """A decision, with what it takes to undo and redo it without replaying the game."""

    decision: Decision
    number: int
    """Of the round that it is about, or that it came after."""
    before: Played | None = None
    after: Played | None = None


@dataclass(frozen=True)
class Game:
    players: tuple[Player, ...] = ()
    variant: Variant = Variant.FULL
    mode: Mode = Mode.REFEREE
    first_roller: str | None = None
    rounds: tuple[Played, ...] = ()
    tokens_to_win: int = TOKENS_TO_WIN
    adjustments: tuple[tuple[Adjusted, ...], ...] = ((),)
    """Those made before the first round, and after each."""
    ledger: tuple[Mapping[str, int], ...] = ({},)
    """The tokens before the first round and after each, with the adjustments made then."""
    done: tuple[Deed, ...] = ()
    undone: tuple[Deed, ...] = ()
    """What can be redone. A new round or decision empties it."""

    @property
    def started(self) -> bool:
        return self.first_roller is not None

    @property
    def under_way(self) -> bool:
        return bool(self.rounds or self.done)

    @property
    def tokens(self) -> dict[str, int]:
        return self.tokens_after(len(self.rounds))

    def tokens_after(self, rounds: int) -> dict[str, int]:
        return {**{player.name: 0 for player in self.players}, **self.ledger[rounds]}

    @property
    def champion(self) -> str | None:
        return champion(self.ledger[-1], self.tokens_to_win)

    def came_too_late(self, played: Played) -> bool:
        """The game had been won before it, as a later decision showed."""
        return champion(self.ledger[played.number - 1], self.tokens_to_win) is not None

    @property
    def last_counted(self) -> Played | None:
        return next((played for played in reversed(self.rounds) if not self.came_too_late(played)), None)

    @property
    def roller(self) -> str | None:
        names = [player.name for player in self.players]
        winners = (played.winner for played in reversed(self.rounds) if not played.hidden)
        return next((name for name in chain(winners, [self.first_roller], names) if name in names), None)

    def player(self, name: str) -> Player | None:
        return next((player for player in self.players if player.name.casefold() == name.casefold()), None)

    def played(self, number: int) -> Played:
        if not 1 <= number <= len(self.rounds):
            raise InputError(f"This game has no round {number}.")
        return self.rounds[number - 1]

    def newcomer(self, name: str, oclock: float, card: int | None = None) -> Player:
        """Their cuff is their card's number, or the lowest free one. Who comes back keeps their tokens."""
        worn = {player.cuff for player in self.players}
        cuff = next(cuff for cuff in (card, *range(1, MAX_PLAYERS + 2)) if cuff and cuff not in worn)
        known = (player.name for played in self.rounds for player in played.players)
        return Player(
            next((k for k in known if k.casefold() == name.casefold()), name), oclock, cuff, card=card
        )


def replay(log: Iterable[Event]) -> Game:
    return reduce(apply, log, Game())


def apply(game: Game, event: Event) -> Game:
    """Never refuses, so that a stored game opens whatever a later `check` would say."""
    match event:
        case Seated(player, was):
            players = [player if other.name == was else other for other in game.players]
            return replace(game, players=tuple(players if was else [*players, player]))
        case events.Left(name):
            return replace(game, players=tuple(player for player in game.players if player.name != name))
        case events.Turned(hours):
            turned = (
                replace(player, oclock=round((player.oclock + hours) % 12, 1) or 12)
                for player in game.players
            )
            return replace(game, players=tuple(turned))
        case events.Configured(variant, mode, tokens_to_win):
            return _scored(replace(game, variant=variant, mode=mode, tokens_to_win=tokens_to_win), 0)
        case events.Started(roller):
            return replace(game, first_roller=roller)
        case Ruled(round_, ruling):
            number, quiet = len(game.rounds) + 1, game.mode is Mode.QUIET
            played = Played(number, event, game.players, game.mode, round_, ruling, hidden=quiet)
            return _with_round(replace(game, undone=()), played)
        case events.Revealed(number):
            return _with_round(game, game.played(number).amended(event))
        case events.Undone():
            return _undo(game)
        case events.Redone():
            return _do(replace(game, undone=game.undone[:-1]), game.undone[-1])
        case _:
            return _do(replace(game, undone=()), _deed(game, event))


def _deed(game: Game, decision: Decision) -> Deed:
    last = len(game.rounds)
    if isinstance(decision, Adjusted):
        return Deed(decision, last)
    if isinstance(decision, events.Entered):
        return Deed(decision, last + 1, None, Played.entered(last + 1, game.players, decision))
    before = game.played(decision.number)
    return Deed(decision, decision.number, before, before.amended(decision))


def _do(game: Game, deed: Deed) -> Game:
    game = replace(game, done=(*game.done, deed))
    if isinstance(deed.decision, Adjusted):
        return _with_adjustments(game, deed.number, (*game.adjustments[deed.number], deed.decision))
    assert deed.after
    return _with_round(game, deed.after)


def _undo(game: Game) -> Game:
    deed = game.done[-1]
    game = replace(game, done=game.done[:-1], undone=(*game.undone, deed))
    if isinstance(deed.decision, Adjusted):
        return _with_adjustments(game, deed.number, game.adjustments[deed.number][:-1])
    if deed.before:
        return _with_round(game, deed.before)
    if deed.number < len(game.rounds):  # later rounds keep their numbers, by which their clips are found
        return _with_round(game, replace(game.played(deed.number), void=True))
    return replace(game, rounds=game.rounds[:-1], adjustments=game.adjustments[:-1], ledger=game.ledger[:-1])


def _with_round(game: Game, played: Played) -> Game:
    rounds = (*game.rounds[: played.number - 1], played, *game.rounds[played.number :])
    adjustments = game.adjustments + ((),) * (len(rounds) - len(game.rounds))
    return _scored(replace(game, rounds=rounds, adjustments=adjustments), played.number)


def _with_adjustments(game: Game, number: int, made: tuple[Adjusted, ...]) -> Game:
    adjustments = (*game.adjustments[:number], made, *game.adjustments[number + 1 :])
    return _scored(replace(game, adjustments=adjustments), number)


def _scored(game: Game, since: int) -> Game:
    """Quiet rounds move no token, since the players keep that score themselves. After a win, none is gained."""
    goal, ledger = game.tokens_to_win, list(game.ledger[:since])
    for number in range(since, len(game.rounds) + 1):
        tokens = ledger[-1] if ledger else {}
        if number and (played := game.played(number)).mode is Mode.REFEREE and not champion(tokens, goal):
            tokens = after_round(tokens, played.winner, played.payers)
        for adjusted in game.adjustments[number]:
            for name, change in sorted(adjusted.changes.items(), key=lambda pair: pair[1]):
                room = 0 if champion(tokens, goal) else goal - tokens.get(name, 0)
                tokens = after_changes(tokens, {name: min(change, room)})
        ledger.append(tokens)
    return replace(game, ledger=tuple(ledger))
