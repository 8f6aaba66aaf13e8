"""How far views are from the taught objects, in each aspect: colour, shape, size and so on."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...features.contract import ASPECTS, Aspect, Block, Features

Floats = NDArray[Any]  # single precision, for speed
Indices = NDArray[np.intp]

# Comparing all views with each other is quadratic, so a larger memory is cut into overlapping cells of like ones.
MAX_CELL_VIEWS = 600
MIN_CELL_OBJECTS = 32
OVERLAP = 0.04


class BlockMetric:
    """Measures views against the taught ones, by the weighted mean over those blocks of one aspect that both have."""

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

    def among(self, rows: Indices) -> Floats:
        """`rows` may be a stack of lists of taught views, which gives a stack of tables."""
        side = self.vectors[rows], self._norms[rows], self.present[rows]
        return self._between(side, side)

    def _between(self, left: tuple[Floats, Floats, Floats], right: tuple[Floats, Floats, Floats]) -> Floats:
        (a, a_norms, a_present), (b, b_norms, b_present) = left, right
        total = np.concatenate([a_norms, a_present], -1) @ np.concatenate([b_present, b_norms], -1).swapaxes(-1, -2)
        total -= 2 * (a @ b.swapaxes(-1, -2))
        np.maximum(total, 0, out=total)
        if self.complete and a_present.all():
            return total
        shared = (a_present * self._weights) @ b_present.swapaxes(-1, -2)
        return total / np.where(shared > 0, shared, np.float32(np.nan))


class Distances:
    """Tables are by aspect, and hold squared distances; NaN where two views share no block of that aspect."""

    def __init__(self, blocks: Sequence[Block], features: Sequence[Sequence[Features]]) -> None:
        self.count = len(features)
        self._sizes = np.array([len(views) for views in features], np.intp)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self.owners = np.repeat(np.arange(self.count), self._sizes)  # of each taught view
        self.is_small = len(self.owners) <= MAX_CELL_VIEWS
        taught = [view for views in features for view in views]
        seen = set().union(*taught)
        used = [block for block in blocks if block.weight and block.name in seen]
        groups = {aspect: [block for block in used if block.kind == aspect] for aspect in ASPECTS}
        groups["object"] = groups["object"] or groups["color"]  # for a feature set with no finer colours
        self._metrics = {aspect: BlockMetric(group, taught) for aspect, group in groups.items() if group}
        self.aspects: Collection[Aspect] = self._metrics.keys()

    def from_views(self, views: Sequence[Features]) -> Floats:
        """Return the distances from some views to every taught view."""
        gaps = np.full((len(ASPECTS), len(views), len(self.owners)), np.nan, np.float32)
        for aspect, metric in self._metrics.items() if views else ():
            gaps[ASPECTS.index(aspect)] = metric.from_views(views)
        return gaps

    def among_views(self, rows: Indices, aspects: Collection[Aspect] = ASPECTS) -> Floats:
        gaps = np.full((len(ASPECTS), *rows.shape, rows.shape[-1]), np.nan, np.float32)
        for aspect in self._metrics.keys() & aspects:
            gaps[ASPECTS.index(aspect)] = self._metrics[aspect].among(rows)
        return gaps

    def to_objects(self, gaps: Floats) -> Floats:
        """An object is as far as its nearest view."""
        return _nearest(gaps, self._starts)

    def among(self, objects: Indices, aspects: Collection[Aspect] = ASPECTS) -> Floats:
        """Return the distances among objects. A row is the mean over that object's own views."""
        sizes = self._sizes[objects]
        starts = np.cumsum(sizes) - sizes
        rows = np.repeat(self._starts[objects] - starts, sizes) + np.arange(sizes.sum())
        gaps = _nearest(self.among_views(rows, aspects), starts)
        if len(rows) == len(objects):
            return gaps
        counts = np.add.reduceat(np.isfinite(gaps), starts, axis=1, dtype=np.float32)
        return np.add.reduceat(np.fmax(gaps, 0), starts, axis=1) / np.where(counts > 0, counts, np.float32(np.nan))

    @cached_property
    def of_all_views(self) -> Floats | None:
        """The whole table, where that is small enough to keep."""
        return self.among_views(np.arange(len(self.owners))) if self.is_small else None

    @cached_property
    def sample(self) -> Floats:
        """The distances among all objects, or among evenly spread ones if they do not fit a cell."""
        return self.among(np.arange(0, self.count, -(-len(self.owners) // MAX_CELL_VIEWS) or 1))

    def cells(self, shares: Mapping[Aspect, float]) -> Iterator[tuple[Indices, NDArray[np.bool_]]]:
        """Yield groups of like objects, and which of them are at home there. Each is at home in one."""
        parts = [
            self._metrics[a].vectors[self._starts] * share**0.5 for a, share in shares.items() if a in self._metrics
        ]
        if parts:
            yield from _split(np.hstack(parts), self._sizes, np.arange(self.count), np.ones(self.count, bool))


def _nearest(gaps: Floats, starts: Indices) -> Floats:
    return gaps if len(starts) == gaps.shape[-1] else np.fmin.reduceat(gaps, starts, axis=-1)


def _split(
    points: Floats, sizes: Indices, objects: Indices, at_home: NDArray[np.bool_]
) -> Iterator[tuple[Indices, NDArray[np.bool_]]]:
    """Halve the objects along their widest direction until they fit a cell."""
    if sizes[objects].sum() <= MAX_CELL_VIEWS or len(objects) <= MIN_CELL_OBJECTS:
        yield objects, at_home
        return
    own = points[objects] - points[objects].mean(axis=0)
    along = own @ own[np.einsum("ij,ij->i", own, own).argmax()]
    for _ in range(4):
        along = own @ (along @ own / (np.linalg.norm(along) + np.float32(1e-9)))
    del own
    rank = along.argsort(kind="stable").argsort() / len(objects)
    for kept, home in ((rank < 0.5 + OVERLAP, rank < 0.5), (rank >= 0.5 - OVERLAP, rank >= 0.5)):
        yield from _split(points, sizes, objects[kept], (at_home & home)[kept])
