"""Taking the table's word for where the pieces stand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from .board import SPACES
from .draft import Draft
from .moves import Arrange
from .rulebook import IllegalMove
from .state import Happened, State, without
from .trading import forced_fights, in_play, stop_moving

MOST_TOURISTS = 99  # on a space: far more than any kit has markers for


def can_arrange(state: State) -> bool:
    """Not in the middle of an action or an attack, which hold on to the pieces that they began with."""
    return not (state.outcome or state.battle or any(step.space for step in state.agenda))


def arrange(draft: Draft, move: Arrange) -> None:
    state = draft.state
    if not can_arrange(state):
        raise IllegalMove("act", "Finish the fight, taunt or lead first. Then put the pieces right.")
    spaces = [space for _, space in move.keepers + move.monsters] + [space for space, _ in move.tourists]
    if not set(spaces) <= set(SPACES) or not all(0 <= count <= MOST_TOURISTS for _, count in move.tourists):
        raise IllegalMove(
            "set-up", f"Pieces stand on the spaces 1 to 20, with 0 to {MOST_TOURISTS} tourists."
        )
    was = replace(state)
    for name, space in move.keepers:
        in_play(state, name)
        draft.put_keeper(name, space)
    _arrange_monsters(draft, move.monsters)
    before, counts = state.alive, dict(move.tourists)
    state.tourists = (0, *(counts.get(space, 0) for space in SPACES))
    state.eaten += max(0, before - state.alive)
    state.arrived += max(0, state.alive - before)
    if state.phase == "act":
        state.must_fight = forced_fights(state)
        state.may_only_lead = tuple(
            n for n in state.may_only_lead if state.keepers[n].space not in state.must_fight
        )
    if state.step.kind == "trade" and (walked := set(move.walked) & set(state.on_board()) - set(state.moved)):
        state.moved, state.walkers, state.phase = (
            (*state.moved, *sorted(walked)),
            state.walkers + len(walked),
            "move",
        )
        if len(state.moved) == len(state.on_board()):
            stop_moving(draft)
    draft.happened += [Happened("arranged"), *_differences(was, state)]
    if not state.alive:
        draft.end("too-few-tourists")


def _differences(was: State, now: State) -> Iterator[Happened]:
    """Nobody saw which way a monster or a tourist went, so each is only gone from one space or found on another."""
    for name, keeper in now.keepers.items():
        if keeper.space != was.keepers[name].space:
            yield Happened("keeper-found", name, space=was.keepers[name].space, to=keeper.space)
    for space in SPACES:
        before, after = (Counter(state.monsters.get(space, ())) for state in (was, now))
        yield from (Happened("monster-gone", card=card, space=space) for card in (before - after).elements())
        yield from (Happened("monster-found", card=card, to=space) for card in (after - before).elements())
        if (more := now.tourists[space] - was.tourists[space]) > 0:
            yield Happened("tourists-found", to=space, count=more)
        elif more:
            yield Happened("tourists-gone", space=space, count=-more)


def _arrange_monsters(draft: Draft, standing: tuple[tuple[str, int], ...]) -> None:
    state = draft.state
    before = Counter(monster for monsters in state.monsters.values() for monster in monsters)
    after = Counter(monster for monster, _ in standing)
    for monster in (before - after).elements():
        draft.discard("monster", monster)
    for monster in (after - before).elements():
        if monster in state.discards["monster"]:
            state.discards = {**state.discards, "monster": without(state.discards["monster"], monster)}
        elif monster in state.decks["monster"]:
            state.decks = {**state.decks, "monster": without(state.decks["monster"], monster)}
        else:
            raise IllegalMove("escape", f"This game has no spare card for {monster!r}. Take that marker off.")
    state.monsters = {}
    for monster, space in standing:
        draft.add_monster(monster, space)
