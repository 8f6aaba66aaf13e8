"""Names that a package offers, but imports only when they are first used."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """Return a `__getattr__` for `package`. `homes` gives the module of each name, relative to it."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        try:
            return getattr(import_module(homes[name], package), name)
        except AttributeError as error:
            # `from package import name` would take this for a missing name, and drop both it and its traceback.
            raise ImportError(f"importing {package}.{name} failed: {error}") from error

    return find
