"""How quick and how careful each player is, from the rounds that they have played.

A round ends soon after the first right hand, so a slow player's time is often never seen. An average of the times
that were seen would make a child look nearly as quick as a parent. So "not yet, when the round ended" counts too.

The times that were seen are kept as they are. Only the gaps are drawn from a model, so that where it does not suit
a family, their own rounds put it right. It says: log(time) = usual + shared × (the chase's hardness) + own × luck.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .played import Played
from .rounds import Verdict

Floats = NDArray[np.float64]

# What is taken for true of a player before any round. All are guesses, which a game or two outweigh.
_USUAL_LOG_S, _USUAL_SPREAD = math.log(5), 1.0
_SHARED, _SHARED_SPREAD = 0.25, 0.15
_OWN, _OWN_WORTH_ROUNDS = 0.25, 4
_WRONG_SHARE, _WRONG_WORTH_CLAIMS = 0.1, 6

_BELIEVABLE_S = (0.3, 60.0)  # a quicker hand was a guess, and a slower round had a pause in it
_MADE_UP_ROUNDS = (
    4  # wholly from the model, so that a handful of real ones is not taken for all that can happen
)
_SWEEPS = 300  # the first half only lets the fit settle

_DEVIATES = np.linspace(-8, 12, 801)
_RARITIES = np.array([-math.log(math.erfc(deviate / math.sqrt(2)) / 2) for deviate in _DEVIATES])


class Attempt(NamedTuple):
    """One player in one round."""

    seconds: float
    right: bool | None
    """None if they had not landed by then, when the round ended."""


@dataclass(frozen=True)
class Paces:
    """The last axis of each has the players."""

    times_s: Floats
    """Rounds as they may have gone if everybody had played each to its end."""
    wrong_share: Floats
    claims: list[int]
    """How many of their times were seen."""


def attempts_in(played: Played) -> dict[str, Attempt]:
    """Only where the camera was sure, and the players did not say otherwise."""
    ruling, round_ = played.ruling, played.round
    disputed = played.overruled and ruling.verdict is not Verdict.TOO_CLOSE
    if played.void or disputed or ruling.verdict is Verdict.UNCLEAR:
        return {}
    attempts = {
        c.player: Attempt(round(c.stop.landed_at - round_.rolled_at, 2), c.right) for c in ruling.credited
    }
    if any(claim.right for claim in ruling.claims):  # any other round ended when they gave up
        perhaps_landed = {name for doubt in ruling.doubts for name in doubt.players}
        perhaps_landed |= {name for claim in ruling.claims for name in claim.stop.likely_players}
        not_yet = Attempt(round(round_.ended_at - round_.rolled_at, 2), None)
        attempts = {
            each.name: not_yet for each in played.players if each.name not in perhaps_landed
        } | attempts
    return attempts


def paces_of(names: Sequence[str], rounds: Sequence[Mapping[str, Attempt]]) -> Paces:
    """Each sweep draws the unseen times and each chase's hardness, and fits the players to them again."""
    random = np.random.default_rng(0)
    table = [[attempts.get(name) for name in names] for attempts in (*rounds, *[{}] * _MADE_UP_ROUNDS)]
    there = np.array([[each is not None for each in row] for row in table])
    unseen = np.array([[each is not None and each.right is None for each in row] for row in table])
    wrong = np.array([[each is not None and each.right is False for each in row] for row in table]).sum(0)
    noted = np.log(np.clip([[each.seconds if each else 1 for each in row] for row in table], *_BELIEVABLE_S))

    usual = (noted * there).sum(0) / there.sum(0)
    shared, own = np.full(len(names), _SHARED), np.full(len(names), _OWN)
    hardness, drawn = np.zeros((len(table), 1)), []
    for _ in range(_SWEEPS):
        expected = usual + shared * hardness
        times = np.where(unseen, expected + own * _drawn_above((noted - expected) / own, random), noted)
        weight = there / own**2
        sureness = 1 + (weight * shared**2).sum(1, keepdims=True)
        hardness = (weight * shared * (times - usual)).sum(1, keepdims=True) / sureness
        hardness += random.standard_normal(hardness.shape) / np.sqrt(sureness)
        usual = _slope(np.ones_like(hardness), times - shared * hardness, weight, _USUAL_LOG_S, _USUAL_SPREAD)
        shared = _slope(hardness, times - usual, weight, _SHARED, _SHARED_SPREAD)
        squares = (there * (times - usual - shared * hardness) ** 2).sum(0)
        own = np.sqrt((squares + _OWN_WORTH_ROUNDS * _OWN**2) / (there.sum(0) + _OWN_WORTH_ROUNDS))
        had_they_played = usual + shared * hardness + own * random.standard_normal(times.shape)
        drawn.append(np.where(there, times, had_they_played))

    claims = (there & ~unseen).sum(0)
    wrong_share = (wrong + _WRONG_SHARE * _WRONG_WORTH_CLAIMS) / (claims + _WRONG_WORTH_CLAIMS)
    return Paces(np.exp(np.concatenate(drawn[_SWEEPS // 2 :])), wrong_share, claims.tolist())


def _drawn_above(floors: Floats, random: np.random.Generator) -> Floats:
    """Standard normal draws, each above its floor. Beyond any floor, -log(the chance to be further) is exponential."""
    rarities = np.interp(floors, _DEVIATES, _RARITIES) + random.standard_exponential(floors.shape)
    draws: Floats = np.maximum(floors, np.interp(rarities, _RARITIES, _DEVIATES))
    return draws


def _slope(cause: Floats, effect: Floats, weight: Floats, guess: float, spread: float) -> Floats:
    """Least squares for each player, pulled towards a guess."""
    total, sureness = (weight * cause * effect).sum(0), (weight * cause**2).sum(0)
    slopes: Floats = (total + guess / spread**2) / (sureness + 1 / spread**2)
    return slopes
