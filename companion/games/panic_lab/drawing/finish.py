"""The photo finish: a round's landings in slow motion, close up, with the names and the times."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.media.frame import Frame, Pixels
from companion.media.videos import VideoWriter
from companion.vision.imaging.annotating import BLUE, GREEN, GREY, INK, RED, WHITE, YELLOW, Annotator, Colour
from printables.fonts import Font
from ..rules.rounds import Claim, Round, Ruling, Verdict
from ..rules.words import headline

SIDE_PX = 720
_LINE_PX, _MARGIN_PX, _LETTERS_PX = 44, 20, 28
_VIEW_TILES = 6.0  # two hands and their wrists fit in this
_BEFORE_S, _AFTER_S = 0.45, 0.25  # around each landing. What lies between two such spans is cut
_SLOWED = 5
_LANDING_HELD_S, _END_HELD_S = 0.6, 2.0
_TICK_S = 1 / 30  # frames start on this grid, which phones play smoothly
_ROUNDING_S = 0.002  # a stored clip's times are rounded


class PhotoFinish:
    """Give it the round's frames in order, then close it. It needs a ruling with a claim."""

    def __init__(
        self, path: Path, round_: Round, ruling: Ruling, handicaps_ms: Mapping[str, int], width_px: int
    ) -> None:
        """`width_px` is of the picture that the round's places are in. The frames may be smaller."""
        self._path, self._round, self._ruling = path, round_, ruling
        self._handicaps_ms, self._width_px = handicaps_ms, width_px
        self._racing = [claim for claim in ruling.claims if claim.right] or list(ruling.claims)
        self._landings = sorted(claim.stop.landed_at for claim in self._racing)
        self.since, self._until = self._landings[0] - _BEFORE_S, self._landings[-1] + _AFTER_S
        self._writer: VideoWriter | None = None
        self._last: Frame | None = None
        self._shown_at, self._before_last = 0.0, self.since

    def see(self, frame: Frame) -> bool:
        """Whether it wants more."""
        if any(-_BEFORE_S <= frame.time - landed_at <= _AFTER_S for landed_at in self._landings):
            if last := self._last:
                landed = len(self._down(last.time)) > len(self._down(self._before_last))
                gap_s = min(frame.time - last.time, _AFTER_S / 2)
                self._shown_at += _LANDING_HELD_S if landed else _SLOWED * gap_s
            self._before_last, self._last = last.time if last else self.since, frame
            self._write(self._picture(frame, final=False))
        return frame.time < self._until

    def close(self) -> None:
        if self._writer and self._last:
            picture = self._picture(self._last, final=True)
            for wait_s in (_TICK_S, _END_HELD_S):
                self._shown_at += wait_s
                self._write(picture)
            self._writer.close()

    def _write(self, picture: Pixels) -> None:
        if self._writer is None:
            self._writer = VideoWriter(self._path, (picture.shape[1], picture.shape[0]), crf=26)
        self._writer.write(Frame(picture, round(self._shown_at / _TICK_S) * _TICK_S))

    def _down(self, time: float) -> list[Claim]:
        return [claim for claim in self._racing if claim.stop.landed_at <= time + _ROUNDING_S]

    def _picture(self, frame: Frame, *, final: bool) -> Pixels:
        height, width = frame.pixels.shape[:2]
        shrunk = width / self._width_px
        tiles = np.array([self._round.ring[claim.index].corners for claim in self._racing]) * shrunk
        low, high = tiles.min((0, 1)), tiles.max((0, 1))
        side = (high - low).max() + (_VIEW_TILES - 1) * np.linalg.norm(tiles[0, 0] - tiles[0, 1])
        side = round(min(side, width, height))
        left, top = np.clip((low + high - side) / 2, 0, (width - side, height - side)).astype(int)
        close_up = cv2.resize(
            frame.pixels[top : top + side, left : left + side],
            (SIDE_PX, SIDE_PX),
            interpolation=cv2.INTER_CUBIC,
        )
        marker, zoom = Annotator(np.asarray(close_up, np.uint8)), SIDE_PX / side
        if self._racing[0].right:
            marker.outline((tiles[0] - (left, top)) * zoom, YELLOW, bold=True)
        for claim in self._down(frame.time):
            stop = claim.stop
            fingers = [
                (np.array(each) * shrunk - (left, top)) * zoom for each in stop.fingers or [(stop.at,)]
            ]
            for finger in fingers:
                marker.stroke(finger, self._colour(claim), bold=True)
            marker.label(stop.whose, fingers[0][0], self._colour(claim), large=True)
        return np.vstack([marker.finished(_LETTERS_PX * 2 // 3), self._band(frame.time, final=final)])

    def _colour(self, claim: Claim) -> Colour:
        return RED if not claim.right else GREEN if claim.player == self._ruling.winner else BLUE

    def _band(self, time: float, *, final: bool) -> Pixels:
        """The clock or the verdict, and a line for each hand."""
        ruling, rolled_at = self._ruling, self._round.rolled_at
        margin = f" by {ruling.margin_ms} ms" if ruling.margin_ms and ruling.verdict is Verdict.WON else ""
        lines = [
            (headline(ruling) + margin, "", YELLOW)
            if final
            else ("Photo finish", f"{time - rolled_at:.3f} s", WHITE)
        ]
        for claim in ruling.claims:
            down = final or claim.stop.landed_at <= time + _ROUNDING_S
            handicap_ms = self._handicaps_ms.get(claim.player, 0) if claim.right else 0
            after = f"{claim.stop.landed_at - rolled_at:.3f} s" if claim.right else "wrong tile"
            notes = [after] * down + [f"+ {handicap_ms} ms handicap"] * bool(handicap_ms)
            lines.append((claim.stop.whose, "  ".join(notes), self._colour(claim) if down else GREY))
        band = Image.new("RGB", (SIDE_PX, _LINE_PX * len(lines) + _MARGIN_PX), INK)
        draw = ImageDraw.Draw(band)
        for row, (words, figure, colour) in enumerate(lines):
            room_px = SIDE_PX - 3 * _MARGIN_PX
            font = _font(
                min(_LETTERS_PX, int(_LETTERS_PX * room_px / _font(_LETTERS_PX).getlength(words + figure)))
            )
            y = _MARGIN_PX / 2 + _LINE_PX * (row + 0.5)
            draw.text((_MARGIN_PX, y), words, colour, font, "lm")
            draw.text((SIDE_PX - _MARGIN_PX, y), figure, colour, font, "rm")
        return np.asarray(band)


@cache
def _font(size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Font.BOLD.file, max(1, size_px))
