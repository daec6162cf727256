"""What really happened in a scripted game."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..rules.chase import AMOEBAS, ROOMS
from ..rules.rounds import Ruling, Verdict
from ..rules.stories import STAY_S
from .table import RingTable


class Mark(StrEnum):
    RIGHT = "right"
    UNSURE = "unsure"
    WRONG_PAYER = "wrong payer"
    WRONG_WINNER = "wrong winner"


@dataclass(frozen=True)
class Landing:
    player: str
    index: int
    landed_at: float
    left_at: float
    seated: bool = True
    """False for an onlooker, whose hand claims nothing."""


@dataclass(frozen=True)
class TrueRound:
    rolled_at: float
    table: RingTable
    """As it lay when the dice came to rest: it has the ring, the roll and the answer."""
    landings: list[Landing] = field(default_factory=list)

    @property
    def claims(self) -> list[Landing]:
        """Each player's first, in order."""
        first: dict[str, Landing] = {}
        for landing in sorted(self.landings, key=lambda landing: landing.landed_at):
            claimable = self.table.ring[landing.index] in (*AMOEBAS, *ROOMS)
            if landing.seated and claimable and landing.left_at - landing.landed_at >= STAY_S:
                first.setdefault(landing.player, landing)
        return list(first.values())

    @property
    def winner(self) -> str | None:
        """Whose right claim came first, by however little."""
        return next((claim.player for claim in self.claims if claim.index == self.table.answer), None)

    @property
    def payers(self) -> set[str]:
        return {claim.player for claim in self.claims if claim.index != self.table.answer}

    def mark(self, ruling: Ruling | None, frame_s: float) -> Mark:
        """A `too-close` is right if the first two hands are less than two frames apart, and names the winner."""
        if ruling is None or ruling.verdict is Verdict.UNCLEAR:
            return Mark.UNSURE
        if not (self.winner in ruling.tied if ruling.tied else ruling.winner == self.winner):
            return Mark.WRONG_WINNER
        spared = self.payers - set(ruling.payers)
        doubted = {player for doubt in ruling.doubts for player in doubt.players or spared}
        if set(ruling.payers) - self.payers or spared - doubted:
            return Mark.WRONG_PAYER
        right = [claim.landed_at for claim in self.claims if claim.index == self.table.answer]
        needless = ruling.tied and (len(right) < 2 or right[1] - right[0] >= 2 * frame_s)
        return Mark.UNSURE if spared or needless else Mark.RIGHT
