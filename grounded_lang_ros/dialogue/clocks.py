"""When a sentence came, told across processes whose clocks differ and which may stand still."""

from __future__ import annotations

import math
from collections import deque

PULSE_S = 0.25
# Ten seconds of them, over which two clocks drift apart by about a millisecond.
KEPT_PULSES = 40
STALL_S = 1.0
# What piled up during a stall is taken within this time.
BACKLOG_S = 1.0


class RemoteClock:
    """Converts the times of another process to ours, from readings of its clock that take a while to get here."""

    def __init__(self) -> None:
        self._offsets: deque[tuple[str, float]] = deque(maxlen=KEPT_PULSES)
        self._last = ("", -math.inf, -math.inf)

    def pulse(self, sender: str, sent_s: float, now_s: float) -> None:
        self._offsets.append((sender, now_s - sent_s))

    def offset_s(self, sender: str, sent_s: float, now_s: float) -> float:
        """Return what to add to the times in a message. The reading that came quickest is the truest."""
        return min([now_s - sent_s, *(offset_s for name, offset_s in self._offsets if name == sender)])

    def in_order(self, sender: str, time_s: float, offset_s: float) -> float:
        """Convert a time so that it stays after the one before, even if the offset has been refined since."""
        name, theirs_s, ours_s = self._last
        converted_s = max(time_s + offset_s, ours_s if name == sender and theirs_s <= time_s else -math.inf)
        self._last = (sender, time_s, converted_s)
        return converted_s


class Stalls:
    """Notices that this process stood still. What it takes next may have come at any time meanwhile."""

    def __init__(self, now_s: float) -> None:
        self._awake_s = self._stalled_s = self._caught_up_s = now_s

    def earliest_s(self, now_s: float) -> float:
        """Return the earliest time at which a message taken now may have come. Call it at every pulse too."""
        if now_s - self._awake_s > STALL_S:
            self._stalled_s, self._caught_up_s = self._awake_s, now_s + BACKLOG_S
        self._awake_s = now_s
        return self._stalled_s if now_s < self._caught_up_s else now_s
