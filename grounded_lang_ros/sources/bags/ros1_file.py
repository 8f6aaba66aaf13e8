"""ROS 1 bags. The index is written last, and rosbags refuses a file without it; such a file is read from the front."""

from __future__ import annotations

import bz2
import io
import struct
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import lz4.frame
from rosbags import rosbag1

from ...stamps import NS_PER_S
from .storage import Message, Storage, Topic, full_kind

# The format is at https://wiki.ros.org/Bags/Format/2.0.
_MESSAGE, _CHUNK, _CONNECTION = b"\x02", b"\x05", b"\x07"
_DECOMPRESSORS = {b"bz2": bz2.decompress, b"lz4": lz4.frame.decompress}

Fields = dict[bytes, bytes]


def open_ros1(path: Path) -> Storage:
    with suppress(Exception):
        return _Indexed(path)
    return _Unindexed(path)


class _Indexed:
    truncated = False

    def __init__(self, path: Path) -> None:
        self._reader = rosbag1.Reader(path)
        self._reader.open()
        self._topics = {each.id: Topic(each.topic, each.msgtype, each.msgdef.data) for each in self._reader.connections}
        self.counts: Counter[Topic] = Counter()
        for connection in self._reader.connections:
            self.counts[self._topics[connection.id]] += connection.msgcount

    def close(self) -> None:
        self._reader.close()

    def messages(self, names: Collection[str]) -> Iterator[Message]:
        wanted = [connection for connection in self._reader.connections if connection.topic in names]
        for connection, time_ns, data in self._reader.messages(wanted) if wanted else ():
            yield self._topics[connection.id], time_ns, data


class _Unindexed:
    truncated = True

    def __init__(self, path: Path) -> None:
        self._path = path
        self.counts: Counter[Topic] = Counter()
        # The parser and each decompressor fail in their own ways, where the file stops being whole.
        with suppress(Exception):
            for topic, _, _ in self._scan():
                self.counts[topic] += 1

    def close(self) -> None:
        """The file is open only while it is read."""

    def messages(self, names: Collection[str]) -> Iterator[Message]:
        return (message for message in islice(self._scan(), self.counts.total()) if message[0].name in names)

    def _scan(self) -> Iterator[Message]:
        topics: dict[bytes, Topic] = {}
        with self._path.open("rb") as file:
            file.readline()
            for header, data in _records(file):
                if header[b"op"] == _CONNECTION:
                    about = _fields(data)
                    kind, definition = full_kind(about[b"type"].decode()), about[b"message_definition"].decode()
                    topics[header[b"conn"]] = Topic(header[b"topic"].decode(), kind, definition)
                elif header[b"op"] == _MESSAGE:
                    seconds, nanoseconds = struct.unpack("<II", header[b"time"])
                    yield topics[header[b"conn"]], seconds * NS_PER_S + nanoseconds, data


def _records(source: BinaryIO) -> Iterator[tuple[Fields, bytes]]:
    while header := _fields(_block(source)):
        if header[b"op"] != _CHUNK:
            yield header, _block(source)
        elif header[b"compression"] == b"none":
            # Its records simply follow, even if its size was never filled in.
            source.read(4)
        else:
            yield from _records(io.BytesIO(_DECOMPRESSORS[header[b"compression"]](_block(source))))


def _fields(block: bytes) -> Fields:
    source = io.BytesIO(block)
    return dict(field.partition(b"=")[::2] for field in iter(lambda: _block(source), b""))


def _block(source: BinaryIO) -> bytes:
    """Read a length and then as many bytes. At the end there are none."""
    size = int.from_bytes(source.read(4), "little")
    data = source.read(size)
    if len(data) < size:
        raise EOFError("it ends in the middle of a record")
    return data
