"""The Python client, and what it lets into a message."""

import math

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from std_msgs.msg import Header, String
from support.ros import running

from grounded_lang_ros import GroundedLangError, msg, srv
from grounded_lang_ros.nodes.messages.fields import filled
from grounded_lang_ros.nodes.messages.stamps import stamp_of
from grounded_lang_ros.stamps import nanoseconds


@pytest.fixture(scope="module")
def nodes():
    with running(learner={}) as nodes:
        yield nodes


def test_a_callback_may_call_a_service(nodes):
    answers = []
    nodes.client.subscribe("go", String, lambda _: answers.append(nodes.call("descriptions").status.code))
    publisher = nodes.client.node.create_publisher(String, "go", 1)
    nodes.wait_for(publisher.get_subscription_count)
    publisher.publish(String())
    assert nodes.wait_for(lambda: answers) == [msg.Status.OK]


def unchecked_time(**fields):
    """Return what a constructor gives where ROS does not check its fields, as by default from Iron on."""
    time = Time()
    for name, value in fields.items():
        setattr(time, f"_{name}", value)
    return time


@pytest.mark.parametrize(
    ("service", "fields", "cause"),
    [
        ("forget", {"description_id": 2**63}, "description_id is 9223372036854775808"),
        ("forget", {"description_id": math.nan}, "description_id is nan"),
        ("forget", {"since": unchecked_time(sec=2**31)}, "since.sec is 2147483648"),
        ("forget", {"since": 5.0}, "since is 5.0: it must be a Time"),
        ("descriptions", {"limit": -1}, "limit is -1"),
        ("descriptions", {"offset": 2**32}, "offset is 4294967296"),
        ("ask", {"pixel": [1, 2**16]}, r"pixel\[1\] is 65536"),
        ("ask", {"pixel": np.array([-1, 2])}, r"pixel\[0\]"),
        ("ask", {"pixel": [1, 2, 3]}, "at most 2"),
        ("ask", {"image": Header(stamp=unchecked_time(nanosec=-1))}, "image.stamp.nanosec is -1"),
        ("ask", {"text": 3}, "text is 3"),
        ("ask", {"text": "red\0 no, blue"}, "text holds"),
        ("ask", {"txet": "red"}, "no field txet"),
        ("ask", {"timeout_s": math.nan}, "timeout_s is nan"),
    ],
)
def test_a_value_that_its_field_cannot_hold_is_refused_by_name(nodes, service, fields, cause):
    with pytest.raises(GroundedLangError, match=cause):
        nodes.client.call(service, **fields)


@pytest.mark.parametrize("probability", [math.nan, math.inf, 1e39, 10**400], ids=["nan", "inf", "1e39", "1e400"])
def test_a_float_must_fit_its_width(probability):
    with pytest.raises(GroundedLangError, match="probability is"):
        filled(msg.Label, {"probability": probability})


def test_numpy_numbers_and_the_ends_of_each_range_are_taken():
    assert list(filled(srv.Ask.Request, {"pixel": np.array([0, 2**16 - 1])}).pixel) == [0, 2**16 - 1]
    for stamp_ns in (-(2**31) * 10**9, 2**31 * 10**9 - 1):
        assert nanoseconds(filled(Header, {"stamp": stamp_of(stamp_ns)}).stamp) == stamp_ns


@pytest.mark.parametrize("stamp_ns", [2**31 * 10**9, -(2**31) * 10**9 - 1, math.nan, math.inf])
def test_a_time_that_no_stamp_can_hold_is_refused_by_name(stamp_ns):
    with pytest.raises(GroundedLangError, match="since must be"):
        stamp_of(stamp_ns, "since")
