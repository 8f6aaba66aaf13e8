"""A time as a ROS stamp."""

from builtin_interfaces.msg import Time

from ...dialogue.status import Code, Refusal
from ...stamps import NS_PER_S

# A stamp's seconds are an int32.
LIMIT_NS = 2**31 * NS_PER_S


def stamp_of(stamp_ns: float, name: str = "a stamp") -> Time:
    """Refuse, calling it `name`, a time that a stamp cannot hold. rclpy would let it wrap around."""
    if not -LIMIT_NS <= stamp_ns < LIMIT_NS:
        raise Refusal(Code.BAD_REQUEST, f"{name} must be a time from 1901-12-14 to 2038-01-19, as ROS holds no other")
    seconds, rest_ns = divmod(int(stamp_ns), NS_PER_S)
    return Time(sec=seconds, nanosec=rest_ns)
