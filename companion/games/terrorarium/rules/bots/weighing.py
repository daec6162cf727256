"""What fights, cards and crowds are worth to a careful team, in tourists."""

from typing import NamedTuple

from .. import sums
from ..cards import Equipment
from ..odds import bout_odds
from ..state import State, without

CAGED = 0.6  # a caged monster is worth this many tourists
PARKED = 1.3  # a keeper who misses a round and loses cards costs this many
WIPED_OUT = 40.0  # losing every keeper loses the game, so it outweighs all else
SPENT = 0.3  # a one-use card must add this much to the chance of winning less that of losing
NEGLIGIBLE = 0.005  # a chance that changes no choice
_CARD_WORDS = {
    "fight-bonus": 0.5,
    "fight-dice": 1.6,
    "wins-ties": 0.4,
    "armour": 1.0,
    "speed-bonus": 0.35,
    "lead-bonus": 0.12,
    "lead-reach": 0.25,
    "taunt-bonus": 0.05,
    "dart": 2.0,
    "revive": 2.0,
    "decoy": 0.9,
}


def card_worth(card: Equipment) -> float:
    worth = sum(_CARD_WORDS.get(word, 0) * amount for word, amount in card.effects.items())
    return worth / 2.5 if "one-use" in card.effects else worth


class Bout(NamedTuple):
    merit: float
    win: float
    lose: float
    gear: tuple[str, ...]


class Bouts:
    """Finds a team's best fighter and cards, and remembers them: the same match-ups come up all game."""

    def __init__(self) -> None:
        self._weapons: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._known: dict[tuple[object, ...], Bout] = {}

    def best(self, state: State, team: tuple[str, ...], against: int) -> tuple[Bout, str]:
        return max([(self.of(state, keeper, len(team) - 1, against), keeper) for keeper in team])

    def of(self, state: State, keeper: str, helpers: int, against: int) -> Bout:
        hand = () if "no-equipment" in state.effects else state.keepers[keeper].hand
        helpers = 0 if "no-teams" in state.effects else helpers
        if hand not in self._weapons:
            self._weapons[hand] = sums.weapons(state, hand)
        key = self._weapons[hand], helpers, against - state.setup.cards.characters[keeper].strength
        if key not in self._known:
            self._known[key] = max(
                _bout(state, keeper, gear, helpers, against) for gear in sums.loadouts(state, keeper)
            )
        return self._known[key]

    def battle(self, state: State, team: tuple[str, ...], strengths: list[int]) -> tuple[float, float]:
        """Roughly, the monsters that a team will cage and the chance that it ends in the parking lot."""
        caged, standing = 0.0, 1.0
        for against in strengths:
            reached, left = standing, team
            while left and reached > NEGLIGIBLE:
                bout, fighter = self.best(state, left, against)
                twice = 2 - bout.win - bout.lose  # a tie is fought again when the monsters eat
                caged += reached * bout.win * twice
                reached *= bout.lose * twice
                left = without(left, fighter)
            standing -= 0 if left else reached
        return caged, 1 - standing


def _bout(state: State, keeper: str, gear: tuple[str, ...], helpers: int, against: int) -> Bout:
    odds = bout_odds(state, keeper, gear, helpers, against)
    win, lose = float(odds.win), float(odds.lose)
    cost = SPENT * len(sums.bonuses(state, gear, "one-use")) + NEGLIGIBLE * len(gear)
    return Bout(win - lose - cost, win, lose, gear)
