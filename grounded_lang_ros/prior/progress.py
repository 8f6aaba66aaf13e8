"""Progress as whole lines. A bar that redraws itself is never seen in a log, or under `ros2 launch`."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
PERIOD_S = 5.0


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextmanager
def reporting(line: Callable[[], str]) -> Iterator[None]:
    """Tell a line now and then, while the work inside goes on. Quick work is silent."""
    done = threading.Event()

    def report() -> None:
        while not done.wait(PERIOD_S):
            tell(line())

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()


def counting(items: Sequence[T], doing: str) -> Iterator[T]:
    """Go through the items, telling now and then how many are done."""
    told_s = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - told_s >= PERIOD_S:
            tell(f"{doing}: {done} of {len(items)}.")
            told_s = time.monotonic()
        yield item
