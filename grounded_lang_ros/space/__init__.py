"""Left of, nearest, bigger, between: geometry over boxes, with no language in it."""

from .layout import MIDDLE_M, SIZES, Layout, SpaceConstants

__all__ = ["MIDDLE_M", "SIZES", "Layout", "SpaceConstants"]
