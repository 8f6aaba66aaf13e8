"""Noticing which object was just put down."""

from __future__ import annotations

from dataclasses import dataclass

from .history import Motion
from .tracked_frame import TrackedFrame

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
    """Follows the frames of one camera."""

    def __init__(self) -> None:
        self._states: dict[str, _State] = {}
        self._started = False

    def update(self, tracked: TrackedFrame) -> str | None:
        """Return the id of the object that just came to rest; empty if it was one of several, None if none did."""
        placed = []
        for track in tracked.tracks:
            state = self._states.pop(track.id, None) or _State(0, track.still, tracked.stamp_ns)
            if state.still and (not track.still or track.placements > state.placements):
                state.stirred_ns = tracked.stamp_ns
            if track.placements > state.placements and self._started:
                placed.append(track.id)
            self._states[track.id] = _State(track.placements, track.still, state.stirred_ns)
        for name in list(self._states)[: -REMEMBERED_OBJECTS - len(tracked.tracks)]:
            del self._states[name]
        self._started = True
        if not placed:
            return None
        stirred_ns = self._states[placed[0]].stirred_ns
        together = [
            track
            for track in tracked.tracks
            if (track.placements or not track.still)
            and abs(self._states[track.id].stirred_ns - stirred_ns) <= TOGETHER_NS
        ]
        return placed[0] if len(placed) == len(together) == 1 else ""

    def moving(self, tracked: TrackedFrame) -> frozenset[Motion]:
        """Return what is not at rest in the frame last given to `update`."""
        return frozenset((track.id, self._states[track.id].stirred_ns) for track in tracked.tracks if not track.still)
