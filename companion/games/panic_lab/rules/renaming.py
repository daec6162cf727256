"""One name put in the place of another, all through the plain data of a round."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from .chase import Chase, Roll
from .rounds import RingTile

_Data = TypeVar("_Data")
_NAMELESS = (RingTile, Roll, Chase)  # their words are those of tiles, and a player may be called "red"


def renamed(data: _Data, was: str, name: str) -> _Data:
    """Goes through dataclasses and tuples. Parts that were one object stay one."""
    in_a_sentence = re.compile(rf"(?<!\w){re.escape(was)}(?!\w)")
    done: dict[int, Any] = {}

    def swapped(part: Any, field: str = "") -> Any:
        if type(part) is str:
            if field == "quote":
                return in_a_sentence.sub(lambda _: name, part)
            return name if part == was and field != "type" else part
        if type(part) is tuple:
            return tuple(map(swapped, part))
        if not is_dataclass(part) or isinstance(part, (type, *_NAMELESS)):
            return part
        if id(part) not in done:
            parts = {each.name: swapped(getattr(part, each.name), each.name) for each in fields(part)}
            done[id(part)] = replace(part, **parts)
        return done[id(part)]

    result: _Data = swapped(data)
    return result
