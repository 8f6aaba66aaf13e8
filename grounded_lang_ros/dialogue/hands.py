"""What a hand in one camera's view means for "this"."""

from __future__ import annotations

import math

from ..perception.track import Gesture

# A sentence arrives a while after it was said, and by then the hand may have gone.
LINGER_S = 2.5


class Hands:
    def __init__(self) -> None:
        self._last = Gesture()
        self._number = 0
        self._came_s = self._seen_s = -math.inf

    def update(self, gesture: Gesture, time_s: float) -> str:
        """Return the object that the hand has just turned to, if any."""
        last, self._last = self._last, gesture
        if gesture.hand:
            if gesture.hand != self._number or time_s - self._seen_s > LINGER_S:
                self._number, self._came_s = gesture.hand, time_s
            self._seen_s = time_s
        return gesture.object_id if gesture.object_id != last.object_id else ""

    def unexplained_since_s(self, time_s: float) -> float | None:
        """Return when a hand came that is at no object; None if there is no such hand."""
        return self._came_s if time_s - self._seen_s <= LINGER_S and not self._last.object_id else None
