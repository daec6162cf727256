"""What the page shows of a round to whoever doubts it: the pile, each payer's hand, and the photo finish.

They are made when they are asked for, so that they show a round as it now stands, and are never on the disk.
"""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Generic, TypeVar

import cv2

from companion.records.clips import ROUNDING_S, Clip
from ..drawing.case import Case, Hand
from ..drawing.close_up import CloseUp
from ..drawing.finish import PhotoFinish
from ..rules.slips import slip_to

T = TypeVar("T")

_BEFORE_S, _AFTER_S = 0.4, 0.4  # of film round the touches: a reach, and a hand that has settled
_CLOSE_UP_PX = 520
_KEPT = 8  # a page asks for one video many times, in parts. Each takes about 1 MB


def exhibits(case: Case, clip: Clip | None) -> dict[str, object]:
    racing = case.racing
    return {
        "pile": _shot(case, racing, clip) if len(racing) > 1 else None,
        "fines": [_fine(case, name, clip) for name in case.payers if case.answer is not None],
        "finish": bool(clip and case.hands),
    }


def _fine(case: Case, name: str, clip: Clip | None) -> dict[str, object]:
    """The camera may have no hand of a player whom the others fined, or have it on the right tile."""
    hand = next((hand for hand in case.hands if hand.name == name), None)
    ring, roll = [place.tile for place in case.round.ring], case.round.roll
    slip = slip_to(ring, roll, hand.index) if hand and roll else None
    return {
        "player": name,
        "index": hand.index if hand and hand.index != case.answer else None,
        "shot": hand and _shot(case, [hand], clip),
        "slip": slip and asdict(slip),
    }


def _shot(case: Case, hands: Sequence[Hand], clip: Clip | None) -> dict[str, object] | None:
    """Frames are counted from the first that is shown. None if the clip does not hold every touch."""
    times = _times(case, hands[0].index, clip) if clip else []
    places = CloseUp.of(case, hands[0].index).rim_places([hand.stop for hand in hands])
    touches = []
    for hand, place in zip(hands, places, strict=True):
        after = bisect_left(times, hand.stop.landed_at - ROUNDING_S)
        before = min(after, bisect_right(times, hand.stop.moving_at + ROUNDING_S)) - 1
        if before < 0 or after == len(times):
            return None
        touches.append(
            {"player": hand.name, "mark": hand.mark, "rim": place, "before": before, "after": after}
        )
    return {"index": hands[0].index, "times": [t - case.round.rolled_at for t in times], "touches": touches}


def _times(case: Case, index: int, clip: Clip) -> list[float]:
    stops = [hand.stop for hand in case.hands if hand.index == index]
    return [
        time
        for time in (clip.start + each for each in clip.times)
        if any(
            abs(time - stop.moving_at) <= _BEFORE_S or -_BEFORE_S <= time - stop.landed_at <= _AFTER_S
            for stop in stops
        )
    ]


def close_ups(case: Case, index: int, clip: Clip) -> list[bytes]:
    """A JPEG for each frame of the shot on that tile."""
    times, jpegs = _times(case, index, clip), list[bytes]()
    for frame in clip.frames(times[0]) if times else ():
        if frame.time >= times[len(jpegs)] - ROUNDING_S:
            cut = CloseUp.of(case, index).cut(frame.pixels, _CLOSE_UP_PX)
            jpegs.append(cv2.imencode(".jpg", cut, (cv2.IMWRITE_JPEG_QUALITY, 90))[1].tobytes())
        if len(jpegs) == len(times):
            break
    return jpegs


def finish_of(case: Case, clip: Clip) -> bytes | None:
    """None if the clip ends before the hands land."""
    finish = PhotoFinish(case)
    for frame in clip.frames(finish.since):
        if not finish.see(frame):
            break
    return finish.mp4()


class Recent(Generic[T]):
    """The last few things that were made. Requests that come together wait for one making."""

    def __init__(self) -> None:
        self._made: list[tuple[object, T]] = []
        self._one_at_a_time = threading.Lock()

    def get(self, key: object, make: Callable[[], T]) -> T:
        with self._one_at_a_time:
            for known, thing in self._made:
                if known == key:
                    return thing
            self._made = [*self._made[1 - _KEPT :], (key, make())]
            return self._made[-1][1]
