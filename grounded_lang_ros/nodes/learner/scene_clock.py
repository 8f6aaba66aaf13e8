"""The time by which frames, clicks and sentences are judged: the machine's, or a recorded lesson's while one plays."""

from __future__ import annotations

import math
import time

from ...dialogue.status import Code, Refusal

# A player that was killed must not leave its last frame fresh for ever. A living one calls every second.
HOLD_S = 5.0


class SceneClock:
    def __init__(self) -> None:
        self._stepped_to_s = self._runs_from_s = 0.0

    def __call__(self) -> float:
        return self.at(time.monotonic())

    def at(self, monotonic_s: float) -> float:
        """Convert a time of the machine's clock. One from before the last step counts as at that step."""
        return self._stepped_to_s + max(0.0, monotonic_s - self._runs_from_s)

    def step(self, elapsed_s: float, hold: bool) -> None:
        if not 0 <= elapsed_s < math.inf:
            raise Refusal(Code.BAD_REQUEST, f"elapsed_s is {elapsed_s}: it must be a finite number, 0 or more")
        now_s = time.monotonic()
        self._stepped_to_s, self._runs_from_s = self.at(now_s) + elapsed_s, now_s + HOLD_S * hold
