"""Swapping, sacrificing, playing gadgets, giving cards up, and walking."""

from collections.abc import Iterator

from . import sums
from .board import SPACES, steps_from, within
from .draft import Draft
from .moves import Give, Keep, PutBack, Sacrifice, Use, Walk
from .rulebook import IllegalMove
from .state import HAND_LIMIT, PARKING, Happened, Keeper, State, plus, without


def in_play(state: State, name: str) -> Keeper:
    if name not in state.keepers:
        raise IllegalMove("set-up", f"{name!r} is not one of this game's keepers.")
    if state.keepers[name].space == PARKING:
        raise IllegalMove("defeat", f"{state.name_of(name)} is recovering in the parking lot.")
    return state.keepers[name]


def forbidden_by_event(state: State) -> IllegalMove:
    event = state.setup.cards.events[state.event]
    return IllegalMove("event", f"{event.name}: {event.text}")


def hand_without(state: State, name: str, *cards: str) -> tuple[str, ...]:
    hand = state.keepers[name].hand
    for card in cards:
        if card not in hand:
            raise IllegalMove("equipment", f"{state.name_of(name)} does not hold {card!r}.")
        hand = without(hand, card)
    return hand


def trades(state: State) -> Iterator[Give | Sacrifice | Use]:
    for name in state.on_board():
        keeper = state.keepers[name]
        if _may_sacrifice(state, keeper):
            yield Sacrifice(name)
        for card in dict.fromkeys(keeper.hand):
            yield from uses(state, name, card)
            for other in state.keepers_on(keeper.space):
                theirs = state.keepers[other].hand
                backs = dict.fromkeys(theirs if len(theirs) == HAND_LIMIT else ("", *theirs))
                yield from (Give(name, card, other, back) for back in backs if other != name)


def give(draft: Draft, move: Give) -> None:
    state = draft.state
    if in_play(state, move.keeper).space != in_play(state, move.to).space or move.keeper == move.to:
        raise IllegalMove("trade", "Only two keepers on the same space can trade.")
    back = (move.back,) if move.back else ()
    mine = plus(hand_without(state, move.keeper, move.card), *back)
    theirs = plus(hand_without(state, move.to, *back), move.card)
    if len(theirs) > HAND_LIMIT:
        raise IllegalMove("equipment", f"{state.name_of(move.to)} holds 3 cards, and must give one back.")
    draft.set_hand(move.keeper, mine)
    draft.set_hand(move.to, theirs)
    draft.note(Happened("gave", move.keeper, move.card, other=move.to))
    if move.back:
        draft.note(Happened("gave", move.to, move.back, other=move.keeper))


def _may_sacrifice(state: State, keeper: Keeper) -> bool:
    return bool(state.tourists[keeper.space] and (state.decks["equipment"] or state.discards["equipment"]))


def sacrifice(draft: Draft, move: Sacrifice) -> None:
    keeper = in_play(draft.state, move.keeper)
    if not _may_sacrifice(draft.state, keeper):
        raise IllegalMove("trade", "A sacrifice needs a tourist on the keeper's space, and a card to draw.")
    draft.lose_tourists(Happened("sacrificed", move.keeper, space=keeper.space, count=1))
    draft.draw_equipment([move.keeper], 1)


def uses(state: State, name: str, card: str) -> list[Use]:
    effects = state.setup.cards.equipment[card].effects
    here = state.keepers[name].space
    if "dart" in effects:
        near = within(here, effects["dart"])
        return [Use(name, card, at, foe) for at in near for foe in dict.fromkeys(state.monsters.get(at, ()))]
    if "decoy" in effects:
        return [Use(name, card, at) for at in within(here, effects["decoy"]) if at in state.monsters]
    if "revive" in effects:
        return [Use(name, card, target=friend) for friend in state.keepers_on(PARKING)]
    return []


def use(draft: Draft, move: Use) -> None:
    state = draft.state
    keeper = in_play(state, move.keeper)
    hand_without(state, move.keeper, move.card)
    card = state.setup.cards.equipment[move.card]
    if move not in uses(state, move.keeper, move.card):
        raise IllegalMove("trade", f"{card.name} cannot be played like that. It says: {card.text}")
    draft.spend(move.keeper, move.card)
    if "dart" in card.effects:
        draft.note(Happened("darted", move.keeper, move.target, move.space, other=move.card))
        draft.cage(move.target, move.space, [move.keeper])
    elif "decoy" in card.effects:
        state.decoys = {**state.decoys, move.space: move.card}
        draft.note(Happened("decoy", move.keeper, move.card, move.space))
    else:
        draft.put_keeper(move.target, keeper.space)
        draft.note(Happened("revived", move.keeper, move.card, to=keeper.space, other=move.target))


def cards_at_stake(state: State) -> tuple[str, ...]:
    """Those among which a keeper with a fourth card, or a defeated one, must choose."""
    step = state.step
    hand = state.keepers[step.keeper].hand
    return plus(hand, step.card) if step.card else hand


def choose_card(draft: Draft, move: Keep | PutBack) -> None:
    cards = cards_at_stake(draft.state)
    name = draft.finish_step().keeper
    if move.card not in cards:
        raise IllegalMove("equipment", f"{draft.state.name_of(name)} does not hold {move.card!r}.")
    chosen, rest = (move.card,), without(cards, move.card)
    kept, returned = (chosen, rest) if isinstance(move, Keep) else (rest, chosen)
    draft.set_hand(name, kept)
    draft.shuffle_in("equipment", *returned)
    draft.happened += [Happened("put-back", name, card) for card in returned]


def walks(state: State) -> Iterator[Walk]:
    for name in state.on_board():
        if name not in state.moved:
            yield from (Walk(name, to) for to in sums.walkable(state, name))


def walk(draft: Draft, move: Walk) -> None:
    state = draft.state
    here = in_play(state, move.keeper).space
    if move.keeper in state.moved:
        raise IllegalMove("move", f"{state.name_of(move.keeper)} has already moved this round.")
    if move.to != here and not sums.walks_left(state):
        raise forbidden_by_event(state)
    if move.to not in sums.walkable(state, move.keeper):
        raise IllegalMove("move", _too_far(state, move, here))
    state.moved += (move.keeper,)
    state.walkers += move.to != here
    state.phase = "move"
    draft.put_keeper(move.keeper, move.to)
    draft.note(Happened("walked" if move.to != here else "stayed", move.keeper, space=here, to=move.to))
    if len(state.moved) == len(state.on_board()):
        stop_moving(draft)


def _too_far(state: State, move: Walk, here: int) -> str:
    if move.to not in SPACES:
        return f"There is no space {move.to}."
    steps = steps_from(here, state.effects.get("path-closed", 0)).get(move.to)
    if steps is None:
        return f"The paths to {move.to} are closed this round."
    speed = sums.speed(state, move.keeper)
    return f"That is {steps} steps, and {state.name_of(move.keeper)}'s speed is {speed}."


def stop_moving(draft: Draft) -> None:
    draft.finish_step()
    draft.state.phase = "act"
    draft.state.must_fight = forced_fights(draft.state)


def forced_fights(state: State) -> tuple[int, ...]:
    spaces = {keeper.space for name, keeper in state.keepers.items() if name not in state.acted}
    return tuple(sorted(spaces & state.monsters.keys()))
