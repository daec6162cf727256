"""A round as its evidence must tell it: the players' word goes before the camera's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from ..rules.played import Played, handicaps
from ..rules.rounds import Round, Ruling, Stop, Verdict
from ..rules.words import headline


class Mark(StrEnum):
    WINS = "wins"
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Hand:
    name: str
    stop: Stop
    index: int
    mark: Mark


@dataclass(frozen=True)
class Case:
    round: Round
    ruling: Ruling
    width_px: int
    """Of the picture that the round's places are in. A clip's frames may be smaller."""
    winner: str | None
    payers: tuple[str, ...]
    decided: str | None = None
    """The players' word as a headline, if they gave one."""
    handicaps_ms: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def as_ruled(cls, round_: Round, ruling: Ruling, width_px: int) -> "Case":
        return cls(round_, ruling, width_px, ruling.winner, ruling.payers)

    @classmethod
    def as_played(cls, played: Played) -> "Case":
        decided = f"{played.winner or 'Nobody'} wins" if played.overruled else None
        return cls(
            played.round,
            played.ruling,
            played.first.size[0],
            played.winner,
            played.payers,
            "This round does not count" if played.void else decided,
            handicaps(played.players),
        )

    @property
    def answer(self) -> int | None:
        return self.ruling.chase.index if self.ruling.chase else None

    @property
    def cameras_headline(self) -> str:
        ruling = self.ruling
        won_by = ruling.margin_ms if ruling.verdict is Verdict.WON else None
        return headline(ruling) + (f" by {won_by} ms" if won_by else "")

    @cached_property
    def hands(self) -> list[Hand]:
        """In order of landing: the claims, and the hand of anyone else whom the players named."""
        hands = [
            Hand(
                claim.player if claim in self.ruling.credited else claim.stop.whose,
                claim.stop,
                claim.index,
                self._mark(claim.player, right=claim.right),
            )
            for claim in self.ruling.claims
        ]
        for name in {self.winner, *self.payers} - {claim.player for claim in self.ruling.claims}:
            stops = [stop for stop in self.round.stops if stop.players[:1] == (name,) and stop.over_a_tile]
            fitting = (stop for stop in stops if (stop.tiles[0] == self.answer) == (name == self.winner))
            if name and (stop := next(fitting, None)):
                hands.append(Hand(name, stop, stop.tiles[0], self._mark(name, right=False)))
        return sorted(hands, key=lambda hand: hand.stop.landed_at)

    @property
    def racing(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.index == self.answer]

    def _mark(self, name: str, *, right: bool) -> Mark:
        if name == self.winner:
            return Mark.WINS
        if name in self.payers:
            return Mark.WRONG
        return Mark.RIGHT if right and self.ruling.verdict is not Verdict.UNCLEAR else Mark.UNSURE
