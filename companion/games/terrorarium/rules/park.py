"""What happens without the players' say: the start of a round, events, escapes, eating, and the end."""

from collections.abc import Callable

from . import sums
from .board import EXITS, SPACES, within
from .draft import Draft
from .state import HAND_LIMIT, Battle, Happened, HappenedKind, Step, StepKind, day_of, plus

_A_ROUND: tuple[StepKind, ...] = (
    "monsters-roam",
    "event-time",
    "escape-time",
    "trade",
    "act",
    "eat",
    "round-end",
)
_PLACED: dict[str, HappenedKind] = {"set-up": "placed", "return": "returned", "event": "scattered"}


def start_round(draft: Draft, _: Step) -> None:
    state = draft.state
    state.round += 1
    state.phase = "return"
    draft.note(Happened("round", count=state.round))
    rested = [name for name, keeper in state.keepers.items() if keeper.back_in == state.round]
    draft.next(*(Step("place-keeper", name, sides=20) for name in rested), *map(Step, _A_ROUND))


def end_round(draft: Draft, _: Step) -> None:
    state = draft.state
    draft.discard("event", state.event)
    state.event, state.effects, state.decoys, state.walkers = "", {}, {}, 0
    state.moved = state.acted = state.may_only_lead = ()
    if state.round < state.setup.rounds:
        draft.next(Step("round-start"))
    else:
        draft.end("won" if state.alive >= state.setup.level.to_save else "too-few-tourists")


def place_keeper(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    was = draft.state.keepers[step.keeper].space
    draft.put_keeper(step.keeper, rolled[0])
    draft.note(Happened(_PLACED[draft.state.phase], step.keeper, space=was, to=rolled[0]))


def ask_for_rune(draft: Draft, step: Step) -> None:
    if step.kind == "monsters-roam":
        draft.state.phase = "roam"
    if draft.state.monsters:
        draft.next(Step("rune", sides=6))


def roam(draft: Draft, _: Step, rolled: tuple[int, ...]) -> None:
    draft.note(Happened("rune", count=rolled[0]))
    _move_monsters(draft, "roamed", lambda space: EXITS[space].get(rolled[0], space))


def _move_monsters(draft: Draft, how: HappenedKind, destination: Callable[[int], int]) -> None:
    after: dict[int, tuple[str, ...]] = {}
    for space, monsters in sorted(draft.state.monsters.items()):
        to = destination(space)
        after[to] = plus(after[to], *monsters) if to in after else monsters
        if to != space:
            draft.happened += [Happened(how, "", monster, space, to) for monster in monsters]
    draft.state.monsters = after


def ask_for_event(draft: Draft, _: Step) -> None:
    draft.state.phase = "event"
    draft.next(Step("event", deck="event"))


def play_event(draft: Draft, _: Step, card: str) -> None:
    state = draft.state
    state.event, state.effects = card, state.setup.cards.events[card].effects
    draft.note(Happened("event", card=card))
    kinds = {str(kind): kind for kind in (*_EVENT_DICE, *_EVENT_DEEDS)}
    steps = ((kinds[word], amount) for word, amount in state.effects.items() if word in kinds)
    draft.next(*(Step(kind, amount=amount, sides=_EVENT_DICE.get(kind, 0)) for kind, amount in steps))


def _tourists_arrive(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    draft.add_tourists(rolled[0], step.amount)
    draft.state.arrived += step.amount
    draft.note(Happened("arrived", to=rolled[0], count=step.amount))


def _crowds(draft: Draft, size: int) -> list[tuple[int, int]]:
    """Taken before anybody moves, so that nobody moves twice."""
    return [(space, draft.state.tourists[space]) for space in SPACES if draft.state.tourists[space] >= size]


def _run(draft: Draft, space: int, to: int, count: int) -> None:
    draft.move_tourists(space, to, count)
    draft.note(Happened("strayed", space=space, to=to, count=count))


def _tourists_wander(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    draft.note(Happened("tourist-rune", count=rolled[0]))
    for space, count in _crowds(draft, step.amount):
        if to := EXITS[space].get(rolled[0]):
            _run(draft, space, to, count)


def _crowds_scatter(draft: Draft, step: Step) -> None:
    for space, count in _crowds(draft, step.amount):
        for to in list(EXITS[space].values())[:count]:
            _run(draft, space, to, 1)


def _crowds_eaten(draft: Draft, step: Step) -> None:
    for space, count in _crowds(draft, step.amount):
        draft.lose_tourists(Happened("snatched", space=space, count=count // 2))


def _monsters_pounce(draft: Draft, step: Step) -> None:
    crowd = draft.state.biggest_crowd()
    _move_monsters(draft, "pounced", lambda space: crowd if space in within(crowd, step.amount) else space)


def _keepers_scatter(draft: Draft, _: Step) -> None:
    draft.next(*(Step("place-keeper", name, sides=20) for name in draft.state.on_board()))


def _keepers_draw(draft: Draft, step: Step) -> None:
    draft.draw_equipment(draft.state.on_board(), step.amount)


def ask_for_escapes(draft: Draft, _: Step) -> None:
    draft.state.phase = "escape"
    draft.next(Step("escapes", sides=4))


def escape(draft: Draft, _: Step, rolled: tuple[int, ...]) -> None:
    state = draft.state
    parts = sums.with_dice(rolled, ())
    day, by_day = day_of(state.round), state.setup.level.escapes
    if by_day and by_day[day - 1]:
        parts += ((f"day {day}", by_day[day - 1]),)
    if change := max(-sums.total(parts), state.effects.get("escapes", 0)):
        parts += ((state.setup.cards.events[state.event].name, change),)
    caged = len(state.decks["monster"]) + len(state.discards["monster"])
    count = min(sums.total(parts), caged)
    draft.note(
        Happened("escapes" if count == sums.total(parts) else "cages-empty", count=count, sums=(parts,))
    )
    draft.next(*[Step("monster", deck="monster")] * count)


def draw_monster(draft: Draft, _: Step, card: str) -> None:
    draft.next(Step("place-monster", card=card, sides=20))


def place_monster(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    draft.add_monster(step.card, rolled[0])
    draft.note(Happened("escaped", card=step.card, to=rolled[0]))


def equip(draft: Draft, step: Step, card: str) -> None:
    hand = plus(draft.state.keepers[step.keeper].hand, card)
    draft.note(Happened("dealt" if draft.state.phase == "set-up" else "drew", step.keeper, card))
    if len(hand) > HAND_LIMIT:  # the fourth card lies on the table until one has gone back
        draft.next(Step("put-back", step.keeper, card))
    else:
        draft.set_hand(step.keeper, hand)


def eat(draft: Draft, _: Step) -> None:
    state = draft.state
    state.phase = "eat"
    guarded = {keeper.space for keeper in state.keepers.values()}
    for space, monsters in sorted(state.monsters.items()):
        if space not in guarded and state.tourists[space]:
            _feed(draft, space, monsters)
    draft.next(*(Step("attack", space=space) for space in sorted(guarded & state.monsters.keys())))


def _feed(draft: Draft, space: int, monsters: tuple[str, ...]) -> None:
    if space in draft.state.decoys:
        draft.note(Happened("fooled", card=draft.state.decoys[space], space=space))
        return
    for monster in monsters:
        appetite = sums.appetite_parts(draft.state, monster)
        if count := min(draft.state.tourists[space], sums.total(appetite)):
            draft.lose_tourists(Happened("ate", "", monster, space, count=count, sums=(appetite,)))


def attack(draft: Draft, step: Step) -> None:
    draft.state.battle = Battle(step.space, draft.state.monsters[step.space])
    draft.note(Happened("attacked", space=step.space))
    draft.next(Step("fight"))


_EVENT_DICE: dict[StepKind, int] = {"tourists-arrive": 20, "tourists-wander": 6}
_EVENT_DEEDS: dict[StepKind, Callable[[Draft, Step], None]] = {
    "crowds-scatter": _crowds_scatter,
    "crowds-eaten": _crowds_eaten,
    "monsters-pounce": _monsters_pounce,
    "monsters-step": ask_for_rune,
    "keepers-scatter": _keepers_scatter,
    "keepers-draw": _keepers_draw,
}

AUTOMATIC: dict[StepKind, Callable[[Draft, Step], None]] = {
    "round-start": start_round,
    "monsters-roam": ask_for_rune,
    "event-time": ask_for_event,
    "escape-time": ask_for_escapes,
    "eat": eat,
    "attack": attack,
    "round-end": end_round,
    **_EVENT_DEEDS,
}
AFTER_ROLL: dict[StepKind, Callable[[Draft, Step, tuple[int, ...]], None]] = {
    "place-keeper": place_keeper,
    "rune": roam,
    "escapes": escape,
    "place-monster": place_monster,
    "tourists-arrive": _tourists_arrive,
    "tourists-wander": _tourists_wander,
}
AFTER_DRAW: dict[StepKind, Callable[[Draft, Step, str], None]] = {
    "event": play_event,
    "monster": draw_monster,
    "equip": equip,
}
