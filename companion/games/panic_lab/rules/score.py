"""The tokens."""

from collections.abc import Iterable, Mapping

TOKENS_TO_WIN = 5


def champion(tokens: Mapping[str, int]) -> str | None:
    return next((player for player, count in tokens.items() if count >= TOKENS_TO_WIN), None)


def after_round(tokens: Mapping[str, int], winner: str | None, payers: Iterable[str]) -> dict[str, int]:
    """The tokens after a round. A round that follows a fifth token starts a new game."""
    after = dict.fromkeys(tokens, 0) if champion(tokens) else dict(tokens)
    for player in payers:
        after[player] = max(0, after.get(player, 0) - 1)
    if winner is not None:
        after[winner] = after.get(winner, 0) + 1
    return after
