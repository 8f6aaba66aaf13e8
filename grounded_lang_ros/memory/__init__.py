"""What was seen and said, on disk."""

from .file import back_up, private_copy
from .merging import merge
from .store import Memory, ViewEntry

__all__ = ["Memory", "ViewEntry", "back_up", "merge", "private_copy"]
