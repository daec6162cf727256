"""A game at one moment. Every field holds a value that is never changed, so a shallow copy is a snapshot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from companion.errors import InputError
from .board import SPACES
from .cards import DIFFICULTIES, KEEPERS, WEEK_DAYS, WEEKEND_DAYS, CardFile, Cards, Difficulty, level

ROUNDS_A_DAY = 3
GROUP = 3
HAND_LIMIT = 3
CARDS_A_FIGHT = 2
PARKING = 0  # the space of a keeper who is off the board

Ending = Literal["won", "too-few-tourists", "all-knocked-out"]
Phase = Literal["set-up", "return", "roam", "event", "escape", "trade", "move", "act", "eat"]
StepKind = Literal[
    "place-keeper", "rune", "event", "tourists-arrive", "tourists-wander", "escapes", "monster",
    "place-monster", "equip", "put-back", "keep", "trade", "act", "fight", "lead", "taunt", "bout",
    "taunt-reply", "bout-reply", "over", "round-start", "monsters-roam", "event-time", "escape-time", "eat",
    "attack", "round-end", "crowds-scatter", "crowds-eaten", "monsters-pounce", "monsters-step",
    "keepers-scatter", "keepers-draw",
]  # fmt: skip
HappenedKind = Literal[
    "round", "placed", "returned", "scattered", "tourist-rune", "rune", "roamed", "event", "arrived",
    "strayed", "snatched", "pounced", "escapes", "cages-empty", "escaped", "shuffled", "no-cards", "dealt",
    "drew", "put-back", "spent", "gave", "sacrificed", "darted", "decoy", "revived", "walked", "stayed",
    "led", "ignored", "taunted", "unmoved", "caged", "roped", "tied", "cushioned", "knocked-out", "got-up",
    "parked", "saved", "ate", "fooled", "attacked", "arranged", "won", "too-few-tourists", "all-knocked-out",
    "keeper-found", "monster-found", "monster-gone", "tourists-found", "tourists-gone",
]  # fmt: skip
Sum = tuple[tuple[str, int], ...]
"""The named parts of a total."""


@dataclass(frozen=True)
class Setup:
    cards: Cards
    keepers: tuple[str, ...]
    difficulty: str
    level: Difficulty

    @classmethod
    def of(
        cls, cards: Cards, keepers: tuple[str, ...], difficulty: str = "normal", days: int = WEEK_DAYS
    ) -> "Setup":
        if len(keepers) not in KEEPERS or len(set(keepers)) < len(keepers):
            raise InputError("Pick 2 to 5 different keepers. One person may run several.")
        if unknown := [name for name in keepers if name not in cards.characters]:
            raise InputError(
                f"There is no character {unknown[0]!r}. Pick from {', '.join(cards.characters)}."
            )
        if difficulty not in DIFFICULTIES:
            raise InputError(f"The difficulty is one of {', '.join(DIFFICULTIES)}, not {difficulty!r}.")
        if days not in (WEEKEND_DAYS, WEEK_DAYS):
            raise InputError(f"A game lasts {WEEKEND_DAYS} days or {WEEK_DAYS}, not {days}.")
        chosen = level(difficulty, len(keepers), days)
        if cards.events.keys() <= set(chosen.without):
            raise InputError(
                f"No event is left to play with on {difficulty}. Put one back in your card file."
            )
        return cls(cards, keepers, difficulty, chosen)

    @property
    def rounds(self) -> int:
        return self.level.days * ROUNDS_A_DAY

    def to_json(self) -> dict[str, Any]:
        """Holds every card, so that a saved game replays the same after the cards are tuned or edited."""
        return {
            "keepers": self.keepers,
            "difficulty": self.difficulty,
            "level": self.level.model_dump(mode="json", exclude_unset=True),
            "cards": self.cards.as_file().model_dump(mode="json"),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Setup":
        cards = Cards.of(CardFile.model_validate(data["cards"]))
        return cls(
            cards, tuple(data["keepers"]), data["difficulty"], Difficulty.model_validate(data["level"])
        )


class Keeper(NamedTuple):
    space: int = PARKING
    hand: tuple[str, ...] = ()
    back_in: int = 0
    """The round in which a keeper leaves the parking lot."""


class Step(NamedTuple):
    """Something still to do. It waits for dice if it has `sides`, and for a card if it has a `deck`."""

    kind: StepKind
    keeper: str = ""
    card: str = ""
    space: int = 0
    amount: int = 0
    sides: int = 0
    dice: int = 1
    deck: str = ""
    gear: tuple[str, ...] = ()
    rolled: tuple[int, ...] = ()
    """The keeper's dice, while the monster's is awaited."""


class Battle(NamedTuple):
    """The fights on one space."""

    space: int
    waiting: tuple[str, ...]
    """The monsters still to fight."""
    foe: str = ""
    """The monster that has just knocked a fighter out."""
    down: tuple[str, ...] = ()
    fought: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Happened:
    """One outcome of a move. `words` turns it into a sentence, and says why."""

    kind: HappenedKind
    keeper: str = ""
    card: str = ""
    space: int = 0
    to: int = 0
    count: int = 0
    other: str = ""
    """A second keeper, a deck, or the equipment that decided a fight."""
    sums: tuple[Sum, ...] = ()
    """What was added up: one total, or the keeper's and the monster's."""


@dataclass
class State:
    setup: Setup
    keepers: Mapping[str, Keeper]
    tourists: tuple[int, ...]
    """By the space's number; the first entry is unused."""
    decks: Mapping[str, tuple[str, ...]]
    """What is in each deck, sorted: the order is the table's secret."""
    discards: Mapping[str, tuple[str, ...]]
    monsters: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """Only the spaces that have any."""
    agenda: tuple[Step, ...] = ()
    round: int = 0
    phase: Phase = "set-up"
    event: str = ""
    effects: Mapping[str, int] = field(default_factory=dict)
    """Those of this round's event."""
    eaten: int = 0
    arrived: int = 0
    decoys: Mapping[int, str] = field(default_factory=dict)
    """The card that fools the monsters, by its space."""
    moved: tuple[str, ...] = ()
    walkers: int = 0
    """Those of `moved` who left their space."""
    acted: tuple[str, ...] = ()
    may_only_lead: tuple[str, ...] = ()
    must_fight: tuple[int, ...] = ()
    """The spaces on which a keeper ended the moving with a monster."""
    battle: Battle | None = None
    outcome: Ending | None = None

    @property
    def step(self) -> Step:
        """What the game waits for."""
        return self.agenda[0] if self.agenda else Step("over")

    @property
    def alive(self) -> int:
        return sum(self.tourists)

    def on_board(self) -> list[str]:
        return [name for name, keeper in self.keepers.items() if keeper.space]

    def keepers_on(self, space: int) -> list[str]:
        return [name for name, keeper in self.keepers.items() if keeper.space == space]

    def biggest_crowd(self) -> int:
        return max(SPACES, key=self.tourists.__getitem__)

    def name_of(self, keeper: str) -> str:
        return self.setup.cards.characters[keeper].name

    def is_hopeless(self) -> bool:
        """Whether too few tourists are left, even with all that events could still bring."""
        short = self.setup.level.to_save - self.alive
        if short <= 0 or self.outcome:
            return False
        events = self.setup.cards.events
        draws = self.setup.rounds - self.round + (not self.event and self.round > 0)
        to_come = self.decks["event"]
        if draws > len(to_come):  # the discards come round again
            to_come += (*to_come, *self.discards["event"], *filter(None, [self.event])) * (
                draws - len(to_come)
            )
        arrivals = sorted((events[name].effects.get("tourists-arrive", 0) for name in to_come), reverse=True)
        on_the_way = sum(step.amount for step in self.agenda if step.kind == "tourists-arrive")
        return sum(arrivals[:draws]) + on_the_way < short


def day_of(round_number: int) -> int:
    return (round_number - 1) // ROUNDS_A_DAY + 1


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """With one copy of `card` taken out."""
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def plus(cards: tuple[str, ...], *more: str) -> tuple[str, ...]:
    return tuple(sorted(cards + more))
