"""Tells a throw from a die that was lying there, and a drawn card from one that was played already."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Sequence

from ...rules.state import State
from .sight import LyingDie, ShownCard

_SAME_SPOT = 0.3  # in sides of the die: a bump moves it less, and a throw nearly always more
_REMEMBERED_DICE = 12  # so that a die which an arm has hidden for a while is not taken for a throw
TWICE_S = 4.0  # a die that is both thrown and tapped reaches us by its two ways within this
CARD_MEMORY_S = 8.0  # longer than an arm hides a card, or than a hand takes to lay one down


class Throws:
    def __init__(self) -> None:
        self._known: deque[LyingDie] = deque(maxlen=_REMEMBERED_DICE)

    def among(self, dice: Sequence[LyingDie]) -> list[LyingDie]:
        """The dice that have come to rest since the last call."""
        thrown = []
        for die in dice:
            if known := next((known for known in self._known if _is_same(die, known)), None):
                self._known.remove(known)
            else:
                thrown.append(die)
            self._known.append(known or die)
        return thrown


def _is_same(die: LyingDie, known: LyingDie) -> bool:
    """An unread die may be the known one, seen badly. A read one is news where an unread one was known."""
    near = math.dist(die.spot, known.spot) < (_SAME_SPOT if die.value else 1.2) * known.side_px
    return near and die.sides == known.sides and die.value in (None, known.value)


class Echoes:
    """Dice that came in one way, by a tap or by the camera, and may still come in by the other."""

    def __init__(self) -> None:
        self._awaited: list[tuple[int | None, float]] = []

    def await_(self, values: Iterable[int | None], time: float) -> None:
        self._awaited = [each for each in self._awaited if time - each[1] < TWICE_S]
        self._awaited += [(value, time) for value in values]

    def is_one(self, value: int | None, time: float) -> bool:
        """Each die echoes once."""
        self.await_((), time)
        if echo := next((each for each in self._awaited if each[0] == value), None):
            self._awaited.remove(echo)
        return bool(echo)


class Draws:
    """A card is news when more of its kind are in view than were lately, or than the game has in play."""

    def __init__(self) -> None:
        self._old: Counter[str] = Counter()
        self._all_seen_at: dict[str, float] = {}
        self._shown: Counter[str] = Counter()
        self._held_up: set[str] = set()

    def see(self, time: float, cards: Sequence[ShownCard]) -> None:
        self._shown = Counter(card.name for card in cards)
        self._held_up = {card.name for card in cards if card.held_up}
        for name, count in self._old.items():
            if self._shown[name] >= count:
                self._all_seen_at[name] = time
            elif time - self._all_seen_at.setdefault(name, time) > CARD_MEMORY_S:
                self._old[name] = self._shown[name]
                del self._all_seen_at[name]

    def new(self, state: State) -> list[str]:
        """The ids of those that belong to the deck which the game waits for."""
        in_play, prefix = _in_play(state), f"{state.step.deck}:"
        return sorted(
            name.removeprefix(prefix)
            for name, count in self._shown.items()
            if name.startswith(prefix)
            and count > max(self._old[name], 0 if name in self._held_up else in_play[name])
        )

    def played(self, name: str, state: State) -> None:
        """`state` is from before the draw."""
        self._old[name] = min(self._shown[name], max(self._old[name], _in_play(state)[name]) + 1)
        self._all_seen_at.pop(name, None)

    def let_pass(self, state: State | None = None) -> None:
        """The cards in view are no news from now on: all of them, or those that `state` has in play."""
        self._old |= self._shown & _in_play(state) if state else self._shown


def _in_play(state: State) -> Counter[str]:
    awaiting_place = [state.step.card] if state.step.kind == "place-monster" else []
    monsters = [*awaiting_place, *(name for names in state.monsters.values() for name in names)]
    equipment = (card for keeper in state.keepers.values() for card in keeper.hand)
    return Counter(
        [
            f"event:{state.event}",
            *(f"monster:{name}" for name in monsters),
            *(f"equipment:{name}" for name in equipment),
        ]
    )
