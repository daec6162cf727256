"""The rules sheet."""

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_HEIGHT_MM, AREA_WIDTH_MM, Kit
from printables.pen import Pen
from ...rules.chase import MAX_PLAYERS, VENT
from ...rules.score import TOKENS_TO_WIN
from ..art import faces as art
from ..art.amoebas import draw_amoeba
from . import parts
from .parts import TEXT_MM

_CREDIT = (
    "Panic Lab is a game by Dominique Ehrhard, published by Gigamic. This kit is unofficial, and neither of "
    "them made or approved it. Its pictures and words are our own. If you like the game, buy the real box."
)
_DICE_NOTES = {
    "lab:blue:clockwise": "Its lab, and its way round the ring: white is clockwise, black counterclockwise.",
    "colour:red": "Its colour: red (one eye) or purple (two eyes, spiky).",
    "shape:tentacled": "Its shape: tentacled or crawling.",
    "pattern:spotted": "Its pattern: striped or spotted.",
}
_TILE_NOTES = (
    (
        ("amoeba:red-tentacled-spotted", "amoeba:purple-crawling-striped"),
        "Amoebas",
        "The first one that matches in colour, shape and pattern is the answer. Its twin further on is "
        "wrong. Other amoebas and other labs do nothing.",
    ),
    (
        (VENT, VENT),
        "Vents",
        "The amoeba dives in, skips every tile up to the next vent, rooms too, and climbs out there. "
        "Carry on in the same direction with the tile after that vent.",
    ),
    (
        ("mutate:colour", "mutate:shape", "mutate:pattern"),
        "Mutation rooms",
        "Each flips the amoeba’s colour, shape or pattern, every time it goes through. From there on, hunt "
        "the changed amoeba. At its fourth pass through any room it vanishes, and that room is the answer.",
    ),
)


def add_rules_page(kit: Kit, printing: str, room: str) -> None:
    """`printing` says which pages to print, and `room` how much table and height the game needs."""
    pen = kit.new_page("Rules", "Print single-sided, at 100%. Keep this page: it has nothing to cut.")
    _draw_title(pen)
    pen.text(printing, 0, 33, 4, Font.BOLD, parts.ACCENT)
    pen.text(room, 0, 37.6, TEXT_MM)
    y = parts.draw_heading(pen, "1  Lay the ring, and roll", 0, 41)
    y = pen.paragraph(
        "Shuffle the 25 tiles and lay them face up, side by side, in a ring. It stays for the whole game. "
        "Draw lots for the first roller, who throws all four dice inside the ring. They describe the "
        "runaway:",
        *(0, y, AREA_WIDTH_MM, TEXT_MM),
    )
    for column, (face, note) in enumerate(_DICE_NOTES.items()):
        middle = (column + 0.5) * AREA_WIDTH_MM / len(_DICE_NOTES)
        parts.draw_die(pen, face, middle, y + 13, 18)
        pen.paragraph(note, middle - 22, y + 24.5, 44, 3.3, align="centre")
    y = _draw_chase_rules(pen, y + 43)
    y = _draw_scoring(pen, y + 2)
    parts.draw_note(
        pen,
        "Easier games",
        "For a first game, or with young players, leave out the three rooms. Easier still: leave out the "
        "vents too.",
        *(0, y + 3, AREA_WIDTH_MM),
    )
    pen.paragraph(_CREDIT, 0, AREA_HEIGHT_MM - 9, AREA_WIDTH_MM, 3, Font.ITALIC, max_height=9)


def _draw_title(pen: Pen) -> None:
    pen.draw(outlines.rect(0, 2, AREA_WIDTH_MM, 26, 4), parts.PANEL)
    pen.text("Panic Lab", 6, 16, 12, Font.TITLE, art.TEAL)
    pen.text(f"An amoeba has escaped. Catch it first! For 2 to {MAX_PLAYERS} players.", 6, 23.5, 4)
    runaways = (
        ("purple", "tentacled", "striped"),
        ("red", "crawling", "spotted"),
        ("purple", "crawling", "spotted"),
    )
    for place, traits in enumerate(runaways):
        with pen.at(127 + 24 * place, 15, 0.27):
            draw_amoeba(pen, *traits)


def _draw_chase_rules(pen: Pen, y: float) -> float:
    y = parts.draw_heading(pen, "2  Chase it with your eyes", 0, y)
    text = "Everyone at once: start at its lab, and go round the ring the way that the arrow turns, one tile at a time."
    y = pen.paragraph(text, 0, y, AREA_WIDTH_MM, TEXT_MM) + 2
    for tiles, title, note in _TILE_NOTES:
        pen.draw(outlines.rect(0, y, AREA_WIDTH_MM, 23, 3), parts.PANEL)
        for place, tile in enumerate(tiles):
            parts.draw_tile(pen, tile, 31 + 19 * (place - (len(tiles) - 1) / 2), y + 11.5, 17.5)
        parts.draw_note(pen, title, note, 63, y + 1.3, AREA_WIDTH_MM - 66)
        y += 25
    return y


def _draw_scoring(pen: Pen, y: float) -> float:
    for token in range(TOKENS_TO_WIN):
        with pen.at(AREA_WIDTH_MM - 7 - 9.5 * token, y + 17 + 3 * (token % 2), 0.14):
            art.draw_token_art(pen)
    y = parts.draw_heading(pen, "3  Put your hand on it", 0, y)
    return pen.paragraph(
        "The first hand on the answer takes a token, and that player rolls next. Each player whose hand is "
        "on another tile gives a token back, if they have one. A right hand that comes late wins nothing "
        f"and loses nothing. If nobody wins, the same player rolls again. The first to {TOKENS_TO_WIN} "
        "tokens wins the game.",
        *(0, y, AREA_WIDTH_MM - 58, TEXT_MM),
    )
