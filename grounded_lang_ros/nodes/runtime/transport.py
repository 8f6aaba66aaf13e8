"""Fast DDS settings for the nodes. Nothing has to change on the camera's side.

Between processes on one host, Fast DDS passes messages through half a megabyte of the sender's
shared memory, which one colour image overruns. The receiver cannot enlarge that, but it can ask
for UDP instead, where the buffer is its own.

A discovery server tells an ordinary client only of the topics that it already uses. The nodes look for a camera
and for each other before they subscribe, so they are super clients, which are told of everything.
"""

from __future__ import annotations

import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile

# A few 1080p frames. The kernel grants at most net.core.rmem_max.
WANTED_BUFFER_BYTES = 32 << 20
# Lost pieces are sent again only after a heartbeat, and by default that comes every 3 s.
HEARTBEAT_NS = 30_000_000
# A new client often finds a node only at its next announcement, and by default that too comes every 3 s.
ANNOUNCEMENT_NS = 250_000_000

# rclpy's major version in the release that brought discovery ranges, and in the one that brought Fast DDS 3.
IRON, KILTED = 4, 9

_USER_VARIABLES = ("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_BUILTIN_TRANSPORTS")
_USER_FILES = ("DEFAULT_FASTDDS_PROFILES.xml", "DEFAULT_FASTRTPS_PROFILES.xml")
_PROFILES = """<?xml version="1.0" encoding="UTF-8"?>
<profiles xmlns="http://www.eprosima.com">{profiles}
  <participant profile_name="grounded_lang" is_default_profile="true">
    <rtps>{transport}
      <builtin><discovery_config>
        <leaseAnnouncement><sec>0</sec><nanosec>{announcement_ns}</nanosec></leaseAnnouncement>
      </discovery_config></builtin>
    </rtps>
  </participant>
</profiles>
"""
_IMAGE_PROFILES = """
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>roomy_udp</transport_id>
      <type>UDPv4</type>
      <receiveBufferSize>{buffer_bytes}</receiveBufferSize>{interfaces}
    </transport_descriptor>
  </transport_descriptors>
  <data_writer profile_name="prompt" is_default_profile="true">
    <times><{heartbeat}><sec>0</sec><nanosec>{heartbeat_ns}</nanosec></{heartbeat}></times>
  </data_writer>"""
_LOOPBACK_ONLY = "<interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>"
_IMAGE_TRANSPORT = """
      <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
      <userTransports><transport_id>roomy_udp</transport_id></userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>"""


def service_settings() -> AbstractContextManager[None]:
    """For a node that clients must find quickly. Services are faster on shared memory, so that stays."""
    return _in_force(profiles="", transport="")


def image_transport_settings() -> AbstractContextManager[None]:
    # Humble meets ROS_LOCALHOST_ONLY by adding a transport of its own, which would leave ours open to the network.
    local = _rclpy_major() < KILTED and os.environ.get("ROS_LOCALHOST_ONLY") == "1"
    profiles = _IMAGE_PROFILES.format(
        buffer_bytes=receive_buffer_limit_bytes(),
        interfaces=_LOOPBACK_ONLY if local else "",
        heartbeat="heartbeat_period" if _rclpy_major() >= KILTED else "heartbeatPeriod",
        heartbeat_ns=HEARTBEAT_NS,
    )
    return _in_force(profiles, _IMAGE_TRANSPORT)


def keep_to_this_machine() -> None:
    """Let this process, and those that it starts, neither reach another host nor hear one."""
    for name in ("ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE"):
        os.environ.pop(name, None)
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    if not has_discovery_ranges():
        os.environ["ROS_LOCALHOST_ONLY"] = "1"


def has_discovery_ranges() -> bool:
    return _rclpy_major() >= IRON


@contextmanager
def _in_force(profiles: str, transport: str) -> Iterator[None]:
    """Enter this before ROS starts. A profile of the user's own is left in charge; other middleware ignores both."""
    # Also over a "false", which a robot's setup script may export for every process without a terminal.
    variables = {"ROS_SUPER_CLIENT": "true"}
    with NamedTemporaryFile("w", prefix="grounded_lang_", suffix=".xml") as file:
        if not (any(map(os.environ.get, _USER_VARIABLES)) or any(Path(name).exists() for name in _USER_FILES)):
            file.write(_PROFILES.format(profiles=profiles, transport=transport, announcement_ns=ANNOUNCEMENT_NS))
            file.flush()
            variables[_USER_VARIABLES[0 if _rclpy_major() >= KILTED else 1]] = file.name
        with _environment(variables):
            yield


@contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


def _rclpy_major() -> int:
    return int(version("rclpy").partition(".")[0])


def receive_buffer_limit_bytes() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, WANTED_BUFFER_BYTES)
        # Linux reports twice what it granted.
        return probe.getsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF) // 2
