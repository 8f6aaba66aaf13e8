"""Folders of pictures, point clouds and descriptions."""

from .folders import Dataset, load_dataset, write_dataset

__all__ = ["Dataset", "load_dataset", "write_dataset"]
