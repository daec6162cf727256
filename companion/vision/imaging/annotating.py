"""Draws evidence on a picture. Every mark has a dark rim, so that it shows on any table."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from companion.media.frame import Pixels
from companion.vision.imaging.lettering import Colour as Colour
from companion.vision.imaging.lettering import lines_of, width_of, write
from printables.fonts import Font

YELLOW, ORANGE, RED, GREEN = (31, 217, 255), (31, 157, 255), (110, 110, 255), (120, 230, 110)
BLUE, GREY, WHITE, INK = (255, 200, 90), (225, 225, 225), (255, 255, 255), (43, 20, 22)
_MAX_SIDE_PX = 1920  # a larger picture is only slower to open


class Annotator:
    """Places are given in pixels of the original picture."""

    def __init__(self, pixels: Pixels) -> None:
        self._scale = min(1.0, _MAX_SIDE_PX / max(pixels.shape))
        picture = cv2.resize(pixels, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
        self._picture = picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
        self._unit = max(1, round(max(picture.shape) / 640))
        self._labels: list[tuple[str, tuple[int, int], Colour, bool]] = []

    def outline(self, corners: ArrayLike, colour: Colour, *, bold: bool = False) -> None:
        for ink, rim in ((INK, 2), (colour, 0)):
            width = self._unit * 3 if bold else max(1, self._unit - 1)
            cv2.polylines(self._picture, [self._pixels(corners)], True, ink, width + rim, cv2.LINE_AA)

    def stroke(self, points: ArrayLike, colour: Colour, *, bold: bool = False) -> None:
        for ink, rim in ((INK, 2), (colour, 0)):
            width = self._unit + 1 if bold else max(1, self._unit // 2)
            cv2.polylines(self._picture, [self._pixels(points)], False, ink, width + rim, cv2.LINE_AA)

    def line(self, start: ArrayLike, end: ArrayLike, colour: Colour, *, dotted: bool = False) -> None:
        if dotted:
            for point in np.linspace(np.asarray(start), np.asarray(end), 4)[1:]:
                self.dot(point, colour, 1.2)
            return
        ends = self._pixels(np.array([start, end])).astype(float)
        inner = (
            ends
            + np.array([[1], [-1]])
            * (ends[1] - ends[0])
            / (np.linalg.norm(ends[1] - ends[0]) + 1)
            * 2
            * self._unit
        )
        cv2.polylines(self._picture, [inner.astype(np.int32)], False, INK, 2 * self._unit + 3, cv2.LINE_AA)
        cv2.polylines(self._picture, [ends.astype(np.int32)], False, colour, 2 * self._unit, cv2.LINE_AA)

    def arrow(self, start: ArrayLike, end: ArrayLike, colour: Colour) -> None:
        tail, head = self._pixels(np.array([start, end])).tolist()
        for ink, rim in ((INK, 3), (colour, 0)):
            cv2.arrowedLine(self._picture, tail, head, ink, 2 * self._unit + rim, cv2.LINE_AA, tipLength=0.45)

    def dot(self, at: ArrayLike, colour: Colour, radius: float = 4) -> None:
        for ink, rim in ((INK, 2), (colour, 0)):
            cv2.circle(
                self._picture,
                self._pixels(at)[0].tolist(),
                round(radius * self._unit) + rim,
                ink,
                -1,
                cv2.LINE_AA,
            )

    def label(self, text: str, at: ArrayLike, colour: Colour, *, large: bool = False) -> None:
        x, y = self._pixels(at)[0].tolist()
        self._labels.append((text, (x, y), colour, large))

    def finished(self, letters_px: int) -> Pixels:
        page = Image.fromarray(self._picture)
        self._draw_labels(page, letters_px)
        return np.array(page)

    def with_caption(self, title: str, text: str) -> Pixels:
        """The finished picture, with words on a band below it."""
        height, width = self._picture.shape[:2]
        size = 11 * self._unit + 2
        lines = [(line, Font.BOLD) for line in lines_of(title, width - 2 * size, size, Font.BOLD)]
        lines += [(line, Font.BODY) for line in lines_of(text, width - 2 * size, size, Font.BODY)]
        page = Image.new("RGB", (width, height + round((1.35 * len(lines) + 0.9) * size)), INK)
        page.paste(Image.fromarray(self._picture))
        for row, (line, font) in enumerate(lines):
            write(page, line, (size, height + (1.1 + 1.35 * row) * size), size, WHITE, font)
        self._draw_labels(page, size)
        return np.array(page)

    def _draw_labels(self, page: Image.Image, usual_size: int) -> None:
        height, width = self._picture.shape[:2]
        taken: list[tuple[float, float, float, float]] = []
        for text, at, colour, large in sorted(self._labels, key=lambda label: not label[3]):
            size = round(1.5 * usual_size) if large else usual_size
            half = width_of(text, size) / 2 + size / 3
            x, y = min(max(at[0], half), width - half), min(max(at[1], size), height - size)
            step = 1.7 * size * (1 if y < height / 2 else -1)
            while any(
                abs(x - x2) < half + half2 and abs(y - y2) < 0.8 * (size + size2)
                for x2, y2, half2, size2 in taken
            ):
                y += round(step)
            taken.append((x, y, half, size))
            ImageDraw.Draw(page).rounded_rectangle(
                (x - half, y - 0.75 * size, x + half, y + 0.75 * size), size // 3, colour, INK, 2
            )
            write(page, text, (x - half + size / 3, y), size, INK)

    def _pixels(self, places: ArrayLike) -> np.ndarray:
        return np.asarray(np.rint(np.reshape(places, (-1, 2)) * self._scale), np.int32)
