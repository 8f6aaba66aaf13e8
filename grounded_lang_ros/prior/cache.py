"""Vectors that take long to compute, kept in the user's cache folder."""

from __future__ import annotations

import hashlib
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .progress import counting

_log = logging.getLogger(__name__)


class VectorCache:
    """A file for each vector, named by a hash, so that the folder does not list what people have said."""

    def __init__(self, version: str, size: int) -> None:
        home = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
        self._folder, self._size = home / "grounded_lang" / version, size
        self._held: dict[str, NDArray[np.float32]] = {}
        self._is_writable = True

    def __contains__(self, key: str) -> bool:
        return key in self._held or self._read(key)

    def get(self, keys: Sequence[str], compute: Callable[[str], NDArray[np.float32]], what: str) -> NDArray[np.float32]:
        missing = [key for key in dict.fromkeys(keys) if key not in self]
        for key in counting(missing, f"The prior is learning {what}, once"):
            self._held[key] = compute(key)
            self._write(key)
        return np.array([self._held[key] for key in keys], np.float32).reshape(-1, self._size)

    def _path(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode()).hexdigest()[:32]

    def _read(self, key: str) -> bool:
        """A file that is cut short or damaged does not hold a vector of unit length, and is made again."""
        with suppress(OSError), np.errstate(all="ignore"):
            vector = np.fromfile(self._path(key), "<f4")
            if len(vector) == self._size and abs(vector @ vector - 1) < 1e-4:
                self._held[key] = vector
        return key in self._held

    def _write(self, key: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._path(key).write_bytes(self._held[key].astype("<f4").tobytes())
        except OSError as error:
            if self._is_writable:
                _log.warning(
                    "the prior's vectors cannot be kept (%s), so each start is slow: set XDG_CACHE_HOME", error
                )
            self._is_writable = False
