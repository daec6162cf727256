"""Characters, monsters, equipment and events, and the set-up for each difficulty."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from .board import Checked, read_data
from .effects import EQUIPMENT_WORDS, EVENT_WORDS, FIGHT_WORDS, GADGET_WORDS, EffectWord, in_words

DIFFICULTIES = ("easy", "normal", "hard")
KEEPERS = range(2, 6)
WEEK_DAYS, WEEKEND_DAYS = 7, 3


def card_id(name: str) -> str:
    """`Old Smoky` is `old-smoky` in moves, tags and kit.json."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold()))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    return value


Number = Annotated[int, BeforeValidator(_not_a_flag)]
Stat = Annotated[Number, Field(ge=0, le=12)]
Copies = Annotated[Number, Field(ge=0, le=8)]


class Card(Checked):
    name: Annotated[str, Field(max_length=24), AfterValidator(_tidy)]
    flavour: Annotated[str, Field(max_length=80), AfterValidator(_tidy)] = ""

    @field_validator("name")
    @classmethod
    def _has_an_id(cls, name: str) -> str:
        if not card_id(name):
            raise ValueError("needs a letter or a digit")
        return name

    @property
    def id(self) -> str:
        return card_id(self.name)


class Character(Card):
    speed: Annotated[Stat, Field(ge=1)]
    strength: Stat
    charisma: Stat


class Monster(Card):
    strength: Stat
    appetite: Stat
    numbers: Annotated[tuple[Number, ...], Field(max_length=8)] = ()
    """One for each copy. The difficulty says which numbers are in play; unnumbered copies always are."""
    copies: Copies = 1

    @model_validator(mode="before")
    @classmethod
    def _a_copy_for_each_number(cls, entry: Any) -> Any:
        if isinstance(entry, dict) and isinstance(entry.get("numbers"), list) and entry["numbers"]:
            count = len(entry["numbers"])
            if entry.get("copies", count) != count:
                raise ValueError("needs one of its numbers for each copy")
            return {**entry, "copies": count}
        return entry


class EffectCard(Card):
    vocabulary: ClassVar[dict[str, EffectWord]]
    copies: Copies = 1
    effects: Annotated[dict[str, int], Field(min_length=1, max_length=3)]
    """Each word's amount, in the order of play. `true` is 1."""

    @field_validator("effects", mode="before")
    @classmethod
    def _true_is_no_amount(cls, effects: object) -> object:
        """`fight-bonus = true` would pass for 1. As 0 it is refused, with the amounts that would do."""
        if not isinstance(effects, dict):
            return effects
        numeric = {word for word, meaning in cls.vocabulary.items() if meaning.amounts}
        return {word: 0 if word in numeric and amount is True else amount for word, amount in effects.items()}

    @field_validator("effects")
    @classmethod
    def _in_the_vocabulary(cls, effects: dict[str, int]) -> dict[str, int]:
        for word, amount in effects.items():
            if word not in cls.vocabulary:
                near = get_close_matches(word, cls.vocabulary, 1)
                advice = f"Did you mean {near[0]}?" if near else f"Use {', '.join(cls.vocabulary)}."
                raise ValueError(f"has the unknown word {word!r}. {advice}")
            amounts = cls.vocabulary[word].amounts
            if amounts is None and amount != 1:
                raise ValueError(f"must have {word} = true, or leave it out")
            if amounts is not None and (amount not in amounts or amount == 0):
                zero = ", and not 0" if 0 in amounts else ""
                raise ValueError(f"must have {word} from {amounts[0]} to {amounts[-1]}{zero}")
        return effects

    @property
    def text(self) -> str:
        return in_words(self.effects)


class Equipment(EffectCard):
    vocabulary = EQUIPMENT_WORDS

    @model_validator(mode="after")
    def _has_a_moment_of_use(self) -> Self:
        others = self.effects.keys() - {"one-use"}
        if gadget := next((word for word in GADGET_WORDS if word in others), None):
            if self.effects.keys() != {gadget, "one-use"}:
                raise ValueError(f"has {gadget}, which goes with one-use = true and nothing else")
        elif "one-use" in self.effects and not (others and others <= set(FIGHT_WORDS)):
            raise ValueError(f"has one-use, which goes only with {', '.join(FIGHT_WORDS + GADGET_WORDS)}")
        return self


class EventCard(EffectCard):
    vocabulary = EVENT_WORDS


class CardFile(Checked):
    format: Literal[1, "1"] = 1
    character: Annotated[tuple[Character, ...], Field(max_length=50)] = ()
    monster: Annotated[tuple[Monster, ...], Field(max_length=50)] = ()
    equipment: Annotated[tuple[Equipment, ...], Field(max_length=50)] = ()
    event: Annotated[tuple[EventCard, ...], Field(max_length=50)] = ()


class Difficulty(Checked):
    monsters: tuple[int, int]
    """The first and the last number of the monster cards in play."""
    equipment: Annotated[int, Field(ge=0, le=3)]
    """The cards that each keeper starts with."""
    without: tuple[str, ...] = ()
    """The events that stay in the box."""
    days: Annotated[int, Field(ge=1, le=WEEK_DAYS)] = WEEK_DAYS
    to_save: Annotated[int, Field(ge=1)] = 5
    """The tourists who must be alive at the end."""
    escapes: tuple[int, ...] = ()
    """What each day adds to the d4."""


@dataclass(frozen=True)
class Cards:
    """Every kind of card in the box, by its id."""

    characters: dict[str, Character]
    monsters: dict[str, Monster]
    equipment: dict[str, Equipment]
    events: dict[str, EventCard]

    @classmethod
    def of(cls, *files: CardFile) -> "Cards":
        """A later card replaces an earlier one of the same name, and `copies = 0` takes it out."""

        def merged(kind: str) -> dict[str, Any]:
            latest = {card.id: card for file in files for card in getattr(file, kind)}
            return {name: card for name, card in latest.items() if getattr(card, "copies", 1)}

        return cls(merged("character"), merged("monster"), merged("equipment"), merged("event"))

    def as_file(self) -> CardFile:
        return CardFile(
            character=tuple(self.characters.values()),
            monster=tuple(self.monsters.values()),
            equipment=tuple(self.equipment.values()),
            event=tuple(self.events.values()),
        )


@cache
def standard_cards() -> Cards:
    return Cards.of(CardFile.model_validate(read_data("cards")))


@cache
def level(difficulty: str, keepers: int, days: int = WEEK_DAYS) -> Difficulty:
    levels = read_data("levels")
    fields = {**levels[difficulty][str(keepers)], "without": levels[difficulty]["without"]}
    if days == WEEKEND_DAYS:
        weekend = levels["weekend"]
        fields |= {"days": days, "escapes": weekend["escapes"], "to_save": weekend["to_save"][str(keepers)]}
    return Difficulty.model_validate(fields)
