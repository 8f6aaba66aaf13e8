import numpy as np
import pytest
from sensor_msgs.msg import Image
from support.messages import header

from grounded_lang_ros.sources.camera.pairing import Pairer
from grounded_lang_ros.stamps import stamp_ns_of

TIMES_S = 100 + np.arange(300) / 30


def pair_up(color, depth):
    """Take each stream as (stamp, arrival) rows. Return the pairs as rows of both stamps and the unexplained gap."""
    streams = {"color": color, "depth": depth}
    arrivals = [(arrival_s, role, stamp_s) for role, rows in streams.items() for stamp_s, arrival_s in rows]
    pairer = Pairer()
    pairs = [pairer.add(role, Image(header=header(stamp_s)), at_s) for at_s, role, stamp_s in sorted(arrivals)]
    rows = [(stamp_ns_of(p.color) / 1e9, stamp_ns_of(p.depth) / 1e9, p.unexplained_gap_s) for p in pairs if p]
    return np.reshape(rows, (-1, 3))


def stream(stamps_s=TIMES_S, arrivals_s=TIMES_S):
    return np.c_[stamps_s, arrivals_s]


@pytest.mark.parametrize("offset_ms", [0, 1, 10, 16, 17, 30, -30])
def test_stamps_some_milliseconds_apart_pair_with_the_nearest(offset_ms):
    pairs = pair_up(stream(), stream(TIMES_S + offset_ms / 1000))
    assert len(pairs) >= 298
    assert abs(pairs[1:, 0] - pairs[1:, 1]).max() <= 0.0171


def test_a_single_frame_pairs_at_once():
    assert len(pair_up([(1.0, 1.0)], [(1.03, 1.0)])) == 1


def test_one_lost_image_does_not_shift_all_later_pairs():
    fast = 100 + np.arange(100) / 90
    pairs = pair_up(stream(fast, fast), np.delete(stream(fast, fast), 10, axis=0))
    assert len(pairs) == 99
    assert np.array_equal(pairs[:, 0], pairs[:, 1])


def test_pairs_still_form_when_most_images_of_each_stream_are_lost():
    color_kept, depth_kept = np.random.default_rng(0).random((2, 300)) < 0.3
    pairs = pair_up(stream()[color_kept], stream(TIMES_S + 0.005)[depth_kept])
    assert len(pairs) >= (color_kept & depth_kept).sum() > 15
    assert abs(pairs[:, 0] - pairs[:, 1]).max() < 0.05


def test_a_stream_half_a_second_late_pairs_by_stamp():
    pairs = pair_up(stream(), stream(arrivals_s=TIMES_S + 0.5))
    assert len(pairs) == 300
    assert np.array_equal(pairs[:, 0], pairs[:, 1])


@pytest.mark.parametrize("depth_stamps_s", [TIMES_S, 0 * TIMES_S])
def test_zero_stamps_pair_by_arrival(depth_stamps_s):
    pairs = pair_up(stream(0 * TIMES_S), stream(depth_stamps_s))
    assert len(pairs) == 300
    assert not pairs[:, 2].any()


def test_stamps_seconds_apart_pair_by_arrival_and_carry_the_gap():
    pairs = pair_up(stream(TIMES_S + 4), stream())
    assert len(pairs) > 240
    assert pairs[:, 2] == pytest.approx(4, abs=0.04)


def test_pairing_by_arrival_does_not_stay_a_frame_off():
    pairs = pair_up(stream(TIMES_S + 4)[1:], stream(arrivals_s=TIMES_S + 0.002))
    assert pairs[:, 2] == pytest.approx(4, abs=0.001)


def test_images_that_share_neither_stamp_nor_arrival_never_pair():
    seconds = np.arange(1.0, 20)
    assert not len(pair_up(stream(0 * seconds, seconds), stream(seconds, seconds + 0.5)))


def test_time_that_jumps_back_loses_no_frame_and_mixes_no_passes():
    looped = stream(100 + np.arange(300) % 100 / 30)
    pairs = pair_up(looped, np.delete(looped, 99, axis=0))
    assert len(pairs) == 299
    assert np.array_equal(pairs[:, 0], pairs[:, 1])
