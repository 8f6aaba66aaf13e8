"""The three nodes with a memory, fed by a looping bag of a swaying camera at 30 Hz."""

import re
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from grounded_lang_ros import Learner
from grounded_lang_ros.nodes.bringup.processes import Processes
from grounded_lang_ros.nodes.bringup.stack import Options, plan
from grounded_lang_ros.nodes.client import Client
from grounded_lang_ros.sources.bags import BagWriter

from .delivery import RATE_HZ, scenes
from .material import teach_umbc

NAMESPACE = "/bench"
NODES = ("capture", "language", "learner")


@contextmanager
def workplace():
    """Yield a folder that holds `memory.db`, taught with UMBC, and `bag`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Learner(folder / "memory.db") as learner:
            teach_umbc(learner)
        with BagWriter(folder / "bag") as bag:
            for number, frame in enumerate(scenes((640, 480), moving=True)):
                bag.frame(frame.color, frame.depth, frame.camera, 1 + number / RATE_HZ)
        yield folder


@contextmanager
def running(folder, **options):
    """Yield the processes and a client, once the robot sees its objects."""
    nodes = plan(Options(memory=str(folder / "memory.db"), bag=str(folder / "bag"), loop=True, **options))
    with tempfile.TemporaryFile() as log, Processes(NAMESPACE, log=log) as processes, Client(NAMESPACE) as client:
        processes.start(nodes)
        await_answer(client, processes.check)
        yield processes, client


def await_answer(client, check):
    while not client.ready("find") or client.call("find", text="yellow").status.code:
        check()
        time.sleep(0.02)


def resident_mb(processes):
    return [psutil.Process(processes.running[name].pid).memory_info().rss / 2**20 for name in NODES]


def peak_mb(processes):
    """Return the most that each node has ever had resident."""
    reports = (Path(f"/proc/{processes.running[name].pid}/status").read_text() for name in NODES)
    return [int(re.search(r"VmHWM:\s*(\d+)", report)[1]) / 1024 for report in reports]
