"""View to colour and shape vectors.

>>> import numpy as np
>>> from grounded_lang_ros import View
>>> from grounded_lang_ros.features import make_features
>>> sorted(make_features("builtin")(View(color=np.full((40, 60, 3), 200, np.uint8))))
['color', 'outline', 'palette', 'pattern', 'shading', 'tint']
"""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .names import DEFAULT_MODEL, FEATURE_SETS

if TYPE_CHECKING:
    from .builtin import warm_up
    from .choosing import make_features
    from .contract import FeatureSet

__all__ = ["DEFAULT_MODEL", "FEATURE_SETS", "FeatureSet", "make_features", "warm_up"]
__getattr__ = lazy_names(__name__, {"FeatureSet": ".contract", "make_features": ".choosing", "warm_up": ".builtin"})
