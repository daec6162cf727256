"""The bots. Each is asked only when the game waits for a choice."""

from random import Random
from typing import Protocol

from .. import fights, sums, trading
from ..actions import calls
from ..board import steps_from, within
from ..moves import Concede, Done, Fight, Give, Keep, Lead, Move, PutBack, Taunt, Use, Walk
from ..reducer import legal_moves
from ..state import State
from .planning import Job, Planner
from .weighing import Bouts, card_worth

GADGET_FROM = 2  # tourists that a dart or a decoy must save
FETCHING_ROUNDS = 4  # in which the herding bot leaves its camp to bring tourists in


class Bot(Protocol):
    def choose(self, state: State) -> Move: ...


class RandomBot:
    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, state: State) -> Move:
        return self._random.choice(list(legal_moves(state)))


class CarefulBot:
    """Plans each round for the whole team. It can take over at any point, with one set of cards."""

    def __init__(self) -> None:
        self._bouts = Bouts()
        self._planner: Planner
        self._plan: dict[str, Job] = {}

    def choose(self, state: State) -> Move:
        kind = state.step.kind
        if state.is_hopeless():
            return Concede()
        if kind in ("keep", "put-back"):
            equipment = state.setup.cards.equipment
            cards = sorted(trading.cards_at_stake(state), key=lambda card: card_worth(equipment[card]))
            return Keep(cards[-1]) if kind == "keep" else PutBack(cards[0])
        if kind == "trade":
            return self._trade_or_walk(state)
        if state.battle or state.must_fight:
            return self._fight(state, state.battle.space if state.battle else state.must_fight[0])
        return self._act(state)

    def job_of(self, keeper: str) -> Job:
        """Why the bot has just sent a keeper where it did."""
        return self._plan[keeper]

    def _trade_or_walk(self, state: State) -> Move:
        if state.phase == "trade" or not self._plan:
            self._planner = Planner(state, self._bouts)
            if state.phase == "trade" and (trade := self._trade(state)):
                return trade
            self._plan = self._make_plan(state)
        name = next(name for name in self._plan if name not in state.moved)
        return Walk(name, self._plan[name].space if sums.walks_left(state) else state.keepers[name].space)

    def _make_plan(self, state: State) -> dict[str, Job]:
        return self._planner.plan()

    def _trade(self, state: State) -> Use | Give | None:
        for name in state.on_board():
            keeper = state.keepers[name]
            for card in keeper.hand:
                for use in trading.uses(state, name, card):
                    if not use.space or self._planner.threat(use.space) >= GADGET_FROM:
                        return use
            for other in state.keepers_on(keeper.space):
                if len(keeper.hand) > len(state.keepers[other].hand) + 1:
                    return Give(name, keeper.hand[0], other)
        return None

    def _fight(self, state: State, space: int) -> Fight:
        """The weakest monster first, since its cage may bring equipment for the next."""
        against, monster = min(
            (sums.total(sums.monster_parts(state, monster, space)), monster)
            for monster in fights.foes(state, space)
        )
        team = sums.standing(state, space)
        able = [name for name in fights.fighters(state) if name in team]
        bout, fighter = max((self._bouts.of(state, name, len(team) - 1, against), name) for name in able)
        return Fight(fighter, monster, bout.gear)

    def _act(self, state: State) -> Move:
        planner = None
        for name in state.on_board():
            open_calls = list(calls(state, name))
            job = self._plan.get(name)
            if job and job.call in open_calls:
                return job.call
            if open_calls:
                planner = planner or Planner(state, self._bouts)
                if call := self._free_call(planner, name, open_calls):
                    return call
        return Done()

    def _free_call(self, planner: Planner, name: str, open_calls: list[Lead | Taunt]) -> Move | None:
        here = [planner.state.keepers[name].space]
        jobs = [
            job for job in planner.leads(name, here) + planner.taunts(name, here) if job.call in open_calls
        ]
        best = max(jobs, key=lambda job: job.worth, default=None)
        return best.call if best and best.worth > 0 else None


class HerdingBot(CarefulBot):
    """The dull plan, to check that it does not pay: fetch the tourists onto one space, then all sit there.

    It fights and uses its cards as well as the careful bot does, and calls back strays within reach.
    """

    def _make_plan(self, state: State) -> dict[str, Job]:
        camp = state.biggest_crowd()
        steps = steps_from(camp)
        plan: dict[str, Job] = {}
        for name in state.on_board():
            spaces = sums.walkable(state, name)
            clear = [space for space in spaces if space == camp or space not in state.monsters] or spaces
            home = min(clear, key=steps.__getitem__)
            plan[name] = Job(0.0, (name,), home, home)
            if state.round <= FETCHING_ROUNDS:
                fetched = {job.target for job in plan.values() if job.call}
                errands = [
                    Job(state.tourists[at] - steps[at], (name,), space, at, Lead(name, at))
                    for space in clear
                    for at in within(space, 1)
                    if state.tourists[at] and steps[at] > steps[space] and at not in fetched
                ]
                plan[name] = max(errands, key=lambda job: job.worth, default=plan[name])
        return plan

    def _free_call(self, planner: Planner, name: str, open_calls: list[Lead | Taunt]) -> Move | None:
        state = planner.state
        steps = steps_from(state.biggest_crowd())
        here = steps[state.keepers[name].space]
        leads = [call for call in open_calls if isinstance(call, Lead) and steps[call.space] > here]
        return max(leads, key=lambda lead: state.tourists[lead.space], default=None)
