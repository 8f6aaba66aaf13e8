"""Two robots' memories into one."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace

from .store import Memory, ViewEntry


def merge(other: Memory, into: Memory) -> tuple[int, int]:
    """Add what `into` lacks, all or nothing. Return how many views and descriptions that was."""
    theirs = other.view_entries()
    names = _names_for(theirs, into.view_entries())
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


def _names_for(theirs: list[ViewEntry], ours: list[ViewEntry]) -> dict[str, str]:
    """Two programs may both have a "thing1". One id means one object only where the two share a view."""
    our_digests, their_digests = _digests(ours), _digests(theirs)
    return {
        name: f"{name}~{digests[0][:8]}" if name in our_digests and set(digests).isdisjoint(our_digests[name]) else name
        for name, digests in their_digests.items()
    }


def _digests(entries: list[ViewEntry]) -> dict[str, list[str]]:
    digests = defaultdict(list)
    for entry in entries:
        digests[entry.object_id].append(entry.digest)
    return digests
