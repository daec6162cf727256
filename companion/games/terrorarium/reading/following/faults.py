"""Where the table and the game disagree."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from companion.phrases import count_of
from ...rules.board import SPACES
from ...rules.moves import Arrange
from ...rules.state import PARKING, State
from .sight import BoardLayout


@dataclass(frozen=True)
class Fault:
    piece: str
    """`avatar:ID`, `monster:ID` or `tourists`."""
    belongs: int | None
    """None for a piece that should be off the board."""
    found: int | None
    """None for one that was not seen."""
    text: str
    count: int = 1
    may_be_hidden: bool = False
    """It was not seen, but may lie under a hand or another marker. That is unknown, not missing."""


def compare(state: State, layout: BoardLayout) -> list[Fault]:
    return [*_keepers(state, layout), *_monsters(state, layout), *_tourists(state, layout)]


def places_of(layout: BoardLayout, marker: str) -> list[int]:
    return sorted(space for space, names in layout.markers.items() for name in names if name == marker)


def as_on_table(state: State, faults: Sequence[Fault], walking: Collection[str]) -> Arrange | None:
    """The move that takes the table's word on these faults, or None if the rules have no place for it.

    A marker of something that was caged or eaten was only forgotten, and brings nothing back.
    """
    keepers, tourists = [], list(state.tourists)
    monsters = Counter((name, space) for space, names in state.monsters.items() for name in names)
    before = monsters.copy()
    for fault in (fault for fault in faults if fault.belongs is not None):
        kind, _, name = fault.piece.partition(":")
        for space, change in ((fault.belongs, -fault.count), (fault.found, fault.count)):
            if space and kind == "monster":
                monsters[name, space] += change
            elif space and kind == "tourists":
                tourists[space] += change
        if kind == "avatar" and fault.belongs and fault.found:
            keepers.append((name, fault.found))
    if not keepers and monsters == before and tuple(tourists) == state.tourists:
        return None
    crowds = tuple((space, count) for space, count in enumerate(tourists) if count)
    walked = tuple(name for name, _ in keepers if name in walking)
    return Arrange(tuple(keepers), tuple(sorted(monsters.elements())), crowds, walked)


def _place(space: int) -> str:
    return "in the parking lot" if space == PARKING else f"on {space}"


def _may_hide(layout: BoardLayout, space: int) -> bool:
    return space in layout.unknown or bool(layout.markers.get(space))


def _astray(layout: BoardLayout, piece: str, name: str, belongs: int | None, found: int | None) -> Fault:
    if belongs is None:
        return Fault(piece, None, found, f"{name} is on {found}, and should be off the board.")
    if found is not None:
        return Fault(piece, belongs, found, f"{name} belongs {_place(belongs)}, and is {_place(found)}.")
    if _may_hide(layout, belongs):
        return Fault(
            piece, belongs, None, f"I cannot see {name} on {belongs}. Is it covered?", may_be_hidden=True
        )
    return Fault(piece, belongs, None, f"{name} belongs on {belongs}, and is not on the board.")


def _keepers(state: State, layout: BoardLayout) -> Iterator[Fault]:
    for name, keeper in state.keepers.items():
        found = next(iter(places_of(layout, f"avatar:{name}")), None)
        if keeper.space != (PARKING if found is None else found):  # beside the board is as good as parked
            yield _astray(layout, f"avatar:{name}", state.name_of(name), keeper.space, found)


def _monsters(state: State, layout: BoardLayout) -> Iterator[Fault]:
    for name, card in state.setup.cards.monsters.items():
        out = Counter(space for space, names in state.monsters.items() for other in names if other == name)
        seen = Counter(space for space in places_of(layout, f"monster:{name}") if space != PARKING)
        lacking = sorted((out - seen).elements(), key=lambda space: (_may_hide(layout, space), space))
        for belongs, found in zip_longest(lacking, (seen - out).elements()):
            yield _astray(layout, f"monster:{name}", card.name, belongs, found)


def _tourists(state: State, layout: BoardLayout) -> Iterator[Fault]:
    seen = {
        space: sum(int(name[-1]) for name in layout.markers.get(space, ()) if name.startswith("tourists:"))
        for space in SPACES
    }
    expected = Counter({space: state.tourists[space] for space in SPACES})
    lacking = sorted((expected - Counter(seen)).elements(), key=lambda space: space in layout.unknown)
    pairs: Counter[tuple[int | None, int | None]] = Counter(
        zip_longest(lacking, (Counter(seen) - expected).elements())
    )
    for (belongs, found), count in pairs.items():
        some, hidden = count_of(count, "tourist"), False
        if belongs is None:
            text = f"Space {found} has {some} too many."
        elif found is not None:
            text = f"{some} on {found} should be on {belongs}."
        elif hidden := _may_hide(layout, belongs):
            text = f"I cannot see {some} of {expected[belongs]} on {belongs}. Is a marker covered?"
        else:
            text = f"Space {belongs} should have {count_of(expected[belongs], 'tourist')}, and has none."
        yield Fault("tourists", belongs, found, text, count, hidden)
