"""Left of, nearest, bigger, between: geometry over boxes, with no language in it."""

from .layout import SIZES, Layout, SpaceConstants

__all__ = ["SIZES", "Layout", "SpaceConstants"]
