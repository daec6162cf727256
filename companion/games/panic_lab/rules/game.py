"""A game of Panic Lab as a pure state: its events, one after the other, through the rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain

from companion.errors import InputError
from . import events
from .chase import MAX_PLAYERS, Variant
from .events import Adjusted, Event, Mode, Player, Ruled, Seated
from .played import Played
from .renaming import renamed
from .score import TOKENS_TO_WIN, after_changes, after_round, champion


@dataclass(frozen=True)
class Game:
    players: tuple[Player, ...] = ()
    variant: Variant = Variant.FULL
    mode: Mode = Mode.REFEREE
    first_roller: str | None = None
    rounds: tuple[Played, ...] = ()
    tokens_to_win: int = TOKENS_TO_WIN
    targets: Mapping[str, int] = field(default_factory=dict)
    """Of those who have a goal of their own. One that is chosen after the win is for the next game."""
    adjustments: tuple[tuple[Adjusted, ...], ...] = ((),)
    """Those made before the first round, and after each."""
    ledger: tuple[Mapping[str, int], ...] = ({},)
    """The tokens before the first round and after each, with the adjustments made then."""
    film: events.Filmed | None = None

    @property
    def started(self) -> bool:
        return self.first_roller is not None

    @property
    def under_way(self) -> bool:
        return bool(self.rounds or self.adjustments[0])

    @property
    def tokens(self) -> dict[str, int]:
        return self.tokens_after(len(self.rounds))

    def tokens_after(self, rounds: int) -> dict[str, int]:
        return {**{player.name: 0 for player in self.players}, **self.ledger[rounds]}

    def goal(self, name: str) -> int:
        return self.targets.get(name, self.tokens_to_win)

    def champion_with(self, tokens: Mapping[str, int]) -> str | None:
        return champion(tokens, self.tokens_to_win, self.targets)

    @property
    def champion(self) -> str | None:
        return self.champion_with(self.ledger[-1])

    def came_too_late(self, played: Played) -> bool:
        """The game had been won before it, as a later decision showed."""
        return self.champion_with(self.ledger[played.number - 1]) is not None

    @property
    def last_counted(self) -> Played | None:
        return next((played for played in reversed(self.rounds) if not self.came_too_late(played)), None)

    @property
    def roller(self) -> str | None:
        names = [player.name for player in self.players]
        winners = (played.winner for played in reversed(self.rounds) if not played.hidden)
        return next((name for name in chain(winners, [self.first_roller], names) if name in names), None)

    @property
    def everyone(self) -> list[str]:
        """All who have a part in it, with those who have left."""
        tables = (*(played.players for played in self.rounds), self.players)
        seated = (player.name for players in tables for player in players)
        return list(dict.fromkeys(chain(seated, self.ledger[-1])))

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
        name = next((known for known in self.everyone if known.casefold() == name.casefold()), name)
        return Player(name, oclock, cuff, card=card)


def replay(log: Iterable[Event]) -> Game:
    return reduce(apply, log, Game())


def apply(game: Game, event: Event) -> Game:
    """Never refuses, so that a stored game opens whatever a later `check` would say."""
    match event:
        case Seated(player, was):
            players = [player if other.name == was else other for other in game.players]
            return _with_target(replace(game, players=tuple(players if was else [*players, player])), player)
        case events.Renamed(was, name):
            return _renamed(game, was, name)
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
        case events.Filmed():
            return replace(game, film=event)
        case events.Started(roller):
            return replace(game, first_roller=roller)
        case Ruled(round_, ruling):
            number, quiet = len(game.rounds) + 1, game.mode is Mode.QUIET
            played = Played(number, event, game.players, game.mode, round_, ruling, hidden=quiet)
            return _with_round(game, played)
        case events.Entered():
            return _with_round(game, Played.entered(len(game.rounds) + 1, game.players, event))
        case Adjusted():
            adjustments = (*game.adjustments[:-1], (*game.adjustments[-1], event))
            return _scored(replace(game, adjustments=adjustments), len(game.rounds))
        case _:
            return _with_round(game, game.played(event.number).amended(event))


def _with_target(game: Game, player: Player) -> Game:
    if game.champion or game.targets.get(player.name) == player.target:
        return game
    others = {name: target for name, target in game.targets.items() if name != player.name}
    return _scored(replace(game, targets=others | ({player.name: player.target} if player.target else {})), 0)


def _renamed(game: Game, was: str, name: str) -> Game:
    def now(player: str) -> str:
        return name if player == was else player

    def moved(adjusted: Adjusted) -> Adjusted:
        changes: Counter[str] = Counter()
        for player, change in adjusted.changes.items():
            changes[now(player)] += change
        return Adjusted(dict(changes))

    game = replace(
        game,
        players=renamed(game.players, was, name),
        first_roller=game.first_roller and now(game.first_roller),
        rounds=renamed(game.rounds, was, name),
        targets={now(player): target for player, target in game.targets.items()},
        adjustments=tuple(tuple(map(moved, made)) for made in game.adjustments),
    )
    return _scored(game, 0)


def _with_round(game: Game, played: Played) -> Game:
    rounds = (*game.rounds[: played.number - 1], played, *game.rounds[played.number :])
    adjustments = game.adjustments + ((),) * (len(rounds) - len(game.rounds))
    return _scored(replace(game, rounds=rounds, adjustments=adjustments), played.number)


def _scored(game: Game, since: int) -> Game:
    """Quiet rounds move no token, since the players keep that score themselves. After a win, none is gained."""
    ledger = list(game.ledger[:since])
    for number in range(since, len(game.rounds) + 1):
        tokens = ledger[-1] if ledger else {}
        if number and (played := game.played(number)).mode is Mode.REFEREE and not game.champion_with(tokens):
            tokens = after_round(tokens, played.winner, (n for n in played.payers if n not in played.excused))
        for adjusted in game.adjustments[number]:
            for name, change in sorted(adjusted.changes.items(), key=lambda pair: pair[1]):
                room = 0 if game.champion_with(tokens) else game.goal(name) - tokens.get(name, 0)
                tokens = after_changes(tokens, {name: min(change, room)})
        ledger.append(tokens)
    return replace(game, ledger=tuple(ledger))
