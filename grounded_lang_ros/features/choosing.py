"""A feature set from its name."""

from __future__ import annotations

from ..errors import SettingError
from .builtin import BuiltinFeatures
from .contract import FeatureSet
from .names import DEFAULT_MODEL, FEATURE_SETS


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
