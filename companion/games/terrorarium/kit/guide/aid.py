"""The one page to keep on the table."""

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_WIDTH_MM, Kit
from printables.pen import Pen
from ...rules.board import BOARD
from ...rules.cards import Cards
from ...rules.rulebook import RULES
from ..art import brush as c
from .parts import PANEL, TEXT_MM, draw_heading, draw_icon
from .rules import PHASE_ICONS

_PHASES = {
    "return": "A d20 places each keeper who has sat out a round.",
    "roam": "One rune. Each monster takes that path, if it has one.",
    "event": "Draw one, and play it now.",
    "escape": "The d4 says how many. Draw each, and place it by a d20.",
    "trade": "Swap on a shared space, or sacrifice a tourist for a card.",
    "move": "Up to your speed. End on a monster, and you must fight.",
    "act": "Fight, taunt or lead, or else pass.",
    "eat": "As many as its appetite. If a keeper is there, it fights instead.",
}
_ACTIONS = {
    "Fight": (
        "d6 + strength + up to 2 cards, and a d6 for each teammate, against its d6 + strength.",
        "Higher: caged. Equal: both stay. Lower: knocked out.",
    ),
    "Taunt": (
        "From one path away: d6 + charisma, against its d6 + strength.",
        "Higher: it comes to your space.",
    ),
    "Lead": ("From one path away: d6 + charisma + equipment.", "Every 2 points bring a tourist."),
    "Equipment": ("Draw one for each three tourists that you save.", "Hold 3 at most."),
    "All knocked out": ("Go to the parking lot, and sit out the next round.", "Keep one card each."),
}
_QUICK_START = (
    "Cut out the six sheets of the board, and tape their backs. Cut out the markers. Then start the companion, "
    "choose Terrorarium and pick your keepers. It rolls the dice, deals the cards and lists the markers to move.",
)
_COLUMN_MM = 92
_MOST_MONSTERS = 12


def add_aid(kit: Kit, cards: Cards, *, quick: bool = False) -> None:
    """The `quick` kit has no other page to read, and no cards or dice."""
    pen = kit.new_page(
        "Player aid", "Keep enough tourists alive to the end, and at least one keeper on the board."
    )
    y = draw_heading(pen, "A round", 0)
    for number, (phase, icon) in enumerate(PHASE_ICONS.items(), 1):
        draw_icon(pen, icon, 7.5, y + 8, 15)
        pen.text(f"{number}. {RULES[phase].title}", 18, y + 4.4, 4.6, Font.TITLE)
        pen.paragraph(_PHASES[phase], 18, y + 5.3, _COLUMN_MM - 18, TEXT_MM)
        y += 18.5
    _draw_actions(pen, AREA_WIDTH_MM - _COLUMN_MM)
    for rune, name in enumerate(BOARD.runes, 1):
        x = (rune - 1) * AREA_WIDTH_MM / len(BOARD.runes)
        draw_icon(pen, f"rune:{rune}", x + 7.5, 168, 16)
        pen.text(name, x + 16, 169.5, 4.2, Font.TITLE)
    if quick:
        y = draw_heading(pen, "Your first game", 179)
        for text in (
            *_QUICK_START,
            f"Our long weekend. {RULES['weekend'].ours}",
            f"The standard game. {RULES['end'].text}",
        ):
            y = pen.paragraph(text, 0, y, AREA_WIDTH_MM, TEXT_MM) + 2
        return
    y = draw_heading(pen, "The monsters", 179)
    for place, monster in enumerate(list(cards.monsters.values())[:_MOST_MONSTERS]):
        x, top = place % 4 * 48, y + place // 4 * 20
        draw_icon(pen, f"monster:{monster.id}", x + 9, top + 9.5, 18)
        pen.text(monster.name, x + 20, top + 6, 4, Font.BOLD, max_width=26)
        pen.text(f"strength {monster.strength}", x + 20, top + 11, TEXT_MM)
        pen.text(f"appetite {monster.appetite}", x + 20, top + 15.5, TEXT_MM)


def _draw_actions(pen: Pen, x: float) -> None:
    pen.draw(outlines.rect(x, 0, _COLUMN_MM, 155, 4), PANEL)
    y = 3.0
    for title, (how, result) in _ACTIONS.items():
        y = pen.paragraph(how, x + 4, draw_heading(pen, title, y, x + 4), _COLUMN_MM - 8, 3.9)
        y = pen.paragraph(result, x + 4, y + 0.5, _COLUMN_MM - 8, 3.9, Font.BOLD, c.WINE) + 4.5
