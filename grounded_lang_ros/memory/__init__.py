"""What was seen and said, on disk."""

from .file import back_up, private_copy
from .merging import distinct_names, merge
from .store import Memory, ViewEntry

__all__ = ["Memory", "ViewEntry", "back_up", "distinct_names", "merge", "private_copy"]
