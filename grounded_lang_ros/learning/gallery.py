"""The taught views and their features, kept in step with a memory."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from ..errors import MemoryFileError
from ..features.contract import Features, FeatureSet
from ..memory import Memory, ViewEntry
from ..prior.progress import counting
from ..view import View
from .contract import TaughtFeatures

# Features are kept after this many, so that a long first start that is cut short goes on from there.
VIEWS_A_BATCH = 100


class Gallery:
    """`doing` is shown with a count, while many views are given their features. With none, nothing is shown."""

    def __init__(self, memory: Memory, features: FeatureSet, doing: str = "") -> None:
        self._memory, self._doing = memory, doing
        self._chosen = self.features = features
        self.entries: dict[int, ViewEntry] = {}
        self.by_object: dict[str, list[int]] = {}
        self._vectors: dict[int, Features] = {}
        self._taught: TaughtFeatures | None = None
        self._cache_read = False
        self._list(memory.view_entries())

    def add(self, object_id: str, view: View, time: float) -> None:
        vectors = self.features(view)
        if entry := self._memory.add_view(object_id, view, time):
            self._memory.cache_features(self.features.version, {entry.id: vectors})
            self._vectors[entry.id] = vectors
            self._list([entry])

    def remove(self, view_ids: set[int]) -> None:
        if not view_ids:
            return
        self._memory.remove_views(view_ids)
        kept = [entry for entry in self.entries.values() if entry.id not in view_ids]
        self.entries, self.by_object = {}, {}
        self._vectors = {number: vectors for number, vectors in self._vectors.items() if number not in view_ids}
        # Dictionaries that were learned from the removed views must go with them.
        self._use(self._chosen)
        self._list(kept)

    def taught(self) -> TaughtFeatures:
        if self._taught is None:
            view_ids = list(self.entries)
            self._use(self.features.adapted(len(view_ids), lambda number: self._memory.view(view_ids[number])))
            self._complete()
            features = [[self._vectors[number] for number in numbers] for numbers in self.by_object.values()]
            self._taught = TaughtFeatures(self.features.blocks, list(self.by_object), features)
        return self._taught

    def _list(self, entries: Iterable[ViewEntry]) -> None:
        for entry in entries:
            self.entries[entry.id] = entry
            self.by_object.setdefault(entry.object_id, []).append(entry.id)
        self._taught = None

    def _use(self, features: FeatureSet) -> None:
        if features.version != self.features.version:
            self._vectors, self._cache_read = {}, False
        self.features = features

    def _complete(self) -> None:
        """Give every view its features: from the memory's cache or, if their definition changed, from its pictures."""
        if len(self._vectors) < len(self.entries) and not self._cache_read:
            self._vectors = self._memory.cached_features(self.features.version) | self._vectors
        self._cache_read = True
        missing = [number for number in self.entries if number not in self._vectors]
        numbers = counting(missing, self._doing) if self._doing else iter(missing)
        while computed := {one: self.features(self._memory.view(one)) for one in islice(numbers, VIEWS_A_BATCH)}:
            self._vectors |= computed
            # A full disk should not keep the robot from answering.
            with suppress(MemoryFileError):
                self._memory.cache_features(self.features.version, computed)
