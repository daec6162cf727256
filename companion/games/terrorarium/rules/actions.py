"""Leading and taunting."""

from collections.abc import Iterator

from . import sums
from .board import EXITS, within
from .draft import Draft
from .moves import Lead, Taunt
from .rulebook import IllegalMove
from .state import Happened, HappenedKind, State, Step, Sum
from .trading import forbidden_by_event, in_play


def calls(state: State, name: str) -> Iterator[Lead | Taunt]:
    """The leads and taunts that are open to a keeper."""
    here = state.keepers[name].space
    if not here or name in state.acted or here in state.must_fight:
        return
    if "no-leading" not in state.effects:
        yield from (
            Lead(name, at) for at in within(here, sums.lead_reach(state, name))[1:] if state.tourists[at]
        )
    if "no-taunting" not in state.effects and name not in state.may_only_lead:
        for at in EXITS[here].values():
            yield from (Taunt(name, at, monster) for monster in dict.fromkeys(state.monsters.get(at, ())))


def require_unused_action(state: State, name: str, to_lead: bool = False) -> None:
    if name in state.acted:
        raise IllegalMove("act", f"{state.name_of(name)} has already acted this round.")
    if name in state.may_only_lead and not to_lead:
        raise IllegalMove("team", f"After the team's win, {state.name_of(name)} may only lead.")


def _take_action(state: State, move: Lead | Taunt, ban: str) -> int:
    here = in_play(state, move.keeper).space
    require_unused_action(state, move.keeper, isinstance(move, Lead))
    if here in state.must_fight:
        raise IllegalMove("move", f"{state.name_of(move.keeper)} ended on a monster, and must fight it.")
    if ban in state.effects:
        raise forbidden_by_event(state)
    state.acted += (move.keeper,)
    return here


def lead(draft: Draft, move: Lead) -> None:
    state = draft.state
    here = _take_action(state, move, "no-leading")
    if move.space not in within(here, sums.lead_reach(state, move.keeper))[1:]:
        raise IllegalMove("lead", f"{state.name_of(move.keeper)} cannot call to {move.space} from {here}.")
    if not state.tourists[move.space]:
        raise IllegalMove("lead", f"There are no tourists on {move.space}.")
    draft.next(Step("lead", move.keeper, space=move.space, sides=6))


def settle_lead(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    parts = sums.with_dice(rolled, sums.lead_parts(draft.state, step.keeper))
    end_lead(draft, step, sums.followers(sums.total(parts), draft.state.tourists[step.space]), (parts,))


def end_lead(draft: Draft, step: Step, count: int, totals: tuple[Sum, ...] = ()) -> None:
    state = draft.state
    here = state.keepers[step.keeper].space
    draft.move_tourists(step.space, here, count)
    draft.note(Happened("led" if count else "ignored", step.keeper, "", step.space, here, count, sums=totals))
    if step.space in state.monsters:
        draft.reward([step.keeper], count, step.space)


def taunt(draft: Draft, move: Taunt) -> None:
    here = _take_action(draft.state, move, "no-taunting")
    if move.space not in EXITS[here].values():
        raise IllegalMove("taunt", f"{move.space} is not one path from {here}.")
    if move.monster not in draft.state.monsters.get(move.space, ()):
        raise IllegalMove("taunt", f"There is no {move.monster!r} on {move.space}.")
    draft.next(Step("taunt", move.keeper, move.monster, move.space, sides=6))


def ask_for_reply(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    """The keeper has rolled, in a taunt or a fight, and now the monster does."""
    draft.next(
        step._replace(kind="bout-reply" if step.kind == "bout" else "taunt-reply", dice=1, rolled=rolled)
    )


def settle_taunt(draft: Draft, step: Step, rolled: tuple[int, ...]) -> None:
    state = draft.state
    mine = sums.with_dice(step.rolled, sums.taunt_parts(state, step.keeper))
    theirs = sums.with_dice(rolled, sums.monster_parts(state, step.card, step.space))
    end_taunt(draft, step, sums.total(mine) - sums.total(theirs), (mine, theirs))


def end_taunt(draft: Draft, step: Step, margin: int, totals: tuple[Sum, ...] = ()) -> None:
    state = draft.state
    here, pulled = state.keepers[step.keeper].space, margin > 0
    if pulled:
        draft.remove_monster(step.card, step.space)
        draft.add_monster(step.card, here)
        state.must_fight = tuple(space for space in state.must_fight if space in state.monsters)
    kind: HappenedKind = "taunted" if pulled else "unmoved"
    draft.note(Happened(kind, step.keeper, step.card, step.space, here, sums=totals))
