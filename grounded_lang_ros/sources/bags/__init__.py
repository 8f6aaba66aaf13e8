"""Lessons in ROS 1 and ROS 2 bags, read and written without ROS."""

from ..camera.frames import Frame
from .reader import BagReader, Click, Utterance, read_bag
from .writer import BagWriter

__all__ = ["BagReader", "BagWriter", "Click", "Frame", "Utterance", "read_bag"]
