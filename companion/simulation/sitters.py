"""A person at the table, whose body follows their hands."""

from dataclasses import dataclass, replace

from companion.media.frame import Point
from companion.simulation.anatomy import BACK_MM, Appearance
from companion.simulation.motion import Moves, minimum_jerk
from companion.simulation.people import Arm, Body

LEAN_S = 0.6  # to lean in, and to sit back

_HALF_SHOULDERS_MM = 175.0
_REACH_MM = 570.0  # from a shoulder to the fingers, seen from above
_SHOULDER_HEIGHT_MM, _HEAD_HEIGHT_MM = 290.0, 130.0  # above the table, and above the shoulders
_UPRIGHT_MM = 70.0  # the shoulders are this far in front of the seat
_SINKING = 0.25  # shoulders sink by this for each mm that they lean in


@dataclass(frozen=True)
class _Lean:
    towards: complex
    arrives_at: float
    leaves_at: float

    def share(self, time: float) -> float:
        return minimum_jerk(1 - max(self.arrives_at - time, time - self.leaves_at) / LEAN_S)


class Sitter:
    """Their hands wait on the table at `rests`, the first hand's and the second's. They face the origin."""

    def __init__(self, look: Appearance, seat: Point, rests: tuple[Point, Point]) -> None:
        self.look, self._seat, self._leans = look, complex(*seat), list[_Lean]()
        self._ahead = -self._seat / abs(self._seat)
        self._upright = self._seat + _UPRIGHT_MM * self._ahead
        looks = look, replace(look, left=not look.left, cuff=None)
        self.hands = tuple(
            Moves(its, _point(self._shoulder(self._upright, its)), rest)
            for its, rest in zip(looks, rests, strict=True)
        )

    def lean(self, head_over: Point, arrives_at: float, leaves_at: float) -> None:
        self._leans.append(_Lean(complex(*head_over) - 150 * self._ahead, arrives_at, leaves_at))

    def is_still(self, time: float) -> bool:
        return all(hand.is_home(time) for hand in self.hands) and not any(
            lean.share(time) for lean in self._leans
        )

    def at(self, time: float) -> tuple[list[Arm], Body]:
        arms = [arm for hand in self.hands if (arm := hand.at(time))]
        middle, scale = self._upright, self.look.scale
        for lean in self._leans:
            middle += (lean.towards - middle) * lean.share(time)
        for arm in arms:
            way = complex(*arm.at) - self._shoulder(middle, arm.look)
            middle += way * max(0, 1 - scale * _REACH_MM / abs(way))
        leaning_mm = abs(middle - self._upright)
        height = scale * _SHOULDER_HEIGHT_MM - _SINKING * min(leaning_mm, 400)
        head = middle + self._ahead * min(30 + leaning_mm / 2, 150)
        stretch = min(1, scale * BACK_MM / abs(self._seat - middle))  # past that, they stand up
        hips = middle + (self._seat - middle) * stretch
        body = Body(
            self.look,
            (*_point(head), height + scale * _HEAD_HEIGHT_MM),
            (*_point(middle), height),
            _point(hips),
        )
        return [
            replace(arm, shoulder=_point(self._shoulder(middle, arm.look)), shoulder_height=height)
            for arm in arms
        ], body

    def _shoulder(self, middle: complex, look: Appearance) -> complex:
        return middle + right_of(self._ahead) * _HALF_SHOULDERS_MM * look.scale * (-1 if look.left else 1)


def right_of(heading: complex) -> complex:
    """The table's y runs down the picture."""
    return 1j * heading


def _point(place: complex) -> Point:
    return place.real, place.imag
