"""MCAP files, by their index or else from the front."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from mcap import records
from mcap.reader import SeekingReader
from mcap.stream_reader import StreamReader

from .storage import Message, Topic, full_kind

# No record has so many fields of zero in a row.
MAX_ZERO_FIELDS = 64


class McapFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = _ExactFile(path)
        self._indexed: SeekingReader | None = None
        self.counts: Counter[Topic] = Counter()
        self.truncated = False
        # The parser and each decompressor fail in their own ways.
        with suppress(Exception):
            self._read_index()
        if self._indexed is None:
            self._count_from_the_front()

    def close(self) -> None:
        self._file.close()

    def messages(self, names: Collection[str]) -> Iterator[Message]:
        if self._indexed is None:
            return (message for message in islice(self._scan(), self.counts.total()) if message[0].name in names)
        return (
            (_topic(channel, schema), message.log_time, message.data)
            for schema, channel, message in self._indexed.iter_messages(list(names))
        )

    def _read_index(self) -> None:
        reader = SeekingReader(self._file, validate_crcs=True)
        summary = reader.get_summary()
        # Without an index of chunks, the library would sort the whole file in memory.
        if summary and summary.chunk_indexes and summary.statistics and summary.statistics.channel_message_counts:
            for number, count in summary.statistics.channel_message_counts.items():
                channel = summary.channels[number]
                self.counts[_topic(channel, summary.schemas[channel.schema_id] if channel.schema_id else None)] += count
            self._indexed = reader

    def _count_from_the_front(self) -> None:
        self.counts.clear()
        try:
            for topic, _, _ in self._scan():
                self.counts[topic] += 1
        except Exception:
            self.truncated = True
            if not self.counts:
                self.close()
                raise

    def _scan(self) -> Iterator[Message]:
        schemas: dict[int, records.Schema] = {}
        topics: dict[int, Topic] = {}
        with _ExactFile(self._path) as file:
            for record in StreamReader(file, validate_crcs=True).records:
                if isinstance(record, records.Schema):
                    schemas[record.id] = record
                elif isinstance(record, records.Channel):
                    topics[record.id] = _topic(record, schemas.get(record.schema_id))
                elif isinstance(record, records.Message):
                    yield topics[record.channel_id], record.log_time, record.data


def _topic(channel: records.Channel, schema: records.Schema | None) -> Topic:
    if schema is None:
        return Topic(channel.topic, "")
    definition = schema.data.decode() if channel.message_encoding == "ros1" else None
    return Topic(channel.topic, full_kind(schema.name), definition)


class _ExactFile(io.BufferedReader):
    """Ends at a record that is not whole, which the library would hand on, and at the zeros that a power cut leaves."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self._size = path.stat().st_size
        self._zero_fields = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or not 0 <= size <= self._size - self.tell() or self._zero_fields > MAX_ZERO_FIELDS:
            raise EOFError("it ends in the middle of a record")
        data = super().read(size)
        self._zero_fields = self._zero_fields + 1 if size <= 8 and not any(data) else 0
        return data
