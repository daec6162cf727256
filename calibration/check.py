"""The camera check: what a player can fix about the view, and how."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import IntEnum, StrEnum
from typing import cast

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration import measures
from calibration.lens import Lens, Points
from calibration.plane import fit_plane

# Each pair is where good ends and where poor begins.
_TILE_PX = (48, 32)  # a die's symbol is half a tile: below 16 px, two faces look alike
_BLUR_OF_TILE = (0.022, 0.032)  # a frame is 0.07 of its tile, and fades once the blur is half of that
_PAPER_GREY = (110, 60)  # a camera lets paper get this dark only when its gain has run out
_TILT_DEGREES = (35, 50)  # past 45°, a die shows more of its side than of its top
_FRAMES_A_SECOND = (24, 12)  # a claim lasts 200 ms, and it takes three frames to see that
_JOLT_TILES = (0.06, 0.16)  # from one frame to the next: a picture that moves so fast is smeared too
_RACE_MS = (90, 170)

_FRAME_MM = 56  # any size near a tile's will do, since only proportions are asked for
_ROOM_TILES = 1.4  # with less, only the fingers show of a hand that comes from that side
_SHARP_PX = 1.1  # no lens does much better: if this is too soft, the tiles are too small
_PALE_INK = 0.22  # of the paper's brightness, above the ink of the clearest tiles
_LIT_TONE = 1.2  # times that of the darker tiles: light that pales ink so much adds about 40%
_WASHED_OUT_GREY = 130  # black ink this bright beside clipped paper is overexposed
_BRIGHT_PAPER_GREY = 215  # from here on, paper may be clipped
# Of the picture's shorter side, and in pixels. Measured: sharp photos have less, and no tile is read with more.
_BLUR_OF_PICTURE = (0.0036, 1.8)
_MIN_FRAMES = 5
_FRAMES_TO_DECIDE = 2  # the later hand must be seen still moving in a frame after the first has landed


class Level(StrEnum):
    GOOD = "good"
    FAIR = "fair"
    POOR = "poor"


class Concern(IntEnum):
    """What a piece of advice is about. The lower, the sooner it should be given."""

    HIDES_PIECES = 0
    """A fault of the picture. Told only that a die is not in view, people go looking for the die."""
    LAYOUT = 1
    POOR_VIEW = 2
    FAIR_VIEW = 3


@dataclass(frozen=True)
class Advice:
    concern: Concern
    text: str


@dataclass(frozen=True)
class Finding:
    name: str
    value: float
    unit: str
    level: Level
    summary: str
    advice: str
    """What to do. Empty when the level is good."""

    @property
    def concern(self) -> Concern:
        is_poor = self.level is Level.POOR
        hides = {"glare": True, "focus": is_poor, "light": is_poor, "tile_size": is_poor and self.value > 0}
        return (
            Concern.HIDES_PIECES
            if hides.get(self.name)
            else Concern.POOR_VIEW
            if is_poor
            else Concern.FAIR_VIEW
        )


@dataclass(frozen=True)
class CameraCheck:
    findings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        """Nothing is poor, so a game can be played."""
        return all(finding.level is not Level.POOR for finding in self.findings)

    @property
    def typed_advice(self) -> list[Advice]:
        """The most pressing first, and nothing twice."""
        ordered = sorted(self.findings, key=lambda finding: finding.concern)
        concerns = {finding.advice: finding.concern for finding in reversed(ordered)}
        return [
            Advice(concerns[text], text) for text in dict.fromkeys(each.advice for each in ordered) if text
        ]

    @property
    def advice(self) -> list[str]:
        return [each.text for each in self.typed_advice]

    @property
    def fault(self) -> str:
        """The advice on what most likely hides a tile or a die. Empty if nothing does."""
        return next((each.text for each in self.typed_advice if each.concern is Concern.HIDES_PIECES), "")

    def to_json(self) -> dict[str, object]:
        return {"ok": self.ok, "findings": [asdict(each) for each in self.findings], "advice": self.advice}


def check_camera(
    pixels: NDArray[np.uint8],
    tiles: Sequence[ArrayLike] | Points,
    frame_times: Sequence[float] = (),
    lens: Lens | None = None,
    jolts_px: Sequence[float] = (),
) -> CameraCheck:
    """`tiles` holds the four outer corners of each found tile's dark frame, in order around it.

    Without tiles, only the light and the focus are judged. Without `frame_times`, in seconds, the timing is left out.
    `jolts_px` say how far the picture moved from each frame to the next.
    """
    grey = cast(NDArray[np.uint8], cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)) if pixels.ndim == 3 else pixels
    corners = np.asarray(tiles, np.float64).reshape(-1, 4, 2)
    view = _judge_view(grey, corners, lens) if len(corners) else _judge_empty_view(grey)
    return CameraCheck((*view, *_judge_shake(jolts_px, corners), *_judge_timing(frame_times)))


def _judge_view(grey: NDArray[np.uint8], tiles: Points, lens: Lens | None) -> list[Finding]:
    widths = measures.narrowest_px(tiles)
    edges = measures.measure_edges(grey, tiles)
    blur_px = float(np.median(edges.blur_px))
    blur_level = _level(blur_px / float(np.median(widths)), *_BLUR_OF_TILE)
    squeeze = fit_plane(tiles, _FRAME_MM, (grey.shape[1], grey.shape[0]), lens).squeeze
    tilt = measures.tilt_degrees(lens.undistort_points(tiles) if lens else tiles / (squeeze, 1))
    return [
        *_squeeze(squeeze),
        _tile_size(float(np.percentile(widths, 10))),
        _focus(blur_px, Level.GOOD if blur_px <= _SHARP_PX else blur_level),
        _light(float(np.percentile(edges.paper, 20))),
        _glare(grey, tiles, edges),
        _finding(
            "tilt",
            round(tilt),
            "degrees",
            _level(tilt, *_TILT_DEGREES),
            f"The camera is about {tilt:.0f}° from looking straight down.",
            "The view is too slanted. Raise the camera, or move it over the table.",
        ),
        _room(tiles, grey.shape[::-1]),
    ]


def _judge_empty_view(grey: NDArray[np.uint8]) -> list[Finding]:
    advice = "Lay out the tiles, point the camera at them, and check that it is in focus."
    brightest = float(np.percentile(grey[::4, ::4], 99))
    blur_px = min(grey.shape) * (measures.blur_share(grey) or 0)
    is_blurred = blur_px > max(_BLUR_OF_PICTURE[0] * min(grey.shape), _BLUR_OF_PICTURE[1])
    blurred = [_focus(blur_px, Level.POOR)] if is_blurred else []
    none = _finding("tile_size", 0, "px", Level.POOR, "No tiles are in view.", advice)
    return [_light(brightest), *blurred, none]


def _squeeze(squeeze: float) -> list[Finding]:
    summary = f"The picture is {'squeezed' if squeeze < 1 else 'stretched'} to {squeeze:.0%} of its width."
    advice = f"{summary} It can be read, but better if the camera's app keeps the picture's own shape."
    finding = _finding("squeeze", round(squeeze, 2), "widths", Level.FAIR, summary, advice)
    return [finding] if squeeze != 1 else []


def _tile_size(width_px: float) -> Finding:
    summary = f"The smaller tiles are {width_px:.0f} px across."
    advice = "The tiles look small. Move the camera closer, or set it to a larger picture."
    return _finding("tile_size", round(width_px), "px", _level(width_px, *_TILE_PX), summary, advice)


def _focus(blur_px: float, level: Level) -> Finding:
    advice = "The picture is blurred. Wipe the lens, steady the camera, and focus on the tiles."
    return _finding(
        "focus", round(blur_px, 1), "px", level, f"Edges are blurred by {blur_px:.1f} px.", advice
    )


def _light(paper: float) -> Finding:
    summary = f"White shows as {paper:.0f} out of 255."
    advice = "It is too dark. Switch on another lamp, to one side of the table."
    return _finding("light", round(paper), "grey level", _level(paper, *_PAPER_GREY), summary, advice)


def _glare(grey: NDArray[np.uint8], tiles: Points, edges: measures.Edges) -> Finding:
    paleness = edges.ink / np.maximum(edges.paper, 1)
    is_washed_out = (edges.ink > _WASHED_OUT_GREY) & (edges.paper > _BRIGHT_PAPER_GREY)
    is_pale = paleness > np.percentile(paleness, 25) + _PALE_INK
    is_lit = edges.tone > _LIT_TONE * np.percentile(edges.tone, 25)
    places = tiles.mean(axis=1)[is_washed_out | (is_pale & is_lit)]
    places = np.concatenate([places, measures.burnt_out_spots(grey, tiles)])
    if not len(places):
        return _finding("glare", 0, "places", Level.GOOD, "There is no glare on the tiles.", "")
    where = _in_words(np.median(places, axis=0) / grey.shape[::-1])
    level = Level.POOR if len(places) > len(tiles) / 4 else Level.FAIR
    summary = f"Glare pales {len(places)} place{'s' * (len(places) > 1)} among the tiles."
    advice = f"There is glare {where} of the picture. Move the lamp to one side, or aim it at the ceiling."
    return _finding("glare", len(places), "places", level, summary, advice)


def _room(tiles: Points, size: tuple[int, ...]) -> Finding:
    rooms = measures.room_in_tiles(tiles, size)
    room, where = float(rooms.min()), _in_words(tiles[rooms.argmin()].mean(axis=0) / size)
    summary = f"The nearest tile is {room:.1f} tiles from the picture's edge."
    advice = f"Hands {where} will hardly show. Leave a hand's width of table in view around the ring."
    level = Level.GOOD if room >= _ROOM_TILES else Level.FAIR
    return _finding("room", round(room, 1), "tiles", level, summary, advice)


def _judge_shake(jolts_px: Sequence[float], tiles: Points) -> list[Finding]:
    """A slap on the table shakes any camera for a moment, so the largest jolts are passed over."""
    if len(jolts_px) < _MIN_FRAMES or not len(tiles):
        return []
    jolt_px = float(np.percentile(jolts_px, 75))
    level = _level(jolt_px / float(np.median(measures.narrowest_px(tiles))), *_JOLT_TILES)
    summary = f"The picture moves by {jolt_px:.0f} px from frame to frame."
    advice = "The camera shakes too much. Rest it on something that the players do not touch."
    return [_finding("shake", round(jolt_px, 1), "px", level, summary, advice)]


def _judge_timing(frame_times: Sequence[float]) -> list[Finding]:
    gaps = np.diff(np.unique(frame_times))
    if len(gaps) + 1 < _MIN_FRAMES:
        return []
    rate = 1 / float(gaps.mean())
    spans = np.convolve(gaps, np.ones(_FRAMES_TO_DECIDE), "valid")
    race_ms = round(1000 * float(np.percentile(spans, 90)))
    rate_level = _level(rate, *_FRAMES_A_SECOND)
    slow = "The camera is slow. Add light, since cameras slow down in the dark, or choose a smaller picture."
    uneven = "Frames are being dropped. Close other programs, or move a phone nearer to the Wi-Fi."
    return [
        _finding(
            "frame_rate", round(rate, 1), "fps", rate_level, f"{rate:.1f} frames come each second.", slow
        ),
        _finding(
            "closest_race",
            race_ms,
            "ms",
            _level(race_ms, *_RACE_MS),
            f"Hands that land {race_ms} ms apart can be told apart.",
            uneven if rate_level is Level.GOOD else slow,
        ),
    ]


def _finding(name: str, value: float, unit: str, level: Level, summary: str, advice: str) -> Finding:
    return Finding(name, value, unit, level, summary, "" if level is Level.GOOD else advice)


def _level(value: float, good_until: float, poor_from: float) -> Level:
    badness = (value - good_until) / (poor_from - good_until)
    return Level.GOOD if badness <= 0 else Level.FAIR if badness < 1 else Level.POOR


def _in_words(share: Points) -> str:
    column, row = np.digitize(share, (0.4, 0.6))
    place = f"{('top', '', 'bottom')[row]} {('left', '', 'right')[column]}".strip()
    return f"at the {place}" if place else "in the middle"
