"""How the per-pixel loops are compiled, and the array types that they share."""

from __future__ import annotations

import ast
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

# A caller casts an index to the width that the others pass, or the function is compiled once more.
Index = int | np.integer[Any]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Labels = NDArray[np.int32]
Indices = NDArray[np.intp]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


def compiled(function: F) -> F:
    """Compile on first use, and keep the result for as long as the sources that it was made from are unchanged."""
    # Numba builds in constants and functions from other files, but watches only the function's own. It names the
    # cache file for the function, so a name that follows those other files keeps old code from being found.
    function.__qualname__ += f"_{_fingerprint(Path(function.__code__.co_filename))}"
    # NumPy's error model drops the test for division by zero, which would stop loops from being vectorised.
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


@cache
def _fingerprint(module: Path) -> str:
    """Return a hash of a module, and of all that it imports from this package, directly or not."""
    sources = [module]
    for source in sources:
        sources += [path for path in _imported_by(source) if path not in sources]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


@cache
def _imported_by(module: Path) -> list[Path]:
    """Return the files behind a module's relative imports, which is how this package imports itself."""
    places: list[Path] = []
    for statement in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(statement, ast.ImportFrom) and statement.level:
            origin = module.parents[statement.level - 1].joinpath(*(statement.module or "").split("."))
            places += [origin, *(origin / alias.name for alias in statement.names)]
    files = {file for place in places for file in (place.with_suffix(".py"), place / "__init__.py")}
    return sorted(filter(Path.is_file, files))
