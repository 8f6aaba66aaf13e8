"""rosbag2's SQLite files. Its tables `topics` and `messages` have kept these columns in every release."""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from .storage import Message, Topic


class SqliteFile:
    def __init__(self, path: Path) -> None:
        log = path.with_name(f"{path.name}-wal")
        self.truncated = log.exists() and log.stat().st_size > 0
        # An immutable file opens in a read-only folder, but without what a killed recorder left in its log.
        access = "mode=ro" if self.truncated else "immutable=1"
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?{access}", uri=True, check_same_thread=False)
        self._whole = True
        try:
            self.counts = self._count()
        except sqlite3.DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    def messages(self, names: Collection[str]) -> Iterator[Message]:
        wanted = ", ".join(str(number) for number, topic in self._topics.items() if topic.name in names)
        query = f"SELECT id, topic_id, timestamp, data FROM messages WHERE topic_id IN ({wanted})"
        rows = self._database.execute(f"{query} ORDER BY timestamp, id") if self._whole else self._until_broken(query)
        return ((self._topics[number], time_ns, data) for _, number, time_ns, data in rows)

    def _count(self) -> Counter[Topic]:
        query = "SELECT id, topic_id FROM messages WHERE topic_id IN (SELECT id FROM topics)"
        try:
            numbers = Counter(number for _, number in self._database.execute(query))
        except sqlite3.DatabaseError:
            self._whole, self.truncated = False, True
            # Without this, SQLite refuses a file that is shorter than its header says.
            self._database.execute("PRAGMA writable_schema = ON")
            numbers = Counter(number for _, number in self._until_broken(query))
        rows = self._database.execute("SELECT id, name, type FROM topics")
        self._topics = {int(number): Topic(str(name), str(kind)) for number, name, kind in rows}
        return sum((Counter({topic: numbers[number]}) for number, topic in self._topics.items()), Counter())

    def _until_broken(self, query: str) -> Iterator[Any]:
        # Row by row, because a cursor reads ahead and would lose the last whole row to the broken one after it.
        row = (-1,)
        with suppress(sqlite3.DatabaseError):
            while row := self._database.execute(f"{query} AND id > ? ORDER BY id LIMIT 1", row[:1]).fetchone():
                yield row
