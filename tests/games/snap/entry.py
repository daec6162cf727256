from pathlib import Path

import numpy as np

from companion.games import GameEntry, Report
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.catalogue import Catalogue, face_picture
from companion.vision.pieces.faces import find_faces
from companion.web.game_page import GamePage, Summary
from printables import outlines
from printables.frames import draw_framed
from printables.kit import Kit, Piece
from printables.pen import INK
from printables.raster import render_piece

CARD_MM, MARGIN_MM = 60, 3


def card(name, *boxes):
    def art(pen):
        pen.draw(" ".join(outlines.rect(*box) for box in boxes), INK)

    return Piece(name, "card", CARD_MM, CARD_MM, lambda pen: draw_framed(pen, CARD_MM, MARGIN_MM, art))


CARDS = {
    "sun": card("sun", (-30, -30, 25, 25), (10, 5, 15, 25)),
    "fence": card("fence", (-30, -6, 60, 12), (5, 12, 8, 20)),
}


def write_kit(folder, paper, choices=None):
    kit = Kit("Snap", paper)
    kit.add_sheets("Cards", "Cut them out.", [CARDS["sun"], CARDS["sun"], CARDS["fence"]])
    return kit.save(folder)


def report(pixels, lens):
    drawn = {name: np.array(render_piece(piece, 3).convert("L")) for name, piece in CARDS.items()}
    catalogue = Catalogue({name: face_picture(grey, MARGIN_MM / CARD_MM) for name, grey in drawn.items()})
    names = sorted(face.name for face in find_faces(Pyramid(pixels), catalogue) if face.sure)
    return Report({"status": "ok", "cards": names}, "Snap!" * (len(set(names)) < len(names)), lambda: pixels)


class SnapPage(GamePage):
    name, title, blurb, cover = "snap", "Snap", "Two alike.", ("sun", "sun", "fence")
    static, playing = Path(__file__).with_name("static"), False
    piece, write_kit = staticmethod(CARDS.get), staticmethod(write_kit)
    resume = forget = rows = None  # it stores no games

    def view(self):
        return {"cards": list(CARDS)}

    def summary(self, game):
        return Summary("Snap", (), finished=True)


ENTRY = GameEntry("snap", "Snap", write_kit, lambda choices: report, lambda: SnapPage)
