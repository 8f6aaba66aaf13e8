"""The only code that imports rclpy: it converts, calls the core and publishes."""

from importlib import import_module

from ..threads import use_one_thread


def start(node: str) -> int:
    """Run a node as this process's whole job, and return its exit status."""
    use_one_thread()
    return import_module(f".{node}", __name__).main()
