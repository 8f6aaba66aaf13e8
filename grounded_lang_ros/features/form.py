"""What stays the same of a shape when it is turned, laid down or half hidden.

Linear maps pick that out of the other descriptors. `python -m benchmarks.fitting form` learns them from simulated
things alone.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ..compiled import Floats

MAPS_FILE = Path(__file__).with_name("form.npz")
_OF_THE_SURFACE = ("outline", "size", "spin", "kernel_pca", "gradient", "lbp", "curvature", "gaps", "spread")
# What each map takes. `form` compares whole things, and `build` those that have a box too. `part` compares a thing
# that is partly hidden with any other.
INPUTS = {"form": _OF_THE_SURFACE, "part": _OF_THE_SURFACE, "build": (*_OF_THE_SURFACE, "extent", "profile", "levels")}


def describe_form(descriptors: Mapping[str, Floats]) -> dict[str, Floats]:
    maps, blocks = _maps(), {}
    # Each map takes the first so many of the inputs of the last.
    inputs = np.concatenate([descriptors[name] for name in INPUTS["build"] if name in descriptors])
    for name, names in INPUTS.items():
        if names[-1] in descriptors:
            blocks[name] = maps[name].dot(inputs[: maps[name].shape[1]]) - maps[f"{name} mean"]
    return blocks


@cache
def _maps() -> dict[str, Floats]:
    with np.load(MAPS_FILE) as file:
        return {name: file[name].astype(np.float32) for name in file}
