"""What happened and what is awaited, in sentences, with the sum and the rule behind each."""

from typing import NamedTuple

from companion.phrases import count_of
from . import sums
from .board import BOARD
from .cards import Card, Cards
from .state import Happened, HappenedKind, State, Step, StepKind, Sum, day_of


class Line(NamedTuple):
    text: str
    rule: str
    """Its key in RULES."""


# These only tell. What the players must move is said once, by `chores`.
_LINES: dict[HappenedKind, Line] = {
    "round": Line("Round {n}, on day {day}.", "end"),
    "placed": Line("{keeper} starts on {to}.", "set-up"),
    "returned": Line("{keeper} has recovered, and goes to {to}.", "return"),
    "scattered": Line("{keeper} ends up on {to}.", "event"),
    "tourist-rune": Line("The tourists' rune is the {rune} ({n}).", "event"),
    "rune": Line("The rune is the {rune} ({n}).", "roam"),
    "roamed": Line("{monster} roams from {space} to {to}.", "roam"),
    "event": Line("The event is {event}.", "event"),
    "arrived": Line("New on {to}: {tourists}.", "event"),
    "strayed": Line("Straying from {space} to {to}: {tourists}.", "event"),
    "snatched": Line("Eaten on {space}: {tourists}.", "event"),
    "pounced": Line("{monster} pounces from {space} to {to}.", "event"),
    "escapes": Line("Monsters that escape: {n}.", "escape"),
    "cages-empty": Line("Monsters that escape: {n}. No more cards are left.", "escape"),
    "escaped": Line("{monster} escapes to {to}.", "escape"),
    "shuffled": Line("The {other} discards become a new deck.", "decks"),
    "no-cards": Line("No {other} card is left to draw.", "decks"),
    "dealt": Line("{keeper} starts with {equipment}.", "set-up"),
    "drew": Line("{keeper} takes {equipment}.", "equipment"),
    "put-back": Line("{keeper} shuffles {equipment} back into the deck.", "equipment"),
    "spent": Line("{keeper} discards {equipment}.", "equipment"),
    "gave": Line("{keeper} gives {equipment} to {friend}.", "trade"),
    "sacrificed": Line("{keeper} looks the other way, and a tourist on {space} is eaten.", "equipment"),
    "darted": Line("{keeper} puts {monster} to sleep on {space}, with {gear}.", "trade"),
    "decoy": Line("{keeper} sets up {equipment} on {space}.", "trade"),
    "revived": Line("{keeper} patches up {friend} with {equipment}. {friend} goes to {to}.", "trade"),
    "walked": Line("{keeper} walks from {space} to {to}.", "move"),
    "stayed": Line("{keeper} stays on {space}.", "move"),
    "led": Line("{keeper} leads {tourists} from {space} to {to}.", "lead"),
    "ignored": Line("Nobody follows {keeper}.", "lead"),
    "taunted": Line("{keeper}'s taunt stings{score}. {monster} comes from {space} to {to}.", "taunt"),
    "unmoved": Line("{monster} ignores {keeper}{score}.", "taunt"),
    "caged": Line("{keeper} cages {monster} on {space}{score}!", "fight"),
    "roped": Line("{keeper}'s {gear} wins the tie{score}, and cages {monster} on {space}!", "fight"),
    "tied": Line("{keeper} and {monster} tie{score}. Both stay.", "fight"),
    "cushioned": Line("{keeper} loses to {monster}{score}, but {gear} makes it a tie.", "fight"),
    "knocked-out": Line("{monster} knocks {keeper} out{score}.", "fight"),
    "got-up": Line("{keeper} gets up again.", "team"),
    "parked": Line("{keeper} goes to the parking lot, and misses the next round.", "defeat"),
    "saved": Line("Groups saved on {space}: {n}. That earns equipment.", "equipment"),
    "ate": Line("{monster} eats {tourists} on {space}.", "eat"),
    "fooled": Line("The monsters on {space} chew on {equipment}, and eat nobody.", "eat"),
    "attacked": Line("Nobody is eaten on {space}: the keepers there are attacked instead.", "eat"),
    "arranged": Line("The pieces are taken to be as they stand on the table.", "set-up"),
    "keeper-found": Line("{keeper} is on {to}, and not on {space}.", "set-up"),
    "monster-found": Line("{monster} is on {to}.", "set-up"),
    "monster-gone": Line("{monster} is not on {space}.", "set-up"),
    "tourists-found": Line("{to} has {tourists} more.", "set-up"),
    "tourists-gone": Line("{space} has {tourists} fewer.", "set-up"),
    "won": Line("You win! The park closes, and {tourists} can go home.", "end"),
    "too-few-tourists": Line("The monsters win. You needed {to} tourists, and have {n}.", "end"),
    "all-knocked-out": Line("The monsters win. Every keeper is in the parking lot.", "end"),
}

_PROMPTS: dict[StepKind, str] = {
    "place-keeper": "Roll the d20 to place {keeper}.",
    "rune": "Roll the rune die for the monsters.",
    "event": "Draw an event.",
    "tourists-arrive": "Roll the d20 for the new tourists.",
    "tourists-wander": "Roll the rune die for the tourists.",
    "escapes": "Roll the d4 for escapes.",
    "monster": "Draw a monster.",
    "place-monster": "Roll the d20 to place {monster}.",
    "equip": "Draw equipment for {keeper}.",
    "put-back": "{keeper} has four cards. Which goes back?",
    "keep": "{keeper} may keep one card. Which?",
    "trade": "Where does each keeper go?",
    "act": "Fight, taunt or lead.",
    "fight": "Who fights?",
    "lead": "Roll a d6 for {keeper}'s lead.",
    "taunt": "Roll a d6 for {keeper}'s taunt.",
    "bout": "Roll {dice} for {keeper} against {monster}.",
    "taunt-reply": "Roll a d6 for {monster}.",
    "bout-reply": "Roll a d6 for {monster}.",
    "over": "The game is over.",
}


def roll_label(cards: Cards, step: Step) -> str:
    """Whose die it is, or what it is for."""
    names = _names(cards, step.keeper, step.card)
    whose = names.get("monster" if step.kind.endswith(("-reply", "-monster")) else "keeper")
    return whose or {"rune": "Monsters' rune", "escapes": "Escapes"}.get(step.kind, "Tourists")


def _names(cards: Cards, keeper: str, card: str, other: str = "") -> dict[str, str]:
    found: dict[str, Card | None] = {
        "keeper": cards.characters.get(keeper),
        "friend": cards.characters.get(other),
        "gear": cards.equipment.get(other),
        "monster": cards.monsters.get(card),
        "equipment": cards.equipment.get(card),
        "event": cards.events.get(card),
    }
    return {role: entry.name for role, entry in found.items() if entry}


def tell(cards: Cards, happened: Happened) -> Line:
    line = _LINES[happened.kind]
    text = line.text.format(
        **_names(cards, happened.keeper, happened.card, happened.other),
        n=happened.count,
        space=happened.space,
        to=happened.to,
        other=happened.other,
        day=day_of(happened.count),
        rune=BOARD.runes[(happened.count - 1) % len(BOARD.runes)],
        tourists=count_of(happened.count, "tourist"),
        score=", {} to {}".format(*map(sums.total, happened.sums)) if len(happened.sums) == 2 else "",
    )
    return line._replace(text=text)


def sum_in_words(parts: Sum) -> str:
    terms = " ".join(f"{'−' if value < 0 else '+'} {abs(value)} ({label})" for label, value in parts)
    return f"{terms.removeprefix('+ ')} = {sums.total(parts)}"


def working(cards: Cards, happened: Happened) -> list[str]:
    """The sums behind an outcome, each with whose it is."""
    names = _names(cards, happened.keeper, happened.card)
    owners = [names[role] for role in ("keeper", "monster") if role in names] or ["Escapes"]
    return [f"{owner}: {sum_in_words(parts)}" for owner, parts in zip(owners, happened.sums, strict=False)]


def prompt(state: State) -> str:
    """What the players are to do next."""
    step, cards = state.step, state.setup.cards
    if step.kind == "act" and state.must_fight:
        return f"Fight, taunt or lead. You must fight on {' and '.join(map(str, state.must_fight))}."
    if step.rolled:
        return f"{state.name_of(step.keeper)} rolled {' + '.join(map(str, step.rolled))}. {step_prompt(cards, step)}"
    return step_prompt(cards, step)


def step_prompt(cards: Cards, step: Step) -> str:
    dice = "a d6" if step.dice == 1 else f"{step.dice} d6s"
    return _PROMPTS[step.kind].format(**_names(cards, step.keeper, step.card), dice=dice)
