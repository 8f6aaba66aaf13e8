"""The default method: what people said, and left unsaid, weighed against how things look."""

from .method import DefaultMethod

__all__ = ["DefaultMethod"]
