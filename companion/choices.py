"""What the commands and the page pass on to a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Choices:
    """What a user asks of `print` or `read`."""

    only: Sequence[str] = ()
    names: Sequence[str] = ()
    cards: Path | None = None
    size: str | None = None
    dice_mm: int | None = None
    kit_format: int | None = None
    calibration: bool = False
    """Whether the calibration sheet is added to whatever else is printed."""
    backs: bool = False
    """The same for the cards' backs."""
