import json
from dataclasses import asdict

import cv2
import numpy as np
import pytest
from PIL import Image

from grounded_lang_ros.camera import Camera
from grounded_lang_ros.errors import SourceError
from grounded_lang_ros.language import Description
from grounded_lang_ros.sources.datasets.folders import load_dataset, read_dataset, write_dataset
from grounded_lang_ros.sources.simulation import Thing, render
from grounded_lang_ros.view import View

RED = np.full((8, 10, 3), (200, 30, 20), np.uint8)
DEPTH = np.full((8, 10), 700, np.uint16)
CAMERA = '{"fx": 525, "fy": 525, "cx": 319.5, "cy": 239.5}'


@pytest.fixture(scope="module")
def frame():
    return render([Thing("banana", "blue")])


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            (folder / name).write_text(content, "utf-8")
        else:
            Image.fromarray(content).save(folder / name)
    return folder


def overlap(view, truth):
    mask = np.zeros(truth.shape, bool)
    x, y = view.origin
    mask[y : y + view.mask.shape[0], x : x + view.mask.shape[1]] = view.mask
    return (mask & truth).sum() / (mask | truth).sum()


def test_umbc_is_read_as_published(data):
    dataset = load_dataset(data / "umbc", language="es")
    assert [len(views) for views in dataset.views.values()] == [4] * 72
    assert (len(dataset.lines), dataset.ids_without_views) == (5104, [])
    for number, view in enumerate(dataset.views["lime/lime_2"], 1):
        color = cv2.imread(str(data / f"umbc/lime/lime_2/lime_2_{number}.png"))[..., ::-1]
        assert np.array_equal(view.color, color)
        assert np.array_equal(view.mask, color.max(axis=2) > 8)


def test_uw_is_read_as_published(data, uw_masks):
    dataset = load_dataset(data / "uw")
    assert (len(dataset.views), len(dataset.lines), dataset.ids_without_views) == (300, 7455, [])
    lemon, apple = dataset.views["lemon/lemon_1"][0], dataset.views["apple/apple_1"][0]
    assert (lemon.color, lemon.origin, lemon.camera) == (None, (270, 238), Camera(570.3, 570.3, 319, 239))
    assert np.array_equal(lemon.mask, lemon.depth > 0)
    assert np.array_equal(apple.mask, cv2.imread(str(data / "uw/apple/apple_1/apple_1_1_1_maskcrop.png"), 0) > 0)


def test_folders_and_loose_pictures_are_objects_and_litter_is_not(tmp_path):
    litter = dict.fromkeys(["toys/ball/._1.png", "__MACOSX/ball/1.png", "toys/ball/Thumbs.db", "notes.txt"], "x")
    fill(tmp_path, {"toys/ball/10.PNG": RED // 2, "toys/ball/2.png": RED, "mi taza.jpeg": RED, **litter})
    (tmp_path / "toys" / "again").symlink_to(tmp_path)
    views = read_dataset(tmp_path)
    assert list(views) == ["mi taza", "toys/ball"]
    assert [view.color[0, 0, 0] for view in views["toys/ball"]] == [200, 100]
    assert views["toys/ball"][0].mask.all()


def test_a_long_recording_is_thinned_evenly(tmp_path):
    fill(tmp_path, {f"ball/{number}.png": RED + number for number in range(9)})
    assert [view.color[0, 0, 0] for view in read_dataset(tmp_path, max_views=3)["ball"]] == [200, 204, 208]


@pytest.mark.parametrize("form", ["mask", "mask of ones", "alpha", "black", "photo", "frame", "depth frame", "metres"])
def test_the_object_is_found_however_it_is_marked(tmp_path, frame, form):
    truth = frame.labels > 0
    white = truth * np.uint8(255)
    close_up = np.s_[170:300, 220:420]
    files = {
        "mask": {"a.png": frame.color, "a_mask.png": white},
        "mask of ones": {"rgb.jpg": frame.color, "mask.png": np.uint8(truth)},
        "alpha": {"a.png": np.dstack([frame.color, white])},
        "black": {"a.png": frame.color * truth[..., None]},
        "photo": {"a.jpg": frame.color[close_up]},
        "frame": {"a_color.png": frame.color, "a_depth.png": frame.depth},
        "depth frame": {"a_depth.png": frame.depth},
        "metres": {"a_depth.tiff": np.float32(frame.depth * truth / 1000)},
    }[form]
    fill(tmp_path / "banana", files)
    fill(tmp_path, {"camera.json": json.dumps(asdict(frame.camera))})
    [view] = read_dataset(tmp_path)["banana"]
    assert overlap(view, truth[close_up] if form == "photo" else truth) > 0.75
    assert (view.color is None) == (form in ("depth frame", "metres"))


def test_a_phones_photo_is_turned_upright_and_reduced(tmp_path):
    photo = np.zeros((900, 1600, 3), np.uint8)
    photo[300:500, 200:1400] = 200
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(photo).save(tmp_path / "stick.jpg", exif=exif)
    height, width = read_dataset(tmp_path)["stick"][0].mask.shape
    assert 3 * width < height <= 224


def test_a_frame_of_several_objects_is_not_taken_for_one(tmp_path):
    frame = render([Thing("cube", "red", -0.1), Thing("ball", "blue", 0.1)])
    fill(tmp_path, {"toy/a_color.png": frame.color, "toy/a_depth.png": frame.depth, "camera.json": CAMERA})
    with pytest.raises(SourceError, match=r"a_color\.png: it shows a scene with 2 objects"):
        read_dataset(tmp_path)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": "x"}, "holds no pictures"),
        ({"a.png": "not a picture"}, "a.png cannot be read as a picture"),
        ({"a.png": RED, "a.jpg": RED}, "both one view's color"),
        ({"a_mask.png": RED}, "a mask with no picture"),
        ({"a.png": RED, "a_mask.png": RED[:4]}, "a.png: .* one size"),
        ({"a.png": RED * 0}, "a.png: .*mask is empty"),
        ({"a.png": DEPTH}, "looks like a depth image"),
        ({"a_depth.png": DEPTH}, "depth needs a camera"),
        ({"a_depth.png": RED[..., 0], "camera.json": CAMERA}, "a_depth.png: .*made for display"),
        ({"a_depth.png": DEPTH, "camera.json": '{"fx": 525}'}, 'camera.json: "fy" is missing'),
        ({"a_depth.png": DEPTH, "camera.json": '{\n"fx": 525,5}'}, "camera.json, line 2"),
        ({"a_depth.png": DEPTH, "camera.json": CAMERA[:-1] + ', "width": 640, "height": 480}'}, "10x8, but .*640x480"),
        ({"a_depthcrop.png": DEPTH}, "add NAME_loc.txt"),
        ({"a_depthcrop.png": DEPTH, "a_loc.txt": "left"}, "a_loc.txt, line 1"),
    ],
)
def test_a_bad_view_gets_its_file_and_cause(tmp_path, files, message):
    with pytest.raises(SourceError, match=message):
        read_dataset(fill(tmp_path, files))


def test_an_id_may_be_typed_in_another_case_and_one_with_no_views_is_reported(tmp_path):
    said = "Fruit/Pla\u0301tano_1,a\nfruit\\plátano_1\\,b\nplátano_1,c\ncube/cube_1,d\nball/ball_9,e\nball/ball_9,f\n"
    dataset = load_dataset(
        fill(tmp_path, {"fruit/plátano_1/1.png": RED, "cube_1/1.png": RED, "Descriptions.TXT": said})
    )
    assert [line.object_id for line in dataset.lines] == ["fruit/plátano_1"] * 3 + ["cube_1"]
    assert dataset.ids_without_views == ["ball/ball_9"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"descriptions.csv": "cube/1,red\n1,round\n"}, "line 2: '1' may be 'ball/1' or 'cube/1'"),
        ({"descriptions.csv": "a red one,cube/1\n"}, "line 1: 'a red one' has no views .* such as 'ball/1'"),
        ({"descriptions.xlsx": "PK"}, "save the sheet as CSV"),
        ({"truth.conf": "cube/1,red\n"}, "has no descriptions.csv"),
    ],
)
def test_descriptions_that_fit_no_one_object_are_refused(tmp_path, files, message):
    with pytest.raises(SourceError, match=message):
        load_dataset(fill(tmp_path, {"ball/1/a.png": RED, "cube/1/a.png": RED, **files}))


def test_a_file_named_twice_is_read_once(tmp_path):
    fill(tmp_path, {"ball/a.png": RED, "said.csv": "ball,red\nball,red\n"})
    assert len(load_dataset(tmp_path, [tmp_path / "said.csv", tmp_path / "ball/../said.csv"]).lines) == 2


def test_an_export_reads_back_the_same_and_stays_in_its_folder(tmp_path, frame):
    lens = Camera(500.25, 501.5, -3.125, 240, (0.1, -0.02, 0.001, 0.002, 0.3))
    looks = [frame.view(0), View(RED), View(depth=DEPTH, camera=lens, origin=(7, 0)), View(RED * 0, camera=lens)]
    ids = ["../up", "/root", "a", "A", " a", "a/b", "=1+1", "'=x", "केला", "descriptions.csv", "x" * 300, 'a,"b"\nc']
    texts = ['=cmd("red")', " red; \r\na/b,green ", "-red", "'red'", "pla\u0301tano", "object"]
    views = {object_id: looks[number % 4 :] * 3 for number, object_id in enumerate(ids)}
    said = [
        Description(
            n, object_id, texts[n % 6], ("en", "es")[n % 2], ("@ana", "")[n % 2], 0, n == 1, frozenset("xy"[:n])
        )
        for n, object_id in enumerate(ids * 2)
    ]
    write_dataset(tmp_path / "out", views, said)
    dataset = load_dataset(tmp_path / "out")

    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert '"=' not in (tmp_path / "out/descriptions.csv").read_text("utf-8")
    for field in ("object_id", "text", "language", "speaker", "prompted", "struck"):
        assert [getattr(line, field) for line in dataset.lines] == [getattr(each, field) for each in said]
    assert list(dataset.views) == ids
    for object_id in ids:
        for read, written in zip(dataset.views[object_id], views[object_id], strict=True):
            assert (read.camera, read.origin) == (written.camera, written.origin)
            assert all(np.array_equal(getattr(read, a), getattr(written, a)) for a in ("color", "depth", "mask"))


def test_an_export_overwrites_nothing_and_leaves_no_half(tmp_path):
    def interrupted():
        yield Description(1, "ball", "red", "en")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_dataset(tmp_path, {"ball": [View(RED)]}, interrupted())
    assert not list(tmp_path.iterdir())
    fill(tmp_path, {"mine.txt": "keep"})
    with pytest.raises(SourceError, match="not empty"):
        write_dataset(tmp_path, {"ball": [View(RED)]}, [])
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]
