"""Counts of right and wrong answers, and the scores that they give."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from statistics import fmean

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class ConfusionCounts:
    right: int = 0  # yes, and true
    wrong: int = 0  # yes, but false
    missed: int = 0  # no or unknown, but true

    @classmethod
    def of(cls, yes: NDArray[np.bool_], true: NDArray[np.bool_]) -> ConfusionCounts:
        return cls(int((yes & true).sum()), int((yes & ~true).sum()), int((~yes & true).sum()))

    def __add__(self, other: ConfusionCounts) -> ConfusionCounts:
        return ConfusionCounts(self.right + other.right, self.wrong + other.wrong, self.missed + other.missed)

    @property
    def precision(self) -> float:
        return self.right / max(self.right + self.wrong, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.right + self.missed, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(2 * self.right + self.wrong + self.missed, 1)


@lru_cache(maxsize=4096)
def f1_in_small_draws(recall: float, false_yes_share: float) -> float:
    """Return the expected F1 on a draw of four to six views, one to three of them true, as the authors' script scores.

    Such a draw is 40% true however rare the word is, so a false yes costs less than it does among all the examples.
    """

    def chance(count: int, trials: int, rate: float) -> float:
        return math.comb(trials, count) * rate**count * (1 - rate) ** (trials - count)

    return fmean(
        sum(
            chance(right, true, recall)
            * chance(wrong, size - true, false_yes_share)
            * ConfusionCounts(right, wrong, true - right).f1
            for right, wrong in product(range(true + 1), range(size - true + 1))
        )
        for true, size in product((1, 2, 3), (4, 5, 6))
    )


def mean(values: Iterable[float | None]) -> float | None:
    """Return None where there is nothing to average, since a score of 0 would read as a failure."""
    present = [value for value in values if value is not None]
    return fmean(present) if present else None
