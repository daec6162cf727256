"""Shares out a round's jobs among the keepers: who goes where, and what each does there."""

from itertools import combinations
from typing import NamedTuple

from .. import sums
from ..board import EXITS, SPACES, steps_from, within
from ..moves import Lead, Taunt
from ..odds import D6, contest
from ..state import GROUP, HAND_LIMIT, State
from .weighing import CAGED, PARKED, WIPED_OUT, Bouts

SPACE_TO_GUARD = 0.7  # each space that no longer needs a guard is worth this many tourists
ROUNDS_AHEAD = 2  # a crowd tends to stay together for this many rounds
CARD = 0.25  # an equipment card is worth this many tourists
FAR = 0.04  # a tourist costs this for each step from the middle of them all
TEAMS_FROM = 0.1  # a lone keeper's chance of defeat at which a second one is worth a thought


class Job(NamedTuple):
    worth: float
    """For each keeper that it takes."""
    team: tuple[str, ...]
    space: int
    target: int
    """The space whose trouble it deals with."""
    call: Lead | Taunt | None = None


class Planner:
    def __init__(self, state: State, bouts: Bouts) -> None:
        self.state, self.bouts = state, bouts
        self.strengths: dict[int, list[int]] = {}
        self.hunger = [0] * len(state.tourists)
        for space, monsters in state.monsters.items():
            self.strengths[space] = sorted(sums.total(sums.monster_parts(state, m, space)) for m in monsters)
            self.hunger[space] = sums.hunger(state, space)
        self.crowds = [space for space in SPACES if state.tourists[space]]
        self.on_board = len(state.on_board())
        self.future = min(
            1.0, (state.setup.rounds - state.round) / 3
        )  # near the end, only the tourists count
        self.dangerous_crowd, self.danger = self._crowd_dangers()
        self.middle = steps_from(min(SPACES, key=self._remoteness))

    def _remoteness(self, space: int) -> int:
        steps, tourists = steps_from(space), self.state.tourists
        return sum([steps[crowd] * tourists[crowd] for crowd in self.crowds])

    def _crowd_dangers(self) -> tuple[int, float]:
        """The smallest crowd that an event still to come would punish, and the chance of that soon."""
        events, deck = self.state.setup.cards.events, self.state.decks["event"]
        sizes = [
            events[name].effects["crowds-eaten"] for name in deck if "crowds-eaten" in events[name].effects
        ]
        return (min(sizes), min(1.0, ROUNDS_AHEAD * len(sizes) / len(deck))) if sizes else (0, 0.0)

    def worth(self, space: int, tourists: int) -> float:
        """Of that many tourists on a space that nobody guards this round."""
        left = tourists - self.hunger[space]
        if left <= 0:
            return 0.0
        risk = self.danger * (left // 2) if left >= self.dangerous_crowd else 0.0
        return left - self.future * (risk + SPACE_TO_GUARD + FAR * self.middle[space] * left)

    def threat(self, space: int) -> int:
        return min(self.state.tourists[space], self.hunger[space])

    def risk(self, team: tuple[str, ...]) -> float:
        spare = self.on_board - len(team)
        return self.future * PARKED * len(team) + (WIPED_OUT, WIPED_OUT / 8, 0.0)[min(spare, 2)]

    def fight(self, team: tuple[str, ...], space: int) -> tuple[float, float]:
        """What it is worth in all, and the chance of defeat."""
        state, strengths = self.state, self.strengths[space]
        caged, defeat = self.bouts.battle(state, team, strengths)
        tourists = state.tourists[space]
        room = sum([len(state.keepers[name].hand) < HAND_LIMIT for name in team]) + 0.5
        prize = CAGED * (1 + bool(tourists)) + CARD * room * (tourists // GROUP) / len(strengths)
        return self.threat(space) * (1 - defeat) + self.future * caged * prize - defeat * self.risk(
            team
        ), defeat

    def _fights(self, reach: dict[str, tuple[int, ...]]) -> list[Job]:
        jobs = []
        for space in self.strengths:
            near = [name for name, spaces in reach.items() if space in spaces]
            safest = 1.0
            for size in range(1, min(len(near), 3) + 1):
                if safest < TEAMS_FROM or (size > 1 and not self.threat(space) and self.on_board > 2):
                    break
                for team in combinations(near, size) if size < 3 else [tuple(near[:3])]:
                    worth, defeat = self.fight(team, space)
                    safest = min(safest, defeat)
                    jobs.append(Job(worth / size, team, space, space))
        return jobs

    def leads(self, name: str, stands: tuple[int, ...] | list[int]) -> list[Job]:
        state = self.state
        if "no-leading" in state.effects:
            return []
        bonus, paths = sums.total(sums.lead_parts(state, name)), sums.lead_reach(state, name)
        jobs = []
        for crowd in self.crowds:
            there = state.tourists[crowd]
            counts = [sums.followers(face + bonus, there) for face in D6[1::3]]  # a low roll and a high one
            leaving = sum([self.worth(crowd, there - n) for n in counts]) / 2 - self.worth(crowd, there)
            for space in within(crowd, paths)[1:]:
                if space in stands:
                    here = state.tourists[space]
                    coming = sum([self.worth(space, here + n) for n in counts]) / 2 - self.worth(space, here)
                    jobs.append(Job(leaving + coming, (name,), space, crowd, Lead(name, crowd)))
        return jobs

    def taunts(self, name: str, stands: tuple[int, ...] | list[int]) -> list[Job]:
        state = self.state
        if "no-taunting" in state.effects:
            return []
        jeer = sums.total(sums.taunt_parts(state, name))
        jobs = []
        for space, monsters in state.monsters.items():
            if len(monsters) == 1 and (near := [at for at in EXITS[space].values() if at in stands]):
                against = self.strengths[space][0]
                bout = self.bouts.of(state, name, 0, against)
                gain = self.threat(space) + self.future * CAGED * bout.win - bout.lose * self.risk((name,))
                worth = float(contest(1, jeer - against).win) * gain
                jobs.append(Job(worth, (name,), near[0], space, Taunt(name, space, monsters[0])))
        return jobs

    def plan(self) -> dict[str, Job]:
        """A job for each keeper. Those who have moved take theirs where they stand."""
        state = self.state
        reach: dict[str, tuple[int, ...]] = {name: (state.keepers[name].space,) for name in state.moved}
        reach |= {name: sums.walkable(state, name) for name in state.on_board() if name not in reach}
        jobs = self._fights(reach)
        for name, spaces in reach.items():
            clear = [space for space in spaces if space not in state.monsters]
            jobs += self.leads(name, clear) + self.taunts(name, clear)
        plan: dict[str, Job] = {}
        handled: set[int] = set()
        walks = sums.walks_left(state)
        for job in sorted(jobs, key=lambda job: -job.worth):
            if job.worth <= 0 or len(plan) == len(reach):
                break
            touched = {job.target, job.space} if isinstance(job.call, Lead) else {job.target}
            if handled.isdisjoint(touched) and plan.keys().isdisjoint(job.team) and self._walks(job) <= walks:
                walks -= self._walks(job)
                handled |= touched
                plan |= dict.fromkeys(job.team, job)
        for name in reach:
            if name not in plan:
                plan[name] = self._spare_job(name, reach[name] if walks else reach[name][:1], plan)
                walks -= self._walks(plan[name])
        return plan

    def _walks(self, job: Job) -> int:
        return sum([self.state.keepers[name].space != job.space for name in job.team])

    def _spare_job(self, name: str, spaces: tuple[int, ...], plan: dict[str, Job]) -> Job:
        """Backs up a fight, or else waits among the tourists."""

        def worth(space: int) -> float:
            if space not in self.strengths:
                return -0.01 * self.middle[space]
            team = tuple(other for other, job in plan.items() if job.space == space)
            return self.fight((*team, name), space)[0] - (self.fight(team, space)[0] if team else 0.0)

        space = max(spaces, key=worth)
        return Job(0.0, (name,), space, space)
