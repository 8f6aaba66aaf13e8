"""What every format of bag file offers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Topic:
    name: str
    kind: str  # as in "sensor_msgs/msg/Image"
    ros1_definition: str | None = None  # None where the messages are ROS 2's


Message = tuple[Topic, int, bytes]  # with the time of recording, in nanoseconds


class Storage(Protocol):
    """One open file. If it was cut short or never closed, it is `truncated`, and is read from the front."""

    @property
    def counts(self) -> Mapping[Topic, int]: ...

    @property
    def truncated(self) -> bool: ...

    def messages(self, names: Collection[str]) -> Iterator[Message]: ...

    def close(self) -> None: ...


def full_kind(kind: str) -> str:
    """Spell ROS 1's "sensor_msgs/Image" as ROS 2 does."""
    return kind.replace("/", "/msg/") if kind.count("/") == 1 else kind
