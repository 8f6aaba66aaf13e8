"""The features that need nothing but the package."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from ..camera import Camera
from ..view import View
from .contract import Block, Features

# Each block, and the factor that puts clearly different things about 1 apart in it.
GAINS = {
    Block("color", "color", 64): 0.85,
    Block("palette", "object", 96): 0.75,
    Block("tint", "object", 64, weight=0.752): 0.75,
    Block("pattern", "pattern", 48): 1.0,
    Block("outline", "shape", 176, weight=1.51): 1.27,
    Block("shading", "shape", 72, weight=0.437): 1.7,
    Block("size", "shape", 32, weight=1.17): 2.5,
    Block("spin", "shape", 80, weight=1.17): 2.1,
    Block("kernel_pca", "shape", 8, weight=0.0): 11.0,
    Block("gradient", "shape", 48, weight=3.39): 1.6,
    Block("lbp", "shape", 64, weight=0.0): 2.6,
    Block("curvature", "shape", 48, weight=1.16): 2.6,
    Block("gaps", "shape", 3, weight=0.899): 1.35,
    Block("form", "shape", 24, weight=8.0): 0.604,
    Block("part", "shape", 16, weight=5.19): 0.999,
    Block("build", "shape", 24, weight=56.9): 1.0,
    Block("spread", "size", 3): 0.9,
    Block("extent", "size", 3, weight=4.19): 0.9,
    Block("sides", "identity", 48): 0.45,
}


class BuiltinFeatures:
    version = "builtin-5"
    blocks: Sequence[Block] = tuple(GAINS)

    def adapted(self, count: int, load: Callable[[int], View]) -> BuiltinFeatures:
        return self

    def __call__(self, view: View) -> Features:
        if self.version not in view.features:
            # A learner that is sent its vectors never needs Numba.
            from .describe import describe

            found = describe(view)
            view.features[self.version] = {
                block.name: gain * found[block.name] for block, gain in GAINS.items() if block.name in found
            }
        return view.features[self.version]


def warm_up() -> None:
    """Compile or load the Numba code, so that the first frame does not wait for it."""
    color, depth = np.zeros((32, 32, 3), np.uint8), np.full((32, 32), 1000, np.uint16)
    BuiltinFeatures()(View(color, depth, camera=Camera(500.0, 500.0, 16.0, 16.0)))
