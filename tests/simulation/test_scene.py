from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.dice import Die, cube
from companion.simulation.people import Arm, Body
from companion.simulation.scene import Renderer, Scene, photograph
from companion.simulation.sprites import Sprite
from companion.simulation.tabletop import Flat, cloth, plain

CLEAN = Camera((640, 480), noise=0)
CAMERAS = [
    CLEAN,
    replace(CLEAN, tilt=45, turn=30, aim=(40, -20)),
    replace(CLEAN, tilt=15, bend=-0.15, mirror=True),
]
BLACK_TABLE = Scene(CLEAN, Light(falloff=0), plain((0, 0, 0)))


def swatch(colour, side=40):
    return Sprite.printed(Image.new("RGB", (64, 64), colour), (side, side))


def centre_of(weights):
    moments = cv2.moments(weights.astype(np.float32))
    return moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_pixel_leads_back_to_its_place(camera):
    for place in [(0, 0), (300, -200), (-350, 180)]:
        assert camera.on_table([camera.pixel(place)])[0] == pytest.approx(place, abs=0.01)


def test_the_camera_agrees_with_opencv():
    camera = Camera(bend=-0.1)
    points = np.array([(300.0, -200, 0), (-500, 100, 35)])
    matrix = np.array([[camera.focal_px, 0, 639.5], [0, camera.focal_px, 359.5], [0, 0, 1]])
    lens = np.array([-0.1, 0, 0, 0])
    expected, _ = cv2.projectPoints(points * (1, 1, -1), np.zeros(3), np.array([0, 0, 1000.0]), matrix, lens)
    assert camera.project(points) == pytest.approx(expected.reshape(-1, 2))


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("height", [0, 120])
def test_a_flat_shows_where_the_camera_says(camera, height):
    flat = Flat(swatch("white", 20), (260, -150), 30, height)
    picture = photograph(replace(BLACK_TABLE, camera=camera, flats=(flat,)))
    assert centre_of(picture[..., 1]) == pytest.approx(camera.pixel(flat.at, height), abs=0.2)


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("oclock", [12, 3, 7.5])
def test_a_seat_lies_at_its_hour_of_the_picture(camera, oclock):
    right, down = np.subtract(camera.pixel(camera.towards(oclock, 300)), camera.pixel((0, 0)))
    assert np.exp(1j * np.arctan2(right, -down)) == pytest.approx(np.exp(1j * oclock * np.pi / 6), abs=0.02)


@pytest.mark.parametrize("top", range(6))
def test_a_die_shows_its_top_face_upright_and_unmirrored(top):
    marked = Image.new("RGB", (64, 64), "white")
    marked.paste("red", (40, 0, 64, 12))
    sprites = [
        Sprite.printed(marked, (100, 100)) if face == top else swatch("blue", 100) for face in range(6)
    ]
    picture = photograph(replace(BLACK_TABLE, dice=(Die(cube(sprites), top, (0, 0)),))).astype(int)
    red = picture[..., 2] - picture[..., 0] > 100
    assert centre_of(red) == pytest.approx(CLEAN.pixel((31, -41), 100), abs=1)


def test_a_die_shows_its_sides_only_at_an_angle():
    die = Die(cube([swatch("white"), *[swatch("blue")] * 5]), 0, (0, 0))

    def blue_pixels(camera):
        picture = photograph(replace(BLACK_TABLE, camera=camera, dice=(die,))).astype(int)
        return (picture[..., 0] - picture[..., 2] > 80).sum()

    assert blue_pixels(CLEAN) == 0
    assert blue_pixels(replace(CLEAN, tilt=40)) > 250


@pytest.mark.parametrize("left", [False, True])
def test_a_pointing_finger_ends_at_its_place(left):
    arm = Arm(Appearance(left=left), (-100, 50), (900, 50), Pose.POINT)
    ys, xs = np.nonzero(photograph(replace(BLACK_TABLE, arms=(arm,)))[..., 0] > 60)
    tip = CLEAN.on_table([(xs.min(), ys[xs == xs.min()].mean())])[0]
    assert tip == pytest.approx((-109, 50), abs=3)
    assert xs.max() == CLEAN.size[0] - 1


def test_drawing_only_the_changes_gives_the_same_picture():
    still = Scene(replace(CLEAN, tilt=20, blur_px=1), top=cloth(), flats=(Flat(swatch("red"), (90, 0)),))
    die = Die(cube([swatch("white")] * 6), 0, (0, 60))
    arm = Arm(Appearance(cuff=swatch("white")), (0, 0), (700, 500), sweep=(20, 5))
    body = Body(Appearance(), (-200, 0, 330), (-320, 0, 220), (-700, 0))
    scenes = [
        replace(still, dice=(die,), arms=(arm,), bodies=(body,)),
        replace(still, dice=(die,), at_rest=(arm, body)),
        replace(still, at_rest=(arm, body)),
        replace(still, dice=(die.thrown((200, 0), 0.4),)),
        replace(still, dice=(die,), light=Light(0.5, warmth=1, glare=0.5)),
        replace(still, camera=still.camera.knocked()),
        replace(still, flats=()),
    ]
    renderer = Renderer()
    for scene in scenes:
        assert np.array_equal(renderer.render(scene), photograph(scene))


def test_noise_has_its_strength_and_differs_from_frame_to_frame():
    renderer, scene = Renderer(), Scene(replace(CLEAN, noise=4), top=plain())
    first, second = (renderer.render(scene).astype(float) for _ in range(2))
    assert (first - second).std() / np.sqrt(2) == pytest.approx(4, rel=0.05)
