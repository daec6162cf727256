"""What really happened in a scripted game."""

from dataclasses import dataclass, field

from ..rules.chase import AMOEBAS, ROOMS
from ..rules.stories import RIGHT_STAY_S, WRONG_STAY_S
from .table import RingTable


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
    def winner(self) -> str | None:
        """Whose right claim came first, by however little."""
        out = set()
        for landing in sorted(self.landings, key=lambda landing: landing.landed_at):
            stay = landing.left_at - landing.landed_at
            if not landing.seated:
                continue
            if landing.index == self.table.answer:
                if stay >= RIGHT_STAY_S and landing.player not in out:
                    return landing.player
            elif stay >= WRONG_STAY_S and self.table.ring[landing.index] in (*AMOEBAS, *ROOMS):
                out.add(landing.player)
        return None
