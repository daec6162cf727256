"""Fights, teams and defeat."""

from collections.abc import Iterator

from . import sums
from .actions import require_unused_action
from .draft import Draft
from .moves import Fight
from .rulebook import IllegalMove
from .state import CARDS_A_FIGHT, PARKING, Battle, Happened, HappenedKind, State, Step, Sum, without
from .trading import hand_without, in_play

ROUNDS_TO_RECOVER = 2


def fighters(state: State) -> list[str]:
    """Who could throw the next punch."""
    if state.battle:
        return sums.standing(state, state.battle.space)
    return [
        name
        for name, keeper in state.keepers.items()
        if keeper.space in state.monsters and name not in state.acted and name not in state.may_only_lead
    ]


def foes(state: State, space: int) -> tuple[str, ...]:
    if not state.battle:
        return state.monsters.get(space, ())
    return (state.battle.foe,) if state.battle.foe else state.battle.waiting


def fights(state: State) -> Iterator[Fight]:
    for name in fighters(state):
        for monster in dict.fromkeys(foes(state, state.keepers[name].space)):
            yield from (Fight(name, monster, gear) for gear in sums.loadouts(state, name))


def _check(state: State, move: Fight, space: int) -> None:
    if not state.battle:
        require_unused_action(state, move.keeper)
    elif move.keeper not in fighters(state):
        raise IllegalMove("team", f"A keeper who is standing on {state.battle.space} must fight next.")
    if move.monster not in foes(state, space):
        raise IllegalMove("fight", f"{move.monster!r} is not a monster that can be fought on {space} now.")
    if len(move.cards) > CARDS_A_FIGHT:
        raise IllegalMove("equipment", "A keeper uses at most 2 cards against a monster.")
    hand_without(state, move.keeper, *move.cards)
    if move.cards and tuple(sorted(move.cards)) not in sums.loadouts(state, move.keeper):
        rule = "event" if "no-equipment" in state.effects else "equipment"
        raise IllegalMove(rule, "That equipment is no help in this fight.")


def fight(draft: Draft, move: Fight) -> None:
    state = draft.state
    space = in_play(state, move.keeper).space
    _check(state, move, space)
    if state.battle:
        draft.finish_step()
    battle = state.battle or Battle(space, state.monsters[space])
    state.battle = battle._replace(fought=(*battle.fought, move.keeper))
    dice = sums.fight_dice(state, move.cards, len(sums.standing(state, space)) - 1)
    draft.next(Step("bout", move.keeper, move.monster, space, sides=6, dice=dice, gear=move.cards))


def settle_bout(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    state = draft.state
    mine = sums.with_dice(step.rolled, sums.fight_parts(state, step.keeper, step.gear))
    theirs = sums.with_dice(rolled, sums.monster_parts(state, step.card, step.space))
    end_bout(draft, step, sums.total(mine) - sums.total(theirs), (mine, theirs))


def end_bout(draft: Draft, step: Step, margin: int, totals: tuple[Sum, ...] = ()) -> None:
    state = draft.state
    assert state.battle
    effects = [(card, state.setup.cards.equipment[card].effects) for card in step.gear]
    armour = next((card for card, words in effects if "armour" in words), "") if margin < 0 else ""
    rope = next((card for card, words in effects if "wins-ties" in words), "") if margin == 0 else ""
    if margin == 0:
        result: HappenedKind = "roped" if rope else "tied"
    else:
        result = "caged" if margin > 0 else "cushioned" if armour else "knocked-out"
    draft.note(Happened(result, step.keeper, step.card, step.space, other=rope or armour, sums=totals))
    spent = [card for card, words in effects if "one-use" in words]
    for card in spent if not armour or armour in spent else [*spent, armour]:
        draft.spend(step.keeper, card)
    if result == "knocked-out":
        _fall(draft, state.battle._replace(foe=step.card, down=(*state.battle.down, step.keeper)))
    else:
        _stand(draft, state.battle, step.card, caged=result in ("caged", "roped"))


def _fall(draft: Draft, battle: Battle) -> None:
    state = draft.state
    state.battle = battle
    if sums.standing(state, battle.space):
        draft.next(Step("fight"))
        return
    _close(state, battle, won=False)
    for name in battle.down:
        draft.put_keeper(name, PARKING, state.round + ROUNDS_TO_RECOVER)
        draft.note(Happened("parked", name, space=battle.space))
    draft.next(*(Step("keep", name) for name in battle.down if len(state.keepers[name].hand) > 1))
    if not state.on_board():
        draft.end("all-knocked-out")


def _stand(draft: Draft, battle: Battle, monster: str, caged: bool) -> None:
    state = draft.state
    draft.happened += [Happened("got-up", name) for name in battle.down]
    state.battle = battle = battle._replace(waiting=without(battle.waiting, monster), foe="", down=())
    if battle.waiting:
        draft.next(Step("fight"))
    if caged:
        draft.cage(monster, battle.space, state.keepers_on(battle.space))
    if not battle.waiting:
        _close(state, battle, won=battle.space not in state.monsters)


def _close(state: State, battle: Battle, won: bool) -> None:
    team = [name for name in state.keepers_on(battle.space) if name not in state.acted]
    bystanders = tuple(name for name in team if won and name not in battle.fought)
    state.may_only_lead += bystanders
    state.acted += tuple(name for name in team if name not in bystanders)
    state.must_fight = tuple(space for space in state.must_fight if space != battle.space)
    state.battle = None
