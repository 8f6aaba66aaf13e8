"""Kernel regression from objects to views, shared by all words.

Whatever is believed of the taught objects, the prediction for a view is a weighted sum of those beliefs, and the
weights depend on appearance alone. So they are worked out once, and a word costs only a matrix product.
"""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack
from scipy.sparse import csr_matrix

from ...features.contract import KINDS, Block, Features, Kind
from .distances import BlockMetric, Floats, Gaps, blend, make_metrics

Indices = NDArray[np.intp]

# What each of a word's three classifiers looks at, and the distance at which likeness has fallen to a half.
SHARES: dict[Kind, dict[Kind, float]] = {
    "color": {"color": 1.0},
    "shape": {"shape": 1.0},
    "object": {"color": 0.18, "shape": 0.62, "object": 0.2},
}
REACH: dict[Kind, float] = {"color": 1.6, "shape": 1.2, "object": 1.2}
RIDGE = 0.02
# An object this far from all others is only half predicted by them.
LONELY_DISTANCE = 0.8
# Even unlike things have some likeness. This share of it is taken off, or a lone example would speak for everything.
COMMON_SHARE = 0.7
# Objects this far apart have little in common.
SAMENESS_DISTANCE = 1.05
# Things of one sort tend to be called one colour, so the whole object has this much say in a colour's answer.
SORT_SHARE = 0.2

# Regression is cubic in the views, so a larger memory is cut into overlapping cells of like views.
MAX_CELL_VIEWS = 560
OVERLAP = 0.04
# These keep the tables of objects by objects sparse.
MAX_PREDICTORS = 24
NEGLIGIBLE_WEIGHT = 0.005

# Objects this close are of one colour or, if in every respect, may well be one thing that was put back.
TWIN_DISTANCES = {"color": 0.3, "object": 0.2}

RECENT_WEIGHTS = 8
MAX_RECENT_VIEWS = 32


@dataclass(frozen=True)
class Cell:
    views: Indices
    objects: Indices
    solution: Floats  # views by objects: likeness to the views, times this, weighs the objects
    floor: float  # taken off every likeness


@dataclass(frozen=True)
class KernelWeights:
    """How some views relate to the taught objects. It serves for any word."""

    objects: Indices  # those that matter to any of the views
    weights: Floats  # kind, view, object
    nearest: Floats  # kind, view: distance to the most alike taught view; infinite if there is none to compare with
    gaps: Floats  # view, object: squared distance in every respect


class Regression:
    """The regression for one kind of word."""

    def __init__(self, kind: Kind, metrics: Mapping[Kind, BlockMetric], owners: Indices, count: int) -> None:
        self.kind = kind
        self.shares = {part: share for part, share in SHARES[kind].items() if part in metrics}
        self._metrics = {part: metrics[part] for part in self.shares}
        self._owners = owners
        self.cells: list[Cell] = []
        self.homes = np.zeros(len(owners), np.intp)
        self.visible = np.zeros(count, bool)
        # Row i predicts object i from the others, as if it had never been taught.
        self.held_out = csr_matrix((count, count), dtype=np.float32)
        self.twins = csr_matrix((count, count), dtype=np.float32)
        self.spread = 0.0  # the mean squared distance between two views
        if self.shares:
            self._fit(count)

    def _fit(self, count: int) -> None:
        usable = np.flatnonzero(np.hstack([metric.present for metric in self._metrics.values()]).any(axis=1))
        views_of = np.bincount(self._owners[usable], minlength=count)
        self.visible = views_of > 0
        held_out, twins = [], []
        for views, at_home in self._split(usable, np.ones(len(usable), bool)):
            objects, starts, owner = np.unique(self._owners[views], return_index=True, return_inverse=True)
            gaps = {part: metric.among(views) for part, metric in self._metrics.items()}
            squared = blend(gaps, self.shares)
            inverse, floor = _without_common_likeness(self._invert(self.likeness(squared)))
            solution = np.add.reduceat(inverse, starts, axis=1)
            self.homes[views[at_home]] = len(self.cells)
            self.cells.append(Cell(views, objects, solution, floor))
            self.spread = max(self.spread, float(np.minimum(squared, 2).mean()))

            # Objects by views: an object's row is the mean of its views' rows, each taken from its home cell.
            mean = (np.arange(len(objects))[:, None] == owner) * (at_home / views_of[objects][owner]).astype(np.float32)
            # Weights are relative: in a small memory the most alike object gets much, however unlike it is.
            apart = np.where(owner[:, None] == owner, np.inf, squared).min(axis=1, keepdims=True)
            weights = _leave_out(inverse, solution, starts) / (1 + (apart / LONELY_DISTANCE**2) ** 3)
            held_out.append((objects, _strongest(mean @ weights)))
            if self.kind in TWIN_DISTANCES:
                closest = np.minimum.reduceat(blend(gaps, dict.fromkeys(gaps, 1.0)), starts, axis=1)
                twins.append((objects, mean @ np.exp(-closest / TWIN_DISTANCES[self.kind] ** 2)))
        self.held_out, self.twins = _assemble(held_out, count), _assemble(twins, count)

    def _split(self, views: Indices, at_home: NDArray[np.bool_]) -> Iterator[tuple[Indices, NDArray[np.bool_]]]:
        """Halve the views along their widest direction until they fit a cell. Each is at home in one cell."""
        if len(views) <= MAX_CELL_VIEWS:
            yield views, at_home
            return
        points = np.hstack([self._metrics[part].vectors[views] * share**0.5 for part, share in self.shares.items()])
        points -= points.mean(axis=0)
        along = points @ points[np.einsum("ij,ij->i", points, points).argmax()]
        for _ in range(4):
            along = points @ (along @ points / (np.linalg.norm(along) + np.float32(1e-9)))
        del points
        rank = along.argsort(kind="stable").argsort() / len(views)
        for kept, home in ((rank < 0.5 + OVERLAP, rank < 0.5), (rank >= 0.5 - OVERLAP, rank >= 0.5)):
            yield from self._split(views[kept], (at_home & home)[kept])

    def likeness(self, gaps: Floats) -> Floats:
        return REACH[self.kind] ** 2 / (REACH[self.kind] ** 2 + gaps)

    def _invert(self, kernel: Floats) -> Floats:
        if not all(metric.complete for metric in self._metrics.values()):
            # Pairs of views that share different blocks are measured differently, so this is no true kernel.
            values, vectors = np.linalg.eigh(kernel)
            return (vectors / (np.abs(values) + np.float32(RIDGE))) @ vectors.T
        np.fill_diagonal(kernel, 1 + RIDGE)
        factor, _ = lapack.spotrf(kernel.T, lower=True, overwrite_a=True)
        lower, _ = lapack.strtri(factor, lower=True, overwrite_c=True)
        return lower.T @ lower

    def weigh(self, gaps: Gaps) -> tuple[list[tuple[Indices, Indices, Floats]], Floats]:
        """Return (views, objects, weights) for each cell that some view falls in, and each view's least distance."""
        squared = blend(gaps, self.shares)
        homes = self.homes[squared.argmin(axis=1)]
        found = []
        for home in set(homes.tolist()):
            rows, cell = np.flatnonzero(homes == home), self.cells[home]
            found.append(
                (rows, cell.objects, (self.likeness(squared[rows][:, cell.views]) - cell.floor) @ cell.solution)
            )
        return found, np.sqrt(squared.min(axis=1))


class Regressions:
    """The colour, shape and whole-object regressions of one set of objects."""

    def __init__(self, blocks: Sequence[Block], features: Sequence[Sequence[Features]]) -> None:
        self.count = len(features)
        self._recent: deque[tuple[tuple[Features, ...], KernelWeights]] = deque(maxlen=RECENT_WEIGHTS)
        owners = np.repeat(np.arange(self.count), [len(views) for views in features])
        self._starts = np.searchsorted(owners, np.arange(self.count))
        self._metrics = make_metrics(blocks, [view for views in features for view in views])
        self.by_kind = [Regression(kind, self._metrics, owners, self.count) for kind in KINDS]
        self.visible = np.array([regression.visible for regression in self.by_kind])  # kind, object
        average = csr_matrix(
            (1 / np.bincount(owners)[owners], (owners, np.arange(len(owners)))),
            dtype=np.float32,
            shape=(self.count, len(owners)),
        )
        self._means = {
            kind: average @ self._metrics[kind].vectors for kind in ("color", "shape") if kind in self._metrics
        }

    def held_out(self, truth: Floats) -> Floats:
        """Return what each kind's regression predicts of each object from all the others, by kind, object and word."""
        return np.stack([regression.held_out @ truth for regression in self.by_kind])

    def sameness(self, kind: Kind, weights: Floats) -> Floats:
        """Return how alike each column's objects are in colour or in shape, from 0 to 1."""
        if kind not in self._means:
            return np.zeros(weights.shape[1], np.float32)
        means = self._means[kind]
        weights = weights / (weights.sum(axis=0) + np.float32(1e-6))
        variance = np.einsum("ij,ij->i", means, means) @ weights - ((means.T @ weights) ** 2).sum(axis=0)
        seen = self.visible[KINDS.index(kind)] @ weights
        return seen * np.exp(-2 * variance / (1.01 - (weights**2).sum(axis=0)) / SAMENESS_DISTANCE**2)

    def kernel(self, views: Sequence[Features]) -> KernelWeights:
        """Return the views' weights. People ask several things about the same objects, so the last few are kept."""
        for seen, kernel in tuple(self._recent):
            if len(seen) == len(views) and all(map(operator.is_, seen, views)):
                return kernel
        kernel = self._weigh(views)
        if len(views) <= MAX_RECENT_VIEWS:
            self._recent.append((tuple(views), kernel))
        return kernel

    def _weigh(self, views: Sequence[Features]) -> KernelWeights:
        weights = np.zeros((len(KINDS), len(views), self.count), np.float32)
        nearest = np.full((len(KINDS), len(views)), np.inf, np.float32)
        if not self._metrics or not views:
            return KernelWeights(np.arange(self.count), weights, nearest, weights[0] + np.inf)
        gaps = {kind: metric.from_views(views) for kind, metric in self._metrics.items()}
        used = np.zeros(self.count, bool)
        for number, regression in enumerate(self.by_kind):
            if regression.cells:
                found, nearest[number] = regression.weigh(gaps)
                for rows, objects, cell_weights in found:
                    weights[number, rows[:, None], objects] = cell_weights
                    used[objects] = True
        by_color, _, by_sort = weights
        by_color += SORT_SHARE * (by_sort - by_color)
        objects = np.flatnonzero(used)
        overall = np.minimum.reduceat(blend(gaps, dict.fromkeys(gaps, 1.0)), self._starts, axis=1)
        return KernelWeights(objects, weights[:, :, objects], nearest, overall[:, objects])


def _without_common_likeness(inverse: Floats) -> tuple[Floats, float]:
    """Return the inverse of the kernel less a constant (by Sherman and Morrison), and that constant."""
    pull = inverse.sum(axis=1)
    floor = COMMON_SHARE / float(pull.sum())
    return inverse + np.outer(pull, pull * (floor / (1 - COMMON_SHARE))), floor


def _leave_out(inverse: Floats, solution: Floats, starts: Indices) -> Floats:
    """Return each view's weights on the objects when all views of its own object are left out of the regression."""
    sizes = np.diff(starts, append=len(inverse))
    weights = np.empty_like(solution)
    for size in np.unique(sizes):
        rows = starts[sizes == size, None] + np.arange(size)
        weights[rows] = -np.linalg.inv(inverse[rows[:, :, None], rows[:, None, :]]) @ solution[rows]
    return weights


def _strongest(table: Floats) -> Floats:
    """Keep each row's greatest weights on other objects, and its sum."""
    np.fill_diagonal(table, 0)
    if len(table) <= MAX_PREDICTORS:
        return table
    sizes = np.abs(table)
    kept = table * (sizes >= np.partition(sizes, -MAX_PREDICTORS, axis=1)[:, -MAX_PREDICTORS, None])
    positive = np.maximum(kept, 0)
    return kept + positive * ((table - kept).sum(axis=1) / (positive.sum(axis=1) + np.float32(1e-6)))[:, None]


def _assemble(tables: Sequence[tuple[Indices, Floats]], count: int) -> csr_matrix:
    """Sum the cells' tables of objects by objects, without the diagonal."""
    entries = [(np.zeros(0, np.float32), np.zeros(0, np.intp), np.zeros(0, np.intp))]
    for objects, table in tables:
        np.fill_diagonal(table, 0)
        rows, columns = np.nonzero(np.abs(table) > NEGLIGIBLE_WEIGHT)
        entries.append((table[rows, columns], objects[rows], objects[columns]))
    values, rows, columns = map(np.concatenate, zip(*entries, strict=True))
    return csr_matrix((values, (rows, columns)), shape=(count, count))
