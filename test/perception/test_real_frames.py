import itertools

import numpy as np
import pytest

from benchmarks.accuracy import label_rows
from benchmarks.labelled_frames import frame_names, label_image, read_frame
from grounded_lang_ros import find_objects
from grounded_lang_ros.perception import Tracker


def labels_of(folder, name):
    color, depth, camera = read_frame(folder, name)
    return label_image(find_objects(color, depth, camera), depth.shape)


def test_each_thing_that_a_lesson_points_at_is_an_object_of_its_own(data):
    pixels = {}
    for table in ("rooms_teach.csv", "rooms_ask.csv"):
        for row in label_rows(table):
            pixels.setdefault(row["frame"], set()).add((int(row["y"]), int(row["x"])))
    for name, spots in pixels.items():
        labels = labels_of(data / "rooms", name)
        assert len({labels[spot] for spot in spots} - {0}) == len(spots)


@pytest.mark.parametrize(
    "parts",
    [
        [(345, 122), (400, 135), (345, 160), (355, 205)],
        [(425, 385), (420, 330), (372, 370), (475, 380)],
        [(298, 265), (295, 222), (340, 230)],
    ],
    ids=["drill", "bowl", "mug"],
)
def test_household_things_keep_their_parts(data, parts):
    labels = labels_of(data / "rooms", "000000")
    numbers = {labels[y, x] for x, y in parts}
    assert len(numbers) == 1
    assert numbers != {0}


def test_a_chair_beyond_the_table_is_no_object(data):
    labels = labels_of(data / "rooms", "000004")
    assert labels.max() == 4
    assert not labels[:110, 320:].any()


def test_still_things_keep_their_ids_while_a_real_camera_moves(data):
    folder, tracker, first, missed = data / "moving_camera", Tracker(), None, 0
    for number, name in enumerate(frame_names(folder)):
        tracks = tracker.update(*read_frame(folder, name), number / 30)
        if first is None:
            labels = label_image([track.view for track in tracks], (480, 640))
            cube, model, dragon = (labels[y, x] for x, y in ((270, 300), (440, 240), (520, 325)))
            assert len({cube, model, dragon} - {0}) == 3
            first = {tracks[label - 1].id: tracks[label - 1].box.size_m[2] for label in (cube, model, dragon)}
        kept = [track for track in tracks if track.id in first]
        assert len(kept) >= 2
        for track in kept:
            assert track.box.size_m[2] == pytest.approx(first[track.id], abs=0.025)
            assert track.placements == 0
            assert track.key_number <= 3
        missed += 3 - len(kept)
        assert not tracker.gesture.hand
    assert len(kept) == 3
    assert missed <= 2


def test_a_real_cubes_box_is_steady_and_square_while_the_camera_moves(data):
    folder, tracker, cube, boxes = data / "moving_camera", Tracker(), None, []
    for number, name in enumerate(frame_names(folder)):
        tracks = tracker.update(*read_frame(folder, name), number / 30)
        cube = cube or next(track.id for track in tracks if track.covers((300, 270)))
        boxes += [track.box for track in tracks if track.id == cube]
    sizes_m = np.array([box.size_m for box in boxes])
    print(f"{len(boxes)} frames, sides from {sizes_m.min(axis=0).round(3)} to {sizes_m.max(axis=0).round(3)} m")
    assert len(boxes) >= 58
    assert (sizes_m.max(axis=0) < 1.15 * sizes_m.min(axis=0)).all()
    # Its height is seen against the table in every frame, and is the best measure of its side.
    assert sizes_m == pytest.approx(np.median(sizes_m[:, 2]), rel=0.15)
    assert min(before.axes[0] @ after.axes[0] for before, after in itertools.pairwise(boxes)) > 0.95


def test_a_cut_between_real_scenes_gives_new_ids_at_once(data):
    tracker, seen = Tracker(), set()
    for number, name in enumerate(["000000", "000004", "000005", "000007"]):
        frame = read_frame(data / "rooms", name)
        tracks = tracker.update(*frame, number / 30)
        assert len(tracks) == len(find_objects(*frame))
        assert not any(track.id in seen or track.placements for track in tracks)
        seen |= {track.id for track in tracks}
