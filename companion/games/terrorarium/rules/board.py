"""The park: its spaces and paths, where they are printed, and how far apart they are."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

SPACES = range(1, 21)
Box = tuple[float, float, float, float]
"""x, y, width and height, in mm from the assembled board's top left."""


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Space(Checked):
    number: int
    name: str
    box: Box
    outer: bool = False
    """Tourists start here."""

    @property
    def centre(self) -> tuple[float, float]:
        x, y, width, height = self.box
        return x + width / 2, y + height / 2


class Path(Checked):
    ends: tuple[int, int]
    rune: int
    rune_at: tuple[float, float]


class Board(Checked):
    sheet_mm: tuple[float, float]
    sheets: tuple[int, int]
    corner_mm: float
    track: Box
    parking: Box
    runes: tuple[str, str, str, str, str, str]
    spaces: tuple[Space, ...]
    paths: tuple[Path, ...]

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if [space.number for space in self.spaces] != list(SPACES):
            raise ValueError("the spaces must be numbered 1 to 20, in order")
        signs = [(end, path.rune) for path in self.paths for end in path.ends]
        if len(set(signs)) < len(signs):
            raise ValueError("a space has the same rune twice")
        return self

    def space(self, number: int) -> Space:
        return self.spaces[number - 1]


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))


BOARD = Board.model_validate(read_data("board"))

EXITS: dict[int, dict[int, int]] = {
    space: {
        path.rune: sum(path.ends) - space
        for path in sorted(BOARD.paths, key=lambda path: path.rune)
        if space in path.ends
    }
    for space in SPACES
}
"""For each space, where each of its runes leads, in the runes' order."""


@cache
def steps_from(start: int, closed: int = 0) -> dict[int, int]:
    """The fewest steps to each space that can be reached without the paths that bear the `closed` rune."""
    steps = {start: 0}
    queue = [start]
    for space in queue:
        for rune, neighbour in EXITS[space].items():
            if rune != closed and neighbour not in steps:
                steps[neighbour] = steps[space] + 1
                queue.append(neighbour)
    return steps


@cache
def within(start: int, reach: int, closed: int = 0) -> tuple[int, ...]:
    """The spaces at most `reach` steps away, nearest first, so `start` leads."""
    return tuple(space for space, steps in steps_from(start, closed).items() if steps <= reach)
