"""Timing, and printing the figures as Markdown."""

import time

import numpy as np


def milliseconds(work, inputs):
    """Return the wall time of `work` on each input."""
    times = []
    for item in inputs:
        start = time.perf_counter()
        work(item)
        times.append(1000 * (time.perf_counter() - start))
    return np.array(times)


def header(*names):
    print("\n| " + " | ".join(names) + " |\n" + "|---" * len(names) + "|")


def row(*cells):
    texts = (cell if isinstance(cell, str) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}" for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def spread(times):
    """Return the median and the 95th percentile."""
    return np.percentile(times, [50, 95])
