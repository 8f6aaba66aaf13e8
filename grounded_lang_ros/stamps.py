"""Reading ROS time stamps, of rclpy's messages and of a bag's alike."""

from typing import Any

NS_PER_S = 1_000_000_000


def nanoseconds(stamp: Any) -> int:
    return int(stamp.sec) * NS_PER_S + int(stamp.nanosec)


def stamp_ns_of(message: Any) -> int:
    return nanoseconds(message.header.stamp)
