"""What to move on the table, so that it goes from one state to another. The way between them does not matter."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from companion.phrases import count_of
from .board import SPACES
from .state import PARKING, State


class Chore(NamedTuple):
    picture: str
    text: str
    arrow: tuple[int, int] | None = None


def chores(before: State, after: State, *, with_cards: bool) -> list[Chore]:
    pieces = [*_monsters(before, after), *_tourists(before, after), *_keepers(before, after)]
    star = [Chore("", f"NOW star → round {after.round}")] if 0 != after.round != before.round else []
    return [*pieces, *(_cards(before, after) if with_cards else ()), *star]


def _moved(picture: str, name: str, space: int | None, to: int | None) -> Chore:
    if space and to:
        return Chore(picture, f"{name}: {space} → {to}", (space, to))
    return Chore(picture, f"Put {name} on {to}" if to else f"Take {name} off {space}")


def _keepers(before: State, after: State) -> Iterator[Chore]:
    for name, keeper in after.keepers.items():
        if keeper.space == before.keepers[name].space:
            continue
        if keeper.space == PARKING and keeper.back_in:
            yield Chore(f"avatar:{name}", f"{after.name_of(name)} → parking lot")
        else:
            yield _moved(f"avatar:{name}", after.name_of(name), before.keepers[name].space, keeper.space)


def _monsters(before: State, after: State) -> Iterator[Chore]:
    for name, card in after.setup.cards.monsters.items():
        was, now = (
            Counter({at: names.count(name) for at, names in s.monsters.items()}) for s in (before, after)
        )
        for space, to in zip_longest(sorted((was - now).elements()), sorted((now - was).elements())):
            yield _moved(f"monster:{name}", card.name, space, to)


def _tourists(before: State, after: State) -> Iterator[Chore]:
    changes = {space: after.tourists[space] - before.tourists[space] for space in SPACES}
    for space in (space for space in SPACES if changes[space] < 0):
        to = next((to for to in SPACES if changes[to] == -changes[space]), None)
        yield _moved("tourists:1", count_of(-changes[space], "tourist"), space, to)
        changes[to or space] = 0
    for to in (to for to in SPACES if changes[to] > 0):
        yield _moved("tourists:1", count_of(changes[to], "tourist"), None, to)


def _cards(before: State, after: State) -> Iterator[Chore]:
    for name, keeper in after.keepers.items():
        was, now = Counter(before.keepers[name].hand), Counter(keeper.hand)
        for verb, cards in (("gives up", was - now), ("takes", now - was)):
            for card in cards.elements():
                text = f"{after.name_of(name)} {verb} {after.setup.cards.equipment[card].name}"
                yield Chore(f"equipment:{card}", text)
