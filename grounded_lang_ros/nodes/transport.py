"""Fast DDS settings for the nodes. Nothing has to change on the camera's side.

Between processes on one host, Fast DDS passes messages through half a megabyte of the sender's
shared memory, which one colour image overruns. The receiver cannot enlarge that, but it can ask
for UDP instead, where the buffer is its own.
"""

from __future__ import annotations

import os
import socket
from collections.abc import Iterator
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
      <receiveBufferSize>{buffer_bytes}</receiveBufferSize>
    </transport_descriptor>
  </transport_descriptors>
  <data_writer profile_name="prompt" is_default_profile="true">
    <times><{heartbeat}><sec>0</sec><nanosec>{heartbeat_ns}</nanosec></{heartbeat}></times>
  </data_writer>"""
_IMAGE_TRANSPORT = """
      <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
      <userTransports><transport_id>roomy_udp</transport_id></userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>"""


def service_settings() -> AbstractContextManager[None]:
    """For a node that clients must find quickly. Services are faster on shared memory, so that stays."""
    return _in_force(profiles="", transport="")


def image_transport_settings() -> AbstractContextManager[None]:
    heartbeat = "heartbeat_period" if _is_fast_dds_3() else "heartbeatPeriod"
    buffer_bytes = receive_buffer_limit_bytes()
    profiles = _IMAGE_PROFILES.format(buffer_bytes=buffer_bytes, heartbeat=heartbeat, heartbeat_ns=HEARTBEAT_NS)
    return _in_force(profiles, _IMAGE_TRANSPORT)


@contextmanager
def _in_force(profiles: str, transport: str) -> Iterator[None]:
    """Enter this before ROS starts. A profile of the user's own is left in charge; other middleware ignores both."""
    if any(map(os.environ.get, _USER_VARIABLES)) or any(Path(name).exists() for name in _USER_FILES):
        yield
        return
    variable = _USER_VARIABLES[0] if _is_fast_dds_3() else _USER_VARIABLES[1]
    with NamedTemporaryFile("w", prefix="grounded_lang_", suffix=".xml") as file:
        file.write(_PROFILES.format(profiles=profiles, transport=transport, announcement_ns=ANNOUNCEMENT_NS))
        file.flush()
        os.environ[variable] = file.name
        try:
            yield
        finally:
            del os.environ[variable]


def _is_fast_dds_3() -> bool:
    """It came with Kilted's rclpy 9, and renamed a variable and a tag."""
    return int(version("rclpy").partition(".")[0]) >= 9


def receive_buffer_limit_bytes() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, WANTED_BUFFER_BYTES)
        # Linux reports twice what it granted.
        return probe.getsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF) // 2
