"""What to move on the table. Each chore comes from something that happened, so the two cannot disagree."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from companion.phrases import count_of
from .cards import Cards
from .state import Happened, HappenedKind

BOX, PARKING_LOT, DECK, DISCARDS = "the box", "parking lot", "the deck", "the discards"

Place = int | str
"""A space, a round on the track, a keeper's hand by the keeper's id, or one of the four above."""

_SEEN: tuple[HappenedKind, ...] = (
    "keeper-found",
    "monster-found",
    "monster-gone",
    "tourists-found",
    "tourists-gone",
)
_CARD_SORTS = ("equipment", "discards")


class Shift(NamedTuple):
    """One move of a piece."""

    sort: Literal["avatar", "monster", "tourists", "equipment", "discards", "star"]
    name: str
    start: Place
    end: Place
    pieces: int = 1


class Chore(NamedTuple):
    picture: str
    text: str
    arrows: tuple[tuple[int, int], ...] = ()


def shifts(happenings: Iterable[Happened], *, with_cards: bool, undone: bool = False) -> list[Shift]:
    """In an order in which they can be done. If `undone`, those that take the happenings back.

    What the game took from the table is there already, so it needs moving only when it is undone.
    """
    found = [_shift(happened) for happened in happenings if undone or happened.kind not in _SEEN]
    due = [
        each
        for each in found
        if each and each.start != each.end and (with_cards or each.sort not in _CARD_SORTS)
    ]
    if undone:
        due = [each._replace(start=each.end, end=each.start) for each in reversed(due)]
    return list(_gathered(due))


def _shift(happened: Happened) -> Shift | None:
    keeper, card = happened.keeper, happened.card
    start, end = happened.space or BOX, happened.to or BOX
    match happened.kind:
        case "placed" | "scattered" | "walked" | "keeper-found":
            return Shift("avatar", keeper, start, end)
        case "returned" | "revived":
            return Shift("avatar", happened.other or keeper, PARKING_LOT, end)
        case "parked":
            return Shift("avatar", keeper, start, PARKING_LOT)
        case "escaped" | "roamed" | "pounced" | "taunted" | "monster-found":
            return Shift("monster", card, start, end)
        case "caged" | "roped" | "darted" | "monster-gone":
            return Shift("monster", card, start, BOX)
        case "arrived" | "strayed" | "led" | "tourists-found":
            return Shift("tourists", "", start, end, happened.count)
        case "ate" | "snatched" | "sacrificed" | "tourists-gone":
            return Shift("tourists", "", start, BOX, happened.count)
        case "dealt" | "drew":
            return Shift("equipment", card, DECK, keeper)
        case "gave" | "put-back" | "spent":
            to = {"gave": happened.other, "put-back": DECK, "spent": DISCARDS}[happened.kind]
            return Shift("equipment", card, keeper, to)
        case "shuffled":
            return Shift("discards", happened.other, DISCARDS, DECK)
        case "round":
            return Shift("star", "", happened.count - 1 or BOX, happened.count)
    return None


def _gathered(due: list[Shift]) -> Iterator[Shift]:
    """Tourists who go the same way, one lot after another, are moved in one go."""
    for way, lots in groupby(due, key=lambda shift: shift._replace(pieces=0)):
        if way.sort == "tourists":
            yield way._replace(pieces=sum(lot.pieces for lot in lots))
        else:
            yield from lots


def chores(cards: Cards, due: Iterable[Shift]) -> list[Chore]:
    """One for each shift. Only single tourists who run from one space, or to one, share a line."""
    lines: list[list[Shift]] = []
    for shift in due:
        if lines and _is_fan([*lines[-1], shift]):
            lines[-1].append(shift)
        else:
            lines.append([shift])
    return [_fan(line) if len(line) > 1 else _chore(cards, line[0]) for line in lines]


def _is_fan(line: list[Shift]) -> bool:
    starts, ends = {shift.start for shift in line}, {shift.end for shift in line}
    singles = all((shift.sort, shift.pieces) == ("tourists", 1) for shift in line)
    return singles and BOX not in starts | ends and 1 in (len(starts), len(ends))


def _fan(line: list[Shift]) -> Chore:
    arrows = tuple((int(shift.start), int(shift.end)) for shift in line)
    starts, ends = (", ".join(map(str, dict.fromkeys(spaces))) for spaces in zip(*arrows, strict=True))
    return Chore("tourists:1", f"1 tourist each: {starts} → {ends}", arrows)


def _chore(cards: Cards, shift: Shift) -> Chore:
    match shift.sort:
        case "star":
            return Chore("", "Take the NOW star off" if shift.end == BOX else f"NOW star → round {shift.end}")
        case "discards":
            shuffle = f"Shuffle the {shift.name} discards into a new deck"
            return Chore("", shuffle if shift.end == DECK else f"The {shift.name} deck is the discards again")
        case "equipment":
            return Chore(f"equipment:{shift.name}", _handed(cards, shift))
        case "tourists":
            return _moved("tourists:1", count_of(shift.pieces, "tourist"), shift)
    card = cards.characters[shift.name] if shift.sort == "avatar" else cards.monsters[shift.name]
    return _moved(f"{shift.sort}:{shift.name}", card.name, shift)


def _moved(picture: str, name: str, shift: Shift) -> Chore:
    start, end = shift.start, shift.end
    if BOX in (start, end):
        return Chore(picture, f"Put {name} on {end}" if start == BOX else f"Take {name} off {start}")
    arrows = ((start, end),) if isinstance(start, int) and isinstance(end, int) else ()
    return Chore(picture, f"{name}: {start} → {end}", arrows)


def _handed(cards: Cards, shift: Shift) -> str:
    card = cards.equipment[shift.name].name
    giver, taker = (cards.characters.get(str(place)) for place in (shift.start, shift.end))
    if giver and taker:
        return f"{giver.name} gives {card} to {taker.name}"
    if giver:
        return (
            f"{giver.name} discards {card}"
            if shift.end == DISCARDS
            else f"{giver.name} shuffles {card} back in"
        )
    assert taker
    return f"{taker.name} takes {card}" + (" from the discards" if shift.start == DISCARDS else "")
