"""Where the files are that an install lays beside the Python package."""

from __future__ import annotations

from pathlib import Path

from .errors import SettingError

PACKAGE = "grounded_lang_ros"


def shared_file(name: str) -> Path:
    """Return a file of the package's share folder. `name` is its path in the repository."""
    return installed_file(f"share/{PACKAGE}/{name}", name)


def installed_file(in_prefix: str, in_checkout: str) -> Path:
    """Find a file by where this module is, since a pip install has no ament index on its path."""
    checkout, *prefixes = Path(__file__).parents[1:]
    if (checkout / "package.xml").exists():
        return checkout / in_checkout
    for prefix in (checkout, *prefixes):
        if (prefix / in_prefix).exists():
            return prefix / in_prefix
    raise SettingError(f"{in_prefix} is missing from this installation: install {PACKAGE} again")
