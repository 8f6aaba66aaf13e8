"""A Gaussian process over the taught views that are nearest to a new one, which is also known as local kriging.

Whatever is believed of the taught objects, its prediction is a weighted sum of those beliefs, and the weights depend on
appearance alone. So they serve every word, and teaching has nothing to solve.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .constants import ModelConstants
from .distances import Distances, Floats, Indices
from .metric import Metric

NEAREST_VIEWS = 40


class Kriging:
    def __init__(self, distances: Distances, metric: Metric, constants: ModelConstants) -> None:
        self._distances, self._metric, self._constants = distances, metric, constants
        self._meanings = [number for number, meaning in enumerate(constants.meanings) if meaning.screens]

    def weigh(self, apart: Floats, weights: Floats) -> None:
        """Replace the `weights` of the meanings that it serves. `apart` is by meaning, view and taught view."""
        apart, count = apart[self._meanings], min(NEAREST_VIEWS, apart.shape[2])
        if not apart.size:
            return
        nearest = np.argpartition(apart, count - 1, axis=2)[:, :, :count]
        kernels = np.array([self._among(meaning, rows) for meaning, rows in zip(self._meanings, nearest, strict=True)])
        kernels[..., np.arange(count), np.arange(count)] = 1 + self._constants.ridge
        solution = np.linalg.solve(kernels, self._kernel(np.take_along_axis(apart, nearest, axis=2))[..., None])
        rows = np.arange(apart.shape[0] * apart.shape[1]).reshape(*apart.shape[:2], 1)
        cells = rows * self._distances.count + self._distances.owners[nearest]
        summed = np.bincount(cells.ravel(), solution.ravel(), rows.size * self._distances.count)
        weights[self._meanings] = summed.reshape(*apart.shape[:2], -1)

    def _among(self, meaning: int, rows: Indices) -> Floats:
        if self._kernels is not None:
            return self._kernels[meaning].take(rows[:, :, None] * self._kernels.shape[2] + rows[:, None, :])
        gaps = self._distances.among_views(rows, self._constants.meanings[meaning].shares)
        return self._kernel(self._metric.apart(gaps, slice(meaning, meaning + 1))[0][0])

    @cached_property
    def _kernels(self) -> Floats | None:
        gaps = self._distances.of_all_views
        return None if gaps is None else self._kernel(self._metric.apart(gaps)[0])

    def _kernel(self, apart: Floats) -> Floats:
        return 1 / (1 + apart / np.float32(self._constants.width**2))
