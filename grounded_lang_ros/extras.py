"""What to say when an optional dependency cannot be imported."""

from __future__ import annotations

import shlex
import sys
from importlib.metadata import version

from .errors import SettingError
from .installation import shared_file


def missing_extra(extra: str, needed_for: str, error: Exception) -> SettingError:
    """Return the error to raise from `error`. `needed_for` is what was asked for, such as "PCD and PLY files"."""
    return SettingError(f"the extra `{extra}` is needed for {needed_for} ({error}): run `{install_command(extra)}`")


def install_command(extra: str) -> str:
    """Install the extra's own requirements. The package is not on PyPI, and on a robot pip must not install it."""
    # A ROS install that was built against NumPy 1 breaks if pip brings NumPy 2.
    numpy = ["numpy<2"] if version("numpy").startswith("1.") else []
    requirements = shared_file(f"requirements-{extra}.txt")
    return shlex.join([sys.executable, "-m", "pip", "install", *numpy, "-r", str(requirements)])
