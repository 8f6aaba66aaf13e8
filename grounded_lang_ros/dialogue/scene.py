"""What is in view, now and a while ago. A sentence is about the scene at its own time, however long it has waited."""

from __future__ import annotations

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from .hands import Hands
from .history import Arrival, Attention, FrameHistory
from .moment import CameraState, Moment
from .placements import REMEMBERED_OBJECTS, Placements
from .status import Status
from .tracked_frame import TrackedFrame


@dataclass
class _Feed:
    frames: FrameHistory = field(default_factory=FrameHistory)
    placements: Placements = field(default_factory=Placements)
    hands: Hands = field(default_factory=Hands)
    seen_alone: deque[str] = field(default_factory=lambda: deque(maxlen=REMEMBERED_OBJECTS))
    report: tuple[float, Status] | None = None


class Scene:
    def __init__(self, max_frame_age_s: float = 2.0, clock: Callable[[], float] = time.monotonic) -> None:
        self.max_frame_age_s = max_frame_age_s
        # Age is counted from arrival: a camera's stamps may be of another clock, a bag's, or zero.
        self.clock = clock
        self._feeds: dict[str, _Feed] = defaultdict(_Feed)
        self._attention = Attention()

    def see(self, tracked: TrackedFrame) -> None:
        feed, now = self._feeds[tracked.source], self.clock()
        before = feed.frames.recent[-1].tracked.tracks if feed.frames.recent else ()
        placed = feed.placements.update(tracked)
        indicated = feed.hands.update(tracked.gesture, now)
        arrival = Arrival(now, tracked, feed.placements.moving(tracked), feed.hands.unexplained_since_s(now))
        feed.frames.add(arrival, self.max_frame_age_s)
        if placed is not None:
            self.at(now).show(placed)
        if any(track.id == indicated for track in before):
            # The hand may hold something else, that was not made out. So a lesson that does not fit is asked about.
            self.at(now).attend(indicated)
        elif indicated:
            self.at(now).show(indicated)
        if len(tracked.tracks) == 1 and tracked.tracks[0].id not in feed.seen_alone:
            feed.seen_alone.append(tracked.tracks[0].id)
            self._attention.show(now, tracked.tracks[0].id)

    def report(self, source: str, status: Status) -> None:
        """Take a capture node's own account of how it is doing."""
        self._feeds[source].report = (self.clock(), status)

    def now(self) -> Moment:
        return self.at(self.clock())

    def at(self, time_s: float, doubt_s: float = 0.0) -> Moment:
        """Return the scene at a time of `clock`.

        With `doubt_s`, the true time may be that much earlier, and "this" must be the same object at both.
        """
        feeds = self._feeds.values()
        return Moment(
            time_s,
            self.max_frame_age_s,
            [CameraState(feed.frames.at(time_s), tuple(feed.frames.recent), feed.report) for feed in feeds],
            self._attention,
            dropped=any(feed.frames.has_dropped(time_s) for feed in feeds),
            # An old frame will do for the earlier end: it only has to show the same object.
            earlier=replace(self.at(time_s - doubt_s), max_frame_age_s=math.inf) if doubt_s else None,
        )
