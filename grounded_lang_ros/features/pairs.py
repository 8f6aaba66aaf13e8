"""How the descriptors draw pairs of points."""

import numpy as np

# Roberts' R2 sequence covers the unit square more evenly than random draws, and is the same for every view.
PAIR_COUNT = 1200
PAIRS = ((0.5 + np.outer((0.7548776662466927, 0.5698402909980532), np.arange(PAIR_COUNT))) % 1).astype(np.float32)
