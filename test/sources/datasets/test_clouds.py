import sys

import cv2
import numpy as np
import pytest

from grounded_lang_ros.errors import SettingError, SourceError
from grounded_lang_ros.language import Description
from grounded_lang_ros.sources.datasets.clouds import read_cloud, write_cloud
from grounded_lang_ros.sources.datasets.folders import read_dataset, write_dataset
from grounded_lang_ros.sources.simulation import Thing, render
from grounded_lang_ros.view import View


@pytest.fixture(scope="module")
def open3d():
    return pytest.importorskip("open3d", reason="the clouds extra is not installed")


@pytest.fixture(scope="module")
def mug():
    view = render([Thing("mug", "green", 0.15, 0.05)]).view(0)
    seen = view.mask & (view.depth > 0)
    x, y, width, height = cv2.boundingRect(np.uint8(seen))
    crop = np.s_[y : y + height, x : x + width]
    return View(view.color[crop], view.depth[crop], seen[crop], view.camera, np.add(view.origin, (x, y)))


@pytest.fixture
def cloud(open3d, mug, tmp_path):
    write_cloud(mug, tmp_path / "mug.ply")
    return open3d.io.read_point_cloud(str(tmp_path / "mug.ply"))


@pytest.fixture
def reread(open3d, tmp_path):
    def save_and_read(cloud, name="saved.ply", **options):
        assert open3d.io.write_point_cloud(str(tmp_path / name), cloud, **options)
        return read_cloud(tmp_path / name)

    return save_and_read


def assert_same(read, view):
    assert np.array_equal(read.mask, view.mask)
    assert np.array_equal(read.depth[view.mask], view.depth[view.mask])
    assert np.array_equal(read.color[view.mask], view.color[view.mask])
    assert read.camera.fx == pytest.approx(view.camera.fx, rel=0.002)
    assert read.camera.cx == pytest.approx(view.camera.cx - view.origin[0], abs=0.3)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.ply", {}),
        ("a.ply", {"write_ascii": True}),
        ("taza ñ.PCD", {}),
        ("a.pcd", {"write_ascii": True}),
        ("a.pcd", {"compressed": True}),
    ],
)
def test_a_views_cloud_gives_its_pixels_back(mug, cloud, reread, name, options):
    assert_same(reread(cloud, name, **options), mug)


@pytest.mark.parametrize(
    "axes",
    [[(1, 0, 0), (0, 0, 1), (0, -1, 0)], [(0, 0, 1), (-1, 0, 0), (0, -1, 0)], [(1, 0, 0), (0, -1, 0), (0, 0, -1)]],
    ids=["UW", "ROS body", "OpenGL"],
)
def test_the_range_may_lie_along_any_axis(mug, cloud, reread, axes):
    assert_same(reread(cloud.rotate(np.array(axes, float), center=(0, 0, 0))), mug)


@pytest.mark.usefixtures("open3d")
@pytest.mark.parametrize("name", ["banana_1_4_268", "lemon_1_4_193"])
def test_a_uw_cloud_lands_on_the_pixels_that_it_came_from(data, name):
    _, range_m, _, _, x, y = np.loadtxt(data / f"clouds/{name}.pcd", skiprows=10).T
    [view] = read_dataset(data / "clouds")[name]
    assert view.mask.sum() == len(x)
    assert np.array_equal(view.depth[np.int32(y - y.min()), np.int32(x - x.min())], np.rint(range_m * 1000))
    red, green, blue = view.color[view.mask].mean(axis=0)
    assert min(red, green) > 2 * blue


def write_ply(path, points, colors, kind, names=("red", "green", "blue")):
    fields = [*(f"double {axis}" for axis in "xyz"), *(f"{kind} {name}" for name in names)]
    header = ["ply", "format ascii 1.0", f"element vertex {len(points)}", *(f"property {f}" for f in fields)]
    np.savetxt(path, np.c_[points, colors], "%.10g", header="\n".join([*header, "end_header"]), comments="")
    return path


@pytest.mark.parametrize(
    ("kind", "white", "names"),
    [
        *((kind, white, "red green blue") for kind, white in [("float", 1), ("double", 1), ("float32", 255)]),
        *((kind, white, "red green blue") for kind, white in [("ushort", 65535), ("ushort", 255), ("int", 255)]),
        ("uchar", 255, "diffuse_red diffuse_green diffuse_blue"),
        ("float", 1, "r g b"),
    ],
)
def test_a_plys_colours_are_the_same_in_every_type_and_name(mug, cloud, tmp_path, kind, white, names):
    colors = np.asarray(cloud.colors) * white
    colors = colors if white == 1 else np.rint(colors)
    assert_same(read_cloud(write_ply(tmp_path / "a.ply", np.asarray(cloud.points), colors, kind, names.split())), mug)


def test_colours_that_cannot_be_read_are_not_dropped_in_silence(cloud, tmp_path):
    points = np.asarray(cloud.points)
    with pytest.raises(SourceError, match="colours cannot be read"):
        read_cloud(write_ply(tmp_path / "a.ply", points, np.full(len(points), 255), "uint", ["rgb"]))


@pytest.mark.parametrize("scale_m", [0.1, 0.01, 0.001])
def test_a_cloud_in_another_unit_is_refused_until_camera_json_gives_it(mug, cloud, reread, tmp_path, scale_m):
    (tmp_path / "mug.ply").unlink()
    with pytest.raises(SourceError, match=f"set depth_scale_m to {scale_m} .*camera.json"):
        reread(cloud.scale(1 / scale_m, center=(0, 0, 0)))
    (tmp_path / "camera.json").write_text(f'{{"depth_scale_m": {scale_m}}}')
    assert_same(read_dataset(tmp_path)["saved"][0], mug)


def test_a_scale_that_was_meant_for_depth_images_does_not_shrink_a_cloud(cloud, tmp_path):
    (tmp_path / "camera.json").write_text('{"depth_scale_m": 0.0001}')
    with pytest.raises(SourceError, match=r"only .* m across: set depth_scale_m"):
        read_dataset(tmp_path)


def test_a_thinned_cloud_keeps_its_size_and_has_no_gaps(mug, cloud, reread):
    def area_m2(view):
        return ((view.depth[view.mask] / 1000 / view.camera.fx) ** 2).sum()

    thinned = reread(cloud.voxel_down_sample(0.004))
    assert area_m2(thinned) == pytest.approx(area_m2(mug), rel=0.15)
    assert cv2.connectedComponents(np.uint8(thinned.mask))[0] == 2


def test_a_model_round_the_origin_shows_only_its_near_side(open3d, reread):
    directions = np.random.default_rng(0).normal(size=(20_000, 3))
    points = 0.04 * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    view = reread(open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points)))
    assert view.color is None
    assert view.mask.mean() == pytest.approx(np.pi / 4, abs=0.06)
    assert (view.depth[view.mask] - view.depth[view.mask].min() > 42).mean() < 0.02


@pytest.mark.usefixtures("open3d")
def test_a_cloud_of_a_whole_table_gives_the_object_on_it(tmp_path):
    frame = render([Thing("ball", "blue")])
    write_cloud(View(frame.color, frame.depth, camera=frame.camera), tmp_path / "table.pcd")
    assert read_cloud(tmp_path / "table.pcd").mask.sum() == pytest.approx((frame.labels > 0).sum(), rel=0.25)


@pytest.mark.usefixtures("open3d")
def test_an_export_has_a_cloud_for_each_view_with_depth(mug, tmp_path):
    write_dataset(tmp_path, {"mug": [mug, View(mug.color)]}, [Description(1, "mug", "green", "en")], clouds=True)
    [path] = tmp_path.rglob("*.ply")
    assert_same(read_cloud(path), mug)
    assert len(read_dataset(tmp_path)["mug"]) == 2


@pytest.mark.parametrize("name", ["a.ply", "a.pcd"])
@pytest.mark.parametrize("write_ascii", [False, True])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_file_cut_short_is_refused(open3d, cloud, tmp_path, name, write_ascii, share):
    path = tmp_path / name
    open3d.io.write_point_cloud(str(path), cloud, write_ascii=write_ascii)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(SourceError, match=f"{name}.* damaged"):
        read_cloud(path)


def test_millimetres_and_a_view_without_depth_are_refused(mug, cloud, reread, tmp_path):
    with pytest.raises(SourceError, match="millimetres"):
        reread(cloud.scale(1000, center=(0, 0, 0)))
    with pytest.raises(SourceError, match="no depth"):
        write_cloud(View(mug.color), tmp_path / "flat.ply")


def test_without_open3d_the_error_names_the_extra(mug, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "open3d", None)
    with pytest.raises(SettingError, match=r"requirements-clouds\.txt"):
        write_cloud(mug, tmp_path / "mug.ply")
