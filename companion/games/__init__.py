"""One folder for each game. Its `entry` gives a `GameEntry`, which imports its work late to keep --help quick."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from companion.choices import Choices

if TYPE_CHECKING:
    from calibration.lens import Lens
    from companion.media.frame import Pixels
    from companion.web.game_page import GamePage
    from printables.kit import Paper


@dataclass(frozen=True)
class Report:
    """What a game makes of one picture."""

    fields: Mapping[str, object]
    """For JSON. `status` is "ok" or "refused"."""
    words: str
    marked: Callable[[], Pixels]
    """Draws what was found on the picture."""
    needs_colour: bool = False
    """The picture was grey, and shows something that takes colour to make out."""


Reporter = Callable[["Pixels", "Lens | None"], Report]


@dataclass(frozen=True)
class GameEntry:
    name: str
    """In commands and addresses, and as the kind of its games in the records."""
    title: str
    write_kit: Callable[[Path, Paper, Choices], Path]
    """Into a folder. It returns the PDF's path."""
    reporter: Callable[[Choices], Reporter]
    page: Callable[[], type[GamePage]]
    options: Sequence[str] = ()
    """Those that only some games take, such as `--name` and `--cards`."""
    advice: Callable[[Choices], str] = lambda choices: ""
    """What `print` says about the kit that it has made."""
    reads_grey: bool = False
    """Whether `read` may try a picture in grey first, which decodes in under half the time."""
