"""A simulated table, as a Kinect would see it, with ground truth.

>>> frame = render([Thing("banana", "yellow", -0.1, 0.0), Thing("cube", "blue", 0.1, 0.0)])
>>> frame.color.shape, frame.depth.dtype.name, len(frame.boxes)
((480, 640, 3), 'uint16', 2)
"""

from .frame import SimulatedFrame, render
from .hand import Hand
from .room import SimulatedTable
from .shapes import SHAPES
from .things import COLORS, Thing, random_things
from .viewpoint import Viewpoint

__all__ = [
    "COLORS",
    "SHAPES",
    "Hand",
    "SimulatedFrame",
    "SimulatedTable",
    "Thing",
    "Viewpoint",
    "random_things",
    "render",
]
