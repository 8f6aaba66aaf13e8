"""Which colour image goes with which depth image."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass
from typing import Any

from ...stamps import NS_PER_S, stamp_ns_of

# Cameras that stamp each sensor by itself are up to a frame apart.
MAX_STAMP_GAP_S = 0.05
# Stamps get this long to form a pair before the order of arrival is used.
STAMP_PATIENCE_S = 1.5
MAX_ARRIVAL_GAP_S = 0.1
# Past half a period, with room for jitter, the other stream's next image would be a better partner.
HALF = 0.55

_MAX_WAITING_IMAGES = 30
_MAX_WAITING_BYTES = 64 << 20


@dataclass(frozen=True)
class Pair:
    color: Any
    depth: Any
    arrival_s: float
    unexplained_gap_s: float = 0.0  # colour's stamp less depth's, where the pair was made in spite of them


@dataclass(frozen=True, eq=False)
class _Arrival:
    message: Any
    stamp_s: float
    arrival_s: float


class _Stream:
    def __init__(self) -> None:
        self.waiting: deque[_Arrival] = deque(maxlen=_MAX_WAITING_IMAGES)
        self.newest_stamp_s: float | None = None
        self.newest_arrival_s = -math.inf
        self.intervals_s: deque[float] = deque(maxlen=8)

    def add(self, image: _Arrival) -> None:
        if self.newest_stamp_s is not None and image.stamp_s > self.newest_stamp_s:
            self.intervals_s.append(image.stamp_s - self.newest_stamp_s)
        else:
            self.waiting.clear()  # time has jumped back, or stands still
        self.newest_stamp_s = image.stamp_s
        self.waiting.append(image)
        while len(self.waiting) > 2 and len(self.waiting) * len(image.message.data) > _MAX_WAITING_BYTES:
            self.waiting.popleft()

    def nearest(self, other: _Arrival) -> _Arrival:
        return min(self.waiting, key=lambda image: abs(image.stamp_s - other.stamp_s))

    def take(self, image: _Arrival) -> Any:
        while self.waiting.popleft() is not image:
            pass
        return image.message


class Pairer:
    """Pairs images whose stamps are each other's nearest, or else by arrival. Nothing is decoded here."""

    def __init__(self) -> None:
        self._color, self._depth = _Stream(), _Stream()
        self._unmatched_since_s: float | None = None

    def add(self, role: str, message: Any, arrival_s: float) -> Pair | None:
        """Take a "color" or "depth" image, and return the pair that it completes, if any."""
        stream = self._color if role == "color" else self._depth
        interval_s, stream.newest_arrival_s = abs(arrival_s - stream.newest_arrival_s), arrival_s
        stream.add(_Arrival(message, stamp_ns_of(message) / NS_PER_S, arrival_s))
        if not (self._color.waiting and self._depth.waiting):
            return None
        if self._unmatched_since_s is None:
            self._unmatched_since_s = arrival_s
        if matched := self._match_stamps():
            self._unmatched_since_s = None
            return Pair(self._color.take(matched[0]), self._depth.take(matched[1]), arrival_s)
        return self._pair_by_arrival(arrival_s, interval_s, waited_s=arrival_s - self._unmatched_since_s)

    @property
    def gap_s(self) -> float | None:
        """The newest colour stamp less the newest depth stamp."""
        color_s, depth_s = self._color.newest_stamp_s, self._depth.newest_stamp_s
        return None if color_s is None or depth_s is None else color_s - depth_s

    def _match_stamps(self) -> tuple[_Arrival, _Arrival] | None:
        period_s = min((*self._color.intervals_s, *self._depth.intervals_s), default=math.inf)
        for depth in reversed(self._depth.waiting):
            color = self._color.nearest(depth)
            gap_s = abs(color.stamp_s - depth.stamp_s)
            if (
                gap_s > MAX_STAMP_GAP_S
                or not (color.stamp_s and depth.stamp_s)
                or self._depth.nearest(color) is not depth
            ):
                continue
            earlier, stream = (color, self._color) if color.stamp_s < depth.stamp_s else (depth, self._depth)
            if gap_s <= HALF * period_s or earlier is not stream.waiting[-1]:
                return color, depth
        return None

    def _pair_by_arrival(self, arrival_s: float, interval_s: float, waited_s: float) -> Pair | None:
        color, depth = self._color.waiting[-1], self._depth.waiting[-1]
        stamped = color.stamp_s and depth.stamp_s
        gap_s = color.stamp_s - depth.stamp_s if stamped else 0.0
        if stamped and (waited_s < STAMP_PATIENCE_S or abs(gap_s) <= MAX_STAMP_GAP_S):
            return None
        if abs(color.arrival_s - depth.arrival_s) > min(MAX_ARRIVAL_GAP_S, HALF * interval_s):
            return None
        return Pair(self._color.take(color), self._depth.take(depth), arrival_s, gap_s)
