"""What a learner may assume of any set of features."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

import numpy as np
from numpy.typing import NDArray

from ..view import View

# The papers' three classifiers.
Kind = Literal["color", "shape", "object"]
KINDS: tuple[Kind, ...] = ("color", "shape", "object")
# What a block can measure. "object" is for what tells sorts of thing apart, such as their exact colours, and
# "identity" for what tells one thing from another of its sort.
Aspect = Literal["color", "shape", "object", "size", "pattern", "identity"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)

# Vectors by block name. A block is left out where the view lacks the colour or depth for it.
Features = Mapping[str, NDArray[np.float32]]


@dataclass(frozen=True)
class Block:
    """One vector of a view, on a fixed scale: clearly different things lie about 1 apart, by Euclidean distance.

    The scale is fixed because a memory of one object has no spread to standardise by.
    """

    name: str
    kind: Aspect
    size: int
    weight: float = 1.0  # its share in the default method's mean of squared distances over the blocks of its kind


class FeatureSet(Protocol):
    @property
    def version(self) -> str:
        """Names the definition. Vectors stored under another version are computed again."""

    @property
    def blocks(self) -> Sequence[Block]: ...

    def adapted(self, count: int, load: Callable[[int], View]) -> FeatureSet:
        """Return the set to use with these `count` taught views: itself, unless it learns dictionaries from them."""

    def __call__(self, view: View) -> Features:
        """Return the features of `view.reduced()`, computed once and kept in `view.features[version]`."""
