"""Lay out the public data sets as the benchmarks and tests read them, from clones of their repositories.

It downloads nothing. docs/public-data.md says what to clone.
"""

import argparse
import json
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np

from grounded_lang_ros import GroundedLangError
from grounded_lang_ros.errors import SourceError

from .labelled_frames import files_in, read_image

JPEG_QUALITY = 95
KINECT = (525.0, 525.0, 319.5, 239.5)
MOSD = "data/segmentation/mOSD"
SIZE = (480, 640)


def umbc(clones, folder):
    published, lines = clones / "DataSet-GroundedLanguageAcquisition/UMBC-RGB-DATASET", []
    for path in files_in(published, "*/*/*.png"):
        _copy(path, folder / path.relative_to(published))
    for path in files_in(published, "*/*/mTurkDescription_*.txt"):
        # Each description is listed once for each of the object's four pictures.
        object_id, first = path.parent.relative_to(published).as_posix(), f"{path.parent.name}_1.png "
        said = [line for line in path.read_text("utf-8").split("\n") if line.startswith(first)]
        lines += [f"{object_id},{line.removeprefix(first)}\n" for line in said]
    (folder / "descriptions_en.conf").write_text("".join(lines), "utf-8")
    _copy(clones / "GLS/conf_files/spanish/sp_3batches_lowinst_raw.conf", folder / "descriptions_es.conf")
    _copy(clones / "GLS/conf_files/hindi/hindi_main_excluded_workers_raw.conf", folder / "descriptions_hi.conf")
    _copy(clones / "GLS/groundtruth_annotation.conf", folder / "truth.conf")


def uw(clones, folder):
    for pattern in ("*_1_[16]_depthcrop.png", "*_1_[16]_loc.txt"):
        for path in files_in(clones / "KernelDescriptors_C_Ver2/testim_depth", pattern):
            instance = path.name.rsplit("_", 3)[0]
            _copy(path, folder / instance.rpartition("_")[0] / instance / path.name)
    _copy(clones / "GLS/conf_files/UW_english/UW_document_per_instance_english.conf", folder / "descriptions_en.conf")


def mosd(clones, folder):
    for pattern in ("learn/*.pcd", "test/*[02468].pcd"):
        for path in files_in(clones / MOSD, pattern):
            _write_frame(folder, path.stem, KINECT, *_read_labelled_cloud(path))


def osd_uncropped(clones, folder):
    for name in ("learn6", "test42", "test50", "test64"):
        # The folder is called "disparity", but holds millimetres.
        color, depth = (
            read_image(clones / f"uoais/sample_data/{part}/{name}.png") for part in ("image_color", "disparity")
        )
        labels = _read_labelled_cloud(files_in(clones / MOSD, f"*/{name}.pcd")[0])[2]
        _write_frame(folder, name, KINECT, color, depth, labels)


def rooms(clones, folder):
    for name in ("000000", "000001", "000004", "000005", "000007"):
        stem = clones / "UnseenObjectClustering/data/demo" / name
        color, depth = (read_image(Path(f"{stem}-{part}.png")) for part in ("color", "depth"))
        _write_frame(folder, name, (612.937, 613.173, 322.549, 248.158), color, depth)


def ycb_video(clones, folder):
    for name in ("000001", "000002"):
        color, depth = (
            read_image(clones / f"PoseCNN/data/demo_images/{name}-{part}.png") for part in ("color", "depth")
        )
        # Its depth is in tenths of a millimetre.
        _write_frame(folder, name, (1066.778, 1067.487, 312.9869, 241.3109), color, np.rint(depth / 10))


def moving_camera(clones, folder):
    published = clones / "visp-images/rbt/sequence"
    lens = json.loads((published / "cam.json").read_text())
    for name in (f"{number:04}" for number in range(60)):
        with np.load(published / f"depth_image_{name}.npz") as depth:
            color = read_image(published / f"color_image_{name}.png")
            _write_frame(folder, name, [lens[key] for key in ("px", "py", "u0", "v0")], color, depth["data"])


def clouds(clones, folder):
    for name in ("banana_1_4_268.pcd", "lemon_1_4_193.pcd"):
        _copy(clones / "SaviProject2/Data_objects" / name, folder / name)


def bags(clones, folder):
    for prefix, path in (
        ("moveit", "moveit_tutorials/doc/perception_pipeline/bags/perception_tutorial.bag"),
        ("librealsense", "librealsense/unit-tests/resources/single_depth_color_640x480.bag"),
        ("ctu", "ros-utils/image_transport_codecs/test/data/raw.bag"),
        ("ctu", "ros-utils/image_transport_codecs/test/data/compressed.bag"),
        ("ctu", "ros-utils/image_transport_codecs/test/data/compressedDepth.bag"),
    ):
        _copy(clones / path, folder / f"{prefix}_{Path(path).name}")


def _read_labelled_cloud(path):
    """Return the colour, depth and labels of one of mOSD's clouds."""
    import open3d

    cloud = open3d.t.io.read_point_cloud(str(path)).point
    if "label" not in cloud:
        raise SourceError(f"{path} is not a labelled point cloud")
    points, (fx, fy, cx, cy) = cloud.positions.numpy(), KINECT
    if len(points) == np.prod(SIZE):
        pixels = np.unravel_index(np.arange(len(points)), SIZE)
    else:  # test56 was saved without its empty pixels
        x, y, z = points.T
        pixels = np.rint(fy * y / z + cy).astype(int), np.rint(fx * x / z + cx).astype(int)
    color, depth, labels = np.zeros((*SIZE, 3), np.uint8), np.zeros(SIZE), np.zeros(SIZE)
    color[pixels] = cloud.colors.numpy()[:, ::-1]
    depth[pixels] = np.rint(np.nan_to_num(points[:, 2]) * 1000)
    # Labels under 10 are the table or no depth, 20 to 29 the first object's parts, 30 to 39 the second's, and so on.
    labels[pixels] = (cloud.label.numpy()[:, 0] // 10).clip(min=1) - 1
    return color, depth, labels


def _write_frame(folder, name, lens, color, depth_mm, labels=None):
    """`color` is in OpenCV's order."""
    folder.mkdir(parents=True, exist_ok=True)
    camera = {"width": SIZE[1], "height": SIZE[0], **dict(zip(("fx", "fy", "cx", "cy"), lens, strict=True))}
    (folder / "camera.json").write_text(json.dumps(camera))
    jpeg = cv2.imencode(".jpg", color, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    (folder / f"{name}_color.jpg").write_bytes(jpeg)
    (folder / f"{name}_depth.png").write_bytes(cv2.imencode(".png", depth_mm.astype(np.uint16))[1])
    if labels is not None:
        (folder / f"{name}_label.png").write_bytes(cv2.imencode(".png", labels.astype(np.uint8))[1])


def _copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


SETS = {lay.__name__: lay for lay in (umbc, uw, mosd, osd_uncropped, rooms, ycb_video, moving_camera, clouds, bags)}


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m benchmarks.layout", description=__doc__)
    parser.add_argument("clones", type=Path, help="the folder that holds the cloned repositories")
    parser.add_argument("data", type=Path, help="the folder to fill")
    parser.add_argument("sets", nargs="+", choices=SETS, metavar="SET", help=", ".join(SETS))
    args = parser.parse_args(arguments)
    for name in args.sets:
        try:
            SETS[name](args.clones, args.data / name)
        except (GroundedLangError, OSError, ImportError) as error:
            sys.exit(f"error: {name} is not complete: {error}")
        print(f"wrote {args.data / name}")


if __name__ == "__main__":
    main()
