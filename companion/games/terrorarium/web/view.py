"""A game as the page shows it."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion.phrases import listed
from ..kit.format import BOARD_MM
from ..records.history import LoggedWeek
from ..rules import sums, words
from ..rules.board import BOARD, SPACES
from ..rules.cards import KEEPERS, WEEK_DAYS, WEEKEND_DAYS, Cards, Character, Equipment, EventCard, level
from ..rules.chores import chores
from ..rules.helping import Help
from ..rules.rulebook import RULES
from ..rules.state import ROUNDS_A_DAY, Happened, HappenedKind, State, Step
from .offers import being_rolled_for, offers

Shown = dict[str, Any]
_RUNE_ROLLS = ("rune", "tourists-wander")
_EQUIPMENT_LINES = ("dealt", "drew", "put-back", "spent", "gave", "decoy")
# The list of chores, the event's card and the tally say all that these do.
_SHOWN_ELSEWHERE: tuple[HappenedKind, ...] = (
    *(
        "round",
        "event",
        "rune",
        "tourist-rune",
        "escapes",
        "escaped",
        "roamed",
        "pounced",
        "arrived",
        "strayed",
    ),
    *(
        "placed",
        "returned",
        "scattered",
        "walked",
        "stayed",
        "dealt",
        "parked",
        "attacked",
        "saved",
        "got-up",
    ),
)


def box() -> Shown:
    """What is the same in every game."""
    return {
        "board": {**BOARD.model_dump(), "size": BOARD_MM},
        "rules": {key: rule._asdict() for key, rule in RULES.items()},
        "keepers": [min(KEEPERS), max(KEEPERS)],
        "days": {"weekend": WEEKEND_DAYS, "week": WEEK_DAYS},
        "rounds": WEEK_DAYS * ROUNDS_A_DAY,
        "rounds_a_day": ROUNDS_A_DAY,
        "tourists_to_win": level("normal", min(KEEPERS)).to_save,
    }


def character(card: Character) -> Shown:
    return {"id": card.id, **card.model_dump()}


def game(session: LoggedWeek, help_: Help = Help.NONE) -> Shown:
    state = session.state
    step, cards = state.step, state.setup.cards
    news = _news(session)
    return {
        "id": session.game,
        "version": session.version,
        "can_undo": bool(session.turns),
        "round": state.round,
        "rounds": state.setup.rounds,
        "to_save": state.setup.level.to_save,
        "help": help_,
        "phase": state.phase,
        "outcome": state.outcome,
        "hopeless": state.is_hopeless(),
        "alive": state.alive,
        "eaten": state.eaten,
        "prompt": news[-1]["text"] if state.outcome else words.prompt(state),
        "preparation": _preparation(state, help_)
        if session.before.phase == "set-up" and (not session.undone or not state.round)
        else [],
        "event": _card(cards.events[state.event]) if state.event else None,
        "keepers": [_keeper(state, name) for name in state.keepers],
        "spaces": [_space(state, number) for number in SPACES],
        "roll": _roll(state, step) if step.sides else None,
        "rolling_for": being_rolled_for(state),
        "deck": step.deck,
        "offers": offers(state),
        "rolls": [_roll(state, each) for each in session.rolls_awaited(help_)],
        "news": news,
        "undone": bool(session.undone),
        "chores": [chore._asdict() for chore in chores(session.before, state, with_cards=help_ is Help.NONE)],
    }


def _roll(state: State, step: Step) -> Shown:
    label = words.roll_label(state.setup.cards, step)
    return {"sides": step.sides, "dice": step.dice, "runes": step.kind in _RUNE_ROLLS, "label": label}


def _news(session: LoggedWeek) -> list[Shown]:
    """The last turn in which anything happened."""
    turns = session.turns
    for index in reversed(range(len(turns))):
        if turns[index].happened:
            event = turns[index - 1].after.event if index else ""
            return list(lines(session.state.setup.cards, turns[index].happened, event))
    return []


def _preparation(state: State, help_: Help) -> list[str]:
    level, events = state.setup.level, state.setup.cards.events
    first, last = level.monsters
    outer = [str(space.number) for space in BOARD.spaces if space.outer]
    boxed = listed([events[name].name for name in level.without if name in events])
    decks = [
        f"Shuffle the monster cards numbered {first} to {last}, and any of your own.",
        f"Shuffle the equipment, and the events{f' without {boxed}' if boxed else ''}.",
    ]
    return [f"Put 3 tourists on each of the spaces {listed(outer)}.", *(decks if help_ is Help.NONE else ())]


def _card(card: Equipment | EventCard) -> Shown:
    return {"id": card.id, "name": card.name, "flavour": card.flavour, "text": card.text}


def _keeper(state: State, name: str) -> Shown:
    keeper, cards = state.keepers[name], state.setup.cards
    return {
        **character(cards.characters[name]),
        "speed": sums.speed(state, name),
        "space": keeper.space,
        "back_in": keeper.back_in,
        "hand": [_card(cards.equipment[card]) for card in keeper.hand],
    }


def _space(state: State, number: int) -> Shown:
    monsters = [
        {
            "id": monster,
            "name": state.setup.cards.monsters[monster].name,
            "strength": sums.total(sums.monster_parts(state, monster, number)),
            "appetite": sums.total(sums.appetite_parts(state, monster)),
        }
        for monster in state.monsters.get(number, ())
    ]
    unguarded = state.phase in ("trade", "move", "act") and not state.keepers_on(number)
    at_risk = min(state.tourists[number], sums.hunger(state, number)) if unguarded else 0
    return {"number": number, "tourists": state.tourists[number], "monsters": monsters, "at_risk": at_risk}


def lines(cards: Cards, happenings: Iterable[Happened], event: str = "") -> Iterator[Shown]:
    """`event` is the one in force when they begin."""
    for happened in happenings:
        event = happened.card if happened.kind == "event" else event
        line = words.tell(cards, happened)
        cause = [f"{cards.events[event].name}: {cards.events[event].text}"] if line.rule == "event" else []
        yield {
            **line._asdict(),
            "kind": happened.kind,
            "notable": happened.kind not in _SHOWN_ELSEWHERE,
            "picture": _picture(happened),
            "working": cause + words.working(cards, happened),
            "arrow": (happened.space, happened.to) if line.to_do and happened.space and happened.to else None,
        }


def _picture(happened: Happened) -> str:
    if happened.card:
        deck = "equipment" if happened.kind in _EQUIPMENT_LINES else "monster"
        return f"{'event' if happened.kind == 'event' else deck}:{happened.card}"
    if happened.kind in ("rune", "tourist-rune"):
        return f"rune:{happened.count}"
    if happened.keeper:
        return f"avatar:{happened.keeper}"
    return "tourists:1" if happened.space or happened.to else ""
