"""The vocabulary of card effects. A card's printed text and its behaviour both come from these words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .board import BOARD


@dataclass(frozen=True)
class EffectWord:
    text: str
    """`{n}` is the card's amount, `{paths}` that many paths, and `{rune}` the rune with that number."""
    amounts: range | None = None
    """None for a word that is only ever `true`."""


def _up_to(most: int, least: int = 1) -> range:
    return range(least, most + 1)


EQUIPMENT_WORDS = {
    "fight-bonus": EffectWord("Add {n} in a fight.", _up_to(12)),
    "fight-dice": EffectWord("Roll {n} more {dice} in a fight.", _up_to(3)),
    "wins-ties": EffectWord("You win a fight that is tied."),
    "armour": EffectWord("If you lose a fight with this, it is a tie instead, and you discard this card."),
    "speed-bonus": EffectWord("Add {n} to your speed.", _up_to(6)),
    "lead-bonus": EffectWord("Add {n} when you lead.", _up_to(12)),
    "lead-reach": EffectWord("You may lead tourists from up to {paths} away.", _up_to(6, 2)),
    "taunt-bonus": EffectWord("Add {n} when you taunt.", _up_to(12)),
    "dart": EffectWord("Before anyone moves: cage a monster up to {paths} away.", _up_to(6)),
    "revive": EffectWord("Before anyone moves: bring a keeper from the parking lot to your space."),
    "decoy": EffectWord(
        "Before anyone moves: pick a space up to {paths} away. Its monsters eat nobody this round.", _up_to(6)
    ),
    "one-use": EffectWord("Discard after use."),
}
FIGHT_WORDS = ("fight-bonus", "fight-dice", "wins-ties", "armour")
GADGET_WORDS = ("dart", "revive", "decoy")
"""A card with one of these is played by choice while trading, and is then gone."""

EVENT_WORDS = {
    "tourists-arrive": EffectWord("Roll the d20. Put {n} new {tourists} on that space.", _up_to(9)),
    "tourists-wander": EffectWord(
        "Roll a rune. On each space with {n} or more tourists, they all take that path, if it has one.",
        _up_to(12),
    ),
    "crowds-scatter": EffectWord(
        "On each space with {n} or more tourists, one runs down each path, lowest rune first.", _up_to(12)
    ),
    "crowds-eaten": EffectWord(
        "On each space with {n} or more tourists, half are eaten (round down), keeper or no keeper.",
        _up_to(12, 2),
    ),
    "monsters-pounce": EffectWord(
        "Monsters up to {paths} from the biggest crowd jump onto it (lowest space, if tied).", _up_to(6)
    ),
    "monsters-step": EffectWord("Roll a rune. The monsters take another step."),
    "keepers-scatter": EffectWord("Each keeper on the board is placed again by the d20."),
    "keepers-draw": EffectWord("Each keeper on the board draws {n} equipment {cards}.", _up_to(3)),
    "escapes": EffectWord("Add {n} to this round's escapes.", _up_to(4, -4)),
    "speed": EffectWord("This round, keepers have {n:+} speed (at least 1).", _up_to(4, -4)),
    "monster-strength": EffectWord("This round, monsters have {n:+} strength (at least 0).", _up_to(6, -6)),
    "appetite": EffectWord("This round, monsters have {n:+} appetite (at least 0).", _up_to(4, -4)),
    "crowd-frenzy": EffectWord(
        "This round, a monster has +{n} strength for each group on its space.", _up_to(6)
    ),
    "few-walk": EffectWord("This round, only {n} of the keepers may walk.", _up_to(4)),
    "path-closed": EffectWord("This round, keepers cannot walk the {rune} paths ({n}).", _up_to(6)),
    "no-leading": EffectWord("Nobody may lead this round."),
    "no-taunting": EffectWord("Nobody may taunt this round."),
    "no-teams": EffectWord("This round, teammates add no dice."),
    "no-equipment": EffectWord("This round, equipment is no help in a fight."),
}


def in_words(effects: Mapping[str, int]) -> str:
    """The text that is printed on a card."""
    text = " ".join(_sentence(word, amount) for word, amount in effects.items())
    first, opening, rest = text.partition("This round, ")  # once is enough
    return first + opening + re.sub("This round, (.)", lambda found: found[1].upper(), rest)


def _sentence(word: str, n: int) -> str:
    plural = "" if n == 1 else "s"
    text = (EQUIPMENT_WORDS.get(word) or EVENT_WORDS[word]).text
    return text.format(
        n=n,
        paths=f"{n} path{plural}",
        cards=f"card{plural}",
        tourists=f"tourist{plural}",
        dice="die" if n == 1 else "dice",
        rune=BOARD.runes[(n - 1) % len(BOARD.runes)],
    )
