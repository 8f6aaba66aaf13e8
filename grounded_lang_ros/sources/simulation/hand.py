"""A hand or a gripper on an arm that reaches in from outside the picture."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from .solid import Distance, Floats, Solid, Triple, blend, block, column, rod, turn

SKIN_RGB = (214, 160, 128)
SLEEVE_RGB = (70, 84, 112)
JAW_RGB = (52, 54, 60)
STEEL_RGB = (196, 200, 206)
ARM_END_M = 1.2


@dataclass(frozen=True)
class Hand:
    """Fingertips at (x, y, z). The arm leaves towards `heading_rad` (0 is the right) and rises by `pitch_rad`."""

    x_m: float = 0.0
    y_m: float = 0.0
    z_m: float = 0.06
    heading_rad: float = 0.0
    pitch_rad: float = math.radians(15)
    gripper: bool = False

    def solids(self) -> list[Solid]:
        """In the solids' own frame the fingertips are at the origin, and the arm lies along x."""

        def part(distance: Distance, rgb: Triple, low_m: Triple, high_m: Triple) -> Solid:
            pose = turn(self.heading_rad, self.pitch_rad), (self.x_m, self.y_m, self.z_m)
            return Solid(distance, lambda _: column(rgb), low_m, high_m, *pose, gloss=0.3 if self.gripper else 0.04)

        if self.gripper:
            return [
                part(_jaws, JAW_RGB, (0, -0.05, -0.02), (0.13, 0.05, 0.02)),
                part(_robot_arm, STEEL_RGB, (0.11, -0.04, -0.04), (ARM_END_M + 0.04, 0.04, 0.04)),
            ]
        return [
            part(_hand, SKIN_RGB, (-0.001, -0.078, -0.012), (0.3, 0.045, 0.052)),
            part(_sleeve, SLEEVE_RGB, (0.225, -0.055, -0.035), (ARM_END_M + 0.055, 0.055, 0.075)),
        ]


def _hand(points: Floats) -> Floats:
    palm = block(points, (0.125, 0, 0.02), (0.095, 0.08, 0.028), bevel_m=0.0135)
    wrist = rod(points, (0.175, 0, 0.02), (0.27, 0, 0.02), 0.023, 0.029)
    digits = [rod(points, (0.145, -0.03, 0.015), (0.085, -0.067, 0.002), 0.014, 0.0095)]
    for tip_m, side_m in ((0.016, -0.03), (0.008, -0.01), (0.015, 0.01), (0.033, 0.03)):
        digits.append(rod(points, (0.09, side_m, 0.022), (tip_m, 1.15 * side_m, 0), 0.0098, 0.0078))
    return blend(blend(palm, wrist, 0.02), np.minimum.reduce(digits), 0.008)


def _sleeve(points: Floats) -> Floats:
    return rod(points, (0.265, 0, 0.02), (ARM_END_M, 0, 0.02), 0.036, 0.054)


def _jaws(points: Floats) -> Floats:
    x, y, z = points
    fingers = block(np.stack([x, abs(y), z]), (0.045, 0.041, 0), (0.09, 0.012, 0.022))
    return np.minimum(fingers, block(points, (0.105, 0, 0), (0.05, 0.1, 0.04), bevel_m=0.006))


def _robot_arm(points: Floats) -> Floats:
    return rod(points, (0.14, 0, 0), (ARM_END_M, 0, 0), 0.028, 0.04)
