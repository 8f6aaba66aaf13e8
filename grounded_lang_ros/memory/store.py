"""The views and descriptions of one memory."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import MemoryFileError
from ..features.contract import Features
from ..language.contract import Description
from ..view import View
from . import file
from .copies import open_snapshot
from .formats import details_text
from .identity import new_uid
from .packing import PackedView, digest, pack, unpack

_OUTERMOST = ("BEGIN IMMEDIATE", "COMMIT", ("ROLLBACK",))
_NESTED = ("SAVEPOINT nested", "RELEASE nested", ("ROLLBACK TO nested", "RELEASE nested"))


@dataclass(frozen=True)
class ViewEntry:
    id: int
    object_id: str
    digest: str
    time: float


class Memory:
    """A change is on disk when its call, or the outermost `transaction`, returns. For one thread at a time."""

    def __init__(self, path: Path | str | None = None, *, snapshot: bool = False) -> None:
        """With `snapshot`, work on a private copy that is never saved, so that a learner may go on writing the file."""
        self.path = None if path is None else Path(path).expanduser()
        self._lock = file.lock(self.path) if self.path and not snapshot else None
        self._depth = 0
        try:
            self._database = open_snapshot(self.path) if self.path and snapshot else file.open_memory(self.path)
        except BaseException:
            self._unlock()
            raise

    def __enter__(self) -> Memory:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()
        self._unlock()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Store all of the changes inside, or none. One inside another can fail by itself."""
        begin, commit, rollback = _NESTED if self._depth else _OUTERMOST
        self._write(begin)
        self._depth += 1
        try:
            yield
            self._write(commit)
        except BaseException:
            for statement in rollback if self._database.in_transaction else ():
                self._run(statement)
            raise
        finally:
            self._depth -= 1

    def add_view(self, object_id: str, view: View, time: float) -> ViewEntry | None:
        """Store a view, unless the object has this very view already."""
        packed, name = pack(view), digest(view)
        pictures = (packed.color_png, packed.depth_png, packed.mask_png)
        details = details_text(camera=packed.camera, **packed.surroundings)
        added = self._write(
            "INSERT OR IGNORE INTO views VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (object_id, name, time, *packed.origin, details, *pictures),
        )
        return ViewEntry(added[0][0], object_id, name, time) if added else None

    def view_entries(self) -> list[ViewEntry]:
        return [ViewEntry(*row) for row in self._run("SELECT id, object_id, digest, time FROM views ORDER BY id")]

    def digests_by_object(self) -> dict[str, list[str]]:
        digests: dict[str, list[str]] = {}
        for entry in self.view_entries():
            digests.setdefault(entry.object_id, []).append(entry.digest)
        return digests

    def view(self, view_id: int) -> View:
        [(color, depth, mask, x, y, details)] = self._run(
            "SELECT color_png, depth_png, mask_png, origin_x, origin_y, details FROM views WHERE id = ?", (view_id,)
        )
        with file.decoding(self.path, f"view {view_id}"):
            fields = json.loads(details)
            return unpack(PackedView(color, depth, mask, (x, y), tuple(fields.pop("camera", ())), fields))

    def views_by_object(self) -> Mapping[str, list[View]]:
        """Return each object's views, read only when asked for: a large memory's would not fit in RAM."""
        return _LazyViews(self)

    def remove_views(self, view_ids: Iterable[int]) -> None:
        self._run_each("DELETE FROM views WHERE id = ?", [(view_id,) for view_id in view_ids])

    def add_description(self, description: Description) -> Description:
        """Store a description, and return it with its id, and with a uid if it had none."""
        said = description if description.uid else replace(description, uid=new_uid())
        [(description_id,)] = self._write(
            "INSERT INTO descriptions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (said.object_id, said.text, said.language, said.speaker, said.time, _details_of(said), said.uid),
        )
        return replace(said, id=description_id)

    def descriptions(self) -> list[Description]:
        rows = self._run(
            "SELECT id, object_id, text, language, speaker, time, details, uid FROM descriptions ORDER BY id"
        )
        with file.decoding(self.path, "a description"):
            fields = {text: _fields_of(text) for text in {row[6] for row in rows}}
            return [Description(*row[:6], **fields[row[6]], uid=row[7]) for row in rows]  # type: ignore[misc]

    def strike(self, descriptions: Iterable[Description]) -> None:
        changes = [(_details_of(said), said.id) for said in descriptions]
        self._run_each("UPDATE descriptions SET details = ? WHERE id = ?", changes)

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
        """Those of "VERSION with MORE" serve too, so that a start without a prior does not throw its work away."""
        features: dict[int, Features] = {}
        with file.decoding(self.path, "the cached features"):
            for view_id, text, blob in self._run(
                "SELECT view_id, sizes, vector FROM features WHERE instr(version || ' with ', ?) = 1",
                (f"{version} with ",),
            ):
                sizes, vector = json.loads(text), np.frombuffer(blob, "<f4")
                if sum(sizes.values()) == len(vector) and np.isfinite(vector).all():
                    features[view_id] = dict(zip(sizes, np.split(vector, np.cumsum([*sizes.values()])), strict=False))
        return features

    def _run(self, statement: str, values: tuple[Any, ...] = ()) -> list[Any]:
        with file.explained(file.unusable(self.path)):
            return self._database.execute(statement, values).fetchall()

    def _write(self, statement: str, values: tuple[Any, ...] = ()) -> list[Any]:
        # On a full disk SQLite may undo the whole transaction. What followed a caught error would then be kept alone.
        if self._depth and not self._database.in_transaction:
            raise MemoryFileError(
                f"{file.unusable(self.path)}: a failed write has undone this batch, so start it again"
            )
        return self._run(statement, values)

    def _run_each(self, statement: str, rows: list[Any]) -> None:
        if rows:
            with self.transaction(), file.explained(file.unusable(self.path)):
                self._database.executemany(statement, rows)

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()


def _details_of(said: Description) -> str:
    return details_text(prompted=said.prompted, struck=sorted(said.struck), source=said.source, settles=said.settles)


def _fields_of(details: str) -> dict[str, Any]:
    fields = json.loads(details)
    return fields | {"struck": frozenset(fields.get("struck", ())), "settles": tuple(fields.get("settles", ()))}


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
