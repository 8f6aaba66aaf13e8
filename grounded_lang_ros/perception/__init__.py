"""Frame to table, masks and tracks."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .segmentation.labelled import LabelSegmenter, objects_from_labels
    from .segmentation.tabletop import find_objects, warm_up
    from .settings import PerceptionSettings
    from .track import Track
    from .tracking.tracker import Tracker

__all__ = ["LabelSegmenter", "PerceptionSettings", "Track", "Tracker", "find_objects", "objects_from_labels", "warm_up"]

_HOMES = {
    "LabelSegmenter": ".segmentation.labelled",
    "PerceptionSettings": ".settings",
    "Track": ".track",
    "Tracker": ".tracking.tracker",
    "find_objects": ".segmentation.tabletop",
    "objects_from_labels": ".segmentation.labelled",
    "warm_up": ".segmentation.tabletop",
}
# The learner's side needs only `Track` and the settings, and should not wait for Numba.
__getattr__ = lazy_names(__name__, _HOMES)
