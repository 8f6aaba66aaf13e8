"""How alike the teachers describe like objects.

One careful teacher calls every mug a mug. A crowd calls them cups too, so its silence means less.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .constants import ModelConstants
from .likeness import Likenesses
from .word_counts import WordCounts


class Agreement(NamedTuple):
    """How often a word that was said of an object was also said of its nearest neighbour."""

    on_colors: float
    on_names: float


def agreement_in(counts: WordCounts, likeness: Likenesses, constants: ModelConstants) -> Agreement:
    said = counts.shares.tocoo()

    def on(chosen: NDArray[np.bool_], meaning: str) -> float:
        others, nearness = likeness.nearest(meaning)
        is_described = counts.described[others[said.row], counts.languages[said.col]] > 0
        weights = said.data * nearness[said.row] * chosen[said.col] * is_described
        agreed = weights @ np.ravel(counts.shares[others[said.row], said.col]) if weights.any() else 0
        # Until the memory shows otherwise, its teachers are taken to be careful.
        return float((agreed + constants.agreement_weight) / (weights.sum() + constants.agreement_weight))

    return Agreement(on(counts.is_color, "color"), on(~counts.is_color, "object"))
