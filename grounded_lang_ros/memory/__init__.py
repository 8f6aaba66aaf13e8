"""What was seen and said, on disk."""

from .file import back_up
from .store import Memory, ViewEntry

__all__ = ["Memory", "ViewEntry", "back_up"]
