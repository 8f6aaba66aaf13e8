"""Teach a robot words by talking about things."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .camera import Camera
    from .errors import GroundedLangError
    from .learning.learner import Learner
    from .perception import find_objects
    from .view import View

__all__ = ["Camera", "GroundedLangError", "Learner", "View", "find_objects"]

_HOMES = {
    "Camera": ".camera",
    "GroundedLangError": ".errors",
    "Learner": ".learning.learner",
    "View": ".view",
    "find_objects": ".perception",
}


def __getattr__(name: str) -> Any:
    # The generated `msg` and `srv` live in this package, and their users should not wait for OpenCV and Numba.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
