"""Hierarchical matching pursuit (Bo, Ren and Fox, 2012): two layers of sparse coding and max pooling."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..compiled import Floats
from ..view import View
from .builtin import BuiltinFeatures
from .contract import Block, Features
from .sparse import learn_dictionary, pursue
from .surface import find_surface
from .thumbnail import make_thumbnail

OBJECT_CELLS = 1600
PATCH_SIDE = 5
POOL_SIDE = 4
PYRAMID = (1, 2, 3)
FIRST_ATOMS, FIRST_SPARSITY = 32, 2
SECOND_ATOMS, SECOND_SPARSITY = 64, 4
# The length of a first-layer patch, by the name of the block.
CHANNELS = {"hmp_depth": PATCH_SIDE**2, "hmp_normals": 3 * PATCH_SIDE**2, "hmp_grey": PATCH_SIDE**2}
SECOND_LENGTH = FIRST_ATOMS * POOL_SIDE**2
GAIN = 0.72

RELEARN_GROWTH = 4
MOST_VIEWS = 48
MOST_SIGNALS = 4000
# The step from an object to what is behind it, in cells' widths.
BACKGROUND_STEP_CELLS = 5.0


@dataclass(frozen=True, eq=False)
class Patches:
    """The first layer's input: a signal for each cell of the object."""

    signals: Floats
    where: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Dictionaries:
    first: Floats
    second: Floats

    @classmethod
    def learn(cls, views: Sequence[Patches], length: int) -> Dictionaries:
        first = learn_dictionary(_some([view.signals for view in views], length), FIRST_ATOMS, FIRST_SPARSITY)
        regions = [_first_layer(view, first).reshape(-1, SECOND_LENGTH) for view in views]
        return cls(first, learn_dictionary(_some(regions, SECOND_LENGTH), SECOND_ATOMS, SECOND_SPARSITY))

    def describe(self, patches: Patches) -> Floats:
        regions = _first_layer(patches, self.first)
        codes = np.abs(pursue(regions.reshape(-1, SECOND_LENGTH), self.second, SECOND_SPARSITY))
        pooled = np.sqrt(_pool_pyramid(codes.reshape(*regions.shape[:2], -1)))
        pooled *= GAIN / max(float(np.linalg.norm(pooled)), 1e-6)
        return pooled


class HmpFeatures:
    """The builtin colour block, and HMP for shape, with dictionaries from some of the first `learned_count` views."""

    def __init__(self, views: Sequence[View] = (), learned_count: int = 0) -> None:
        self._builtin = BuiltinFeatures()
        self._learned_count = learned_count
        patches = [_cut_patches(view) for view in views]
        self.dictionaries = {
            name: Dictionaries.learn([view[name] for view in patches if name in view], length)
            for name, length in CHANNELS.items()
        }
        atoms = b"".join(both.first.tobytes() + both.second.tobytes() for both in self.dictionaries.values())
        self.version = f"{self._builtin.version}+hmp-2-{hashlib.sha256(atoms).hexdigest()[:12]}"
        size = SECOND_ATOMS * sum(side**2 for side in PYRAMID)
        self._color_blocks = [block for block in self._builtin.blocks if block.kind == "color"]
        self.blocks: Sequence[Block] = (*self._color_blocks, *(Block(name, "shape", size) for name in CHANNELS))

    def adapted(self, count: int, load: Callable[[int], View]) -> HmpFeatures:
        """Learn again at 1, 4, 16, ... views, as every view must then be coded again. Views are only ever appended."""
        learned_count = min(count, 1)
        while 0 < learned_count * RELEARN_GROWTH <= count:
            learned_count *= RELEARN_GROWTH
        if learned_count == self._learned_count:
            return self
        picked = min(learned_count, MOST_VIEWS)
        return HmpFeatures([load(number * learned_count // picked) for number in range(picked)], learned_count)

    def __call__(self, view: View) -> Features:
        if self.version not in view.features:
            builtin = self._builtin(view)
            features = {block.name: builtin[block.name] for block in self._color_blocks if block.name in builtin}
            features |= {name: self.dictionaries[name].describe(cut) for name, cut in _cut_patches(view).items()}
            view.features[self.version] = features
        return view.features[self.version]


def _cut_patches(view: View) -> dict[str, Patches]:
    thumbnail = make_thumbnail(view, OBJECT_CELLS)
    patches = {}
    if thumbnail.color is not None:
        where = thumbnail.cover > 0
        # Brightness is relative to the object's own, so that neither exposure nor paint changes its shape.
        grey = thumbnail.color.max(axis=2) + np.float32(0.05)
        grey *= thumbnail.cover * (thumbnail.cover.sum() / max((grey * thumbnail.cover).sum(), 1e-6))
        patches["hmp_grey"] = Patches(_centred(_windows(grey, where)), where)
    if surface := find_surface(thumbnail):
        where = surface.numbers >= 0
        depths = _windows(np.where(where, surface.depth_m / surface.cell_m, np.inf), where)
        steps = (depths - depths[:, [PATCH_SIDE**2 // 2]]).clip(-BACKGROUND_STEP_CELLS, BACKGROUND_STEP_CELLS)
        patches["hmp_depth"] = Patches(_centred(steps), where)
        patches["hmp_normals"] = Patches(_windows(surface.normals[surface.numbers] * where[..., None], where), where)
    return patches


def _windows(image: Floats, where: NDArray[np.bool_]) -> Floats:
    """Return the patch round each chosen cell. A thumbnail's margin leaves room for them."""
    y, x = np.nonzero(where)
    windows = sliding_window_view(np.atleast_3d(image), (PATCH_SIDE, PATCH_SIDE), axis=(0, 1))
    return windows[y - PATCH_SIDE // 2, x - PATCH_SIDE // 2].reshape(len(y), windows[0, 0].size)


def _centred(signals: Floats) -> Floats:
    return signals - signals.mean(axis=1, keepdims=True)


def _first_layer(patches: Patches, atoms: Floats) -> Floats:
    """Return an image of regions: each is 4x4 pools of the largest codes, normalised for contrast."""
    codes = np.zeros((*patches.where.shape, len(atoms)), np.float32)
    codes[patches.where] = np.abs(pursue(patches.signals, atoms, FIRST_SPARSITY))
    codes = np.pad(codes, [(POOL_SIDE, POOL_SIDE + -side % POOL_SIDE) for side in codes.shape[:2]] + [(0, 0)])
    rows, columns = codes.shape[0] // POOL_SIDE, codes.shape[1] // POOL_SIDE
    pools = np.sqrt(codes.reshape(rows, POOL_SIDE, columns, POOL_SIDE, -1).max(axis=(1, 3)))
    regions = sliding_window_view(pools, (POOL_SIDE, POOL_SIDE), axis=(0, 1))
    regions = regions.reshape(*regions.shape[:2], SECOND_LENGTH)
    return regions / np.sqrt((regions**2).sum(axis=2, keepdims=True) + np.float32(0.1))


def _pool_pyramid(codes: Floats) -> Floats:
    pools = []
    for side in PYRAMID:
        rows, columns = (np.arange(side) * length // side for length in codes.shape[:2])
        pools.append(np.maximum.reduceat(np.maximum.reduceat(codes, rows, axis=0), columns, axis=1).ravel())
    return np.concatenate(pools)


def _some(signals: Sequence[Floats], length: int) -> Floats:
    """Return up to `MOST_SIGNALS` of the signals that are not blank, evenly spaced."""
    stacked = np.concatenate([np.zeros((0, length), np.float32), *signals])
    stacked = stacked[stacked.any(axis=1)]
    return stacked[:: len(stacked) // MOST_SIGNALS + 1]
