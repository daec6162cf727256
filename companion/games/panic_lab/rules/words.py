"""Tiles, chases and verdicts in plain words."""

from companion.phrases import count_of
from .chase import ROOMS, VENT, Chase, ChaseMove, Outcome
from .rounds import Ruling, Verdict


def tile_in_words(tile: str | None) -> str:
    if tile is None:
        return "a hidden tile"
    if tile == VENT:
        return "a vent"
    kind, _, detail = tile.partition(":")
    if tile in ROOMS:
        return f"the {detail} room"
    return f"the {detail} lab" if kind == "lab" else f"a {_traits(tile)} amoeba"


def explain(chase: Chase) -> list[str]:
    """One sentence for each thing that happens on the way."""
    sentences = [f"A {_traits(chase.path[0].wanted)} amoeba leaves its lab."]
    skipped = 0
    for before, step in zip(chase.path, chase.path[1:], strict=False):
        match step.move:
            case ChaseMove.IN_VENT:
                skipped += 1
            case ChaseMove.LEAVE_VENT:
                way_out = f"out after {count_of(skipped, 'tile')}" if skipped else "out of the one beside it"
                sentences.append(f"Into the vent, {way_out}.")
                skipped = 0
            case ChaseMove.MUTATE:
                (gained,) = set(_traits(step.wanted).split()) - set(_traits(before.wanted).split())
                sentences.append(f"Through a room: now {gained}.")
            case ChaseMove.FIND:
                sentences.append(f"Found: {_traits(step.wanted)}.")
            case ChaseMove.VANISH:
                sentences.append("A fourth pass through a room is too much: it vanishes there.")
    if chase.outcome is Outcome.ENDLESS:
        sentences.append("It goes round for ever, because a tile is missing from the ring.")
    return sentences


def headline(ruling: Ruling) -> str:
    return (
        f"{ruling.winner} wins"
        if ruling.verdict is Verdict.WON
        else ruling.verdict.replace("-", " ").capitalize()
    )


def _traits(amoeba: str) -> str:
    return amoeba.removeprefix("amoeba:").replace("-", " ")
