"""A made-up family plays Panic Lab with no camera: their landings go through the real judge, score and records."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from companion.games.panic_lab.rules.chase import AMOEBAS, ROLLS, Variant, solve
from companion.games.panic_lab.rules.fairness import proposals
from companion.games.panic_lab.rules.judging import ends_at
from companion.games.panic_lab.rules.played import handicaps
from companion.games.panic_lab.rules.rounds import RingTile, Round, Stop
from companion.games.panic_lab.web.session import Session

SEATS = {"Mum": 9, "Dad": 3, "Child": 6}
TILES = random.Random(1).sample(Variant.FULL.tiles, 25)
RING = tuple(
    RingTile(tile, (at, 0.5), ((at, 0.0), (at + 1, 0.0), (at + 1, 1.0), (at, 1.0)))
    for at, tile in enumerate(TILES)
)
CHASES = {roll: solve(TILES, roll) for roll in ROLLS}
ROLLED_AT = 10.0


@dataclass(frozen=True)
class Family:
    """An adult takes a second, and then so long for each tile of the chase. The child takes longer on top."""

    step_s: float = 0.25
    luck_s: float = 1.0
    """The spread of each player's time on one chase."""
    child_later_s: float = 6.0
    adult_wrong: float = 0.08
    child_wrong: float = 0.24

    def round(self, rng: random.Random, handicaps_ms: Mapping[str, int]) -> Round:
        """With only those hands that landed before the referee ends it."""
        chase, stops = CHASES[roll := rng.choice(ROLLS)], []
        for name in handicaps_ms:
            child = name == "Child"
            wrong = rng.random() < (self.child_wrong if child else self.adult_wrong)
            others = [at for at, tile in enumerate(TILES) if tile in AMOEBAS and at != chase.index]
            tile = rng.choice(others) if wrong else chase.index or 0
            took_s = 1 + self.step_s * len(chase.path) + rng.gammavariate(4, self.luck_s / 2)
            at = ROLLED_AT + took_s + child * self.child_later_s
            stops.append(Stop((name,), (tile,), at, at - 1 / 30, at + 30, None, RING[tile].at, (1,), (1,)))
        whole = Round(ROLLED_AT, max(stop.landed_at for stop in stops) + 3, RING, roll, tuple(stops))
        end = ends_at(whole, handicaps_ms)
        if end == math.inf:
            return whole
        seen = tuple(replace(stop, still_at=end) for stop in stops if stop.landed_at < end - 0.2)
        return replace(whole, ended_at=end, stops=seen)


def champions(session: Session, family: Family, seed: int, propose_every: int | None) -> Iterator[str]:
    """Game after game. They begin with no handicaps, and take what is proposed after so many games."""
    rng = random.Random(seed)
    for name, oclock in SEATS.items():
        session.join(name, oclock)
    for number in range(1, 10**9):
        session.start()
        while not (champion := session.game.champion):
            session.rule(family.round(rng, handicaps(session.game.players)), (1280, 720), None)
        session.new_game()
        if propose_every and number % propose_every == 0:
            rounds = session.results.recent_rounds(list(SEATS), session.game.variant)
            session.set_handicaps({each.name: each.handicap_ms for each in proposals(session.game, rounds)})
        yield champion
