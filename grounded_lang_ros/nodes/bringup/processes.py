"""The nodes as child processes, for people and tests with no `ros2 launch`."""

from __future__ import annotations

import ctypes
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from ...errors import GroundedLangError
from .parameter_file import write_parameters
from .stack import NAMESPACE, executable

STOP_TIMEOUT_S = 15.0
_PR_SET_PDEATHSIG = 1


class NodeFailed(GroundedLangError):
    pass


class Processes:
    """Leaving the `with` block stops every node. Start them from the main thread."""

    def __init__(self, namespace: str = NAMESPACE, log: IO[Any] | None = None) -> None:
        self.namespace = "/" + namespace.strip("/")
        self.running: dict[str, subprocess.Popen[bytes]] = {}
        self._log = log
        self._folder = tempfile.TemporaryDirectory(prefix="grounded_lang_")

    def __enter__(self) -> Processes:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(*self.running)
        self._folder.cleanup()

    def start(self, nodes: Mapping[str, Mapping[str, Any]], remappings: Sequence[str] = (), rename: str = "") -> None:
        """Start each node with its parameters. `rename` is for a second node of one kind."""
        for kind, parameters in nodes.items():
            name = rename or kind
            arguments = ["--ros-args", "-r", f"__ns:={self.namespace}", "-r", f"__node:={name}"]
            for path in write_parameters(Path(self._folder.name), f"{self.namespace.rstrip('/')}/{name}", parameters):
                arguments += ["--params-file", path]
            for rule in remappings:
                arguments += ["-r", rule]
            self.running[name] = subprocess.Popen(
                [sys.executable, executable(kind), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                # Ctrl-C reaches only the parent, which stops the nodes in order.
                start_new_session=True,
                # Were the parent killed, an orphaned learner would keep the memory locked.
                preexec_fn=partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, signal.SIGTERM),
            )

    def check(self) -> None:
        """Raise if a node has failed. Only a player may end, at the end of its bag."""
        for name, process in self.running.items():
            if (status := process.poll()) is not None and (status or name != "player"):
                raise NodeFailed(f"the {name} node ended with status {status}")

    def stop(self, *names: str) -> None:
        processes = [self.running.pop(name) for name in names]
        for process in processes:
            process.terminate()
        for process in processes:
            try:
                process.wait(STOP_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
