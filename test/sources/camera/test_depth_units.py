from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support.bags import recording, write
from support.drivers import driver
from support.frames import as_played, decode, decoder_with
from support.messages import camera_messages, cloud, image
from support.ros import running

from grounded_lang_ros import find_objects, msg
from grounded_lang_ros.camera import unit_doubt
from grounded_lang_ros.errors import FrameError, NoTableError
from grounded_lang_ros.nodes.capture.health import STATUS_QOS
from grounded_lang_ros.nodes.player.settings import PlayerSettings
from grounded_lang_ros.perception import Tracker
from grounded_lang_ros.sources.bags import read_bag

UNITS = [("16UC1", 0.0001), ("16UC1", 0.01), ("32FC1", 0.001), ("32FC1", 0.01), ("32FC1", 0.0001)]


def in_unit(scene, encoding, scale_m, stamp_s=1.0):
    stored = scene.depth / 1000 / scale_m
    return image(np.float32(stored) if "F" in encoding else np.uint16(np.rint(stored)), encoding, stamp_s)


def complaint(scene, decoder=None, **changes):
    try:
        return decode(scene, decoder, **changes).doubt
    except FrameError as error:
        return str(error)


@pytest.mark.parametrize(("encoding", "scale_m"), UNITS)
def test_a_wrong_unit_is_named_with_the_scale_that_mends_it(scene, encoding, scale_m):
    depth = in_unit(scene, encoding, scale_m)
    assert f"set depth_scale_m to {scale_m} " in complaint(scene, depth=depth)
    frame = decode(scene, decoder_with(depth_scale_m=scale_m), depth=depth)
    assert not frame.doubt
    assert abs(frame.depth.astype(int) - scene.depth).max() <= 500 * scale_m


def test_whole_metres_are_called_too_coarse(scene):
    assert "in metres. Integers are too coarse" in complaint(scene, depth=in_unit(scene, "16UC1", 1))


def test_a_scale_that_is_applied_to_millimetres_is_named_too(scene):
    assert "set depth_scale_m to 0.001 " in complaint(scene, decoder_with(depth_scale_m=0.0001))


def test_a_table_that_is_really_far_is_used_and_doubted_only_until_the_unit_is_stated(scene):
    far = replace(scene, depth=3 * scene.depth)
    assert "depth_scale_m" in decode(far).doubt
    assert not decode(far, decoder_with(depth_scale_m=0.001)).doubt


@pytest.mark.parametrize("organized", [True, False])
def test_a_cloud_in_millimetres_is_refused_until_it_is_scaled_and_then_played_in_metres(scene, organized):
    message = cloud(replace(scene, depth=1000.0 * scene.depth), organized=organized)
    with pytest.raises(FrameError, match=r"millimetres: set depth_scale_m to 0\.001 "):
        decoder_with().from_cloud(message, 0.0)
    frame = as_played(decoder_with(depth_scale_m=0.001).from_cloud(message, 0.0))
    assert np.median(frame.depth[frame.depth > 0]) == pytest.approx(np.median(scene.depth[scene.depth > 0]), rel=0.02)


def test_a_bag_warns_once_of_its_unit_and_takes_the_players_scale(scene, tmp_path):
    path = write(tmp_path / "bag", recording(scene, [1], depth=in_unit(scene, "16UC1", 0.0001)))
    with read_bag(path) as bag:
        list(bag), list(bag)
        [warning] = bag.warnings
    assert "0.1 mm: set depth_scale_m to 0.0001 " in warning
    with PlayerSettings(depth_scale_m=0.0001).read_bag(path, pytest.fail) as bag:
        (frame,) = bag
    assert np.array_equal(as_played(frame).depth, scene.depth)


def test_from_python_no_table_comes_with_the_likely_unit(scene):
    with pytest.raises(NoTableError, match=r"no table.*0\.1 mm"):
        Tracker().update(scene.color, 10 * scene.depth, scene.camera, 0.0)
    with pytest.raises(NoTableError, match="metres in integers"):
        Tracker().update(scene.color, 0 * scene.depth, scene.camera, 0.0)
    with pytest.warns(UserWarning, match=r"0\.1 mm"):
        assert find_objects(scene.color, 10 * scene.depth, scene.camera) == []


def test_no_real_frame_is_doubted_and_each_would_be_in_units_of_a_tenth(data):
    paths = sorted(data.rglob("*_depth.png"))
    assert paths
    for path in paths:
        depth = np.asarray(Image.open(path)).astype(np.uint16)
        assert not unit_doubt(depth), path
        assert "depth_scale_m to 0.0001 " in unit_doubt(np.where(depth < 6500, depth, 0) * 10), path


def test_the_live_node_names_the_unit_whether_or_not_it_finds_a_table_and_takes_the_scale(scene):
    def sends(scale_m):
        return lambda _, at_s: camera_messages(scene, at_s) | {"depth": in_unit(scene, "16UC1", scale_m, at_s)}

    with running(capture={"find_camera": False}) as nodes:
        reports = nodes.collect("capture_status", msg.CaptureStatus, STATUS_QOS)
        for scale_m, code in (0.0001, msg.Status.NO_TABLE), (0.0004, msg.Status.OK):
            with driver(nodes, sends(scale_m)):
                nodes.wait_for(
                    lambda code=code: any(
                        r.status.code == code and "depth_scale_m" in r.status.message for r in reports
                    ),
                    "the unit to be named",
                )
    with running(capture={"find_camera": False, "depth_scale_m": 0.0001}) as nodes, driver(nodes, sends(0.0001)):
        seen = nodes.collect("objects", msg.ObjectArray)
        found = nodes.wait_for(lambda: [each.objects for each in seen if len(each.objects) == 2], "two objects")[0]
    true_m = [view.box.center_m[2] for view in find_objects(scene.color, scene.depth, scene.camera)]
    assert sorted(each.pose.position.z for each in found) == pytest.approx(sorted(true_m), abs=0.002)
