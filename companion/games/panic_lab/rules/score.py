"""The tokens."""

from collections.abc import Iterable, Mapping

TOKENS_TO_WIN = 5
GOALS = range(3, 11)  # what the players may choose instead
TARGETS = range(1, 11)  # what one player may be given instead


def champion(
    tokens: Mapping[str, int], goal: int = TOKENS_TO_WIN, targets: Mapping[str, int] | None = None
) -> str | None:
    """Those in `targets` have a goal of their own."""
    own = targets or {}
    return next((player for player, count in tokens.items() if count >= own.get(player, goal)), None)


def after_round(tokens: Mapping[str, int], winner: str | None, payers: Iterable[str]) -> dict[str, int]:
    return after_changes(tokens, {**dict.fromkeys(payers, -1), **({} if winner is None else {winner: 1})})


def after_changes(tokens: Mapping[str, int], changes: Mapping[str, int]) -> dict[str, int]:
    """Nobody owes a token."""
    return {**tokens, **{name: max(0, tokens.get(name, 0) + change) for name, change in changes.items()}}
