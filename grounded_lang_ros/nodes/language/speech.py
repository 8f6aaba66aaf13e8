"""The sentences on `utterance`: timed as they come, taken in turn, and never dropped without a line in the log."""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.subscription import SubscriptionEventCallbacks  # its own module has another name in Humble
from std_msgs.msg import String

from ...dialogue.clocks import Stalls
from ...dialogue.status import Code
from ..runtime.queues import MAX_WAITING, SPEECH_QOS
from ..runtime.waiting import steady_timer

REPORT_S = 1.0


class Speech:
    """Gives `hear` each text with the time of its arrival, and the earliest that this may have been."""

    def __init__(self, node: Node, stalls: Stalls, hear: Callable[[str, float, float], Awaitable[Any]]) -> None:
        self._log, self._stalls, self._hear = node.get_logger(), stalls, hear
        self._waiting: deque[tuple[str, float, float]] = deque()
        self._unreported: Counter[str] = Counter()
        self._dropped = 0
        take: Any = self._take  # rclpy awaits a coroutine, though its annotations do not say so
        node.create_subscription(
            String,
            "utterance",
            take,
            SPEECH_QOS,
            callback_group=ReentrantCallbackGroup(),
            event_callbacks=SubscriptionEventCallbacks(message_lost=self._on_loss),
        )
        steady_timer(node, REPORT_S, self._report)

    def close(self) -> None:
        self._unreported["the node was stopped before they were answered"] += len(self._waiting)
        self._report()

    async def _take(self, message: String) -> None:
        if not message.data.strip():
            return
        if len(self._waiting) >= MAX_WAITING:
            self._unreported[f"{MAX_WAITING} were waiting already"] += 1
            return
        now_s = time.monotonic()
        self._waiting.append((message.data, now_s, self._stalls.earliest_s(now_s)))
        if len(self._waiting) > 1:
            return
        # One at a time, so that a question is not answered before the description ahead of it is learned.
        while self._waiting:
            status = await self._hear(*self._waiting[0])
            text, *_ = self._waiting.popleft()
            if status.code != Code.OK:
                self._drop(1, f"{text!r:.80}", status.message)

    def _on_loss(self, event: Any) -> None:
        self._unreported["they were lost on the way: give their publisher a deeper queue"] += event.total_count_change

    def _report(self) -> None:
        for reason, count in (+self._unreported).items():
            self._drop(count, f"{count} of the sentences on `utterance`", reason)
        self._unreported.clear()

    def _drop(self, count: int, what: str, reason: str) -> None:
        self._dropped += count
        self._log.warning(f"dropped {what} ({self._dropped} so far): {reason}")
