"""Two robots' memories into one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .store import Memory, ViewEntry


def merge(other: Memory, into: Memory) -> tuple[int, int]:
    """Add what `into` lacks, all or nothing. Return how many views and descriptions that was."""
    theirs = other.view_entries()
    names = distinct_names(_digests(theirs), into)
    # Without `struck`, so that a word that was forgotten here does not come back with its sentence's twin.
    held = Counter(replace(said, id=0, struck=frozenset()) for said in into.descriptions())
    sources, views, descriptions = other.sources(), 0, 0
    with into.transaction():
        for entry in theirs:
            views += into.add_view(names[entry.object_id], other.view(entry.id), entry.time) is not None
        for said in other.descriptions():
            renamed = replace(said, object_id=names[said.object_id])
            key = replace(renamed, id=0, struck=frozenset())
            held[key] -= 1
            if held[key] < 0:
                into.add_description(renamed, sources[said.id])
                descriptions += 1
    return views, descriptions


def distinct_names(digests: Mapping[str, Sequence[str]], memory: Memory) -> dict[str, str]:
    """Return the id that each incoming object, given with its views' digests, is to have in `memory`.

    Two programs or data sets may both have a "thing1". One id means one object only where the two share a view.
    """
    held = _digests(memory.view_entries())
    return {
        name: f"{name}~{own[0][:8]}" if name in held and set(own).isdisjoint(held[name]) else name
        for name, own in digests.items()
    }


def _digests(entries: list[ViewEntry]) -> dict[str, list[str]]:
    digests = defaultdict(list)
    for entry in entries:
        digests[entry.object_id].append(entry.digest)
    return digests
