"""The files of a bag, whatever their format, as one stream of messages."""

from __future__ import annotations

import heapq
import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from ...errors import FrameError, SourceError
from .mcap_file import McapFile
from .ros1_file import open_ros1
from .sqlite_file import SqliteFile
from .storage import Message, Storage, Topic

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_BAG_FILE = re.compile(r".*\.(mcap|db3|bag)(\.zstd|\.active)?")
# By a file's first bytes.
_FORMATS: dict[bytes, Callable[[Path], Storage]] = {
    b"#ROSBAG V2": open_ros1,
    b"\x89MCAP0\r\n": McapFile,
    b"SQLite format 3": SqliteFile,
}


class BagFiles:
    """Opens a bag file, or a folder of them. Damage is told to `warn`, and what lies before it is still read."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._readers: list[tuple[Path, Storage]] = []
        self._stack = ExitStack()
        self._open_all(path)
        found = [(topic, count) for _, reader in self._readers for topic, count in reader.counts.items() if count]
        self.counts: Counter[str] = Counter()
        for topic, count in found:
            self.counts[topic.name] += count
        self.types = {topic.name: topic.kind for topic, _ in found}

    def close(self) -> None:
        self._stack.close()

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        """Yield each message's topic, time of recording in nanoseconds and bytes, for `deserialize`."""
        streams = [self._messages_of(path, reader, topics) for path, reader in self._readers]
        return heapq.merge(*streams, key=lambda message: message[1])

    def first(self, name: str) -> Any:
        """Return a topic's first readable message, or None."""
        for topic, _, data in self.messages([name]):
            with suppress(FrameError):
                return deserialize(topic, data)
        return None

    def _messages_of(self, path: Path, reader: Storage, topics: Collection[str]) -> Iterator[Message]:
        if any(topic.name in topics for topic in reader.counts):
            try:
                yield from reader.messages(topics)
            except Exception as error:  # each decompressor and parser fails in its own way
                self._warn(f"{path.name} is damaged ({error}): what it holds before that point is used")

    def _open_all(self, path: Path) -> None:
        failures = []
        for file in _list_files(path):
            try:
                self._readers.append((file, self._open(file)))
            except OSError as error:
                failures.append(f"cannot read {file}: {error.strerror}")
            except SourceError as error:
                failures.append(str(error))
        if not self._readers:
            raise SourceError(failures[0])
        for failure in failures:
            self._warn(f"{failure}; the rest of the bag is used")

    def _open(self, path: Path) -> Storage:
        with path.open("rb") as file:
            start = file.read(16)
        if start.startswith(_ZSTD_MAGIC):
            return self._open(self._decompressed(path))
        open_file = next((opener for magic, opener in _FORMATS.items() if start.startswith(magic)), None)
        if open_file is None:
            raise SourceError(f"{path} is {'not a ROS bag (.mcap, .db3 or .bag)' if start else 'empty'}")
        try:
            reader = open_file(path)
        except Exception as error:
            raise SourceError(f"{path} is truncated or damaged, and nothing in it can be read: {error}") from error
        self._stack.callback(reader.close)
        if reader.truncated:
            self._warn(f"{path.name} is truncated, or its recording was not closed: what it holds is used")
        return reader

    def _decompressed(self, path: Path) -> Path:
        plain = Path(self._stack.enter_context(TemporaryDirectory()), path.stem)
        # A stream that ends early leaves a truncated file, which is dealt with like any other.
        with zstd.open(path) as source, plain.open("wb") as target, suppress(EOFError, zstd.ZstdError):
            shutil.copyfileobj(source, target)
        return plain


def deserialize(topic: Topic, data: bytes) -> Any:
    try:
        if topic.ros1_definition is not None:
            return _ros1_types(topic.kind, topic.ros1_definition).deserialize_ros1(data, topic.kind)
        # The few standard types that are read are the same in every ROS 2 release, so a bag need not embed them.
        plain = zstd.decompress(data) if data[:4] == _ZSTD_MAGIC else data
        return _ros2_types().deserialize_cdr(plain, topic.kind)
    except Exception as error:
        raise FrameError(f"a message on {topic.name} cannot be read: {error}") from error


@cache
def _ros2_types() -> Typestore:
    return get_typestore(Stores.ROS2_JAZZY)


@cache
def _ros1_types(kind: str, definition: str) -> Typestore:
    store = get_typestore(Stores.EMPTY)
    store.register(get_types_from_msg(definition, kind))
    return store


def _list_files(path: Path) -> list[Path]:
    if not path.exists():
        raise SourceError(f"there is no bag at {path}")
    if path.name == "metadata.yaml":
        path = path.parent
    if not path.is_dir():
        return [path]
    # A recorder that was killed leaves no list of its files.
    with suppress(OSError, ValueError, yaml.YAMLError, KeyError, TypeError):
        metadata = yaml.safe_load((path / "metadata.yaml").read_bytes())["rosbag2_bagfile_information"]
        listed = [path / Path(name).name for name in metadata["relative_file_paths"]]
        if any(file.exists() for file in listed):
            return listed
    files = [file for file in path.glob("*") if _BAG_FILE.fullmatch(file.name)]
    if not files:
        raise SourceError(f"{path} is not a bag: it holds no .mcap, .db3 or .bag file")
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.name))
