"""The only code that imports rclpy: it converts, calls the core and publishes."""

import os
import signal
from importlib import import_module

from ..threads import use_one_thread


def start(module: str) -> int:
    """Run a module's node as this process's whole job, and return its exit status."""
    use_one_thread()
    # The imports take seconds, and a stop meanwhile is no failure. The node then sets handlers of its own.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    return import_module(f".{module}", __name__).main()
