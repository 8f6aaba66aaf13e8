"""Resident memory over a long run of looping frames, teaching, asking and forgetting.

python -m benchmarks.soak [MINUTES]
"""

import itertools
import sys
import time
from collections import deque

from grounded_lang_ros import msg
from grounded_lang_ros.nodes.client import checked

from .robot import NODES, resident_mb, running, workplace
from .timing import header, row

READINGS = 10
# Older sentences are forgotten, so that any growth is a leak and not the memory's own.
KEPT_SENTENCES = 20


def main():
    minutes = float(sys.argv[1]) if sys.argv[1:] else 30.0
    with workplace() as folder, running(folder) as (processes, client):
        newest, taught, turns = deque(maxlen=1), deque(), itertools.count()
        client.subscribe("detections", msg.DetectionArray, lambda seen: newest.append(seen))
        header("minute", "sentences", *(f"{name} MB" for name in NODES))
        start_s = time.monotonic()
        for reading in range(1, READINGS + 1):
            while time.monotonic() < start_s + 60 * minutes * reading / READINGS:
                time.sleep(1.0)
                turn, things = next(turns), newest[-1].detections
                thing = things[turn % len(things)].object_id
                taught.append(checked(client.call("describe", text="a small toy", object_id=thing)).description_id)
                checked(client.call("ask", text="is this yellow?", object_id=thing))
                checked(client.call("find", text="the red cube"))
                if len(taught) > KEPT_SENTENCES:
                    checked(client.call("forget", description_id=taught.popleft()))
            row(minutes * reading / READINGS, turn + 1, *resident_mb(processes))


if __name__ == "__main__":
    main()
