"""Label images, and their way back to the frames that they were made of."""

import cv2
import numpy as np
import pytest
from support.messages import camera_messages, cloud, compressed, encoded, image

from grounded_lang_ros.errors import FrameError
from grounded_lang_ros.sources.camera.frames import FrameDecoder
from grounded_lang_ros.sources.camera.images import decode_labels
from grounded_lang_ros.sources.camera.label_pairing import MAX_EARLY_LABELS, LabelPairer
from grounded_lang_ros.sources.camera.pairing import Pair
from grounded_lang_ros.sources.camera.settings import CameraSettings
from grounded_lang_ros.sources.camera.topics import OWN_TOPICS, PRESETS

IDS = np.arange(12).reshape(3, 4)
TENTH_MB = np.zeros((100, 1048), np.uint8)


class Stream:
    """A camera at 10 Hz, whose frames are their numbers, and whose depth is stamped 20 ms after its colour."""

    def __init__(self, max_delay_s=5.0, buffer_mb=100):
        self.complaints, self.now_s = [], 0.0
        self.pairer = LabelPairer(max_delay_s, buffer_mb, self.complaints.append)

    def frames(self, numbers):
        for number in numbers:
            self.now_s += 0.1
            messages = [image(TENTH_MB, "mono8", 100 + number / 10 + late_s) for late_s in (0, 0.02)]
            match = self.pairer.add_frame(number, messages, self.now_s)
        return match and match[0]

    def labels(self, number):
        match = self.pairer.add_labels(image(IDS.astype(np.uint8), "mono8", 100 + number / 10), self.now_s)
        return match and match[0]


def test_late_labels_find_their_own_frame_by_either_of_its_stamps():
    stream = Stream()
    stream.frames(range(1, 40))
    assert [stream.labels(number) for number in (3, 3, 17.2, 20.00001, 39)] == [3, 3, 17, 20, 39]
    assert not stream.complaints


def test_labels_that_overtake_their_frame_wait_for_it():
    stream = Stream()
    assert stream.labels(1) is None
    assert stream.frames([1]) == 1
    assert stream.labels(3) is None
    assert (stream.frames([2]), stream.frames([3]), stream.complaints) == (None, 3, [])


@pytest.mark.parametrize(
    ("limits", "oldest", "words"),
    [({"max_delay_s": 1.05}, 29, "max_label_delay_s"), ({"buffer_mb": 1}, 35, "label_buffer_mb")],
)
def test_frames_are_kept_within_the_limits_and_the_one_that_lost_a_frame_is_named(limits, oldest, words):
    stream = Stream(**limits)
    stream.frames(range(1, 40))
    assert (stream.labels(oldest - 1), stream.labels(oldest)) == (None, oldest)
    (complaint,) = stream.complaints
    assert words in complaint and f"{(40 - oldest) / 10:.1f} s after" in complaint


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (7.5, "0.050 s from the nearest"),
        (-1000, "no stamp"),
        (2, "in order"),
        (-500, "matches no"),
        (9999, "matches no"),
    ],
    ids=["own stamp", "zero", "out of order", "a clock behind", "a clock ahead"],
)
def test_labels_are_never_laid_on_another_frame_or_dropped_in_silence(number, words):
    stream = Stream()
    stream.frames(range(1, 10))
    assert (stream.labels(5), stream.labels(number), stream.frames(range(10, 70))) == (5, None, None)
    (complaint,) = stream.complaints
    assert words in complaint


def test_labels_do_not_pile_up_while_the_camera_is_away():
    stream = Stream()
    for number in range(100):
        stream.labels(number)
    assert len(stream.complaints) == 100 - MAX_EARLY_LABELS


def test_pairing_goes_on_when_time_jumps_back():
    stream = Stream()
    stream.frames([*range(50, 60), 1, 2, 3])
    assert (stream.labels(58), stream.labels(2)) == (None, 2)


@pytest.mark.parametrize(
    ("encoding", "kind"),
    [("mono8", "u1"), ("8UC1", "u1"), ("mono16", "u2"), ("16UC1", "u2"), ("16SC1", "i2"), ("32SC1", "i4")],
)
@pytest.mark.parametrize("layout", [{}, {"padding": 4, "big_endian": True}])
def test_every_integer_encoding_gives_the_same_ids(encoding, kind, layout):
    ids = (IDS * (np.iinfo(kind).max // 11)).astype(kind)
    assert np.array_equal(decode_labels(image(ids, encoding, **layout)), ids)


def test_a_png_keeps_its_ids():
    ids = (IDS * 5000).astype(np.uint16)
    assert np.array_equal(decode_labels(compressed(encoded(ids, ".png"), "mono16; png compressed")), ids)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (image(np.zeros((3, 4, 3), np.uint8), "rgb8"), "'rgb8': send mono8"),
        (image(IDS.astype(np.float32), "32FC1"), "'32FC1': send mono8"),
        (image(IDS.astype(np.uint8), "mono16"), "cut short"),
        (compressed(encoded(IDS.astype(np.uint8), ".jpg"), "jpeg"), "JPEG"),
        (compressed(encoded(np.zeros((3, 4, 3), np.uint8), ".png"), "png"), "has colours"),
    ],
)
def test_what_holds_no_ids_is_refused(message, words):
    with pytest.raises(FrameError, match=words):
        decode_labels(message)


@pytest.mark.parametrize("scale", [1, 2])
def test_labels_are_rectified_with_the_colour_that_they_were_made_of(scene, scale):
    messages, decoder = camera_messages(scene, 1.0), FrameDecoder(PRESETS["oak"], CameraSettings())
    messages["info"].d = [-0.9, 0.0, 0.0, 0.0, 0.0]
    ids = np.zeros(scene.depth.shape, np.int32)
    ids[40:80, 50:100] = 70000
    painted = image(np.dstack([(ids > 0).astype(np.uint8) * 255] * 3), "rgb8")
    frame = decoder.from_images(Pair(painted, messages["depth"], 1.0), messages["info"])
    labels = decoder.with_labels(frame, image(ids[::scale, ::scale], "32SC1"), messages["info"]).labels
    labels = cv2.resize(labels, ids.shape[::-1], interpolation=cv2.INTER_NEAREST)
    assert set(np.unique(labels)) == {0, 70000}
    shown = frame.color[..., 0] > 127
    assert ((labels > 0) != shown).sum() < ((ids > 0) != shown).sum() / 4


def test_labels_fit_an_ordered_cloud_but_not_an_unordered_one(scene):
    decoder, message = FrameDecoder(OWN_TOPICS, CameraSettings()), cloud(scene, 1.0)
    labels = image(scene.labels, "32SC1")
    assert np.array_equal(decoder.with_labels(decoder.from_cloud(message, 1.0), labels).labels, scene.labels)
    message.width, message.height, message.row_step = message.width * message.height, 1, len(message.data)
    with pytest.raises(FrameError, match="unordered"):
        decoder.with_labels(decoder.from_cloud(message, 1.0), labels)
