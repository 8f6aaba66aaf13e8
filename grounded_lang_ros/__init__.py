"""Teach a robot words by talking about things."""

from typing import TYPE_CHECKING

from .lazy import lazy_names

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
# The generated `msg` and `srv` live in this package, and their users should not wait for OpenCV and Numba.
__getattr__ = lazy_names(__name__, _HOMES)
