"""A game as the page shows it."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion.phrases import listed
from ..kit.format import BOARD_MM
from ..records.history import LoggedWeek, Turn
from ..rules import sums, words
from ..rules.board import BOARD, SPACES
from ..rules.cards import KEEPERS, WEEK_DAYS, WEEKEND_DAYS, Cards, Character, Equipment, EventCard, level
from ..rules.chores import chores, shifts
from ..rules.helping import Help
from ..rules.rulebook import RULES, weekend_rules
from ..rules.state import ROUNDS_A_DAY, Happened, HappenedKind, State
from ..rules.trading import cards_at_stake
from .offers import being_rolled_for, offers

Shown = dict[str, Any]
_RUNE_ROLLS = ("rune", "tourists-wander")
_EQUIPMENT_LINES = ("dealt", "drew", "put-back", "spent", "gave", "decoy", "fooled", "revived")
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
        "shuffled",
        "keeper-found",
        "monster-found",
        "monster-gone",
        "tourists-found",
        "tourists-gone",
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


def game(session: LoggedWeek) -> Shown:
    state, help_ = session.state, session.help or Help.NONE
    step, cards, level = state.step, state.setup.cards, state.setup.level
    undone = session.undone
    first_screen = not undone and all(turn.by == "opening" for turn in session.turns)
    own_rules = weekend_rules(level.to_save) if level.days == WEEKEND_DAYS else {}
    return {
        "id": session.game,
        "version": session.version,
        "turn": session.turn_key,
        "can_undo": bool(session.turns),
        "round": state.round,
        "rounds": state.setup.rounds,
        "to_save": level.to_save,
        "rules": {key: rule._asdict() for key, rule in own_rules.items()},
        "help": help_,
        "phase": "move"
        if step.kind == "trade"
        else state.phase,  # the page asks for walks, and only offers trades
        "outcome": state.outcome,
        "hopeless": state.is_hopeless(),
        "alive": state.alive,
        "eaten": state.eaten,
        "prompt": _ending(session.turns[-1]) if state.outcome else words.prompt(state),
        "preparation": _preparation(state, help_) if first_screen else [],
        "event": _card(cards.events[state.event]) if state.event else None,
        "keepers": [_keeper(state, name) for name in state.keepers],
        "spaces": [_space(state, number) for number in SPACES],
        "rolling_for": being_rolled_for(state),
        "deck": step.deck,
        "offers": offers(state),
        "rolls": [_roll(each) for each in session.rolls_awaited()],
        "undone": bool(undone),
        **_account(undone or (session.turns[-1] if session.turns else None), help_, undone=bool(undone)),
    }


def _account(turn: Turn | None, help_: Help, *, undone: bool) -> Shown:
    """The news, the chores and their arrows, all from the same happenings."""
    if not turn:
        return {"news": [], "chores": []}
    cards = turn.before.setup.cards
    due = shifts(turn.happened, with_cards=help_ is Help.NONE, undone=undone)
    return {
        "news": [] if undone else list(lines(cards, turn.happened, turn.before.event)),
        "chores": [chore._asdict() for chore in chores(cards, due)],
    }


def _ending(last: Turn) -> str:
    ending = next(happened for happened in last.happened if happened.kind == last.after.outcome)
    return words.tell(last.after.setup.cards, ending).text


def _roll(state: State) -> Shown:
    step, cards = state.step, state.setup.cards
    return {
        "sides": step.sides,
        "dice": step.dice,
        "runes": step.kind in _RUNE_ROLLS,
        "label": words.roll_label(cards, step),
        "prompt": words.step_prompt(cards, step),
        "phase": state.phase,
    }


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
    hand = (
        cards_at_stake(state) if (state.step.kind, state.step.keeper) == ("put-back", name) else keeper.hand
    )
    return {
        **character(cards.characters[name]),
        "speed": sums.speed(state, name),
        "space": keeper.space,
        "back_in": keeper.back_in,
        "hand": [_card(cards.equipment[card]) for card in hand],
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
