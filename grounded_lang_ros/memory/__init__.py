"""What was seen and said, on disk."""

from .copies import back_up, require_memory, restore
from .merging import merge
from .store import Memory, ViewEntry

__all__ = ["Memory", "ViewEntry", "back_up", "merge", "require_memory", "restore"]
