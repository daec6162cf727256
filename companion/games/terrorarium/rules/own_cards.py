"""A family's own card file: TOML in UTF-8, with each mistake named in its place."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from companion.errors import InputError, opening
from .cards import CardFile, Cards, card_id, standard_cards

MAX_BYTES = 200_000  # ten times what the most cards that a file may hold would need
KINDS = ("character", "monster", "equipment", "event")

# tomllib's time and memory grow with the square of a key's parts. A card's own keys have three at most.
_LONG_KEY = re.compile(r"""(?<![\w\\-])(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){30}""")
_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "is not something that can stand here. Check its spelling",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_long": "must be at most {max_length} letters long",
    "string_type": 'must be text in "quotes"',
    "too_long": "may have at most {max_length} entries",
    "too_short": "must not be empty",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_type": "must be a whole number",
    "dict_type": "must look like {{ word = 2 }}",
    "tuple_type": "must be a list",
    "literal_error": "must be 1. A newer file needs a newer companion",
    "value_error": "{error}",
}


def load_cards(path: Path | None = None) -> Cards:
    """The standard cards, with those of the file at `path` added."""
    if path is None:
        return standard_cards()
    with opening(path), path.open("rb") as file:
        return parse_cards(file.read(MAX_BYTES + 1), str(path))


def parse_cards(data: bytes, source: str) -> Cards:
    if len(data) > MAX_BYTES:
        raise InputError(f"{source} is over {MAX_BYTES // 1000} kB, which is too big for a card file.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f'{source} is not UTF-8 text. In a plain text editor, choose "Save as" and the encoding UTF-8.'
        ) from error
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise InputError(f"{source}, line {line}: a name has over 30 parts with dots between them.")
    try:
        entries = _plain_keys(tomllib.loads(text))
        own = CardFile.model_validate(_completed(entries))
    except ValidationError as error:
        # A misspelt field is also a missing one, and the misspelling is the better clue.
        first = min(error.errors(), key=lambda mistake: mistake["type"] != "extra_forbidden")
        raise InputError(f"{source}{_mistake(first, entries, text)}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not a card file in TOML: {error}.") from error
    _require_distinct(own, source, text)
    return Cards.of(standard_cards().as_file(), own)


def _plain_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    plain: dict[str, Any] = {}
    for typed, item in value.items():
        key = (
            typed.strip().casefold().replace("_", "-").replace("flavor", "flavour").replace("armor", "armour")
        )
        if key in plain:
            raise ValueError(f"{key} is spelt in two ways")
        plain[key] = _plain_keys([item] if key in KINDS and isinstance(item, dict) else item)
    return plain


def _completed(entries: dict[str, Any]) -> dict[str, Any]:
    """Completes each entry that names a standard card only to change its number of copies."""
    standard = standard_cards().as_file()
    completed = dict(entries)
    for kind in KINDS:
        if isinstance(entries.get(kind), list):
            known = {card.id: card.model_dump(exclude={"numbers"}) for card in getattr(standard, kind)}
            completed[kind] = [
                known.get(card_id(str(entry["name"])), {}) | entry
                if isinstance(entry, dict) and entry.keys() == {"name", "copies"}
                else entry
                for entry in entries[kind]
            ]
    return completed


def _place(kind: str, index: int, name: object, text: str, field: str = "") -> str:
    """Such as `, line 12, monster "Grub"`: the field's line if it is there, else the card's."""
    headers = list(re.finditer(rf"(?im)^[ \t]*\[\[?\s*{kind}\s*\]", text))
    card = f'{kind} "{" ".join(name.split())[:40]}"' if isinstance(name, str) else f"{kind} {index + 1}"
    if index >= len(headers):
        return f", {card}"
    start = headers[index].start()
    entry = re.split(r"\n[ \t]*\[\[", text[start:])[0]
    found = re.search(rf"(?im)^[ \t]*{re.escape(field)}\s*=", entry)
    line = text.count("\n", 0, start + (found.start() if found else 0)) + 1
    return f", line {line}, {card}"


def _mistake(error: ErrorDetails, entries: dict[str, Any], text: str) -> str:
    template = _COMPLAINTS.get(error["type"])
    complaint = template.format(**error.get("ctx", {})) if template else f"is wrong: {error['msg']}"
    stop = "" if complaint.endswith((".", "?")) else "."
    match error["loc"]:
        case (str(kind), int(index), *fields):
            entry = entries[kind][index]
            name = entry.get("name") if isinstance(entry, dict) else None
            place = _place(kind, index, name, text, str(fields[0]) if fields else "")
            return f"{place}: {'.'.join(map(str, fields)) or 'the card'} {complaint}{stop}"
        case (section, *_) if error["type"] == "extra_forbidden":
            return f": {section!r} is unknown. Start each card with one of [[{']], [['.join(KINDS)}]]."
    return f": {error['loc'][0]} {complaint}{stop}"


def _require_distinct(own: CardFile, source: str, text: str) -> None:
    if not any(getattr(own, kind) for kind in KINDS):
        raise InputError(f"{source} has no cards. Start each with a line such as [[monster]].")
    for kind in KINDS:
        seen = set()
        for index, card in enumerate(getattr(own, kind)):
            if card.id in seen:
                raise InputError(
                    f"{source}{_place(kind, index, card.name, text)}: an earlier {kind} has this name. "
                    "Use copies = 2 for two of a card."
                )
            seen.add(card.id)
