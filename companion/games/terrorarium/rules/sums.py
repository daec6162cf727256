"""What keepers and monsters bring to a roll. The rules, the odds and the bots all add up these parts."""

from collections.abc import Iterable
from itertools import combinations

from .board import within
from .effects import FIGHT_WORDS
from .state import CARDS_A_FIGHT, GROUP, State, Sum

POINTS_A_TOURIST = 2


def total(parts: Sum) -> int:
    return sum([value for _, value in parts])


def bonuses(state: State, cards: Iterable[str], word: str) -> Sum:
    equipment = state.setup.cards.equipment
    return tuple(
        [
            (equipment[card].name, equipment[card].effects[word])
            for card in cards
            if word in equipment[card].effects
        ]
    )


def speed(state: State, keeper: str) -> int:
    own = state.setup.cards.characters[keeper].speed
    skates = total(bonuses(state, state.keepers[keeper].hand, "speed-bonus"))
    return max(1, own + skates + state.effects.get("speed", 0))


def walks_left(state: State) -> int:
    return max(0, state.effects.get("few-walk", len(state.keepers)) - state.walkers)


def walkable(state: State, keeper: str) -> tuple[int, ...]:
    steps = speed(state, keeper) if walks_left(state) else 0
    return within(state.keepers[keeper].space, steps, state.effects.get("path-closed", 0))


def lead_reach(state: State, keeper: str) -> int:
    return max([paths for _, paths in bonuses(state, state.keepers[keeper].hand, "lead-reach")], default=1)


def lead_parts(state: State, keeper: str) -> Sum:
    charisma = state.setup.cards.characters[keeper].charisma
    return (("charisma", charisma), *bonuses(state, state.keepers[keeper].hand, "lead-bonus"))


def followers(points: int, tourists: int) -> int:
    return min(tourists, points // POINTS_A_TOURIST)


def taunt_parts(state: State, keeper: str) -> Sum:
    charisma = state.setup.cards.characters[keeper].charisma
    gear = sorted(bonuses(state, state.keepers[keeper].hand, "taunt-bonus"), key=lambda part: -part[1])
    return (("charisma", charisma), *gear[:CARDS_A_FIGHT])


def fight_parts(state: State, keeper: str, gear: tuple[str, ...]) -> Sum:
    return (("strength", state.setup.cards.characters[keeper].strength), *bonuses(state, gear, "fight-bonus"))


def fight_dice(state: State, gear: tuple[str, ...], helpers: int) -> int:
    return 1 + total(bonuses(state, gear, "fight-dice")) + (0 if "no-teams" in state.effects else helpers)


def standing(state: State, space: int) -> list[str]:
    down = state.battle.down if state.battle else ()
    return [name for name in state.keepers_on(space) if name not in down]


def weapons(state: State, hand: tuple[str, ...]) -> tuple[str, ...]:
    equipment = state.setup.cards.equipment
    return tuple([card for card in hand if equipment[card].effects.keys() & FIGHT_WORDS])


def loadouts(state: State, keeper: str) -> list[tuple[str, ...]]:
    """Each different choice of cards that the keeper could take into a fight."""
    if "no-equipment" in state.effects:
        return [()]
    hand = weapons(state, state.keepers[keeper].hand)
    return list(dict.fromkeys(gear for n in range(CARDS_A_FIGHT + 1) for gear in combinations(hand, n)))


def monster_parts(state: State, monster: str, space: int) -> Sum:
    strength = state.setup.cards.monsters[monster].strength
    frenzy = state.effects.get("crowd-frenzy", 0) * (state.tourists[space] // GROUP)
    if change := max(-strength, state.effects.get("monster-strength", 0) + frenzy):
        return ("strength", strength), (state.setup.cards.events[state.event].name, change)
    return (("strength", strength),)


def appetite_parts(state: State, monster: str) -> Sum:
    appetite = state.setup.cards.monsters[monster].appetite
    if change := max(-appetite, state.effects.get("appetite", 0)):
        return ("appetite", appetite), (state.setup.cards.events[state.event].name, change)
    return (("appetite", appetite),)


def hunger(state: State, space: int) -> int:
    """How many tourists the monsters there would eat, with no keeper to stop them."""
    monsters = () if space in state.decoys else state.monsters.get(space, ())
    return sum([total(appetite_parts(state, monster)) for monster in monsters])


def with_dice(rolled: tuple[int, ...], parts: Sum) -> Sum:
    return (*[("die", value) for value in rolled], *parts)
