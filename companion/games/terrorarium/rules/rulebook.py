"""The rules in words. The printed rulebook, the page's "Why?" and each refusal all quote these."""

from typing import NamedTuple

from companion.errors import InputError


class Rule(NamedTuple):
    title: str
    text: str
    ours: str = ""
    """How we fill what the game's draft leaves open."""


_SUDDEN_LOSS = "You lose on the spot if the last tourist is eaten, or if every keeper is in the parking lot."
_WEEKEND_ESCAPES = "On day 1 one monster fewer escapes each round, and on day 3 two more do."

RULES = {
    "end": Rule(
        "Winning and losing",
        "The week has 7 days of 3 rounds. You all win if at least 5 tourists are alive after round 21. "
        + _SUDDEN_LOSS,
        "With too few tourists, and no event left that could make up the number, you may end the game early.",
    ),
    "weekend": Rule(
        "A long weekend",
        "",
        "For a first game, stop after day 3. You win if 13 tourists are alive then, or 11 with two keepers. "
        + _WEEKEND_ESCAPES,
    ),
    "set-up": Rule(
        "Setting up",
        "Each player takes a character and rolls the d20 for its space. Tourists begin in threes around "
        "the outer edge. Three or more on a space are a group.",
        "Play with 2 to 5 keepers; one person may run several. The difficulty and the number of keepers say "
        "which monster cards and events to use, and how much equipment each keeper draws.",
    ),
    "return": Rule(
        "Keepers come back",
        "Each keeper who has recovered rolls the d20 and goes to that space.",
        "A keeper who goes to the parking lot in one round sits out the next, and is back for the one after.",
    ),
    "roam": Rule(
        "Monsters roam",
        "If any monster is out, roll one rune. Every monster takes the path with that rune, "
        "or stays put if its space has none.",
        "The runes are numbered, so any d6 will do. Paths run both ways.",
    ),
    "event": Rule(
        "An event",
        "Draw an event and do what it says. It lasts for this round, and is then discarded.",
        "Where a card and a rule disagree, the card wins.",
    ),
    "escape": Rule(
        "Monsters escape",
        "Roll the d4. That many monsters get out.",
        "Draw a card for each, and place it by its own d20. With no monster card left, no more escape.",
    ),
    "trade": Rule(
        "Trading",
        "Keepers who share a space may swap equipment.",
        "This is also the moment to sacrifice a tourist on your own space, or to play a card that says "
        '"Before anyone moves".',
    ),
    "move": Rule(
        "Keepers move",
        "Each keeper walks along the paths, as many steps as their speed or fewer. You may walk past "
        "monsters, but if you end on one you must fight it.",
        "Move in any order. Staying on a monster's space forces a fight too.",
    ),
    "act": Rule(
        "Keepers act",
        "Each keeper fights, taunts or leads.",
        "Act in any order. A keeper who does not have to fight may pass.",
    ),
    "eat": Rule(
        "Monsters eat",
        "Each monster eats as many tourists on its space as its appetite. If a keeper is there, it eats "
        "nobody and fights the keeper. Monsters that were not caught stay where they are.",
        "It fights even if it has fought already this round. Whatever comes of that fight, "
        "nobody on that space is eaten until the next round.",
    ),
    "fight": Rule(
        "Fight",
        "Add your die, strength and equipment. The monster adds its die and strength. If yours is higher, "
        "cage it and discard its card. If they are equal, you both stay. "
        "If yours is lower, you are knocked out.",
        "The dice are d6s, added up. Fight several monsters one after another, in the order that you choose.",
    ),
    "team": Rule(
        "Team up",
        "Keepers on one space pick a fighter, who rolls an extra die for each of the others. If the fighter "
        "is knocked out, another must fight. After a win, those who did not fight may still lead.",
        "Only keepers who are standing add a die. The fallen get up, with their equipment, when a teammate "
        "wins or ties. To lead afterwards, every monster on the space must be caged.",
    ),
    "defeat": Rule(
        "Defeat",
        "When every keeper on the space has lost, they go to the parking lot and miss their next turn. "
        "Each keeps one equipment card, and shuffles the rest into the deck.",
    ),
    "lead": Rule(
        "Lead",
        "Call to tourists one path away. Add a d6, your charisma and your equipment. "
        "Every 2 points bring one of them to your space.",
    ),
    "taunt": Rule(
        "Taunt",
        "Jeer at a monster one path away. Add a d6 and your charisma; it adds a d6 and its strength. "
        "Only a higher total pulls it onto your space.",
        "A keeper there who has not acted may then fight it. Otherwise it attacks when the monsters eat.",
    ),
    "equipment": Rule(
        "Equipment",
        "Draw a card for sacrificing a tourist, and a card for each group that you save; in a team, "
        "everybody draws. Hold at most 3 cards, and use at most 2 against a monster.",
        "You save tourists by caging the last monster on their space, or by leading them off a monster's "
        "space. Each full three is one group. If you draw a fourth card, shuffle one of the four back in.",
    ),
    "decks": Rule("Empty decks", "", "When a deck runs out, shuffle its discards into a new one."),
}


def weekend_rules(to_save: int) -> dict[str, Rule]:
    """Those that take the place of the week's in a long weekend."""
    goal = f"A long weekend has 3 days of 3 rounds. You all win if at least {to_save} tourists are alive after round 9."
    return {
        "end": RULES["end"]._replace(text=f"{goal} {_SUDDEN_LOSS}"),
        "escape": RULES["escape"]._replace(ours=f"{RULES['escape'].ours} {_WEEKEND_ESCAPES}"),
    }


class IllegalMove(InputError):
    """A move was refused. `rule` is the key in RULES of the rule that it breaks."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(reason)
        self.rule = rule
