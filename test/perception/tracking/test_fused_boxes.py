"""A track's box against the simulator's true one, frame by frame."""

import itertools
import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from grounded_lang_ros.perception import Tracker
from grounded_lang_ros.sources.simulation import Hand, Thing, Viewpoint, random_things, render
from grounded_lang_ros.sources.simulation.shapes import MODELS, Shape
from grounded_lang_ros.sources.simulation.solid import column

BRICK = Thing("cuboid", "red", 0.0, 0.05, 0.2)
SCREEN = Thing("cylinder", "green", 0.06, -0.04, scale=1.5)
shot = cache(lambda *things, **options: render(things, **options))


def error_m(box, truth):
    """Return how far the worst corner is from a true one, which takes in size, place and turn."""
    signs = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
    ours, true = (one.center_m + (signs * one.size_m) @ one.axes for one in (box, truth))
    return np.linalg.norm(ours[:, None] - true, axis=2).min(axis=0).max()


class Watch:
    """Shows frames at 30 Hz, and returns the track of the first thing."""

    def __init__(self):
        self.tracker, self.frames = Tracker(), 0

    def __call__(self, frame, times=1):
        for _ in range(times):
            self.frames += 1
            noisy = frame.with_noise(self.frames)
            self.tracks = self.tracker.update(noisy.color, noisy.depth, frame.camera, self.frames / 30)
        return next((track for track in self.tracks if track.covers(frame.pixel(0))), None)


def test_a_half_hidden_thing_keeps_its_whole_box_for_as_long_as_it_is_hidden():
    watch, hidden = Watch(), shot(BRICK, SCREEN)
    first = watch(shot(BRICK), times=5)
    for _ in range(45):
        track = watch(hidden)
        assert track.id == first.id
        assert error_m(track.box, hidden.boxes[0]) < 0.012
    assert error_m(track.view.box, hidden.boxes[0]) > 0.025


def test_a_thing_that_slides_behind_another_takes_its_box_along():
    watch = Watch()
    for step in range(14):
        frame = shot(replace(BRICK, x_m=-0.12 + 0.01 * step), SCREEN)
        track = watch(frame, times=2)
        assert error_m(track.box, frame.boxes[0]) < 0.02, step
    assert error_m(track.view.box, frame.boxes[0]) > 0.03


def test_a_thing_first_seen_half_hidden_has_its_whole_box_once_it_is_uncovered():
    watch = Watch()
    first = watch(shot(BRICK, SCREEN), times=20)
    track = watch(shot(BRICK))
    assert track.id == first.id
    assert error_m(track.box, shot(BRICK).boxes[0]) < 0.01


def test_a_neighbour_that_merges_does_not_stretch_the_box():
    watch, cube = Watch(), Thing("cube", "red")
    apart, together = (shot(cube, Thing("cube", "red", x_m)) for x_m in (0.09, 0.06))
    watch(apart, times=3)
    for _ in range(20):
        track = watch(together)
        assert track.view.box.size_m[0] > 0.11
        assert track.box.size_m == pytest.approx(cube.size_m, abs=0.008)
        assert min(error_m(track.box, truth) for truth in (*together.boxes, *apart.boxes)) < 0.012
    assert error_m(watch(apart).box, apart.boxes[0]) < 0.01


def test_a_hand_over_a_thing_does_not_shrink_its_box():
    watch = Watch()
    watch(shot(BRICK), times=3)
    for x_m in (0.2, 0.12, 0.08, 0.05):
        frame = shot(BRICK, hand=Hand(x_m, -0.02, 0.09, pitch_rad=0.1))
        assert error_m(watch(frame, times=10).box, frame.boxes[0]) < 0.012


@pytest.mark.parametrize(("step_m", "step_rad"), [(0.03, 0.0), (0.0, 0.5), (0.02, -0.3)])
def test_the_box_does_not_lag_behind_a_thing_that_is_moved_or_turned(step_m, step_rad):
    watch = Watch()
    first = watch(shot(BRICK), times=20)
    for step in range(1, 6):
        frame = shot(replace(BRICK, x_m=step * step_m, yaw_rad=BRICK.yaw_rad + step * step_rad))
        track = watch(frame)
        assert track.id == first.id
        assert error_m(track.box, frame.boxes[0]) < 0.012


@pytest.mark.parametrize("steps", [1, 10], ids=["at a stroke", "rolled"])
def test_a_thing_laid_on_another_side_has_its_new_box_at_once(monkeypatch, steps):
    watch = Watch()
    watch(shot(BRICK), times=30)
    for angle_rad in np.linspace(0, math.pi / 2, steps + 1)[1:]:
        cos, sin = math.cos(angle_rad), math.sin(angle_rad)
        size_m = (0.12, 0.05 * cos + 0.04 * sin, 0.04 * cos + 0.05 * sin)
        roll = np.array([(1, 0, 0), (0, cos, sin), (0, -sin, cos)], np.float32)

        def rolled(points, roll=roll, middle_m=size_m[2] / 2):
            return MODELS["cuboid"].distance(roll @ (points - column((0, 0, middle_m))) + column((0, 0, 0.02)))

        monkeypatch.setitem(MODELS, "rolled", Shape(rolled, size_m))
        frame = render([replace(BRICK, shape="rolled")])
        track = watch(frame)
    assert track.box.size_m == pytest.approx(size_m, abs=0.006)
    assert error_m(track.box, frame.boxes[0]) < 0.01


def test_a_box_stays_on_its_thing_while_the_camera_goes_behind_another():
    watch, worst_m = Watch(), 0.0
    for step in range(20):
        frame = shot(BRICK, replace(SCREEN, x_m=0.1), viewpoint=Viewpoint(azimuth_rad=-0.3 + 0.04 * step))
        track = watch(frame)
        assert error_m(track.box, frame.boxes[0]) < 0.015, step
        worst_m = max(worst_m, error_m(track.view.box, frame.boxes[0]))
    assert worst_m > 0.03


def test_fused_boxes_fit_more_often_than_single_ones_as_a_noisy_camera_circles():
    def fits(box, truth):
        sides_m = np.abs(np.subtract(box.size_m, truth.size_m))
        return max(math.dist(box.center_m, truth.center_m), *sides_m) < 0.01

    fused, single = [], []
    for seed in range(4):
        watch, things = Watch(), random_things(seed, 6)
        for step in range(20):
            frame = render(things, viewpoint=Viewpoint(0.85, 0.7 - 0.015 * step, 0.04 * step), noise=1.5)
            watch(frame)
            for truth in frame.boxes:
                fused.append(any(fits(track.box, truth) for track in watch.tracks))
                single.append(any(fits(track.view.box, truth) for track in watch.tracks))
    print(f"of {len(fused)} boxes, within 1 cm: fused {np.mean(fused):.3f}, single {np.mean(single):.3f}")
    assert np.mean(fused) > max(np.mean(single), 0.85)
