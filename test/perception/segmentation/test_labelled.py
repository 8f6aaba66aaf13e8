"""Masks that come from another segmenter. The simulator's true labels stand in for it."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.labelled_frames import frame_names, label_image, read_frame, read_image
from grounded_lang_ros import Learner, find_objects
from grounded_lang_ros.errors import FrameError
from grounded_lang_ros.perception import LabelSegmenter, PerceptionSettings, Tracker, objects_from_labels
from grounded_lang_ros.sources.simulation import Thing, Viewpoint, random_things, render

CUBE, GLASS = Thing("cube", "red", -0.12, 0.0, 0.3), Thing("cylinder", "blue", 0.1, 0.02, scale=1.3)


@pytest.fixture(scope="module")
def pair():
    return render([CUBE, GLASS])


def objects(frame, labels=None, depth=None, **settings):
    labels, depth = frame.labels if labels is None else labels, frame.depth if depth is None else depth
    return objects_from_labels(frame.color, depth, frame.camera, labels, PerceptionSettings(**settings))


def error_m(box, truth):
    return max(math.dist(box.center_m, truth.center_m), *np.abs(np.subtract(box.size_m, truth.size_m)))


def test_masks_are_kept_to_the_pixel_and_boxes_are_true():
    errors_m = []
    for seed in range(5):
        frame = render(random_things(seed, 6), seed)
        views = objects(frame)
        assert np.array_equal(label_image(list(views.values()), frame.depth.shape), frame.labels)
        errors_m += [error_m(views[number].box, truth) for number, truth in enumerate(frame.boxes, 1)]
    assert np.mean(np.array(errors_m) < 0.01) > 0.9


@pytest.mark.parametrize(
    ("kind", "ids"),
    [(np.uint8, [255, 7]), (np.uint16, [65535, 256]), (np.int32, [2**31 - 1, -5]), (np.int64, [2**40, 2**40 + 1])],
)
def test_ids_may_be_any_integers(pair, kind, ids):
    views = objects(pair, np.array([0, *ids], kind)[pair.labels])
    assert [views[id].box for id in ids] == [view.box for view in objects(pair).values()]


def test_one_boolean_mask_is_one_object_and_no_labels_are_none(pair):
    assert list(objects(pair, pair.labels == 2)) == [1]
    assert objects(pair, 0 * pair.labels) == {}


@pytest.mark.parametrize("size", [(160, 120), (427, 320), (1280, 960)])
def test_labels_of_another_size_are_scaled(pair, size):
    views = objects(pair, cv2.resize(pair.labels, size, interpolation=cv2.INTER_NEAREST_EXACT))
    assert max(error_m(views[number].box, truth) for number, truth in enumerate(pair.boxes, 1)) < 0.012


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (np.zeros((640, 640), np.uint8), "640x640 and colour 640x480"),
        (np.zeros((480, 640), np.float32), "give integers"),
        (np.zeros((480, 640, 3), np.uint8), "height x width"),
        (np.zeros((0, 0), np.uint8), "give integers"),
        (np.arange(480 * 640).reshape(480, 640) % 300, "299 ids"),
    ],
)
def test_what_is_no_label_image_is_refused_with_the_reason(pair, labels, words):
    with pytest.raises(FrameError, match=words):
        objects(pair, labels)


def test_a_frame_with_no_depth_is_refused(pair):
    with pytest.raises(FrameError, match="no depth lies between"):
        objects(pair, depth=0 * pair.depth)


def test_a_mask_that_spills_onto_the_background_does_not_stretch_its_box():
    frame = render([replace(GLASS, y_m=0.28), CUBE], viewpoint=Viewpoint(elevation_rad=0.35))
    views = objects(frame, cv2.dilate(frame.labels.astype(np.uint8), np.ones((7, 7), np.uint8)))
    assert max(error_m(views[number].box, exact.box) for number, exact in objects(frame).items()) < 0.005


def test_things_that_geometry_cannot_part_are_parted_and_stacked():
    low = Thing("cube", "red")
    frame = render([low, replace(low, x_m=0.06), replace(low, z_m=low.top_m)])
    assert len(find_objects(frame.color, frame.depth, frame.camera)) < 3
    _, beside, above = objects(frame).values()
    assert max(error_m(beside.box, frame.boxes[1]), error_m(above.box, frame.boxes[2])) < 0.01


def test_a_card_is_flat_and_no_glass(pair):
    labels = 0 * pair.labels
    labels[330:380, 280:360] = 1
    assert objects(pair, labels)[1].box.size_m[2] < 0.008


@pytest.mark.parametrize("elevation_rad", [0.3, 0.7, 1.1])
@pytest.mark.parametrize("holes", [1.0, 0.5], ids=["no depth", "the table through it"])
def test_glass_stands_where_its_mask_meets_the_table(elevation_rad, holes):
    viewpoint = Viewpoint(elevation_rad=elevation_rad)
    frame = render([CUBE, GLASS], viewpoint=viewpoint)
    through = render([CUBE], viewpoint=viewpoint).depth
    through[np.indices(through.shape)[1] % 16 < 16 * holes] = 0
    glass = objects(frame, depth=np.where(frame.labels == 2, through, frame.depth))[2]
    assert error_m(glass.box, frame.boxes[1]) < 0.01
    assert glass.mask.sum() == (frame.labels == 2).sum()
    assert not glass.depth[glass.mask].any()


@pytest.mark.parametrize(
    ("thing", "elevation_rad", "within_m"),
    [(Thing("cuboid", "white"), 0.7, 0.015), (Thing("cylinder", "white"), math.pi / 2, 0.04)],
    ids=["lying", "from above"],
)
def test_glass_that_lies_or_is_seen_from_above_gets_a_fair_box(thing, elevation_rad, within_m):
    frame = render([thing], viewpoint=Viewpoint(elevation_rad=elevation_rad))
    assert error_m(objects(frame, depth=frame.depth * (frame.labels == 0))[1].box, frame.boxes[0]) < within_m


def test_glass_can_be_taught_and_known_again():
    def seen(x_m):
        frame = render([CUBE, replace(GLASS, x_m=x_m)])
        return objects(frame, depth=frame.depth * (frame.labels != 2)).values()

    with Learner() as learner:
        for name, view in zip(("cube", "tumbler"), seen(0.1), strict=True):
            learner.show(name, view)
            learner.tell(name, f"this is a {name}")
        cube, glass = seen(0.15)
        assert learner.ask(glass, "tumbler").probability > 0.5 > learner.ask(cube, "tumbler").probability


def heap(seed=0):
    """Return a frame, and its depth as if nothing but the things and a tote's wall were in range."""
    things = [Thing("ball", "red", -0.04), Thing("pear", "green", 0.04), Thing("ball", "blue", 0, 0.06, z_m=0.04)]
    frame = render(things, seed, viewpoint=Viewpoint(0.6, 1.2))
    depth = frame.depth * (frame.labels > 0)
    depth[:, :90] = np.linspace(300, 450, 90)
    return frame, depth


def test_a_heap_with_no_table_in_view_gets_boxes_round_what_is_seen_and_keeps_its_ids():
    frame, _ = heap()
    segmenter = LabelSegmenter(lambda _: frame.labels)
    tracker, ids = Tracker(segmenter=segmenter), set()
    for number in range(5):
        tracks = tracker.update(frame.color, heap(number)[1], frame.camera, number / 30)
        ids |= {track.id for track in tracks}
        assert not segmenter.on_table
        assert max(error_m(track.box, truth) for track, truth in zip(tracks, frame.boxes, strict=True)) < 0.05
    assert len(ids) == 3


def test_with_no_table_boxes_are_upright_in_the_target_frame():
    frame, depth = heap()
    segmenter = LabelSegmenter(lambda _: frame.labels)
    found = segmenter(frame.color, depth, frame.camera, PerceptionSettings(), frame.camera_to_table)
    for segment, truth in zip(found.segments, frame.boxes, strict=True):
        assert segment.box.axes[2] == pytest.approx(truth.axes[2], abs=1e-3)
        assert math.dist(segment.box.center_m, truth.center_m) < 0.03


def test_glass_in_a_heap_lies_among_its_neighbours():
    frame, depth = heap()
    assert math.dist(objects(frame, depth=depth * (frame.labels != 3))[3].box.center_m, frame.boxes[2].center_m) < 0.06


@pytest.mark.parametrize(
    ("settings", "kept", "reason"),
    [
        ({"workspace_min_m": (0.0, -9.0, -9.0)}, 2, "1 outside the workspace"),
        ({"max_size_m": 0.1}, 1, "1 larger than max_size_m"),
        ({"min_size_m": 0.082}, 2, "1 smaller than min_size_m"),
    ],
)
def test_limits_apply_and_what_they_leave_out_is_told(pair, settings, kept, reason):
    with pytest.warns(UserWarning, match=reason):
        assert list(objects(pair, **settings)) == [kept]


def test_a_thing_out_of_range_is_not_taken_for_glass(pair):
    with pytest.warns(UserWarning, match="1 outside min_range_m"):
        assert list(objects(pair, depth=np.where(pair.labels == 2, np.uint16(4000), pair.depth))) == [1]


def test_a_labelled_table_and_specks_are_left_out_and_spoil_nothing(pair):
    labels = np.where(pair.table_mask, 3, pair.labels)
    labels[0, 0], labels[301, 301] = 4, 5
    segmenter = LabelSegmenter(lambda _: labels)
    found = segmenter(pair.color, pair.depth, pair.camera, PerceptionSettings())
    assert (segmenter.ids, list(segmenter.left_out), segmenter.on_table) == ([1, 2], [3, 4, 5], True)
    assert max(error_m(one.box, truth) for one, truth in zip(found.segments, pair.boxes, strict=True)) < 0.01


def test_tracks_follow_things_and_glass_though_their_labels_change_in_every_frame():
    random, now = np.random.default_rng(0), {}
    tracker, ids = Tracker(segmenter=LabelSegmenter(lambda _: now["labels"])), set()
    for number, x_m in enumerate([0.1, 0.1, 0.13, 0.16, 0.19, 0.19, 0.19]):
        frame = render([CUBE, replace(GLASS, x_m=x_m)], number)
        now["labels"] = np.r_[0, random.integers(1, 2**31, 2)][frame.labels]
        tracks = tracker.update(frame.color, frame.depth * (frame.labels != 2), frame.camera, number / 5)
        cube, glass = (next(track for track in tracks if track.covers(frame.pixel(index))) for index in (0, 1))
        ids.add((cube.id, glass.id))
        assert error_m(glass.box, frame.boxes[1]) < 0.01
    assert (len(ids), cube.placements, glass.placements, glass.still) == (1, 0, 1, True)


@pytest.mark.filterwarnings("ignore:labelled things are left out")
def test_the_published_labels_of_real_heaps_become_objects_on_their_table(data):
    folder, given, kept = data / "mosd", 0, 0
    for name in frame_names(folder)[::4]:
        labels = read_image(folder / f"{name}_label.png")
        segmenter = LabelSegmenter(lambda _, labels=labels: labels)
        kept += len(segmenter(*read_frame(folder, name), PerceptionSettings()).segments)
        given += len(set(np.unique(labels)) - {0})
        assert segmenter.on_table
    assert kept >= 0.97 * given
