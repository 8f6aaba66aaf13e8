"""What a camera has seen, and what had the attention, at any recent time."""

from __future__ import annotations

import math
from bisect import bisect_right, insort
from collections import deque
from dataclasses import dataclass, replace
from operator import attrgetter

from .tracked_frame import TrackedFrame

# Every frame is kept for as long as a person may look at a picture before their click on it arrives.
RECENT_S = 5.0
RECENT_FRAMES = 300
# Of older frames, one is kept for each change. A thousand changes at a full table fit.
PAST_S = 600.0
PAST_BYTES = 32 << 20
BYTES_AN_OBJECT = 1000
SAME_PLACE_PX = 8.0
ATTENTION_CHANGES = 10_000
SHOWINGS = 1000

# An object that is not at rest, with the stamp at which it began to move.
Motion = tuple[str, int]


@dataclass(frozen=True)
class Arrival:
    time_s: float
    tracked: TrackedFrame
    moving: frozenset[Motion]
    hand_s: float | None = None  # when a hand came that is at no object


@dataclass
class _Stretch:
    """Frames with no gap between them that all show the same."""

    first: Arrival
    until_s: float
    size_bytes: int


class FrameHistory:
    """One camera's frames, by the time of their arrival."""

    def __init__(self) -> None:
        self.recent: deque[Arrival] = deque(maxlen=RECENT_FRAMES)
        self._past: deque[_Stretch] = deque()
        self._past_bytes = 0
        self._began_s = math.inf

    def add(self, arrival: Arrival, max_gap_s: float) -> None:
        recent, now = self.recent, arrival.time_s
        if recent and recent[-1].tracked.stamp_ns > arrival.tracked.stamp_ns:
            recent.clear()  # a stamp would no longer name one frame
        while recent and recent[0].time_s < now - RECENT_S:
            recent.popleft()
        recent.append(arrival)
        self._began_s = min(self._began_s, now)
        last = self._past[-1] if self._past else None
        if last and now - last.until_s <= max_gap_s and _show_the_same(last.first, arrival):
            last.until_s = now
        else:
            self._past.append(_Stretch(arrival, now, _added_bytes(arrival, last.first if last else None)))
            self._past_bytes += self._past[-1].size_bytes
        while len(self._past) > 1 and (self._past_bytes > PAST_BYTES or self._past[1].first.time_s < now - PAST_S):
            self._past_bytes -= self._past.popleft().size_bytes

    def at(self, time_s: float) -> Arrival | None:
        """Return what was the newest frame at that time, or one that shows the same. None if none is known."""
        if self.recent and self.recent[0].time_s <= time_s:
            return next(arrival for arrival in reversed(self.recent) if arrival.time_s <= time_s)
        stretch = next((stretch for stretch in reversed(self._past) if stretch.first.time_s <= time_s), None)
        if stretch is None:
            return None
        return replace(stretch.first, time_s=min(time_s, stretch.until_s))

    def has_dropped(self, time_s: float) -> bool:
        return time_s >= self._began_s and self.at(time_s) is None


@dataclass(frozen=True)
class Focus:
    time_s: float
    object_id: str
    moving: frozenset[Motion]  # what was moving already, and so is not being put down in its place
    is_guess: bool = False  # only a prior took it for the object that was asked about


class Attention:
    """A sentence that had to wait turns the attention as of its own time, and so undoes no later click."""

    def __init__(self) -> None:
        self._changes: list[Focus] = []
        self._shown: deque[tuple[float, str]] = deque(maxlen=SHOWINGS)

    def show(self, time_s: float, object_id: str) -> None:
        """Note that somebody put a thing down or clicked it, or that it was first seen alone."""
        self._shown.append((time_s, object_id))

    def shown(self, since_s: float, until_s: float) -> set[str]:
        return {object_id for time_s, object_id in self._shown if since_s <= time_s <= until_s}

    def turn(self, focus: Focus) -> None:
        insort(self._changes, focus, key=attrgetter("time_s"))
        del self._changes[:-ATTENTION_CHANGES]

    def at(self, time_s: float) -> Focus:
        place = bisect_right(self._changes, time_s, key=attrgetter("time_s"))
        return self._changes[place - 1] if place else Focus(time_s, "", frozenset())


def _show_the_same(old: Arrival, new: Arrival) -> bool:
    def gist(arrival: Arrival) -> object:
        tracked = arrival.tracked
        views = [(track.id, track.key_view) for track in tracked.tracks]
        return tracked.status.code, tracked.frame_id, tracked.size, arrival.moving, arrival.hand_s, views

    return gist(old) == gist(new) and all(
        math.dist(before.origin, after.origin) <= SAME_PLACE_PX
        for before, after in zip(old.tracked.tracks, new.tracked.tracks, strict=True)
    )


def _added_bytes(arrival: Arrival, before: Arrival | None) -> int:
    objects = arrival.tracked.tracks
    views = {track.key_view for track in objects} - {
        track.key_view for track in (before.tracked.tracks if before else ())
    }
    images = [track.mask for track in objects] + [
        part for view in views for part in (view.color, view.depth, view.mask)
    ]
    return sum(image.nbytes for image in images if image is not None) + BYTES_AN_OBJECT * (1 + len(objects))
