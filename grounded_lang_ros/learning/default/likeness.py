"""Which taught objects are the neighbours of a view, or of each other, under each meaning. All words share this."""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ...features.contract import ASPECTS, Features
from .constants import SAME_OBJECT_ODDS, UNLIKE_DISTANCE, ModelConstants
from .distances import Distances, Floats, Indices
from .kriging import Kriging
from .metric import FAR, Metric

# Only so many objects have a say, which keeps the tables sparse and a large memory as calibrated as a small one.
NEIGHBOURS = 32
RECENT_NEIGHBOURS = 8
MAX_RECENT_VIEWS = 32


@dataclass(frozen=True)
class Neighbours:
    """How some views relate to the taught objects. It serves for any word."""

    objects: Indices  # those that matter to any of the views
    likeness: Floats  # meaning, view, object
    weights: Floats  # the same: each object's share in a prediction
    comparable: NDArray[np.bool_]  # meaning, view: it has the colour or depth that the meaning needs
    familiar: NDArray[np.bool_]  # view: some taught object is at all like it, in colour or in shape


class Likenesses:
    def __init__(self, distances: Distances, constants: ModelConstants) -> None:
        self.distances, self.count, self._meanings = distances, distances.count, constants.meanings
        self.numbers = {meaning.name: number for number, meaning in enumerate(constants.meanings)}
        self.identity = self.numbers["identity"]
        main = [aspect for aspect in ("color", "shape") if aspect in distances.aspects] or distances.aspects
        self._main = [ASPECTS.index(aspect) for aspect in main]
        self._metric = Metric(constants)
        self._kriging = Kriging(distances, self._metric, constants)
        self.possible = self._metric.possible(distances)
        self._recent: deque[tuple[tuple[Features, ...], Neighbours]] = deque(maxlen=RECENT_NEIGHBOURS)

    def of(self, views: Sequence[Features]) -> Neighbours:
        """People ask several things about the same objects, so the last few results are kept."""
        for seen, neighbours in tuple(self._recent):
            if len(seen) == len(views) and all(map(operator.is_, seen, views)):
                return neighbours
        neighbours = self.at(self.distances.from_views(views))
        if len(views) <= MAX_RECENT_VIEWS:
            self._recent.append((tuple(views), neighbours))
        return neighbours

    def at(self, gaps: Floats) -> Neighbours:
        """Return the neighbours of the views that have these distances from the taught ones."""
        apart, unmeasured = self._metric.apart(gaps)
        if "color" in self.distances.aspects:  # without its colour, a ball could be any of the balls
            apart[self.identity][np.isnan(gaps[ASPECTS.index("color")])] = FAR
        to_objects = self.distances.to_objects
        likeness = _strongest(self._metric.likeness(to_objects(apart), to_objects(unmeasured)))
        weights = likeness / (likeness.sum(axis=2, keepdims=True) + 1)
        self._kriging.weigh(apart, weights)
        objects = np.flatnonzero(weights.any(axis=(0, 1)))
        comparable = likeness.sum(axis=2) > 0
        familiar = (gaps[self._main] < UNLIKE_DISTANCE**2).sum(axis=(0, 2)) > 0
        return Neighbours(objects, likeness[:, :, objects], weights[:, :, objects], comparable, familiar)

    @cached_property
    def among(self) -> list[csr_matrix]:
        """For each meaning, a table of objects by the other objects. A thing that was taught twice counts once."""
        tables = [table.copy() for table in self._tables]
        for table in (table for number, table in enumerate(tables) if number != self.identity):
            table.data *= self.once[table.indices]
        return tables

    @cached_property
    def once(self) -> Floats:
        """Each object's share of a thing: a half for one that was taught under two ids."""
        same = self._tables[self.identity]
        return 1 / (1 + np.bincount(same.indices, same.data / (same.data + 1), self.count).astype(np.float32))

    @cached_property
    def _tables(self) -> list[csr_matrix]:
        if not self.distances.is_small:
            return [self._by_cells(meaning) for meaning in self.numbers.values()]
        return [csr_matrix(table) for table in self._with_others(self.distances.sample)]

    @cached_property
    def is_varied(self) -> bool:
        """Whether a third of the pairs of taught objects are unlike in colour, and as many in shape."""
        gaps = self.distances.sample[self._main]
        return all(3 * (gap > UNLIKE_DISTANCE**2).sum() >= np.isfinite(gap).sum() for gap in gaps)

    def nearest(self, name: str) -> tuple[Indices, Floats]:
        """Return each object's nearest other under a meaning, and how far that one is better than none, from 0 to 1."""
        table = self.among[self.numbers[name]]
        rows = np.repeat(np.arange(self.count), np.diff(table.indptr))
        order = table.data.argsort(kind="stable")
        others, likeness = np.arange(self.count), np.zeros(self.count, np.float32)
        others[rows[order]], likeness[rows[order]] = table.indices[order], table.data[order]
        return others, likeness / (likeness + 1)

    def twins(self, thing: int) -> list[int]:
        """Return the other objects that are all but surely this one, seen at another time."""
        row = self.among[self.identity][[thing]]
        return row.indices[row.data > SAME_OBJECT_ODDS].tolist()

    def _by_cells(self, meaning: int) -> csr_matrix:
        shares = self._meanings[meaning].shares
        entries = [(np.zeros(0, np.float32), np.zeros(0, np.intp), np.zeros(0, np.intp))]
        for objects, at_home in self.distances.cells(shares):
            [table] = self._with_others(self.distances.among(objects, shares), slice(meaning, meaning + 1))
            rows, columns = np.nonzero(table * at_home[:, None])
            entries.append((table[rows, columns], objects[rows], objects[columns]))
        values, rows, columns = map(np.concatenate, zip(*entries, strict=True))
        return csr_matrix((values, (rows, columns)), shape=(self.count, self.count))

    def _with_others(self, gaps: Floats, meanings: slice = slice(None)) -> Floats:
        tables = self._metric.likeness(*self._metric.apart(gaps, meanings), meanings)
        return _strongest(tables * ~np.eye(gaps.shape[1], dtype=bool))


def _strongest(table: Floats) -> Floats:
    if table.shape[-1] <= NEIGHBOURS:
        return table
    return table * (table >= np.partition(table, -NEIGHBOURS, axis=-1)[..., -NEIGHBOURS, None])
