"""A worked chase, drawn from the solver's own path, and our rulings on hands."""

from itertools import pairwise

from printables import outlines
from printables.kit import AREA_WIDTH_MM, Kit
from printables.pen import Pen
from ...rules import words
from ...rules.chase import AMOEBAS, VENT, Chase, ChaseMove, Roll, solve
from ...rules.stories import ROUND_TAIL_S, STAY_S, TRACING_S
from ..art.amoebas import draw_amoeba
from . import parts
from .parts import ACCENT, TEXT_MM

ROLL = Roll("blue", "clockwise", "red", "tentacled", "spotted")
RING = (
    *("lab:blue", AMOEBAS[2], AMOEBAS[4], VENT, AMOEBAS[1], "mutate:shape", AMOEBAS[7], VENT, AMOEBAS[0]),
    *("mutate:colour", AMOEBAS[1], "lab:red", AMOEBAS[6], AMOEBAS[5], AMOEBAS[3], AMOEBAS[0], VENT),
    *(AMOEBAS[7], "lab:yellow", AMOEBAS[5], AMOEBAS[2], "mutate:pattern", AMOEBAS[4], AMOEBAS[3], AMOEBAS[6]),
)

_CENTRE, _RADIUS_MM, _TILE_MM = (AREA_WIDTH_MM / 2, 80.0), 66.0, 14.0
_TRAIL_MM = _RADIUS_MM - 12
_MOVES_WITH_A_SENTENCE = (ChaseMove.START, ChaseMove.LEAVE_VENT, ChaseMove.MUTATE, ChaseMove.FIND)
_RULINGS = {
    "Claim a tile": (
        f"Come down on it with your fingers flat, or point at it, and stay at least {STAY_S} s. "
        f"The round ends {ROUND_TAIL_S} s after the first right hand."
    ),
    "A wrong tile": (
        "Your first claim is your only one. On another amoeba or room, you are out of the round "
        "and give a token back, wherever your hand goes next."
    ),
    "Not a claim": (
        f"A hand in the air, a finger that goes on to the next tile within {TRACING_S} s, a lab, a vent, "
        "or a hand that was down before the dice stopped."
    ),
    "You have the last word": (
        "In a pile, the bottom hand was first. If the camera cannot tell, it says so, and "
        "you decide. Any verdict can be overruled."
    ),
}


def add_example_page(kit: Kit) -> None:
    pen = kit.new_page("A chase, step by step")
    chase = solve(RING, ROLL)
    with pen.at(*_CENTRE):
        _draw_ring(pen, chase)
        _draw_trail(pen, chase)
        for place, face in enumerate(ROLL.faces.values()):
            parts.draw_die(pen, face, 19 * (place - 1.5), -9, 16)
        pen.paragraph(f"The dice say: {ROLL}.", -34, 4, 68, 4, align="centre")
    _draw_steps(pen, chase, 158)
    y = parts.draw_heading(pen, "When the camera referees: our own rulings", 0, 195)
    for place, (title, text) in enumerate(_RULINGS.items()):
        parts.draw_note(pen, title, text, 98 * (place % 2), y + 22 * (place // 2), 92)


def _degrees(index: int) -> float:
    return 360 * index / len(RING) - 150


def _draw_ring(pen: Pen, chase: Chase) -> None:
    for index, tile in enumerate(RING):
        with pen.at(*outlines.polar(_RADIUS_MM, _degrees(index)), turn=(_degrees(index) + 45) % 90 - 45):
            parts.draw_tile(pen, tile, 0, 0, _TILE_MM)
            if index == chase.index:
                reach = _TILE_MM / 2 + 0.4
                pen.draw(outlines.rect(-reach, -reach, 2 * reach, 2 * reach, 1.5), stroke=ACCENT, width=1.2)


def _draw_trail(pen: Pen, chase: Chase) -> None:
    """Solid on the table, and dotted inside the vent."""
    for before, step in pairwise(chase.path):
        start, end = _degrees(before.index), _degrees(step.index)
        if step.move in (ChaseMove.IN_VENT, ChaseMove.LEAVE_VENT):
            dots = [outlines.polar(_TRAIL_MM, start + (end - start) * dot / 4) for dot in range(4)]
            pen.draw(" ".join(outlines.circle(*dot, 0.6) for dot in dots), ACCENT)
        else:
            pen.draw(outlines.curved_arrow(_TRAIL_MM, start, end - 3.6, 1, 3.4), ACCENT)
    for number, step in enumerate((step for step in chase.path if step.move in _MOVES_WITH_A_SENTENCE), 1):
        parts.draw_badge(pen, number, *outlines.polar(_TRAIL_MM, _degrees(step.index)))


def _draw_steps(pen: Pen, chase: Chase, y: float) -> None:
    steps = [step for step in chase.path if step.move in _MOVES_WITH_A_SENTENCE]
    width = AREA_WIDTH_MM / len(steps)
    for place, (step, sentence) in enumerate(zip(steps, words.explain(chase), strict=True)):
        with pen.at(place * width, y):
            pen.draw(outlines.rect(1, 0, width - 2, 33, 3), parts.PANEL)
            parts.draw_badge(pen, place + 1, 6.5, 5.5)
            with pen.at(width / 2, 10.5, 0.21):
                draw_amoeba(pen, *step.wanted.removeprefix("amoeba:").split("-"))
            pen.paragraph(sentence, 3, 20.5, width - 6, TEXT_MM - 0.3, align="centre", max_height=12)
