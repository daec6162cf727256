"""A game of Panic Lab as a pure state: its events, one after the other, through the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from companion.errors import InputError
from . import events
from .chase import MAX_PLAYERS, Roll, Variant
from .events import Corrected, Event, Mode, Overruled, Player, Ruled, Seated
from .judging import judge
from .rounds import Round, Ruling, Verdict
from .score import after_round, champion
from .seats import MIN_SEAT_GAP_HOURS, hours_apart

MAX_HANDICAP_MS = 1200  # the round ends 1.5 s after the first right hand, and a claim takes 0.2 s


@dataclass(frozen=True)
class Played:
    """A round, and all that was said of it."""

    number: int
    first: Ruled
    players: tuple[Player, ...]
    mode: Mode
    round: Round
    ruling: Ruling
    """`round` and `ruling` are the first ones until a correction."""
    overruled: Overruled | None = None
    void: bool = False
    hidden: bool = False

    @property
    def winner(self) -> str | None:
        return None if self.void else (self.overruled or self.ruling).winner

    @property
    def payers(self) -> tuple[str, ...]:
        return () if self.void else (self.overruled or self.ruling).payers

    @property
    def undecided(self) -> bool:
        """The camera could not say, and the players have not."""
        in_doubt = self.ruling.verdict in (Verdict.TOO_CLOSE, Verdict.UNCLEAR)
        return in_doubt and not self.overruled and not self.void

    @property
    def reactions_s(self) -> dict[str, float]:
        """From the dice's rest to each right hand's landing, where the round counts."""
        if self.void or (self.ruling.verdict is Verdict.UNCLEAR and not self.overruled):
            return {}
        right = (claim for claim in self.ruling.credited if claim.right and claim.player not in self.payers)
        return {claim.player: round(claim.stop.landed_at - self.round.rolled_at, 3) for claim in right}

    def corrected(self, tiles: Sequence[str | None], roll: Roll) -> Corrected:
        if len(tiles) != len(self.round.ring):
            raise InputError(f"The ring of that round has {len(self.round.ring)} tiles.")
        ring = tuple(replace(place, tile=tile) for place, tile in zip(self.round.ring, tiles, strict=True))
        round_ = replace(self.round, ring=ring, roll=roll, unread=None)
        return Corrected(self.number, round_, judge(round_, handicaps(self.players)))


@dataclass(frozen=True)
class Game:
    players: tuple[Player, ...] = ()
    variant: Variant = Variant.FULL
    mode: Mode = Mode.REFEREE
    first_roller: str | None = None
    rounds: tuple[Played, ...] = ()

    @property
    def started(self) -> bool:
        return self.first_roller is not None

    @property
    def tokens(self) -> dict[str, int]:
        return self.tokens_after(len(self.rounds))

    def tokens_after(self, rounds: int) -> dict[str, int]:
        """Quiet rounds move none, since the players keep that score themselves. Nor do any after a win."""
        tokens = {player.name: 0 for player in self.players}
        for played in self.rounds[:rounds]:
            if played.mode is Mode.REFEREE and not champion(tokens):
                tokens = after_round(tokens, played.winner, played.payers)
        return tokens

    @property
    def champion(self) -> str | None:
        return champion(self.tokens)

    @property
    def roller(self) -> str | None:
        names = [player.name for player in self.players]
        winners = [played.winner for played in reversed(self.rounds) if not played.hidden]
        return next((name for name in (*winners, self.first_roller, *names) if name in names), None)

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


def handicaps(players: Iterable[Player]) -> Mapping[str, int]:
    return {player.name: player.handicap_ms for player in players}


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
        case events.Configured(variant, mode):
            return replace(game, variant=variant, mode=mode)
        case events.Started(roller):
            return replace(game, first_roller=roller)
        case Ruled(round_, ruling):
            number, quiet = len(game.rounds) + 1, game.mode is Mode.QUIET
            played = Played(number, event, game.players, game.mode, round_, ruling, hidden=quiet)
            return replace(game, rounds=(*game.rounds, played))
        case _:
            rounds = list(game.rounds)
            rounds[event.number - 1] = _amended(game.played(event.number), event)
            return replace(game, rounds=tuple(rounds))


def _amended(played: Played, event: events.Revealed | events.Decision) -> Played:
    played = replace(played, hidden=False)
    match event:
        case Corrected(_, round_, ruling):
            return replace(played, round=round_, ruling=ruling, overruled=None, void=False)
        case Overruled():
            return replace(played, overruled=event, void=False)
        case events.Voided():
            return replace(played, void=True)
        case _:
            return played


def check(game: Game, event: Event) -> None:
    """Raises `InputError` if the event cannot happen now."""
    match event:
        case Seated(player, was):
            _check_seat(game, player, was)
        case events.Left() if game.started and len(game.players) == 1:
            raise InputError("The last player cannot leave. Start a new game instead.")
        case events.Configured(variant, mode) if game.started and Mode.PRACTICE in (mode, game.mode):
            if (variant, mode) != (game.variant, game.mode):
                raise InputError("Start a new game to change that.")
        case events.Started():
            _check_start(game)
        case Overruled(number, winner, payers):
            names = {player.name for player in game.played(number).players}
            for stranger in {winner, *payers} - names - {None}:
                raise InputError(f"{str(stranger)[:40]} did not play that round.")
            if winner in payers:
                raise InputError(f"{winner} cannot both win the round and give a token back.")
        case events.Revealed(number) | events.Voided(number) | Corrected(number):
            game.played(number)


def _check_start(game: Game) -> None:
    if game.started:
        raise InputError("The game has started already.")
    if game.mode is Mode.PRACTICE and len(game.players) != 1:
        raise InputError("Practice is for exactly one player.")
    if game.mode is not Mode.PRACTICE and len(game.players) < 2:
        raise InputError("A game takes two players or more. One alone can practise.")


def _check_seat(game: Game, player: Player, was: str | None) -> None:
    others = [other for other in game.players if other.name != was]
    if len(others) >= MAX_PLAYERS:
        raise InputError(f"The table is full: {MAX_PLAYERS} can play.")
    if others and game.started and game.mode is Mode.PRACTICE:
        raise InputError("Practice is for one player. Start a new game to play together.")
    if was not in (None, player.name) and game.rounds:
        raise InputError("Names stay as they are until the next game.")
    if not 0 <= player.handicap_ms <= MAX_HANDICAP_MS:
        raise InputError(f"A handicap is from 0 to {MAX_HANDICAP_MS} ms.")
    for other in others:
        if other.name.casefold() == player.name.casefold():
            raise InputError(f"{other.name} is playing already. Choose another name.")
        if hours_apart(other.oclock, player.oclock) < MIN_SEAT_GAP_HOURS:
            raise InputError(f"{other.name} sits there already.")
