"""A feature set with the prior's impression of each view beside its own blocks."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...features.contract import Block, Features, FeatureSet
from ...prior import Prior
from ...view import View


class InformedFeatures:
    def __init__(self, own: FeatureSet, prior: Prior) -> None:
        self.own, self._prior = own, prior
        self.version = f"{own.version} with {prior.version}"  # the memory keeps these for `own` alone too
        self.blocks: Sequence[Block] = own.blocks

    def adapted(self, count: int, load: Callable[[int], View]) -> InformedFeatures:
        own = self.own.adapted(count, load)
        return self if own is self.own else InformedFeatures(own, self._prior)

    def __call__(self, view: View) -> Features:
        if self.version not in view.features:
            view.features[self.version] = {**self.own(view), **self._prior.look(view)}
        return view.features[self.version]
