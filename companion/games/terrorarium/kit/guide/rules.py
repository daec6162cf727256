"""The illustrated rulebook. Its rules are those that the page and each refusal quote."""

from collections.abc import Mapping

from printables import outlines
from printables.fonts import Font
from printables.kit import AREA_HEIGHT_MM, AREA_WIDTH_MM, Kit
from printables.pen import Pen
from ...rules.board import BOARD, EXITS
from ...rules.cards import DIFFICULTIES, KEEPERS, Cards, level, standard_cards
from ...rules.rulebook import RULES
from ..art import brush as c
from ..art.park import draw_rune_sign, draw_space, slots
from .parts import PANEL, TEXT_MM, draw_heading, draw_icon, draw_table

PHASE_ICONS = {
    "return": "d20:12",
    "roam": "rune:4",
    "event": "event:full-moon",
    "escape": "d4:2",
    "trade": "equipment:big-net",
    "move": "avatar:zippy-zara",
    "act": "avatar:big-bruno",
    "eat": "monster:gulper",
}
_ACTION_ICONS = {
    "fight": "monster:mauler",
    "team": "avatar:ranger-rosa",
    "defeat": "equipment:first-aid-kit",
    "lead": "avatar:guide-gus",
    "taunt": "equipment:smelly-steak",
    "equipment": "equipment:lasso",
    "decks": "event:supply-drop",
}
_OURS_NOTE = "Lines in italics, beside a bar, are our rulings where the game's draft was silent."
_STORY = (
    "Welcome to the only monster park whose lost visitors have never once complained. The locks have failed, "
    "the tourists have paid for the whole week, and you are the keepers. You win or lose together."
)
_CAST = (
    "monster:old-smoky",
    "monster:peeper",
    "monster:nibbler",
    "tourists:1",
    "avatar:granny-mo",
    "avatar:doctor-ito",
)
_ICON_MM = 18


def add_rules(kit: Kit, cards: Cards) -> None:
    pen = kit.new_page("Rules: the week ahead", _OURS_NOTE)
    pen.text("TERRORARIUM", AREA_WIDTH_MM / 2, 20, 22, Font.TITLE, c.PLUM, "centre")
    for place, name in enumerate(_CAST):
        draw_icon(pen, name, 16 + 31.5 * place, 40, 30)
    y = pen.paragraph(_STORY, 8, 58, AREA_WIDTH_MM - 16, 4, Font.ITALIC, align="centre") + 4
    _draw_set_up(
        pen, cards, _draw_rules(pen, {"end": "tourists:3", "weekend": "event:tour-bus", "set-up": "d20:7"}, y)
    )

    pen = kit.new_page("Rules: a round", _OURS_NOTE)
    _draw_roaming(
        pen, _draw_rules(pen, PHASE_ICONS, draw_heading(pen, "Every round, in this order", 0), numbered=True)
    )

    pen = kit.new_page("Rules: fight, taunt and lead", _OURS_NOTE)
    _draw_fight(pen, _draw_rules(pen, _ACTION_ICONS, draw_heading(pen, "What keepers can do", 0)))


def _draw_rules(pen: Pen, icons: Mapping[str, str], y: float, *, numbered: bool = False) -> float:
    left = _ICON_MM + 4
    width = AREA_WIDTH_MM - left
    for number, (key, icon) in enumerate(icons.items(), 1):
        rule = RULES[key]
        draw_icon(pen, icon, _ICON_MM / 2, y + _ICON_MM / 2, _ICON_MM)
        pen.text(f"{number}. {rule.title}" if numbered else rule.title, left, y + 4.2, 4.6, Font.TITLE)
        middle = pen.paragraph(rule.text, left, y + 5.2, width, TEXT_MM)
        room = AREA_HEIGHT_MM - middle
        below = pen.paragraph(
            rule.ours, left + 2.5, middle + 0.3, width - 2.5, 3.3, Font.ITALIC, c.PLUM, max_height=room
        )
        if rule.ours:
            pen.draw(outlines.line((left + 0.5, middle + 1.3), (left + 0.5, below)), stroke=c.PLUM, width=0.7)
        y = max(below, y + _ICON_MM) + 2.6
    return y


def _draw_set_up(pen: Pen, cards: Cards, y: float) -> None:
    rows = [["", *(f"{keepers} keepers" for keepers in KEEPERS)]]
    left_out = []
    for difficulty in DIFFICULTIES:
        levels = [level(difficulty, keepers) for keepers in KEEPERS]
        rows.append(
            [f"{difficulty.title()}: monster cards", *("{} to {}".format(*one.monsters) for one in levels)]
        )
        rows.append(["     equipment for each keeper", *(str(one.equipment) for one in levels)])
        if names := [cards.events[name].name for name in levels[0].without if name in cards.events]:
            left_out.append(f"On {difficulty}, leave these events in the box: {', '.join(names)}.")
    y = draw_table(pen, rows, draw_heading(pen, "How hard a week?", y), 54)
    y = pen.paragraph(" ".join(left_out), 0, y + 1.5, AREA_WIDTH_MM, TEXT_MM)
    outer = ", ".join(str(space.number) for space in BOARD.spaces if space.outer)
    steps = (
        f"Put three tourists on each space that pictures them ({outer}). Swap ones and threes as you need. "
        "Shuffle the monsters, the equipment and the events into three decks, face down. Put the NOW star on "
        "round 1, and move it on after each round. Keep the card of each monster that is out face up beside "
        "the board: it shows that monster's strength and appetite."
    )
    y = draw_heading(pen, "Lay the table", y + 3)
    pen.paragraph(steps, 0, y, AREA_WIDTH_MM, TEXT_MM, max_height=AREA_HEIGHT_MM - y)


def _draw_panel(pen: Pen, y: float, height: float) -> float:
    """At the foot of the page. Returns its top."""
    top = AREA_HEIGHT_MM - height
    if top < y:
        raise ValueError("The rules have outgrown their page")
    pen.draw(outlines.rect(0, top, AREA_WIDTH_MM, height, 4), PANEL)
    return top


def _draw_roaming(pen: Pen, y: float) -> None:
    top = _draw_panel(pen, y, 52)
    start, end = BOARD.space(7), BOARD.space(8)
    rune = next(rune for rune, to in EXITS[start.number].items() if to == end.number)
    with pen.at(4, top + 4, 0.51), pen.at(-start.box[0], -start.box[1]):
        pen.draw(outlines.line(start.centre, end.centre), stroke=c.TAN, width=10)
        draw_space(pen, start)
        draw_space(pen, end)
        draw_rune_sign(pen, rune, (start.centre[0] + end.centre[0]) / 2, start.centre[1], 9)
        draw_icon(pen, "monster:squidge", *slots(start)[4], 52)
        draw_icon(pen, "tourists:3", *slots(end)[4], 52)
    example = (
        f"The rune die shows the {BOARD.runes[rune - 1]}, so Squidge takes that path from {start.number} to "
        f"{end.number}. Three tourists are there. If no keeper ends the round on {end.number}, or leads them "
        "away, or taunts Squidge away, it will eat."
    )
    pen.paragraph(example, 94, draw_heading(pen, "For example", top + 6, 94), 92, 3.8)


def _draw_fight(pen: Pen, y: float) -> None:
    top, cards = _draw_panel(pen, y, 46), standard_cards()
    bruno, mauler = cards.characters["big-bruno"], cards.monsters["mauler"]
    net = cards.equipment["big-net"].effects["fight-bonus"]
    sides = (
        (
            ("d6:5", "Bruno's die", 5),
            ("d6:3", "Rosa helps", 3),
            ("avatar:big-bruno", "strength", bruno.strength),
            ("equipment:big-net", "Big Net", net),
        ),
        (("d6:4", "its die", 4), ("monster:mauler", "strength", mauler.strength)),
    )
    totals, x = [sum(amount for *_, amount in side) for side in sides], 14.0
    draw_heading(pen, "For example", top + 1.5, 4)
    for side, total in zip(sides, totals, strict=True):
        for icon, label, amount in side:
            draw_icon(pen, icon, x, top + 20, 16)
            pen.text(f"{amount}: {label}", x, top + 32.5, 3.1, align="centre")
            x += 22
        pen.text(f"= {total}", x - 10, top + 23, 8, Font.TITLE)
        x += 25
    verdict = "{} beats {}, so Mauler is caged. Rosa did not fight, so she may still lead.".format(*totals)
    if totals[0] <= totals[1]:
        verdict = "{} does not beat {}, so Mauler stays out.".format(*totals)
    pen.text(verdict, 4, top + 41, 3.8, Font.BOLD)
