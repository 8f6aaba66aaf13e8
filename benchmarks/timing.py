"""Timing, and printing the figures as Markdown."""

import time

import numpy as np


def milliseconds(work, inputs, clock=time.perf_counter):
    """Return the time of `work` on each input: by default, the wall time."""
    times = []
    for item in inputs:
        start = clock()
        work(item)
        times.append(1000 * (clock() - start))
    return np.array(times)


def median_cpu_ms(work, inputs):
    """The first input only warms up. Unlike the wall time, this is little changed by what else the machine runs."""
    return np.median(milliseconds(work, inputs, time.process_time)[1:])


def header(*names):
    print("\n| " + " | ".join(names) + " |\n" + "|---" * len(names) + "|")


def row(*cells):
    texts = (cell if isinstance(cell, str) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}" for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def spread(times):
    """Return the median and the 95th percentile."""
    return np.percentile(times, [50, 95])
