"""The views and descriptions of one memory."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import MemoryFileError
from ..features.contract import Features
from ..language.contract import Description
from ..view import View
from . import file
from .packing import PackedView, digest, pack, unpack


@dataclass(frozen=True)
class ViewEntry:
    id: int
    object_id: str
    digest: str
    time: float


class Memory:
    """A change is on disk when its call, or the outermost `transaction`, returns. For one thread at a time."""

    def __init__(self, path: Path | str | None = None) -> None:
        self.path = None if path is None else Path(path).expanduser()
        self._lock = file.lock(self.path) if self.path else None
        self._in_transaction = False
        try:
            self._database = file.connect(self.path)
        except BaseException:
            self._unlock()
            raise

    @classmethod
    @contextmanager
    def snapshot(cls, path: Path | str) -> Iterator[Memory]:
        """Open a private copy, so that a learner may go on writing the file."""
        with file.private_copy(Path(path).expanduser()) as copy, closing(cls(copy)) as memory:
            yield memory

    def close(self) -> None:
        self._database.close()
        self._unlock()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Store all of the changes inside, or none."""
        if self._in_transaction:
            yield
            return
        self._run("BEGIN IMMEDIATE")
        self._in_transaction = True
        try:
            yield
            self._run("COMMIT")
        finally:
            self._in_transaction = False
            with file.explained(self.path):
                self._database.rollback()  # does nothing after a commit

    def add_view(self, object_id: str, view: View, time: float) -> ViewEntry | None:
        """Store a view, unless the object has this very view already."""
        packed, name = pack(view), digest(view)
        pictures = (packed.color_png, packed.depth_png, packed.mask_png)
        added = self._run(
            "INSERT OR IGNORE INTO views VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (object_id, name, time, *packed.origin, json.dumps(packed.camera), *pictures),
        )
        return ViewEntry(added[0][0], object_id, name, time) if added else None

    def view_entries(self) -> list[ViewEntry]:
        return [ViewEntry(*row) for row in self._run("SELECT id, object_id, digest, time FROM views ORDER BY id")]

    def view(self, view_id: int) -> View:
        [(color, depth, mask, x, y, camera)] = self._run(
            "SELECT color_png, depth_png, mask_png, origin_x, origin_y, camera FROM views WHERE id = ?", (view_id,)
        )
        with self._decoding(f"view {view_id}"):
            return unpack(PackedView(color, depth, mask, (x, y), tuple(json.loads(camera))))

    def views_by_object(self) -> Mapping[str, list[View]]:
        """Return each object's views, read only when asked for: a large memory's would not fit in RAM."""
        return _LazyViews(self)

    def remove_views(self, view_ids: Iterable[int]) -> None:
        self._run_each("DELETE FROM views WHERE id = ?", [(view_id,) for view_id in view_ids])

    def add_description(self, description: Description, source: str = "") -> Description:
        """Store a description, from the file named `source` if any, and return it with its id."""
        said = (description.object_id, description.text, description.language, description.speaker, description.time)
        [(description_id,)] = self._run(
            "INSERT INTO descriptions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (*said, description.prompted, json.dumps(sorted(description.struck)), source),
        )
        return replace(description, id=description_id)

    def descriptions(self) -> list[Description]:
        rows = self._run(
            "SELECT id, object_id, text, language, speaker, time, prompted, struck FROM descriptions ORDER BY id"
        )
        with self._decoding("a description"):
            struck = {text: frozenset(json.loads(text)) for text in {row[7] for row in rows}}
        return [Description(*row[:6], prompted=bool(row[6]), struck=struck[row[7]]) for row in rows]  # type: ignore[misc]

    def sources(self) -> dict[int, str]:
        """Return the name of the file that each description came from; empty for what was said to the robot."""
        return dict(self._run("SELECT id, source FROM descriptions"))

    def strike(self, descriptions: Iterable[Description]) -> None:
        changes = [(json.dumps(sorted(description.struck)), description.id) for description in descriptions]
        self._run_each("UPDATE descriptions SET struck = ? WHERE id = ?", changes)

    def remove_descriptions(self, description_ids: Iterable[int]) -> None:
        self._run_each("DELETE FROM descriptions WHERE id = ?", [(number,) for number in description_ids])

    def cache_features(self, version: str, features: dict[int, Features]) -> None:
        """Keep features by view id, only to save computing them at the next start."""
        rows = [
            (
                view_id,
                version,
                json.dumps({name: len(vector) for name, vector in blocks.items()}),
                b"".join(vector.astype("<f4").tobytes() for vector in blocks.values()),
            )
            for view_id, blocks in features.items()
        ]
        self._run_each("INSERT OR REPLACE INTO features VALUES (?, ?, ?, ?)", rows)

    def cached_features(self, version: str) -> dict[int, Features]:
        features: dict[int, Features] = {}
        with self._decoding("the cached features"):
            for view_id, text, blob in self._run(
                "SELECT view_id, sizes, vector FROM features WHERE version = ?", (version,)
            ):
                sizes, vector = json.loads(text), np.frombuffer(blob, "<f4")
                if sum(sizes.values()) == len(vector) and np.isfinite(vector).all():
                    features[view_id] = dict(zip(sizes, np.split(vector, np.cumsum([*sizes.values()])), strict=False))
        return features

    def _run(self, statement: str, values: tuple[Any, ...] = ()) -> list[Any]:
        with file.explained(self.path):
            return self._database.execute(statement, values).fetchall()

    def _run_each(self, statement: str, rows: list[Any]) -> None:
        if rows:
            with self.transaction(), file.explained(self.path):
                self._database.executemany(statement, rows)

    @contextmanager
    def _decoding(self, what: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError) as error:
            raise MemoryFileError(f"the memory {self.path} is damaged in {what} ({error}): restore a backup") from error

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()


class _LazyViews(Mapping[str, list[View]]):
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._view_ids: dict[str, list[int]] = {}
        for entry in memory.view_entries():
            self._view_ids.setdefault(entry.object_id, []).append(entry.id)

    def __getitem__(self, object_id: str) -> list[View]:
        return [self._memory.view(number) for number in self._view_ids[object_id]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._view_ids)

    def __len__(self) -> int:
        return len(self._view_ids)
