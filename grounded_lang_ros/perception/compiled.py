"""How the per-cell loops are compiled, and the array types that they share."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

# NumPy's error model drops the test for division by zero, which would stop loops from being vectorised.
compiled = numba.njit(cache=True, nogil=True, error_model="numpy")

# A caller casts an index to the width that the others pass, or the function is compiled once more.
Index = int | np.integer[Any]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Labels = NDArray[np.int32]
Indices = NDArray[np.intp]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
