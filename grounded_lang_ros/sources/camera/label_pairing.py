"""Frames wait here, undecoded, for the label images that a slower segmenter makes of them."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ...stamps import NS_PER_S, stamp_ns_of

# A stamp that has been through a float of seconds is off by less than this. Any more, and it is another frame's.
SAME_STAMP_NS = 10_000
# Labels come before their frames only by the whims of delivery.
MAX_EARLY_LABELS = 8
BYTES_PER_MB = 1 << 20

_COPY_STAMP = "the segmenter must copy the header of the colour image that it labelled"

T = TypeVar("T")


@dataclass(frozen=True)
class _Kept(Generic[T]):
    frame: T
    stamps_ns: tuple[int, ...]
    size: int  # in bytes
    arrival_s: float


class LabelPairer(Generic[T]):
    """Pairs by stamp alone, as labels laid on another frame would teach wrong things. Times are of a steady clock.

    `complain` is told why, for each label image that gets no frame.
    """

    def __init__(self, max_delay_s: float, buffer_mb: float, complain: Callable[[str], None]) -> None:
        self._max_delay_s, self._buffer_mb, self._complain = max_delay_s, buffer_mb, complain
        self._frames: deque[_Kept[T]] = deque()
        self._early: deque[tuple[Any, float]] = deque()
        self._bytes = 0
        # The first stamp since time last jumped back, and why the oldest frame that is kept is the oldest.
        self._first_ns, self._why_gone = math.inf, ""

    def add_frame(self, frame: T, messages: Sequence[Any], now_s: float) -> tuple[T, Any] | None:
        """Keep a frame, which is made of `messages`. Return it with its labels, if they have come already."""
        stamps_ns = tuple(filter(None, map(stamp_ns_of, messages))) or (0,)
        if not self._frames or stamps_ns[0] < self._frames[-1].stamps_ns[0]:
            self._frames.clear()
            self._bytes, self._first_ns = 0, stamps_ns[0]
        self._frames.append(_Kept(frame, stamps_ns, sum(len(message.data) for message in messages), now_s))
        self._bytes += self._frames[-1].size
        while len(self._frames) > 1 and self._bytes > self._buffer_mb * BYTES_PER_MB:
            self._drop(f"label_buffer_mb, {self._buffer_mb:g}, holds too few frames: raise it, or slow the camera")
        while now_s - self._frames[0].arrival_s > self._max_delay_s:
            self._drop(f"frames wait only max_label_delay_s, {self._max_delay_s:g} s: raise it")
        early, self._early = self._early, deque()
        pairs = [self._place(labels, arrival_s, now_s) for labels, arrival_s in early]
        return next(filter(None, reversed(pairs)), None)

    def add_labels(self, labels: Any, now_s: float) -> tuple[T, Any] | None:
        """Return the frame of a label image with it, if that is here."""
        if len(self._early) >= MAX_EARLY_LABELS:
            self._give_up(self._early.popleft()[0])
        return self._place(labels, now_s, now_s)

    def _place(self, labels: Any, arrival_s: float, now_s: float) -> tuple[T, Any] | None:
        stamp_ns = stamp_ns_of(labels)
        if not stamp_ns:
            self._complain(f"a label image has no stamp: {_COPY_STAMP}, and the camera must stamp its images")
            return None
        for kept in reversed(self._frames):
            if any(abs(stamp_ns - own_ns) <= SAME_STAMP_NS for own_ns in kept.stamps_ns):
                # The tracker cannot go back in time, so older frames are of no more use.
                while self._frames[0] is not kept:
                    self._drop("a later frame's labels came before it: publish them in order")
                return kept.frame, labels
        ahead = not self._frames or stamp_ns > self._frames[-1].stamps_ns[0]
        if ahead and now_s - arrival_s <= self._max_delay_s:
            self._early.append((labels, arrival_s))
        else:
            self._give_up(labels)
        return None

    def _drop(self, why: str) -> None:
        self._bytes -= self._frames.popleft().size
        self._why_gone = why

    def _give_up(self, labels: Any) -> None:
        stamp_ns = stamp_ns_of(labels)
        if not self._frames:
            self._complain("label images arrive, but no frame of the camera does")
            return
        stamps_ns = [kept.stamps_ns[0] for kept in self._frames]
        if self._first_ns <= stamp_ns < stamps_ns[0]:
            late_s = (stamps_ns[-1] - stamp_ns) / NS_PER_S
            self._complain(f"a label image came {late_s:.1f} s after its frame, which is gone, as {self._why_gone}")
        else:
            gap_s = min(abs(stamp_ns - own_ns) for own_ns in stamps_ns) / NS_PER_S
            self._complain(
                f"a label image's stamp matches no frame, and is {gap_s:.3f} s from the nearest: {_COPY_STAMP}. "
                "If that happens only now and then, the frame was lost, or came before capture began to listen"
            )
