"""Made-up overhead views of arms on a table, each with the backdrop that a camera might have learned."""

import cmath
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from companion.paniclab.kit import write_kit
from companion.vision import masks
from companion.vision.arm_network import CELL_PX, VOTING_MM, as_input
from companion.vision.frame import Pixels
from companion.vision.levels import levels_of
from companion.vision.overhead import MM_PER_PX
from printables.kit import Paper
from printables.raster import cut_out, render_page
from scripts.training.arms.limbs import CORNER, MM_PER_TEXEL, Limb, any_limb
from scripts.training.surfaces import Floats, any_shape, any_top, blotches, neutral_or_any, opaque, paste

SIDE_PX = 144
_SIZE = (SIDE_PX, SIDE_PX)
_MIDDLE = (SIDE_PX - 1) / 2 * (1 + 1j)
_PLACES = (np.arange(SIDE_PX) + 1j * np.arange(SIDE_PX)[:, None]).astype(np.complex64)
_CELLS = _PLACES[::CELL_PX, ::CELL_PX] + (CELL_PX - 1) / 2 * (1 + 1j)
_TILE_PX = 62 / MM_PER_PX
_HAND_AND_WRIST_PX, _MIN_SHOWING_PX = 60, 120


@dataclass(frozen=True)
class Props:
    limbs: Sequence[Limb]
    pieces: Mapping[str, Sequence[Floats]]
    """The kit's pieces by kind, as BGRA at the view's scale."""
    pages: Sequence[Pixels]


@dataclass(frozen=True)
class View:
    now: Pixels
    backdrop: Pixels
    shown: Pixels
    cover: Pixels
    cells: np.ndarray
    """For each cell: its share of one arm, whether it votes, the way to the fingers, and the heading."""
    hands: Sequence[tuple[complex, complex]]
    """The point and the heading of each hand that shows enough of itself or of its forearm."""


@dataclass(frozen=True)
class _Reach:
    limb: Limb
    warp: np.ndarray
    """From the limb's millimetres to pixels of the view."""

    def place(self, mm: complex) -> complex:
        return complex(*(self.warp @ (mm.real, mm.imag, 1)))

    def heading(self, towards_body: complex) -> complex:
        way = self.place(0j) - self.place(towards_body)
        return way / abs(way)

    def layers(self, fall: np.ndarray | float = 0) -> Floats:
        texels = np.array([[MM_PER_TEXEL, 0, CORNER.real], [0, MM_PER_TEXEL, CORNER.imag], [0, 0, 1]])
        return cv2.warpAffine(self.limb.layers, (self.warp + fall) @ texels, _SIZE) * np.float32(1 / 255)


def any_props(rng: Generator, limbs: int) -> Props:
    pieces = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        pdf = write_kit(Path(folder), Paper.A4)
        pages = [
            np.ascontiguousarray(np.asarray(render_page(pdf, page, 2.5))[..., ::-1]) for page in (1, 2, 3)
        ]
        for piece in cut_out(pdf.parent, 2):
            picture = opaque(np.asarray(piece.picture)[..., ::-1], piece.size_mm[0] / MM_PER_PX)
            picture[..., :3] = 0.1 + 0.82 * picture[..., :3]  # home ink and paper
            pieces[piece.kind].append(picture)
    return Props([any_limb(rng) for _ in range(limbs)], pieces, pages)


def recoloured_input(rng: Generator, view: View) -> Floats:
    """With colours swapped and the light changed, so that no view is ever seen twice."""
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.35 else np.s_[:]]
    mixing = (mixing + rng.random() ** 3 * 0.7 * (1 / 3 - mixing)) * rng.uniform(0.7, 1.15)
    now, backdrop = (levels_of(cv2.transform(picture, mixing)) for picture in (view.now, view.backdrop))
    return as_input(now, backdrop, view.shown)


def any_views(rng: Generator, props: Props, count: int) -> list[View]:
    """They share a table, which is half the work."""
    table, tiles = _any_table(rng, props), _ring(rng)
    bare = table.copy()
    _lay_pieces(rng, props, tiles, table, bare)
    return [_view(rng, props, table.copy(), bare.copy(), tiles) for _ in range(count)]


def _view(rng: Generator, props: Props, table: Floats, bare: Floats, tiles: Sequence[complex]) -> View:
    light, usual = _Light(rng), np.median(table[::8, ::8].reshape(-1, 3), axis=0)
    table += light.sheen
    bare += light.sheen
    light.unshaded_sheen = np.full((*_SIZE, 1), light.sheen, np.float32)
    if rng.random() < 0.2:  # an arm that rested there while the backdrop was learned
        haunted = bare.copy()
        _paint_arm(rng, props, haunted, _any_reach(rng, props, _anywhere(rng), _any_way(rng)), usual, light)
        light.unshaded_sheen[:] = light.sheen
        bare += (haunted - bare) * (1 if rng.random() < 0.6 else _blots(rng, 10, 60))
    if rng.random() < 0.3:  # compression wipes out the grain behind a moving arm
        table += _blots(rng, 8, 50) * (cv2.GaussianBlur(table, (0, 0), rng.uniform(0.6, 1.5)) - table)
    if rng.random() < 0.3:  # the shadow of someone out of view
        table *= 1 - _blots(rng, 40, 150) * light.shadow * rng.uniform(0.3, 1)

    reaches, owners, cover = (
        _reaches(rng, props, tiles),
        np.zeros(_SIZE, np.uint8),
        np.zeros(_SIZE, np.float32),
    )
    for number, reach in enumerate(reaches, 1):
        alpha = _paint_arm(rng, props, table, reach, usual, light)
        owners[alpha > 0.5], cover = number, np.maximum(cover, alpha)
    if rng.random() < 0.06:
        alpha = _paint_head(rng, table)
        owners[alpha > 0.5], cover = 0, cover * (1 - alpha)
    now, backdrop = light.photograph(table, moving=True), light.photograph(bare, moving=False)
    if rng.random() < 0.12:
        backdrop = _guessed_backdrop(now, tiles, cover)
    shown = _any_edge(rng)
    cells = _cell_truth(reaches, owners & shown)
    hands = [(reach.place(reach.limb.point), reach.heading(1j)) for reach in reaches]
    hands = [
        (point, heading)
        for number, (point, heading) in enumerate(hands, 1)
        if np.count_nonzero(np.abs(_PLACES[owners & shown == number] - point) < _HAND_AND_WRIST_PX)
        > _MIN_SHOWING_PX
    ]
    return View(now, backdrop, shown, np.rint(255 * cover).astype(np.uint8) & shown, cells, hands)


def _anywhere(rng: Generator, margin: float = 0) -> complex:
    return complex(*rng.uniform(-margin, SIDE_PX + margin, 2))


def _any_way(rng: Generator) -> complex:
    return cmath.exp(2j * np.pi * rng.random())


def _blots(rng: Generator, finest: float, coarsest: float) -> Floats:
    return (rng.uniform(1, 4) * (blotches(rng, finest, coarsest)[:SIDE_PX, :SIDE_PX] - 0.3)).clip(0, 1)


def _skin_or_wood(rng: Generator) -> Floats:
    green = rng.uniform(0.55, 0.88)
    return (rng.uniform(0.2, 0.97) * np.array([green * rng.uniform(0.6, 1), green, 1])).astype(np.float32)


def _any_table(rng: Generator, props: Props) -> Floats:
    top = np.ascontiguousarray(any_top(rng, props.pages, printed_share=0.03)[:SIDE_PX, :SIDE_PX])
    if rng.random() < 0.4:
        top += rng.uniform(0.3, 0.9) * (top[::8, ::8].mean((0, 1)) - top)
    if rng.random() < 0.45:
        top *= _skin_or_wood(rng) / (top[::8, ::8].mean((0, 1)) + 0.02)
    return np.asarray(top * (1 + 0.08 * rng.random() ** 2 * blotches(rng, 1, 6)[:SIDE_PX, :SIDE_PX]))


def _ring(rng: Generator) -> list[complex]:
    """The middles of a ring's tiles, as far as it passes through the view."""
    radius, outward = rng.uniform(220, 520) / MM_PER_PX, _any_way(rng)
    centre = _MIDDLE + outward * (rng.uniform(-45, 45) - radius)
    turns = np.arange(-6, 7) * rng.uniform(1.05, 1.5) * _TILE_PX / radius
    places = centre + outward * np.exp(1j * turns) * (radius + rng.normal(0, 1.2, len(turns)))
    return [at for at in places.tolist() if min(at.real, at.imag) > 0 and max(at.real, at.imag) < SIDE_PX]


def _lay_pieces(rng: Generator, props: Props, tiles: Sequence[complex], now: Floats, before: Floats) -> None:
    """Most lie in both. Some have been brought, taken away or pushed since the backdrop was learned."""
    things = [(_one_of(rng, props.pieces["tile"]), at, 0.03) for at in tiles]
    things += [(_one_of(rng, props.pieces["die-face"]), _anywhere(rng), 0.6) for _ in range(rng.integers(4))]
    things += [(any_shape(rng, rng.integers(6, 40)), _anywhere(rng), 0.4) for _ in range(rng.integers(3))]
    for picture, at, restless in things:
        seed, moved = rng.integers(2**32), rng.random() < restless
        for canvas in (now, before):
            there = at + moved * rng.choice([2, 60]) * complex(*rng.normal(0, 1, 2))
            if min(there.real, there.imag) > 0 and max(there.real, there.imag) < SIDE_PX:
                place = np.array([there.real, there.imag])
                paste(np.random.default_rng(seed), canvas, picture, place, shadow=2 * (restless > 0.1))


def _one_of(rng: Generator, choices: Sequence[Floats]) -> Floats:
    return choices[rng.integers(len(choices))]


def _any_reach(rng: Generator, props: Props, at: complex, heading: complex) -> _Reach:
    limb = props.limbs[rng.integers(len(props.limbs))]
    scale = rng.uniform(0.68, 1.32) / MM_PER_PX
    across = 1j * heading * scale * rng.choice([-1, 1]) * rng.uniform(0.9, 1.12)
    back = -heading * scale * (1 + 1j * rng.normal(0, 0.06))  # a camera at a slant shears what rises
    origin = at - across * limb.point.real - back * limb.point.imag
    columns = np.array([across, back, origin])
    return _Reach(limb, np.array([columns.real, columns.imag]))


def _reaches(rng: Generator, props: Props, tiles: Sequence[complex]) -> list[_Reach]:
    """Hands crowd: onto one tile, onto neighbours, and under each other's arms."""
    aims: list[tuple[complex, complex]] = []
    for _ in range(rng.choice(6, p=[0.02, 0.12, 0.36, 0.3, 0.14, 0.06])):
        kind = rng.choice(["tile", "pile", "beside", "under", "far"], p=[0.26, 0.3, 0.14, 0.1, 0.2])
        at, heading = _anywhere(rng, 70 if kind == "far" else -20), _any_way(rng)
        if kind == "far":  # its arm crosses the view
            heading = (at - _MIDDLE) / abs(at - _MIDDLE) * cmath.exp(1j * rng.normal(0, 0.5))
        if kind != "far" and aims and kind != "tile":
            other, way = aims[rng.integers(len(aims))]
            at = other + {"pile": 0, "beside": _any_way(rng) * 21, "under": -way * rng.uniform(20, 90)}[kind]
            heading = way * cmath.exp(1j * rng.choice([-1, 1]) * rng.uniform(0.3, np.pi))
        elif kind != "far" and tiles and rng.random() < 0.75:
            at = tiles[round(rng.beta(2.5, 2.5) * (len(tiles) - 1))]
        at += complex(*rng.normal(0, 3, 2))
        if all(abs(at - other) > 25 or abs(cmath.phase(heading / way)) > 0.28 for other, way in aims):
            aims.append((at, heading))
    return [_any_reach(rng, props, *aims[index]) for index in rng.permutation(len(aims))]


class _Light:
    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self.slants = [_any_way(rng) * rng.uniform(0, 1.1) for _ in range(rng.choice([1, 1, 2]))]
        self.softness = np.exp(rng.uniform(-0.5, 2))
        depth = rng.uniform(0.05, 0.55) if rng.random() < 0.7 else rng.uniform(0.45, 0.8)
        self.shadow = (depth * rng.normal(1, rng.choice([0.04, 0.12]), 3)).clip(0, 0.85).astype(np.float32)
        self.sheen = rng.uniform(0, 0.16) * (rng.random() < 0.35)
        """The lamp's reflection in a varnish. A shadow takes all of it, so dark wood changes more than pale."""
        self.unshaded_sheen = np.zeros((*_SIZE, 1), np.float32)
        exposure = rng.uniform(0.22, 0.7) if rng.random() < 0.25 else rng.uniform(0.7, 1.15)
        tint = (1 - rng.random() ** 3 * np.array([0.55, 0.25, 0])) * rng.normal(1, 0.04, 3)
        uneven = 1 + rng.uniform(0, 0.15) * blotches(rng, 70, 190)[:SIDE_PX, :SIDE_PX]
        self._gain = (255 * exposure * tint).astype(np.float32) * uneven
        self._glare = _blots(rng, 60, 150) * rng.uniform(0, 90) if rng.random() < 0.15 else 0
        self._crushed = rng.uniform(0, 0.13) * exposure * (rng.random() < 0.4)  # cameras deepen their blacks
        self._blur, self._noise = 0.3 + 0.55 * rng.random() ** 2, 0.4 + 4 * rng.random() ** 2.5

    def photograph(self, canvas: Floats, *, moving: bool) -> Pixels:
        """A backdrop is the mean of many frames, and so has less noise. It is never quite in place."""
        rng = self._rng
        seen = cv2.GaussianBlur(canvas * self._gain + self._glare, (5, 5), self._blur)
        seen = (seen - 255 * self._crushed) * np.float32(1 / (1 - self._crushed))
        if moving:
            drift = 1 + 0.1 * rng.random() ** 3 * blotches(rng, 50, 190)[:SIDE_PX, :SIDE_PX]
            seen *= drift * (rng.normal(1, 0.025) * rng.normal(1, 0.012, 3)).astype(np.float32)
        else:
            shift = np.column_stack([np.eye(2), rng.normal(0, 0.45 * rng.random() ** 2, 2)])
            seen = cv2.warpAffine(seen, shift, _SIZE, borderMode=cv2.BORDER_REPLICATE)
        coarse = cv2.resize(rng.standard_normal((48, 48, 3), np.float32), _SIZE)
        noise = rng.standard_normal((*_SIZE, 1), np.float32) + rng.uniform(0.2, 0.9) * coarse
        seen += noise * self._noise * (1 if moving else rng.uniform(0.2, 1))
        pixels = np.rint(seen.clip(0, 255)).astype(np.uint8)
        if moving and rng.random() < 0.3:
            large = cv2.resize(pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
            coded = cv2.imencode(".jpg", large, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 90))])[1]
            pixels = cv2.resize(cv2.imdecode(coded, cv2.IMREAD_COLOR), _SIZE, interpolation=cv2.INTER_AREA)
        return np.asarray(pixels, np.uint8)


def _paint_arm(
    rng: Generator, props: Props, canvas: Floats, reach: _Reach, table_colour: Floats, light: _Light
) -> Floats:
    """Returns how much of each pixel it covers."""

    def or_camouflaged(colour: Floats) -> Floats:
        like_table = table_colour * rng.normal(1, 0.16) * rng.normal(1, 0.035, 3)
        return like_table.astype(np.float32) if rng.random() < 0.17 else colour

    in_the_air = rng.random() < 0.2
    height, rise = 15 + in_the_air * rng.uniform(0, 120), rng.uniform(0.03, 0.35)
    for slant in light.slants:
        fall = np.outer([slant.real, slant.imag], [0, rise, height + 120 * rise]) / MM_PER_PX
        shadow = cv2.resize(reach.layers(fall)[..., 0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        shadow = cv2.resize(cv2.GaussianBlur(shadow, (0, 0), light.softness / 2), _SIZE)
        lost = shadow[..., None] * light.unshaded_sheen
        light.unshaded_sheen -= lost
        canvas -= lost
        canvas *= 1 - shadow[..., None] * light.shadow / len(light.slants)

    alpha, shade, sleeve, pattern = (layer[..., None] for layer in cv2.split(reach.layers()))
    skin = or_camouflaged(_skin_or_wood(rng) if rng.random() < 0.85 else neutral_or_any(rng))
    cloth = or_camouflaged(neutral_or_any(rng))
    trim = neutral_or_any(rng) if rng.random() < 0.5 else cloth * np.float32(rng.uniform(0.3, 0.9))
    colours = (skin + sleeve * (cloth - skin + pattern * (trim - cloth))) * (1.5 * shade)
    if rng.random() < 0.3:  # one of the kit's cuffs, or a watch
        wrist = reach.place(1j * rng.uniform(0, 70))
        if min(wrist.real, wrist.imag) > 0 and max(wrist.real, wrist.imag) < SIDE_PX:
            band = np.abs(((_PLACES - wrist) / reach.heading(1j)).real) < rng.uniform(2, 7)
            colours[band & (np.abs(_PLACES - wrist) < 20)] = neutral_or_any(rng)
            if rng.random() < 0.75:
                paste(rng, colours, _one_of(rng, props.pieces["cuff"]), np.array([wrist.real, wrist.imag]))
    colours *= alpha
    if in_the_air:
        smear, way = np.zeros((13, 13), np.float32), _any_way(rng) * rng.uniform(0, 6)
        cv2.line(smear, *((round(6 + end.real), round(6 + end.imag)) for end in (way, -way)), 1.0)
        colours, alpha = (cv2.filter2D(layer, -1, smear / smear.sum()) for layer in (colours, alpha))
    alpha = alpha.reshape(*_SIZE, 1)
    light.unshaded_sheen *= 1 - alpha
    canvas *= 1 - alpha
    canvas += colours
    return np.asarray(alpha[..., 0])


def _paint_head(rng: Generator, canvas: Floats) -> Floats:
    """With shoulders behind it, from beyond the view's edge. It is no arm."""
    way = _any_way(rng)
    local = (_PLACES - _MIDDLE - way * rng.uniform(30, 100)) / way / rng.uniform(1, 1.7)
    shoulders = 30 - np.hypot((52 - local.real).clip(0), (np.abs(local.imag) - 32).clip(0))
    parts = [depth.clip(0, 1)[..., None] for depth in (shoulders, 25 - np.abs(local))]
    for alpha in parts:
        grain = 1 + rng.uniform(0, 0.2) * blotches(rng, 1.5, 20)[:SIDE_PX, :SIDE_PX]
        canvas += alpha * (neutral_or_any(rng) * grain - canvas)
    return np.asarray(np.maximum(*parts)[..., 0], np.float32)


def _guessed_backdrop(now: Pixels, tiles: Sequence[complex], cover: Floats) -> Pixels:
    """As for a single picture: the table's usual colour, and the tiles that nothing lies on."""
    guess = np.empty_like(now)
    guess[:] = np.median(now[::4, ::4].reshape(-1, 3), axis=0)
    for at in tiles:
        paper = np.abs(_PLACES - at) < 0.72 * _TILE_PX
        if cover[paper].mean() < 0.05:
            guess[paper] = now[paper]
    return guess


def _any_edge(rng: Generator) -> Pixels:
    inside = ((_PLACES - _MIDDLE) / _any_way(rng)).real < (
        rng.uniform(20, 80) if rng.random() < 0.25 else 999
    )
    return masks.of(inside)


def _cell_truth(reaches: Sequence[_Reach], owners: Pixels) -> np.ndarray:
    truth = np.zeros((4, *_CELLS.shape), np.complex64)
    for number, reach in enumerate(reaches, 1):
        share = cv2.resize((owners == number).astype(np.float32), _CELLS.shape, interpolation=cv2.INTER_AREA)
        own, limb = share > truth[0].real, reach.limb
        forearm, upper_arm = reach.heading(1j), reach.heading(limb.upper_arm)
        below_elbow = ((_CELLS - reach.place(limb.elbow)) / (forearm + upper_arm)).real > 0
        way = reach.place(limb.point) - _CELLS
        votes = np.abs(way) < VOTING_MM / MM_PER_PX
        truth[:, own] = np.array([share, votes, way, np.where(below_elbow, forearm, upper_arm)])[:, own]
    return truth
