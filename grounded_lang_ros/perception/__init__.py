"""Frame to table, masks and tracks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .scene import find_objects, warm_up
    from .settings import PerceptionSettings
    from .track import Track
    from .tracker import Tracker

__all__ = ["PerceptionSettings", "Track", "Tracker", "find_objects", "warm_up"]

_HOMES = {
    "PerceptionSettings": ".settings",
    "Track": ".track",
    "Tracker": ".tracker",
    "find_objects": ".scene",
    "warm_up": ".scene",
}


def __getattr__(name: str) -> Any:
    # The learner's side needs only `Track` and the settings, and should not wait for Numba.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
