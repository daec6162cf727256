"""The cards and the character sheets. Their words and numbers come from the cards' data."""

from printables import outlines
from printables.fonts import Font, can_print
from printables.kit import Piece
from printables.pen import LINE_SPACING, WHITE, Pen, wrap
from printables.tags import draw_tag
from ...rules.cards import Card, Character, EffectCard, Monster
from ..format import CARD_FACE_MARGIN_MM, CARD_FACE_MM, piece_tag
from .brush import Brush
from .pieces import KIND_COLOURS, card_face

CARD_MM = (63.0, 82.0)
SHEET_MM = (95.0, 82.0)
_FACE_AT, _TAG_AT, _TAG_MM = (1.5, 11.3), (43.0, 12.5), 18.5
_FRAME_MM = CARD_FACE_MM - 2 * CARD_FACE_MARGIN_MM
TAG_ON_FACE = (
    *(
        (tag - face + (_TAG_MM - CARD_FACE_MM) / 2) / _FRAME_MM
        for tag, face in zip(_TAG_AT, _FACE_AT, strict=True)
    ),
    _TAG_MM / _FRAME_MM,
)
"""The centre and the side of a card's tag, in sides of its picture's frame, from that frame's centre."""

_EFFECT_SIZES_MM = (3.4, 3.1, 2.8, 2.5, 2.2, 1.9)
_EFFECT_HEIGHT_MM = 19


def character_sheet(character: Character) -> Piece:
    name = f"character:{character.id}"
    stats = (
        ("Speed", character.speed, "steps in one move"),
        ("Strength", character.strength, "added to a fight"),
        ("Charisma", character.charisma, "added to a lead or a taunt"),
    )

    def draw(pen: Pen) -> None:
        _draw_head(pen, name, character, SHEET_MM[0])
        for row, (stat, amount, use) in enumerate(stats):
            top = 13.5 + 13 * row
            _draw_badge(pen, amount, 51.5, top + 5.5, KIND_COLOURS["character"])
            pen.text(stat, 59, top + 5, 5, Font.TITLE)
            pen.text(use, 59, top + 9.3, 2.8)
        draw_tag(pen, piece_tag(name), 70, 56, 22)
        pen.paragraph(
            "Each round: trade, move, then fight, taunt or lead. Keep your equipment below this sheet: "
            "hold up to 3 cards, and use up to 2 against a monster.",
            *(4, 55, 63, 3),
        )
        pen.paragraph(character.flavour, 4, 72.5, 63, 2.6, Font.ITALIC)

    return Piece(name, "card", *SHEET_MM, draw)


def monster_card(monster: Monster, number: int | None) -> Piece:
    name = f"monster:{monster.id}"

    def draw(pen: Pen) -> None:
        _draw_card(pen, name, monster)
        for x, stat, amount in ((18, "Strength", monster.strength), (45, "Appetite", monster.appetite)):
            _draw_badge(pen, amount, x, 60, KIND_COLOURS["monster"])
            pen.text(stat, x, 70.3, 4, Font.TITLE, align="centre")
        if number is not None:
            pen.text("Card", 52.5, 41, 3, align="centre")
            pen.text(str(number), 52.5, 48, 7, Font.TITLE, align="centre", max_width=16)

    return Piece(name, "card", *CARD_MM, draw)


def effect_card(kind: str, card: EffectCard) -> Piece:
    name = f"{kind}:{card.id}"
    width = CARD_MM[0] - 7

    def fits(size: float) -> bool:
        return len(wrap(card.text, width, size)) * size * LINE_SPACING <= _EFFECT_HEIGHT_MM

    def draw(pen: Pen) -> None:
        _draw_card(pen, name, card)
        size = next(filter(fits, _EFFECT_SIZES_MM), _EFFECT_SIZES_MM[-1])
        pen.paragraph(card.text, 3.5, 53.3, width, size, align="centre", max_height=_EFFECT_HEIGHT_MM)

    return Piece(name, "card", *CARD_MM, draw)


def _draw_head(pen: Pen, name: str, card: Card, width: float) -> None:
    pen.draw(outlines.rect(2, 2, width - 4, 9, 2.5), KIND_COLOURS[name.partition(":")[0]])
    is_latin = all(can_print(letter, Font.TITLE) for letter in card.name)
    pen.text(
        card.name, width / 2, 8.5, 5.6, Font.TITLE if is_latin else Font.BOLD, WHITE, "centre", width - 8
    )
    with pen.at(*_FACE_AT):
        card_face(name).draw(pen)


def _draw_card(pen: Pen, name: str, card: Card) -> None:
    _draw_head(pen, name, card, CARD_MM[0])
    draw_tag(pen, piece_tag(name), *_TAG_AT, _TAG_MM)
    pen.paragraph(card.flavour, 3.5, 73.3, CARD_MM[0] - 7, 2.5, Font.ITALIC, align="centre")


def _draw_badge(pen: Pen, amount: int, x: float, y: float, colour: str) -> None:
    with pen.at(x, y, 0.15):
        Brush(pen).star(0, 0, 40, colour, 12, 0.86)
    pen.text(str(amount), x, y + 2.6, 7.4, Font.TITLE, WHITE, "centre", 8)
