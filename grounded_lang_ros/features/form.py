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
    maps = _maps()
    return {
        name: maps[name] @ np.concatenate([descriptors[one] for one in inputs]) - maps[f"{name} mean"]
        for name, inputs in INPUTS.items()
        if inputs[-1] in descriptors
    }


@cache
def _maps() -> dict[str, Floats]:
    with np.load(MAPS_FILE) as file:
        return {name: file[name].astype(np.float32) for name in file}
