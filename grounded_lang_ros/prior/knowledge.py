"""The prior, as a learner is given it."""

from __future__ import annotations

import hashlib
import threading
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..extras import missing_extra
from ..features.builtin import BuiltinFeatures
from ..features.contract import Features
from ..view import View
from .constants import FITTED
from .glossary import glossary
from .judging import Judge
from .names import DEFAULT_PRIOR_MODEL


class Prior:
    """What common words look like. `model` is a SigLIP 2 model's name on the Hugging Face hub, or a folder.

    With `waits` off, a view that nobody has had it `look` at is answered about from teaching alone.
    """

    def __init__(self, model: str = DEFAULT_PRIOR_MODEL, waits: bool = True) -> None:
        try:
            from .vectors import Vectors
        except ImportError as error:
            raise missing_extra("prior", "the prior", error) from error

        self.waits = waits
        self.vectors = Vectors(str(model))
        self.judge = Judge(self.vectors, FITTED)
        listing = glossary()
        recipe = repr((FITTED, listing.looks, listing.sizes_m, listing.colors, BuiltinFeatures.version))
        self.version = f"{self.vectors.version}-{hashlib.sha256(recipe.encode()).hexdigest()[:8]}"
        self._looking = threading.Lock()

    def has_seen(self, view: View) -> bool:
        return self.version in view.features or view.color is None

    def look(self, view: View) -> Features:
        """Return the model's impression of a view, which is made once. A view with no colour gives none."""
        if not self.has_seen(view):
            with self._looking:
                if not self.has_seen(view):
                    view.features[self.version] = self.judge.impression(self.vectors.of_view(view), *measures(view))
        return view.features.get(self.version, {})


def measures(view: View) -> tuple[NDArray[np.float32], float | None]:
    """Return a view's colour block, and its longest side where all of that is in sight."""
    return BuiltinFeatures()(view)["color"], max(view.box.size_m) if view.box and not view.covered else None


@lru_cache(maxsize=1)
def default_prior() -> Prior:
    """Learners share it, as it takes seconds to load."""
    return Prior()
