"""Exact odds of a fight, a taunt and a lead."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from . import sums
from .fights import fights
from .moves import Fight, Lead, Taunt
from .state import State, Step

D6 = range(1, 7)


class Odds(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction


@cache
def _ways(dice: int) -> Counter[int]:
    """In how many ways that many d6s make each total."""
    if not dice:
        return Counter([0])
    ways: Counter[int] = Counter()
    for rest, count in _ways(dice - 1).items():
        for face in D6:
            ways[rest + face] += count
    return ways


@cache
def contest(dice: int, edge: int, wins_ties: bool = False, armour: bool = False) -> Odds:
    """`dice` d6s plus `edge`, against one d6."""
    margins = [(rolled + edge - face, count) for rolled, count in _ways(dice).items() for face in D6]
    every = len(D6) ** (dice + 1)
    win = Fraction(sum(count for margin, count in margins if margin >= (0 if wins_ties else 1)), every)
    lose = Fraction(0 if armour else sum(count for margin, count in margins if margin < 0), every)
    return Odds(win, 1 - win - lose, lose)


def bout_odds(state: State, keeper: str, gear: tuple[str, ...], helpers: int, against: int) -> Odds:
    """One fight with a monster whose strength comes to `against`."""
    return contest(
        sums.fight_dice(state, gear, helpers),
        sums.total(sums.fight_parts(state, keeper, gear)) - against,
        bool(sums.bonuses(state, gear, "wins-ties")),
        bool(sums.bonuses(state, gear, "armour")),
    )


def fight_odds(state: State, fight: Fight) -> Odds:
    space = state.keepers[fight.keeper].space
    against = sums.total(sums.monster_parts(state, fight.monster, space))
    return bout_odds(state, fight.keeper, fight.cards, len(sums.standing(state, space)) - 1, against)


def cards_at_risk(state: State, fight: Fight) -> Counter[str]:
    equipment = state.setup.cards.equipment
    return Counter(card for card in fight.cards if equipment[card].effects.keys() & {"one-use", "armour"})


def sensible_fights(state: State) -> list[Fight]:
    """The legal fights, best odds first, without those that another choice of cards beats at no more cost."""
    odds = {fight: fight_odds(state, fight) for fight in fights(state)}
    at_stake = {fight: cards_at_risk(state, fight) for fight in odds}

    def beats(one: Fight, other: Fight) -> bool:
        rivals = (one.keeper, one.monster) == (other.keeper, other.monster)
        return (
            rivals
            and odds[one].win >= odds[other].win
            and odds[one].lose <= odds[other].lose
            and at_stake[one] <= at_stake[other]
        )

    kept: list[Fight] = []
    for fight in sorted(
        odds,
        key=lambda fight: (-odds[fight].win, odds[fight].lose, at_stake[fight].total(), len(fight.cards)),
    ):
        if not any(beats(better, fight) for better in kept):
            kept.append(fight)
    return kept


def taunt_odds(state: State, taunt: Taunt) -> Fraction:
    against = sums.total(sums.monster_parts(state, taunt.monster, taunt.space))
    return contest(1, sums.total(sums.taunt_parts(state, taunt.keeper)) - against).win


def lead_odds(state: State, lead: Lead) -> dict[int, Fraction]:
    """The chance of each number of tourists that could follow."""
    bonus = sums.total(sums.lead_parts(state, lead.keeper))
    counts = Counter(sums.followers(face + bonus, state.tourists[lead.space]) for face in D6)
    return {count: Fraction(ways, len(D6)) for count, ways in counts.items()}


def results(state: State, action: Fight | Taunt | Lead) -> dict[int, Fraction]:
    """The chance of each result that the players could `Tell`."""
    if isinstance(action, Lead):
        return dict(sorted(lead_odds(state, action).items(), reverse=True))
    if isinstance(action, Taunt):
        chances = {1: taunt_odds(state, action), -1: 1 - taunt_odds(state, action)}
    else:
        space = state.keepers[action.keeper].space
        dice = sums.fight_dice(state, action.cards, len(sums.standing(state, space)) - 1)
        mine = sums.total(sums.fight_parts(state, action.keeper, action.cards))
        against = sums.total(sums.monster_parts(state, action.monster, space))
        chances = dict(zip((1, 0, -1), contest(dice, mine - against), strict=True))
    return {result: chance for result, chance in chances.items() if chance}


def action_under_way(state: State) -> Fight | Taunt | Lead | None:
    """The one whose first dice are awaited."""
    match step := state.step:
        case Step(kind="bout"):
            return Fight(step.keeper, step.card, step.gear)
        case Step(kind="taunt"):
            return Taunt(step.keeper, step.space, step.card)
        case Step(kind="lead"):
            return Lead(step.keeper, step.space)
    return None
