"""The distances between views, in colour, in shape and as whole objects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...features.contract import KINDS, Block, Features, Kind

Floats = NDArray[np.float32]
# Squared distances between two lists of views, for each kind of block; NaN where two views share no such block.
Gaps = Mapping[Kind, Floats]


class BlockMetric:
    """Measures views against the taught ones, by the weighted mean over those blocks of one kind that both have."""

    def __init__(self, blocks: Sequence[Block], taught: Sequence[Features]) -> None:
        self.blocks = blocks
        self._weights = np.array([block.weight for block in blocks], np.float32)
        self._weights /= self._weights.sum()
        self._starts = np.cumsum([0, *(block.size for block in blocks)])
        self._scales = np.repeat(np.sqrt(self._weights), np.diff(self._starts))
        self.vectors, self._norms, self.present = self._stack(taught)
        self.complete = bool(self.present.all())

    def _stack(self, views: Sequence[Features]) -> tuple[Floats, Floats, Floats]:
        """Return the blocks side by side, zero where missing, with each one's squared length and presence."""
        starts = self._starts
        vectors = np.zeros((len(views), starts[-1]), np.float32)
        present = np.zeros((len(views), len(self.blocks)), np.float32)
        for column, block in enumerate(self.blocks):
            rows = [row for row, view in enumerate(views) if block.name in view]
            if rows:
                vectors[rows, starts[column] : starts[column + 1]] = [views[row][block.name] for row in rows]
                present[rows, column] = 1
        vectors *= self._scales
        return vectors, np.add.reduceat(vectors * vectors, starts[:-1], axis=1), present

    def from_views(self, views: Sequence[Features]) -> Floats:
        return self._between(self._stack(views), (self.vectors, self._norms, self.present))

    def among(self, rows: NDArray[np.intp]) -> Floats:
        side = self.vectors[rows], self._norms[rows], self.present[rows]
        return self._between(side, side)

    def _between(self, left: tuple[Floats, Floats, Floats], right: tuple[Floats, Floats, Floats]) -> Floats:
        (a, a_norms, a_present), (b, b_norms, b_present) = left, right
        total = np.hstack([a_norms, a_present]) @ np.hstack([b_present, b_norms]).T - 2 * (a @ b.T)
        np.maximum(total, 0, out=total)
        if self.complete and a_present.all():
            return total
        shared = (a_present * self._weights) @ b_present.T
        return total / np.where(shared > 0, shared, np.float32(np.nan))


def make_metrics(blocks: Sequence[Block], taught: Sequence[Features]) -> dict[Kind, BlockMetric]:
    """Return a metric for each kind of block that some taught view has."""
    seen = set().union(*taught)
    groups = {kind: [block for block in blocks if block.kind == kind and block.name in seen] for kind in KINDS}
    return {kind: BlockMetric(group, taught) for kind, group in groups.items() if group}


def blend(gaps: Gaps, shares: Mapping[Kind, float]) -> Floats:
    """Return the weighted mean of the gaps that could be measured; infinity where none could."""
    parts = [(gaps[kind], np.float32(share)) for kind, share in shares.items()]
    mean = sum(gap * share for gap, share in parts) / sum(share for _, share in parts)
    if np.isnan(mean).any():
        total = sum(np.nan_to_num(gap) * share for gap, share in parts)
        weight = sum(np.isfinite(gap) * share for gap, share in parts)
        mean = np.divide(total, weight, out=np.full_like(mean, np.inf), where=weight > 0)
    return np.asarray(mean, np.float32)
