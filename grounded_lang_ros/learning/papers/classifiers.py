"""Logistic regression on the colour features, the shape features, or both."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ...features.contract import Aspect, Block, Features
from ..contract import TaughtFeatures


@dataclass(frozen=True)
class Classifier:
    weights: NDArray[np.float64]
    bias: float

    def probability(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return expit(points @ self.weights + self.bias)


class FeatureSpace:
    """The taught views as points, made of some blocks. A view that has none of those blocks is left out."""

    def __init__(self, shown: TaughtFeatures, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        taught = [
            (object_id, view)
            for object_id, views in zip(shown.object_ids, shown.features, strict=True)
            for view in views
            if any(block.name in view for block in blocks)
        ]
        views = [view for _, view in taught]
        self._means = [
            np.mean([view[block.name] for view in views if block.name in view], axis=0, dtype=float) for block in blocks
        ]
        self._rows: dict[str, list[int]] = {}
        for row, (object_id, _) in enumerate(taught):
            self._rows.setdefault(object_id, []).append(row)
        self.points = self.place(views)

    def place(self, views: Sequence[Features]) -> NDArray[np.float64]:
        """Return a centred row for each view. A block that it lacks is taken as average, and so says nothing."""
        blocks = zip(self._blocks, self._means, strict=True)
        return np.hstack([np.array([view.get(block.name, mean) for view in views]) - mean for block, mean in blocks])

    def rows(self, object_ids: Iterable[str]) -> list[int]:
        return sorted(row for object_id in object_ids for row in self._rows.get(object_id, ()))

    def fit(self, positives: Iterable[str], negatives: Iterable[str], inverse_penalty: float) -> Classifier | None:
        """Return None unless both kinds of example have a view in this space."""
        from sklearn import config_context
        from sklearn.linear_model import LogisticRegression

        yes, no = self.rows(positives), self.rows(negatives)
        if not yes or not no:
            return None
        # An evaluation fits thousands of tiny problems, where the checks cost as much as the fit.
        with config_context(assume_finite=True, skip_parameter_validation=True):
            regression = LogisticRegression(C=inverse_penalty, max_iter=1000)
            regression.fit(self.points[yes + no], np.arange(len(yes + no)) < len(yes))
        return Classifier(regression.coef_[0], float(regression.intercept_[0]))


def blocks_of_kind(blocks: Sequence[Block], kind: Aspect) -> list[Block]:
    """As published, the object classifier sees the other two's features side by side, and none of its own."""
    kinds = ("color", "shape") if kind == "object" else (kind,)
    return [block for block in blocks if block.kind in kinds]
