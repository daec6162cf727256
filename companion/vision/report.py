"""What a game makes of one picture."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.vision.frame import Pixels


@dataclass(frozen=True)
class Report:
    fields: Mapping[str, object]
    """For JSON. `status` is "ok" or "refused"."""
    words: str
    marked: Callable[[], Pixels]
    """Draws what was found on the picture."""
