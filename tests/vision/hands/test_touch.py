"""Tracks, contacts and touch, from sightings that are written out."""

import math
from dataclasses import replace

import numpy as np
import pytest

from companion.vision.hands.contacts import contacts_of
from companion.vision.hands.detection import Hand
from companion.vision.hands.strands import Sighting
from companion.vision.hands.touch import chance_down
from companion.vision.hands.tracks import Track, heading_for, joined

HAND = Hand(
    np.array([0, *(80 + 25 * joint + 15j * (digit - 2.5) for digit in range(5) for joint in range(4))]), 1
)
TIMES = np.arange(0, 2, 1 / 30)


def track(place_at, times=TIMES, turn=1, skin=400, ended_at=None):
    """Of a hand whose knuckles are at `place_at(time)`."""
    hand = Hand((HAND.joints - HAND.knuckles) * turn, 1)
    sightings = [Sighting(time, hand.moved(place_at(time)), place_at(time), 0.1, False) for time in times]
    return Track(sightings, np.full(3, skin, np.float32), ended_at)


def contacts(place_at, times=TIMES):
    return list(contacts_of(track(place_at, times), times[-1]))


def slap(then, at=0.4, mm_s=1200):
    return lambda time: mm_s * min(time - at, 0) + then(max(time - at, 0))


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_a_slap_lands_within_its_interval(fps):
    rng = np.random.default_rng(fps)
    for at, mm_s in zip(rng.uniform(0.4, 0.5, 50), rng.uniform(700, 2500, 50), strict=True):
        (contact,) = contacts(slap(lambda _: 0, at, mm_s), np.arange(0, 1.2, 1 / fps))
        assert contact.moving_at - 0.1 / fps <= at <= contact.landed_at + 0.1 / fps
        assert contact.landed_at - contact.moving_at < 1.5 / fps
        assert chance_down(contact) > 0.97


def test_lost_frames_widen_a_landing():
    (contact,) = contacts(slap(lambda _: 0, 0.45), [time for time in TIMES if not 0.35 < time < 0.6])
    assert contact.moving_at < 0.45 < contact.landed_at


@pytest.mark.parametrize(
    "then",
    [
        lambda s: 12j * math.sin(math.pi * min(s / 0.25, 3)) ** 2,
        lambda s: -7 * math.sin(math.pi * min(s / 0.15, 1)) ** 2,
        lambda s: 10 * s,
        lambda s: 4 * min(s / 0.5, 1),
    ],
    ids=["pats", "bounces", "creeps", "flattens"],
)
def test_a_restless_hand_has_stayed_from_its_first_touch(then):
    (contact,) = contacts(slap(then))
    assert contact.landed_at == pytest.approx(0.4, abs=0.07)
    assert (contact.still_at, contact.left_by) == (TIMES[-1], None)
    assert chance_down(contact) > 0.75


def test_a_hand_that_drifts_and_then_drops_lands_only_then():
    hover, down = contacts(slap(lambda s: 15j * min(s, 0.6) + np.interp(s, (0.6, 0.7), (0, 10))))
    assert chance_down(hover) < 0.4 < 0.97 < chance_down(down)
    assert down.landed_at == pytest.approx(1.1, abs=0.05)


def test_with_no_sign_either_way_a_hand_is_not_down_surely_enough_to_pay():
    (contact,) = contacts(slap(lambda _: 0), TIMES[:14])
    assert 0.5 < chance_down(contact) < 0.9


def test_strands_that_cross_are_joined_by_where_each_was_going():
    ways = [(lambda time: 900 * (time - 0.5), 1, 400), (lambda time: 900j * (time - 0.5), 1j, 500)]
    halves = [
        track(way, times, turn, skin) for times in (TIMES[:14], TIMES[17:30]) for way, turn, skin in ways
    ]
    assert [each.strands for each in joined(halves)] == [halves[0::2], halves[1::2]]


def test_a_hand_that_comes_over_a_hidden_one_does_not_go_on_as_it():
    under = track(lambda _: 0j, TIMES[:15])
    over = track(slap(lambda _: 0j, 0.6), TIMES[15:], turn=1j, skin=500)
    assert len(joined([under, over])) == 2
    assert next(contacts_of(under, 2.0)).still_at == 2.0


def flying(place_at, times, **more):
    """A strand that the network saw in every view."""
    strand = track(place_at, times, **more)
    strand.sightings = [
        replace(seen, fitted=True, velocity=(place_at(seen.time) - place_at(seen.time - 0.01)) / 0.01)
        for seen in strand.sightings
    ]
    return strand


RING = 300 * np.exp(2j * np.pi * np.arange(25) / 25)


@pytest.mark.parametrize(("way", "may_have_landed"), [(1, True), (-1, False)], ids=["coming", "leaving"])
def test_a_hand_that_is_lost_fingers_first_may_have_landed_ahead(way, may_have_landed):
    lost = flying(lambda time: 200 + 600 * way * (time - 0.3), TIMES[:10])
    assert heading_for(lost, [lost], RING)[0] == may_have_landed


def test_a_lost_hand_is_found_again_in_a_later_strand_and_not_in_one_that_flew_beside_it():
    def course(time):
        return 200 + 600 * (min(time, 0.4) - 0.3)

    lost, later = flying(course, TIMES[:10]), flying(course, TIMES[14:])
    beside = flying(lambda time: course(time) + 70j, TIMES)
    assert not heading_for(lost, [lost, later], RING).any()
    assert heading_for(lost, [lost, beside], RING)[0]


def test_hands_that_were_seen_in_two_places_at_once_are_not_joined():
    first = flying(lambda time: 600 * time, TIMES[:10])
    second = flying(lambda time: 600 * time - 65, TIMES[7:20])
    assert len(joined([first, second])) == 2


def test_a_hand_under_another_does_not_come_down_later():
    first, _ = contacts(slap(lambda s: np.interp(s, (0.3, 0.4), (0, 10))))
    assert chance_down(first, 0.5) < 0.5 < 0.9 < chance_down(first, 0.5, pinned=True)
