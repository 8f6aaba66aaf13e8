"""The distance between two things under each meaning, and how alike that makes them."""

from __future__ import annotations

import numpy as np

from ...features.contract import ASPECTS
from .constants import ModelConstants
from .distances import Distances, Floats

# The squared distance of what cannot be compared.
FAR = np.float32(1e6)


class Metric:
    """Tables come in by aspect and go out by meaning; for some `meanings` only, if those are given."""

    def __init__(self, constants: ModelConstants) -> None:
        meanings = constants.meanings
        shares = np.array([[meaning.shares.get(aspect, 0) for aspect in ASPECTS] for meaning in meanings], np.float32)
        self._shares = shares / shares.sum(axis=1, keepdims=True)
        # A colour needs colour, and a size needs depth. A whole object is compared by whatever there is.
        needs = [[meaning.kind in (aspect, "object") for aspect in ASPECTS] for meaning in meanings]
        self._needs = self._shares * needs
        self._numbers = np.array([(m.reach**2, m.power, np.log(m.unmeasured)) for m in meanings], np.float32)
        self._noise = np.float32(constants.noise**2)

    def possible(self, distances: Distances) -> Floats:
        """Return for each meaning whether the memory has what it needs."""
        return self._needs @ [aspect in distances.aspects for aspect in ASPECTS] > 0

    def apart(self, gaps: Floats, meanings: slice = slice(None)) -> tuple[Floats, Floats]:
        """Return the weighted mean of the squared distances that could be measured, and the share that could not."""
        flat = gaps.reshape(len(gaps), -1)
        measured = np.isfinite(flat).astype(np.float32)
        share = self._shares[meanings] @ measured
        mean = self._shares[meanings] @ np.fmax(flat, 0) / np.maximum(share, 1e-6)
        mean[self._needs[meanings] @ measured == 0] = FAR
        shape = len(mean), *gaps.shape[1:]
        return mean.reshape(shape), (1 - share).reshape(shape)

    def likeness(self, apart: Floats, unmeasured: Floats, meanings: slice = slice(None)) -> Floats:
        """A likeness of 1 is that of nothing in particular. A thing that is less like all taught ones is a stranger."""
        reach, power, per_unmeasured = self._numbers[meanings].T[:, :, None, None]
        return (apart < FAR) * np.exp(power * np.log(reach / (apart + self._noise)) + per_unmeasured * unmeasured)
