"""Noticing which object was just put down."""

from __future__ import annotations

from dataclasses import dataclass

from .history import Motion
from .sighting import Sighting

# Things that start to move this close in time were put down together, whichever comes to rest first.
TOGETHER_NS = 400_000_000
# An object that a hand hid for a while must not seem to be put down anew.
REMEMBERED_OBJECTS = 200


@dataclass
class _State:
    placements: int
    still: bool
    stirred_ns: int  # when it appeared, or last began to move


class Placements:
    """Follows the sightings of one camera."""

    def __init__(self) -> None:
        self._states: dict[str, _State] = {}
        self._started = False

    def update(self, sighting: Sighting) -> str | None:
        """Return the id of the object that just came to rest; empty if it was one of several, None if none did."""
        placed = []
        for seen in sighting.objects:
            state = self._states.pop(seen.id, None) or _State(0, seen.still, sighting.stamp_ns)
            if state.still and (not seen.still or seen.placements > state.placements):
                state.stirred_ns = sighting.stamp_ns
            if seen.placements > state.placements and self._started:
                placed.append(seen.id)
            self._states[seen.id] = _State(seen.placements, seen.still, state.stirred_ns)
        for name in list(self._states)[: -REMEMBERED_OBJECTS - len(sighting.objects)]:
            del self._states[name]
        self._started = True
        if not placed:
            return None
        stirred_ns = self._states[placed[0]].stirred_ns
        together = [
            seen
            for seen in sighting.objects
            if (seen.placements or not seen.still) and abs(self._states[seen.id].stirred_ns - stirred_ns) <= TOGETHER_NS
        ]
        return placed[0] if len(placed) == len(together) == 1 else ""

    def moving(self, sighting: Sighting) -> frozenset[Motion]:
        """Return what is not at rest in the sighting last given to `update`."""
        return frozenset((seen.id, self._states[seen.id].stirred_ns) for seen in sighting.objects if not seen.still)
