"""The real nodes, as processes in a namespace of their own."""

import itertools
import os
import tempfile
import time
from contextlib import contextmanager

from grounded_lang_ros.nodes.bringup.processes import Processes
from grounded_lang_ros.nodes.client import Client

PATIENCE_S = 90.0  # only ever spent on a failure, or on a loaded machine that is still compiling
_numbers = itertools.count()


def wait_for(condition, what="the condition", timeout_s=PATIENCE_S, check=lambda: None):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        check()
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Nodes:
    def __init__(self, processes, client, log):
        self.processes, self.client, self._log = processes, client, log
        self.namespace = processes.namespace

    def start(self, remappings=(), rename="", **nodes):
        """As in start(learner={"memory": ...}, language={}). A learner keeps nothing unless given a memory."""
        if "learner" in nodes:
            nodes["learner"] = {"memory": "", **nodes["learner"]}
        self.processes.start(nodes, remappings, rename)

    def call(self, service, kind=None, **fields):
        self.wait_for(lambda: self.client.ready(service, kind), f"the service {service}")
        return self.client.call(service, kind, timeout_s=PATIENCE_S, **fields)

    def collect(self, topic, kind, qos=100):
        """Return a list that fills with the topic's messages."""
        messages = []
        self.client.subscribe(topic, kind, messages.append, qos)
        return messages

    def wait_for(self, condition, what="the condition", timeout_s=PATIENCE_S):
        return wait_for(condition, what, timeout_s, self.processes.check)

    def log(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode(errors="replace")


@contextmanager
def running(**nodes):
    namespace = f"/test_{os.getpid()}_{next(_numbers)}"
    with tempfile.TemporaryFile("a+b") as log, Processes(namespace, log=log) as processes, Client(namespace) as client:
        started = Nodes(processes, client, log)
        try:
            started.start(**nodes)
            yield started
        finally:
            print(started.log())  # pytest shows it after a failure
