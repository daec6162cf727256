"""The one change to a table that would help the referee most, from a warm-up and the check of the view."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.check import Finding, Level
from ..rules.warm_up import Kind, Result
from .trial import Tried

_BADNESS = {Level.GOOD: 0, Level.FAIR: 1, Level.POOR: 2}
# The calls that each fault of the view can spoil. Of two that weigh the same, the earlier is named.
_SPOILS = {
    "light": set(Kind),
    "focus": set(Kind),
    "frame_rate": set(Kind),
    "tile_size": set(Kind),
    "tilt": {Kind.SLAP, Kind.HOVER},
    "shake": set(Kind),
    "glare": {Kind.SLAP},
    "room": {Kind.SLAP, Kind.PILE},
    "closest_race": {Kind.PILE},
}
_FROM_THE_DARK = ("frame_rate", "closest_race", "focus")  # a camera in the dark exposes each frame for longer
_HABITS = {
    Kind.SLAP: "Slap with a flat hand and keep it down, and keep heads out from under the camera.",
    Kind.PILE: "Piles were the hard part. A camera with more frames a second helps most with those.",
    Kind.HOVER: "A hand that is held still looks as if it were down. Keep hands back until you slap.",
}
_SEATS_APART = "Hands were mixed up. Sit further apart, or wear the kit's cuffs."


@dataclass(frozen=True)
class Change:
    cause: str | None
    """The name of a finding. None if the view is good."""
    measured: str
    advice: str


def best_change(tried: Sequence[Tried], findings: Sequence[Finding]) -> Change:
    failed = [each for each in tried if each.result.counts and each.result is not Result.RIGHT]
    by_name = {finding.name: finding for finding in findings if finding.level is not Level.GOOD}
    if faults := [by_name[name] for name in _SPOILS if name in by_name]:
        worst = max(
            faults,
            key=lambda fault: (
                _BADNESS[fault.level] * (1 + sum(f.call.kind in _SPOILS[fault.name] for f in failed))
            ),
        )
        root = by_name.get("light", worst) if worst.name in _FROM_THE_DARK else worst
        return Change(root.name, " ".join(dict.fromkeys([root.summary, worst.summary])), root.advice)
    if not failed:
        return Change(None, "The view is good.", "There is nothing to change.")
    kinds = [each.call.kind for each in failed]
    mixed_up = any(each.result is Result.WRONG_PLAYER and each.call.kind is Kind.SLAP for each in failed)
    return Change(
        None, "The view is good.", _SEATS_APART if mixed_up else _HABITS[max(kinds, key=kinds.count)]
    )
