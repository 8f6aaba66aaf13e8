"""Readers for files without their index, which is written last. rosbags refuses those; these read from the front."""

from __future__ import annotations

import io
import sqlite3
import struct
from collections import Counter
from collections.abc import Collection, Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from rosbags.interfaces import (
    Connection,
    ConnectionExtRosbag1,
    ConnectionExtRosbag2,
    MessageDefinition,
    MessageDefinitionFormat,
)
from rosbags.rosbag1 import ReaderError
from rosbags.rosbag1.reader import Header, RecordType, decompressors, normalize, read_bytes, read_uint32
from rosbags.rosbag2.storage_mcap import McapReader
from rosbags.typesys.msg import normalize_msgtype

Message = tuple[Connection, int, bytes]

_MCAP_MAGIC_BYTES = 8
_MCAP_RECORD = struct.Struct("<BQ")
_MCAP_DATA_END = 0x0F


class SalvagedMcap(McapReader):
    truncated = True

    def _open(self) -> None:
        assert self.bio
        size = self.path.stat().st_size
        self.data_start = self.data_end = self.bio.seek(_MCAP_MAGIC_BYTES)
        while len(prefix := self.bio.read(_MCAP_RECORD.size)) == _MCAP_RECORD.size:
            opcode, length = _MCAP_RECORD.unpack(prefix)
            # A power cut can leave zeros at the end of a file.
            if opcode in (0, _MCAP_DATA_END) or self.bio.tell() + length > size:
                break
            self.data_end = self.bio.seek(length, io.SEEK_CUR)
        self.meta_scan()
        assert self.statistics
        counts = self.statistics.channel_message_counts
        self.connections = [found._replace(msgcount=counts.get(found.id, 0)) for found in self.connections]

    def messages(
        self, connections: Collection[Connection], start: int | None = None, stop: int | None = None
    ) -> Generator[Message, None, None]:
        return self.messages_scan(connections, start, stop)


class SalvagedSqlite:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
        self.connections: list[Connection] = []
        self.truncated = path.with_name(f"{path.name}-wal").exists()

    def open(self) -> None:
        # Without this, SQLite refuses a file that is shorter than its header says.
        self._database.execute("PRAGMA writable_schema = ON")
        counts = Counter(topic_id for (topic_id,) in self._rows("topic_id"))
        undefined = MessageDefinition(MessageDefinitionFormat.NONE, "")
        self.connections = [
            Connection(number, name, kind, undefined, "", counts[number], ConnectionExtRosbag2("cdr", []), self)
            for number, name, kind in self._database.execute("SELECT id, name, type FROM topics")
        ]

    def close(self) -> None:
        self._database.close()

    def messages(self, connections: Collection[Connection]) -> Iterator[Message]:
        wanted = {connection.id: connection for connection in connections}
        for topic_id, time_ns, data in self._rows("topic_id, timestamp, data"):
            if topic_id in wanted:
                yield wanted[topic_id], time_ns, data

    def _rows(self, columns: str) -> Iterator[tuple]:
        # Row by row, because a cursor reads ahead and would lose the last whole row to the broken one after it.
        query = f"SELECT id, {columns} FROM messages WHERE id > ? ORDER BY id LIMIT 1"
        row = (-1,)
        try:
            while row := self._database.execute(query, row[:1]).fetchone():
                yield row[1:]
        except sqlite3.DatabaseError:
            self.truncated = True


class SalvagedRos1:
    truncated = True

    def __init__(self, path: Path) -> None:
        self._path = path
        self.connections: list[Connection] = []

    def open(self) -> None:
        found: dict[int, Connection] = {}
        counts: Counter[int] = Counter()
        for header, data in self._records():
            if header.get_uint8("op") == RecordType.CONNECTION:
                found[header.get_uint32("conn")] = self._connection(header, data)
            elif header.get_uint8("op") == RecordType.MSGDATA:
                counts[header.get_uint32("conn")] += 1
        self.connections = [connection._replace(msgcount=counts[number]) for number, connection in found.items()]

    def close(self) -> None:
        """The file is open only while it is read."""

    def messages(self, connections: Collection[Connection]) -> Iterator[Message]:
        wanted = {connection.id: connection for connection in connections}
        for header, data in self._records():
            if header.get_uint8("op") == RecordType.MSGDATA and header.get_uint32("conn") in wanted:
                yield wanted[header.get_uint32("conn")], header.get_time("time"), data

    def _connection(self, header: Header, data: bytes) -> Connection:
        fields = Header.read(io.BytesIO(struct.pack("<I", len(data)) + data))
        topic, kind = normalize(header.get_string("topic")), normalize_msgtype(fields.get_string("type"))
        definition = MessageDefinition(MessageDefinitionFormat.MSG, fields.get_string("message_definition"))
        return Connection(
            header.get_uint32("conn"), topic, kind, definition, "", 0, ConnectionExtRosbag1(None, None), self
        )

    def _records(self) -> Iterator[tuple[Header, bytes]]:
        with self._path.open("rb") as file:
            file.readline()
            yield from _ros1_records(file)


def _ros1_records(source: BinaryIO) -> Iterator[tuple[Header, bytes]]:
    with suppress(ReaderError):
        while True:
            header, size = Header.read(source), read_uint32(source)
            if header.get_uint8("op") != RecordType.CHUNK:
                yield header, read_bytes(source, size)
            # The records of an uncompressed chunk simply follow, even if its size was never filled in.
            elif (compression := header.get_string("compression")) != "none":
                if not size:
                    return
                yield from _ros1_records(io.BytesIO(decompressors[compression](read_bytes(source, size))))
