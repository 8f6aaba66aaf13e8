"""Two robots' memories into one."""

from __future__ import annotations

from dataclasses import replace

from .identity import identity, match_objects
from .store import Memory


def merge(other: Memory, into: Memory) -> tuple[int, int]:
    """Add what `into` lacks, all or nothing. Return how many views and descriptions that was."""
    ours = into.digests_by_object()
    names = match_objects(other.digests_by_object(), ours)
    held = set(map(identity, into.descriptions()))
    views = descriptions = 0
    with into.transaction():
        for entry in other.view_entries():
            if entry.digest not in ours.get(name := names[entry.object_id], ()):
                views += into.add_view(name, other.view(entry.id), entry.time) is not None
        for said in other.descriptions():
            renamed = replace(said, object_id=names[said.object_id])
            if identity(renamed) not in held:
                held.add(identity(into.add_description(renamed)))
                descriptions += 1
    return views, descriptions
