"""The arm finder on the simulator's people, whose drawing the networks were not trained on."""

import cmath
import math
import random
from dataclasses import replace

import numpy as np
import pytest

from companion.simulation.anatomy import Look, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.people import Arm, Head
from companion.simulation.scene import Scene, photograph
from companion.simulation.tabletop import cloth, plain, wood
from companion.vision.arms import degrees_between, find_arms
from companion.vision.levels import levels_of
from companion.vision.overhead import MM_PER_PX

CAMERA = Camera((330, 250), span_mm=250 * MM_PER_PX, blur_px=0.5, noise=1.5)
TOPS = (wood(), cloth(), plain(), cloth(check_mm=30))


def reaching(at, degrees, number=0, pose=Pose.FLAT):
    """An arm whose hand points that way."""
    shoulder = complex(*at) - cmath.rect(900, math.radians(degrees))
    return Arm(Look.numbered(number), at, (shoulder.real, shoulder.imag), pose)


def found(scene, before=None):
    now, table = photograph(scene, 1), photograph(before or replace(scene, arms=(), heads=()), 2)
    return find_arms(levels_of(now), levels_of(table), np.full(now.shape[:2], 255, np.uint8))


def assert_found(scene, within_mm):
    arms = found(scene)
    assert len(arms) == len(scene.arms)
    for true in scene.arms:
        point, shoulder = (complex(*CAMERA.pixel(place)) for place in (true.at, true.shoulder))
        arm = min(arms, key=lambda arm: degrees_between(arm.heading, point - shoulder))
        assert degrees_between(arm.heading, point - shoulder) < 10
        assert abs(arm.point - point) * MM_PER_PX < within_mm


@pytest.mark.parametrize("seed", range(12))
def test_one_arm_of_any_look_from_any_side(seed):
    rng = random.Random(seed)
    at, pose = (
        (rng.uniform(-300, 300), rng.uniform(-200, 200)),
        (Pose.FLAT, Pose.SPREAD, Pose.POINT)[seed % 3],
    )
    arm = reaching(at, rng.uniform(0, 360), seed, pose)
    assert_found(Scene(CAMERA, top=TOPS[seed % 4], arms=(arm,)), 20)


@pytest.mark.parametrize("apart", [35, 90, 180])
def test_two_hands_on_one_spot(apart):
    assert_found(Scene(CAMERA, arms=(reaching((0, 0), 20, 0), reaching((0, 0), 20 + apart, 1))), 30)


def test_two_arms_side_by_side_from_opposite_seats():
    assert_found(Scene(CAMERA, arms=(reaching((300, 45), 0, 0), reaching((-300, -45), 180, 1))), 25)


def test_a_hand_under_another_arm_is_placed_by_its_wrist():
    assert_found(Scene(CAMERA, arms=(reaching((0, 0), 80, 0), reaching((330, 0), 0, 2))), 35)


def test_a_deep_shadow_is_not_part_of_the_arm():
    lit, shaded = (
        found(Scene(CAMERA, Light(shadow=depth), arms=(reaching((0, 0), 30),)))[0].mask for depth in (0, 0.6)
    )
    assert np.count_nonzero(lit ^ shaded) < 0.15 * np.count_nonzero(lit)


def test_nothing_is_found_on_a_bare_table_where_an_arm_lay_or_under_a_head():
    bare = Scene(CAMERA)
    assert found(bare) == []
    assert found(bare, before=replace(bare, arms=(reaching((0, 0), 30),))) == []
    assert found(replace(bare, heads=(Head((0, 200), (0, 900)),))) == []
