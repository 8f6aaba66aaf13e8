import itertools
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks.labelled_frames import label_image
from grounded_lang_ros import Camera, View
from grounded_lang_ros.errors import NoTableError
from grounded_lang_ros.perception import PerceptionSettings, Tracker
from grounded_lang_ros.perception.contract import Segment, Segmentation
from grounded_lang_ros.sources.simulation import SHAPES, Hand, Thing, Viewpoint, random_things, render
from grounded_lang_ros.view import Box

CUBE, MUG = Thing("cube", "red", -0.1, 0, 0.3), Thing("mug", "blue", -0.28, 0.1)
shot = cache(lambda *things, **options: render(things, **options))


class Watch:
    """Shows frames to a tracker at 30 Hz, each with fresh noise."""

    def __init__(self, **settings):
        self.tracker, self.frames = Tracker(PerceptionSettings(**settings)), 0

    def __call__(self, frame, times=1):
        for _ in range(times):
            self.frames += 1
            self.frame = frame.with_noise(self.frames)
            self.tracks = self.tracker.update(self.frame.color, self.frame.depth, frame.camera, self.frames / 30)
        return self.tracks

    def thing(self, index):
        x, y = self.frame.pixel(index)
        number = label_image([track.view for track in self.tracks], self.frame.depth.shape)[y, x]
        assert number, f"{self.frame.things[index].description} is not tracked in frame {self.frames}"
        return self.tracks[number - 1]


def ids(tracks):
    return {track.id for track in tracks}


def test_sensor_noise_changes_no_id_and_no_key_view():
    watch, frame = Watch(), shot(*random_things(3, 6))
    first = watch(frame)
    assert len(first) == 6
    for _ in range(45):
        for track, old in zip(watch(frame), first, strict=True):
            assert (track.id, track.key_number, track.still, track.placements) == (old.id, 1, True, 0)
            assert track.key_view is old.key_view


def test_a_moving_camera_moves_nothing_and_gathers_a_few_views():
    watch, things = Watch(), (CUBE, MUG, Thing("banana", "yellow", 0.1, -0.08))
    watch(shot(*things))
    first = [watch.thing(index).id for index in range(3)]
    for step in range(1, 22):
        tracks = watch(shot(*things, viewpoint=Viewpoint(0.78 + 0.004 * step, 0.7 + 0.005 * step, 0.035 * step)))
        assert [watch.thing(index).id for index in range(3)] == first
        assert [(track.still, track.placements) for track in tracks] == [(True, 0)] * 3
    assert all(2 <= track.key_number <= 4 for track in tracks)


@pytest.mark.parametrize("others", [(), (MUG,)], ids=["alone", "in-company"])
def test_a_slid_object_keeps_its_id_and_counts_as_put_down(others):
    watch = Watch()
    first = watch(shot(CUBE, *others))
    for step in range(1, 7):
        frame = shot(replace(CUBE, x_m=CUBE.x_m + 0.025 * step), *others)
        assert ids(watch(frame)) == ids(first)
        assert not watch.thing(0).still
    watch(frame, times=12)
    assert (watch.thing(0).still, watch.thing(0).placements) == (True, 1)
    assert sum(track.placements for track in watch.tracks) == 1


@pytest.mark.parametrize("gripper", [False, True])
def test_a_passing_hand_takes_no_id_and_enters_no_key_view(gripper):
    watch = Watch()
    first = {track.id: track.key_view for track in watch(shot(CUBE, MUG))}
    reach = [0.3, 0.1, -0.05, -0.12, -0.2, -0.3, -0.38]
    for x_m in reach + reach[::-1]:
        for track in watch(shot(CUBE, MUG, hand=Hand(x_m, -0.06, 0.09, pitch_rad=0.1, gripper=gripper)), times=4):
            assert track.key_view is first[track.id]
    assert {track.id: track.placements for track in watch(shot(CUBE, MUG))} == dict.fromkeys(first, 0)


def test_what_a_hand_puts_down_is_reported_once_it_lets_go():
    watch = Watch()
    (mug,) = watch(shot(MUG))
    for z_m in (0.08, 0.04, 0.0):
        held = shot(replace(CUBE, z_m=z_m), MUG, hand=Hand(-0.11, 0, z_m + 0.065))
        assert ids(watch(held, times=4)) == {mug.id}
    watch(shot(CUBE, MUG, hand=Hand(0.1, 0, 0.12)), times=15)
    assert (watch.thing(0).still, watch.thing(0).placements) == (True, 1)
    assert watch.thing(0).key_view.mask.sum() == pytest.approx((watch.frame.labels == 1).sum(), rel=0.1)


def test_a_new_object_is_reported_from_its_first_frame():
    watch = Watch()
    watch(shot(MUG))
    assert [track.placements for track in watch(shot(CUBE, MUG))] == [0, 1]


def test_a_swap_for_another_colour_gives_a_new_id():
    watch = Watch()
    cube, mug = ids(watch(shot(CUBE, MUG))) - {watch.thing(1).id}, watch.thing(1)
    watch(shot(replace(CUBE, color="orange"), MUG))
    assert watch.thing(0).id not in cube
    assert (watch.thing(0).placements, watch.thing(1).id) == (1, mug.id)


def test_a_swap_for_any_other_shape_of_the_same_colour_gives_a_new_id():
    for pair in itertools.combinations(SHAPES, 2):
        watch = Watch()
        before, after = (ids(watch(shot(Thing(shape, "blue", yaw_rad=0.3)))) for shape in pair)
        assert len(before) == len(after) == 1
        assert before != after, pair


def test_a_swap_under_a_hand_never_gives_the_old_id_a_view_of_the_new_thing():
    watch, ball = Watch(), replace(CUBE, shape="ball")
    (cube,) = watch(shot(CUBE))
    for things, x_m in (((CUBE,), -0.1), ((CUBE,), -0.25), ((ball,), -0.25), ((ball,), -0.1), ((ball,), 0.2)):
        for track in watch(shot(*things, hand=Hand(x_m, -0.06, 0.1, pitch_rad=0.1)), times=5):
            assert track.id != cube.id or track.key_view is cube.key_view
    assert watch.thing(0).id != cube.id


def test_a_swap_behind_a_neighbour_gives_a_new_id():
    watch, screen = Watch(), Thing("cuboid", "green", 0, -0.05, scale=1.4)
    watch(shot(Thing("cube", "red"), screen))
    cube = watch.thing(0)
    watch(shot(Thing("cylinder", "red"), screen))
    assert watch.thing(0).id != cube.id


def test_neighbours_that_run_together_spoil_no_key_view_and_get_their_ids_back():
    watch, left = Watch(), Thing("cube", "red")
    apart, together = (shot(left, Thing("cube", "red", x_m)) for x_m in (0.09, 0.06))
    first = {track.id: track.key_view for track in watch(apart, times=2)}
    (merged,) = watch(together, times=20)
    assert merged.key_view is first[merged.id]
    assert ids(watch(apart)) == set(first)


@pytest.mark.parametrize(("frames_away", "kept"), [(5, True), (20, False)])
def test_an_absent_object_is_not_reported_and_keeps_its_id_for_a_while(frames_away, kept):
    watch = Watch(keep_hidden_s=0.5)
    first = ids(watch(shot(CUBE, MUG)))
    assert len(watch(shot(MUG), times=frames_away)) == 1
    assert len(ids(watch(shot(CUBE, MUG))) & first) == 1 + kept


def test_a_cut_to_another_scene_gives_new_ids_and_no_placements():
    watch = Watch()
    first = watch(shot(CUBE, MUG))
    tracks = watch(shot(*random_things(3, 6)))
    assert [track.placements for track in tracks] == [0] * 6
    assert not ids(tracks) & ids(first)


def test_ids_are_new_after_time_jumps_back_and_in_another_tracker():
    watch = Watch()
    first = ids(watch(shot(CUBE), times=3))
    watch.frames = 0
    assert len(first | ids(watch(shot(CUBE))) | ids(Watch()(shot(CUBE)))) == 3


def test_a_frame_without_a_table_is_an_error_that_loses_nothing():
    watch, frame = Watch(), shot(CUBE, MUG)
    first = ids(watch(frame))
    with pytest.raises(NoTableError, match="no table"):
        watch.tracker.update(frame.color, np.zeros_like(frame.depth), frame.camera, 0.05)
    assert ids(watch(frame)) == first


def test_a_frame_of_another_size_keeps_the_ids():
    watch = Watch()
    assert ids(watch(shot(CUBE, MUG))) == ids(watch(shot(CUBE, MUG, size=(512, 424))))


def test_workspace_limits_are_in_the_target_frame_and_boxes_in_the_cameras():
    frame = shot(CUBE, MUG)
    tracker = Tracker(PerceptionSettings(workspace_min_m=(-1, 0.05, 0), workspace_max_m=(1, 1, 0.1)))
    (mug,) = tracker.update(frame.color, frame.depth, frame.camera, 0.0, frame.camera_to_table)
    assert mug.box.center_m == pytest.approx(frame.boxes[1].center_m, abs=0.01)


def segment_by_color(color, depth, camera, settings, camera_to_target=None):
    """A segmenter for flat cards of pure red or green, seen from 1 m straight above, where a pixel is 1 cm."""
    rows, columns = np.indices(depth.shape, np.float32)
    segments = []
    for channel in (0, 1):
        if (mask := color[..., channel] > 0).any():
            x_m, y_m = float(columns[mask].mean()) / 100, float(rows[mask].mean()) / 100
            box = Box((x_m, y_m, 1.0), (0.1, 0.1, 0.001), (1.0, 0.0, 0.0, 0.0))
            view, palette = View(color, depth, mask, camera, box=box), np.eye(2, dtype=np.float32)[channel]
            measures = {"low_m": 0.0, "top_m": 0.001, "area_m2": 0.01, "hollow_m": 0.0, "noise_m": 0.001}
            place = {"place_m": complex(x_m, y_m), "half_m": 0.05 + 0.05j, "covered": False, "handled": False}
            segments.append(Segment(view, box, np.flatnonzero(mask), palette, **measures, **place))
    points_m = np.array([columns / 100, rows / 100, 0 * rows])
    return Segmentation(segments, depth, color, points_m, ~color.any(axis=2), np.zeros(depth.shape, bool), 0.001)


def test_a_segmenter_of_ones_own_is_tracked():
    tracker, times_s = Tracker(segmenter=segment_by_color), itertools.count(0, 1 / 30)
    camera, depth = Camera(100, 100, 40, 30), np.ones((60, 80), np.float32)

    def cards(red_x):
        color = np.zeros((60, 80, 3), np.uint8)
        color[10:20, red_x : red_x + 10, 0] = color[40:50, 10:20, 1] = 255
        return tracker.update(color, depth, camera, next(times_s))

    red, green = cards(10)
    sliding, resting = [cards(x) for x in range(12, 42, 2)][-1]
    assert [(track.id, track.still) for track in (sliding, resting)] == [(red.id, False), (green.id, True)]
    moved, _ = [cards(40) for _ in range(15)][-1]
    assert (moved.id, moved.still, moved.placements) == (red.id, True, 1)
    assert moved.covers((45, 15)) and not moved.covers((15, 15))
