"""View to colour and shape vectors.

>>> import numpy as np
>>> from grounded_lang_ros import View
>>> sorted(make_features("builtin")(View(color=np.full((40, 60, 3), 200, np.uint8))))
['color', 'outline', 'palette', 'shading']
"""

from __future__ import annotations

from ..errors import SettingError
from .builtin import BuiltinFeatures, warm_up
from .contract import FeatureSet

__all__ = ["DEFAULT_MODEL", "FEATURE_SETS", "FeatureSet", "make_features", "warm_up"]

FEATURE_SETS = ("builtin", "hmp", "pretrained")
DEFAULT_MODEL = "facebook/dinov2-small"


def make_features(name: str = "builtin", model: str = DEFAULT_MODEL) -> FeatureSet:
    """Return one of `FEATURE_SETS`. `model` is the pretrained encoder: a name on the Hugging Face hub, or a folder."""
    if name == "builtin":
        return BuiltinFeatures()
    if name == "hmp":
        from .hmp import HmpFeatures

        return HmpFeatures()
    if name == "pretrained":
        from .pretrained import PretrainedFeatures

        return PretrainedFeatures(model)
    raise SettingError(f"features is {name!r}: choose from {', '.join(FEATURE_SETS)}")
