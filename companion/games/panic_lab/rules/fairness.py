"""Handicaps that give everybody the same chance of the game, found by playing many games in the mind.

Equal times would not do: a child who errs more often also pays more often.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from companion.errors import InputError
from companion.phrases import listed
from .checks import MAX_HANDICAP_MS
from .game import Game
from .paces import Attempt, Floats, Paces, paces_of
from .stories import ROUND_TAIL_S

MIN_ROUNDS = 3  # with fewer, a proposal would be our guess and not their play
_STEP_MS = 100
_GAMES, _LONGEST_GAME = 1500, 80  # a chance is then known to about 1 in 100
_TRIES = 24
_BLUR_S = 0.1  # nobody would take exactly as long again; guessed


@dataclass(frozen=True)
class Proposal:
    name: str
    handicap_ms: int
    chance: float
    """Of winning the game, if all take what is proposed."""
    usual_s: float
    claims: int
    """How many of their times it rests on."""


def proposals(game: Game, rounds: Sequence[Mapping[str, Attempt]]) -> list[Proposal]:
    """For those at the table, with their targets. The slowest gets no handicap."""
    names = [player.name for player in game.players]
    if len(names) < 2:
        raise InputError("Seat two players or more first.")
    if new := [name for name in names if sum(name in attempts for attempts in rounds) < MIN_ROUNDS]:
        raise InputError(
            f"I have too few times for {listed(new)}. Play or practise a few rounds of this game first."
        )
    paces = paces_of(names, rounds)
    games = _ImaginedGames(game, paces)
    usual_s = np.median(paces.times_s, axis=0)
    beside_the_others = paces.times_s - paces.times_s.mean(1, keepdims=True)
    luck_s = float(np.median(np.abs(beside_the_others - np.median(beside_the_others, axis=0)))) + _BLUR_S
    handicaps_s = _allowed(-usual_s)
    for attempt in range(_TRIES):
        lead = np.log(np.clip(games.chances(handicaps_s) * len(names), 1 / 4, 4))
        handicaps_s = _allowed(handicaps_s + lead * luck_s / (1 + attempt / 4))
    handicaps_ms = np.round(handicaps_s * 1000 / _STEP_MS).astype(int) * _STEP_MS
    chances = games.chances(handicaps_ms / 1000)
    columns = (names, handicaps_ms.tolist(), chances.tolist(), usual_s.tolist(), paces.claims)
    return [Proposal(*each) for each in zip(*columns, strict=True)]


def _allowed(handicaps_s: Floats) -> Floats:
    """If the largest is not enough for the slowest, the others still have an even race among themselves."""
    handicaps_s = handicaps_s - handicaps_s.min()
    excess_s = max(0, handicaps_s.max() - MAX_HANDICAP_MS / 1000)
    allowed: Floats = np.maximum(0, handicaps_s - excess_s)
    return allowed


class _ImaginedGames:
    """The luck is drawn once, so that two sets of handicaps are compared on the same games."""

    def __init__(self, game: Game, paces: Paces) -> None:
        random = np.random.default_rng(0)
        times_s = random.choice(paces.times_s, (_LONGEST_GAME, _GAMES))
        self._times_s = random.normal(times_s, _BLUR_S)
        self._wrong = random.random(times_s.shape) < paces.wrong_share
        self._goals = np.array([player.target or game.tokens_to_win for player in game.players])
        self._pays = np.array([not player.never_pays for player in game.players])

    def chances(self, handicaps_s: Floats) -> Floats:
        wins, open_games = np.zeros(len(self._goals)), np.arange(_GAMES)
        tokens = np.zeros((_GAMES, len(self._goals)), int)
        for all_times_s, all_wrong in zip(self._times_s, self._wrong, strict=True):
            times_s, wrong = all_times_s[open_games], all_wrong[open_games]
            right_s = np.where(wrong, np.inf, times_s)
            best_s = (right_s + handicaps_s).min(1, keepdims=True)
            end_s = np.maximum(right_s.min(1, keepdims=True) + ROUND_TAIL_S, best_s)
            tokens = np.maximum(0, tokens - (wrong & self._pays & (times_s < end_s)))
            tokens += ~wrong & (right_s + handicaps_s == best_s)
            won = tokens >= self._goals
            wins += won.sum(0)
            going_on = ~won.any(1)
            open_games, tokens = open_games[going_on], tokens[going_on]
            if not len(open_games):
                break
        return wins / max(1, wins.sum())
