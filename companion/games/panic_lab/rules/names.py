"""Players' names, as they are kept and shown."""

import re
import unicodedata
from functools import lru_cache

from companion.errors import InputError

MAX_NAME_LETTERS = 24  # more would make a player card's tag too fine for a webcam

_BLANK_LETTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"  # they draw nothing, yet are no spaces
# Emoji, Persian and Indic scripts need a joiner between their own signs. Anywhere else it only hides.
_JOINERS = "\u200c\u200d"
_IDLE_JOINERS = re.compile(rf"(?<![^\x00-\u052f])[{_JOINERS}]+|[{_JOINERS}]+(?![^\x00-\u052f{_JOINERS}])")


def visible_text(typed: str) -> str:
    """Without spare spaces, and without characters that are invisible or change the direction of writing."""
    kept = "".join(
        letter
        for letter in typed
        if letter in _JOINERS or not (unicodedata.category(letter) == "Cf" or letter in _BLANK_LETTERS)
    )
    text = " ".join(_IDLE_JOINERS.sub("", " ".join(kept.split())).split())
    draws = any(unicodedata.category(letter)[0] not in "MZ" for letter in text)
    return unicodedata.normalize("NFC", text) if draws else ""


def tidy_name(typed: str) -> str:
    name = visible_text(typed)
    if not name:
        raise InputError("Type a name first.")
    if len(name) > MAX_NAME_LETTERS:
        raise InputError(f"{name[:40]!r} is too long. A name can have {MAX_NAME_LETTERS} letters at most.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError("That name has a character that cannot be shown.")
    return name


@lru_cache(1024)
def name_key(name: str) -> str:
    """The same for all ways of typing one player's name."""
    return (visible_text(name) or name).casefold()
