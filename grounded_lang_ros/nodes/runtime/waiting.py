"""Waiting inside a callback, without holding up the node's other callbacks."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.task import Future
from rclpy.timer import Timer

T = TypeVar("T")
POLL_S = 0.01


class Worker:
    """One thread for slow work, done in the order that it was given."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._thread = ThreadPoolExecutor(1)

    def start(self, work: Callable[[], object]) -> None:
        """Do work that nobody waits for."""
        with suppress(RuntimeError):  # closed meanwhile, and then nobody needs it
            self._thread.submit(work).add_done_callback(self._log_failure)

    async def run(self, work: Callable[[], T]) -> T:
        running = self._thread.submit(work)
        woken, wake = _alarm(self._node)
        running.add_done_callback(wake)
        await woken
        return running.result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _log_failure(self, running: Any) -> None:
        if not running.cancelled() and running.exception():
            self._node.get_logger().error(str(running.exception()), throttle_duration_sec=5.0)


class Turns:
    """`async with` lets callbacks in one at a time, in the order that they came."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._line: deque[Callable[[], None]] = deque()

    async def __aenter__(self) -> None:
        woken, wake = _alarm(self._node)
        self._line.append(wake)
        if len(self._line) > 1:
            await woken

    async def __aexit__(self, *_: object) -> None:
        self._line.popleft()
        if self._line:
            self._line[0]()


def steady_timer(node: Node, period_s: float, callback: Callable[[], None]) -> Timer:
    """Return a timer that is not on the node's clock, which stands still when a simulation does."""
    return node.create_timer(period_s, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))


async def within(node: Node, future: Future, timeout_s: float) -> bool:
    """Wait for a future, and tell whether it was done in time."""
    woken, wake = _alarm(node)
    future.add_done_callback(wake)
    timer = steady_timer(node, max(timeout_s, POLL_S), wake)
    try:
        await woken
    finally:
        node.destroy_timer(timer)
    return future.done()


async def until(node: Node, condition: Callable[[], bool], timeout_s: float) -> bool:
    """Wait for a condition, and tell whether it came true in time."""
    deadline = time.monotonic() + timeout_s
    while not (met := condition()) and time.monotonic() < deadline:
        await within(node, Future(), POLL_S)
    return met


def _alarm(node: Node) -> tuple[Future, Callable[..., None]]:
    """Return a future to await, and a function that ends the wait from any thread."""
    executor: Any = node.executor
    woken: Future = Future(executor=executor)

    def wake(*_: object) -> None:
        if not woken.done():
            woken.set_result(None)
            executor.wake()

    return woken, wake
