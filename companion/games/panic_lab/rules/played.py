"""One round of a game, and all that was said of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.errors import InputError
from .chase import Roll
from .events import Corrected, Entered, Mode, Overruled, Player, Revealed, Ruled, Voided
from .judging import judge
from .reasons import Ground, Why
from .rounds import Round, Ruling, Verdict

_UNSEEN = Ruled(
    Round(0, 0, (), None, ()),
    Ruling(Verdict.UNCLEAR, Why(Ground.QUOTED, quote="I did not see this round."), None),
    (16, 9),
)


@dataclass(frozen=True)
class Played:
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
    by_hand: bool = False
    """The players entered it, and the camera saw nothing."""

    @classmethod
    def entered(cls, number: int, players: tuple[Player, ...], event: Entered) -> "Played":
        word = Overruled(number, event.winner, event.payers)
        played = cls(number, _UNSEEN, players, Mode.REFEREE, _UNSEEN.round, _UNSEEN.ruling, word)
        return replace(played, void=event.void, by_hand=True)

    @property
    def winner(self) -> str | None:
        return None if self.void else (self.overruled or self.ruling).winner

    @property
    def payers(self) -> tuple[str, ...]:
        return () if self.void else (self.overruled or self.ruling).payers

    @property
    def excused(self) -> tuple[str, ...]:
        """Those of `payers` who never pay."""
        return tuple(each.name for each in self.players if each.never_pays and each.name in self.payers)

    @property
    def undecided(self) -> bool:
        """The camera could not say, and the players have not."""
        in_doubt = self.ruling.verdict in (Verdict.TOO_CLOSE, Verdict.UNCLEAR)
        return in_doubt and not self.overruled and not self.void

    @property
    def maybe_payers(self) -> tuple[str, ...]:
        """Those who keep their token only because the camera was in doubt."""
        if self.void or self.ruling.verdict is Verdict.UNCLEAR:
            return ()
        doubted = dict.fromkeys(name for doubt in self.ruling.doubts for name in doubt.players)
        settled = (self.winner, *self.payers, *(each.name for each in self.players if each.never_pays))
        return tuple(name for name in doubted if name not in settled)

    @property
    def winning_time_s(self) -> float | None:
        return self.reactions_s.get(self.winner or "")

    @cached_property
    def reactions_s(self) -> dict[str, float]:
        """From the dice's rest to each right hand's landing, where the round counts."""
        if self.void or (self.ruling.verdict is Verdict.UNCLEAR and not self.overruled):
            return {}
        right = (claim for claim in self.ruling.credited if claim.right and claim.player not in self.payers)
        return {claim.player: round(claim.stop.landed_at - self.round.rolled_at, 3) for claim in right}

    def corrected(self, tiles: Sequence[str | None], roll: Roll) -> Corrected:
        if self.by_hand:
            raise InputError("The camera did not see that round, so it has no dice or tiles to correct.")
        if len(tiles) != len(self.round.ring):
            raise InputError(f"The ring of that round has {len(self.round.ring)} tiles.")
        ring = tuple(replace(place, tile=tile) for place, tile in zip(self.round.ring, tiles, strict=True))
        round_ = replace(self.round, ring=ring, roll=roll, unread=None)
        return Corrected(self.number, round_, judge(round_, handicaps(self.players)))

    def amended(self, event: Revealed | Corrected | Overruled | Voided) -> "Played":
        played = replace(self, hidden=False)
        match event:
            case Corrected(_, round_, ruling):
                return replace(played, round=round_, ruling=ruling, overruled=None, void=False)
            case Overruled():
                return replace(played, overruled=event, void=False)
            case Voided():
                return replace(played, void=True)
            case Revealed():
                return played


def handicaps(players: Iterable[Player]) -> Mapping[str, int]:
    return {player.name: player.handicap_ms for player in players}
