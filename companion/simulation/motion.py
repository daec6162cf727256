"""An arm's moves through time."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum

from companion.media.frame import Point
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera
from companion.simulation.people import Arm

SHUTTER_S = 1 / 90
_ARC_MM = 70.0  # how high a reach lifts the hand
_HOME_SHARE = 0.9  # a withdrawn hand goes this share of the way to its shoulder
_SLAP_SHARE = 0.86  # the table stops a slap after this share of an easy reach
_SLIDE_S = 0.12
_DRIFT_MM, _DRIFT_HZ = 5.0, (0.45, 0.7)  # a hand that is held in the air drifts this far and this often
_WOBBLE_HZ = (7.5, 4.9)


class Fidget(StrEnum):
    """What a hand does once it has landed."""

    NONE = "none"
    PAT = "pat"
    BOUNCE = "bounce"
    CREEP = "creep"

    def after(self, seconds: float) -> tuple[float, float]:
        """How far it has gone on, and how high it is, in mm."""
        if self is Fidget.CREEP:
            return 9 * seconds, 0
        period_s, times, height_mm = {Fidget.PAT: (0.27, 3, 25), Fidget.BOUNCE: (0.14, 1, 14)}.get(
            self, (1, 0, 0)
        )
        lift = math.sin(math.pi * min(seconds / period_s, times)) ** 2
        return -0.2 * height_mm * lift, height_mm * lift


def minimum_jerk(progress: float) -> float:
    """The share of its way that a person's reach has gone, at a share of its time."""
    p = min(1.0, max(0.0, progress))
    return p**3 * (10 - 15 * p + 6 * p * p)


def shoulder_at(camera: Camera, oclock: float) -> Point:
    """As near as a player sits at an hour of the picture, with a withdrawn hand out of view."""
    for distance_mm in range(750, 1600, 50):
        x, y = camera.pixel(camera.towards(oclock, _HOME_SHARE * distance_mm - 130))
        if not (0 <= x < camera.size[0] and 0 <= y < camera.size[1]):
            break
    return camera.towards(oclock, distance_mm)


@dataclass(frozen=True)
class _Key:
    leaves_at: float
    arrives_at: float
    place: complex
    height: float
    pose: Pose
    arc_mm: float = 0.0
    steady: bool = False
    slide: complex = 0j
    """How much of its way it makes on the table, after it has arrived."""
    fidget: Fidget = Fidget.NONE


class Moves:
    """One arm's. Give them in order of time. It starts at `home`, or else out of sight near its shoulder."""

    def __init__(self, look: Appearance, shoulder: Point, home: Point | None = None) -> None:
        self.look, self.shoulder, self._shows_at_home = look, shoulder, home is not None
        self.wobble_mm = 0.2
        """Of a hand that is down."""
        self.drift_mm = _DRIFT_MM
        """Of one in the air."""
        self._home = complex(*home) if home else _HOME_SHARE * complex(*shoulder)
        self._keys = [_Key(-math.inf, -math.inf, self._home, 0, Pose.FLAT)]

    @property
    def free_at(self) -> float:
        """When its last move ends."""
        return self._keys[-1].arrives_at

    def move(
        self,
        to: Point,
        arrives_at: float,
        takes: float = 0.45,
        pose: Pose = Pose.FLAT,
        height: float = 0.0,
        arc_mm: float = _ARC_MM,
        *,
        steady: bool = False,
        slide_mm: float = 0.0,
        fidget: Fidget = Fidget.NONE,
    ) -> None:
        """Reaches for a place, hurrying if its last move leaves less time. A steady move has one speed.

        If there is no time to withdraw and come back, it goes straight there instead.
        """
        leaves_at, last = arrives_at - takes, self._keys[-1]
        if last.place == self._home and leaves_at < last.arrives_at:
            leaves_at = self._keys.pop().leaves_at
        leaves_at = max(leaves_at, self.free_at)
        if arrives_at <= leaves_at:
            raise ValueError(
                f"The arm is busy until {leaves_at:.2f} s, so cannot arrive at {arrives_at:.2f} s"
            )
        way = complex(*to) - self._keys[-1].place
        slide = slide_mm * way / (abs(way) or 1)
        self._keys.append(
            _Key(leaves_at, arrives_at, complex(*to), height, pose, arc_mm, steady, slide, fidget)
        )

    def withdraw(self, leaves_at: float, takes: float = 0.45) -> None:
        self._keys.append(_Key(leaves_at, leaves_at + takes, self._home, 0, Pose.FLAT, _ARC_MM))

    def is_home(self, time: float) -> bool:
        return self._state(time)[0] == self._home

    def at(self, time: float) -> Arm | None:
        """None while it is out of sight."""
        place, height, pose = self._state(time)
        if place == self._home:
            return Arm(self.look, (place.real, place.imag), self.shoulder) if self._shows_at_home else None
        sweep = self._state(time + SHUTTER_S / 2)[0] - self._state(time - SHUTTER_S / 2)[0]
        place += self.wobble_mm * self._sway(_WOBBLE_HZ, time)
        place += self.drift_mm * min(1, height / 30) * self._sway(_DRIFT_HZ, time)
        return Arm(self.look, (place.real, place.imag), self.shoulder, pose, height, (sweep.real, sweep.imag))

    def _sway(self, hertz: tuple[float, float], time: float) -> complex:
        across, along = (
            math.sin(math.tau * rate * time + phase) for rate, phase in zip(hertz, self.shoulder, strict=True)
        )
        return complex(across, along)

    def _state(self, time: float) -> tuple[complex, float, Pose]:
        index = bisect_right(self._keys, time, key=lambda key: key.leaves_at) - 1
        key, before = self._keys[index], self._keys[index - 1]
        if time >= key.arrives_at:
            crept_mm, lift_mm = key.fidget.after(time - key.arrives_at)
            crept = (
                crept_mm * (key.place - before.place) / (abs(key.place - before.place) or 1)
                if crept_mm
                else 0
            )
            slide = key.slide * max(0, 1 - (time - key.arrives_at) / _SLIDE_S) ** 2
            return key.place - slide + crept, key.height + lift_mm, key.pose
        progress = (time - key.leaves_at) / (key.arrives_at - key.leaves_at)
        share = _SLAP_SHARE if not key.height and key.place != self._home else 1
        gone = progress if key.steady else minimum_jerk(share * progress) / minimum_jerk(share)
        height = (
            before.height + (key.height - before.height) * gone + key.arc_mm * math.sin(math.pi * progress)
        )
        return (
            before.place + (key.place - key.slide - before.place) * gone,
            height,
            key.pose if gone > 0.2 else before.pose,
        )
