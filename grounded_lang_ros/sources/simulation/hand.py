"""A hand or a gripper on an arm that reaches in from outside the picture."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from .solid import Distance, Floats, Solid, Triple, blend, block, column, rod, turn

SKIN_RGB = (214, 160, 128)
SLEEVE_RGB = (70, 84, 112)
JAW_RGB = (52, 54, 60)
STEEL_RGB = (196, 200, 206)
ARM_END_M = 1.2


@dataclass(frozen=True)
class Hand:
    """Fingertips at (x, y, z). The arm leaves towards `heading_rad` (0 is the right) and rises by `pitch_rad`.

    With `grip_m`, the fingers and the thumb close on a thing of that width whose middle is at (x, y, z). A glove is a
    `skin_rgb` like any other, and a bare arm a `sleeve_rgb` like the skin's.
    """

    x_m: float = 0.0
    y_m: float = 0.0
    z_m: float = 0.06
    heading_rad: float = 0.0
    pitch_rad: float = math.radians(15)
    gripper: bool = False
    grip_m: float = 0.0
    pointing: bool = False
    roll_rad: float = 0.0  # about the arm
    skin_rgb: Triple = SKIN_RGB
    sleeve_rgb: Triple = SLEEVE_RGB

    def solids(self) -> list[Solid]:
        """In the solids' own frame the fingertips are at the origin, and the arm lies along x."""
        cos, sin = math.cos(self.roll_rad), math.sin(self.roll_rad)
        roll = np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)], np.float32)

        def part(distance: Distance, rgb: Triple, low_m: Triple, high_m: Triple) -> Solid:
            pose = turn(self.heading_rad, self.pitch_rad) @ roll, (self.x_m, self.y_m, self.z_m)
            return Solid(distance, lambda _: column(rgb), low_m, high_m, *pose, gloss=0.3 if self.gripper else 0.04)

        if self.gripper:
            half_m = self.grip_m / 2 + 0.006 if self.grip_m else 0.041
            return [
                part(partial(_jaws, half_m), JAW_RGB, (0, -half_m - 0.009, -0.02), (0.13, half_m + 0.009, 0.02)),
                part(_robot_arm, STEEL_RGB, (0.11, -0.04, -0.04), (ARM_END_M + 0.04, 0.04, 0.04)),
            ]
        sleeve = part(_sleeve, self.sleeve_rgb, (0.225, -0.055, -0.035), (ARM_END_M + 0.055, 0.055, 0.075))
        if self.grip_m:
            half_m = self.grip_m / 2 + 0.008
            low_m, high_m = (-0.025, -half_m - 0.04, -0.05), (0.3, half_m + 0.04, 0.07)
            return [part(partial(_gripping, half_m), self.skin_rgb, low_m, high_m), sleeve]
        return [
            part(partial(_hand, self.pointing), self.skin_rgb, (-0.001, -0.078, -0.03), (0.3, 0.045, 0.052)),
            sleeve,
        ]


def _hand(pointing: bool, points: Floats) -> Floats:
    palm = block(points, (0.125, 0, 0.02), (0.095, 0.08, 0.028), bevel_m=0.0135)
    wrist = rod(points, (0.175, 0, 0.02), (0.27, 0, 0.02), 0.023, 0.029)
    digits = [rod(points, (0.145, -0.03, 0.015), (0.085, -0.045 if pointing else -0.067, 0.002), 0.014, 0.0095)]
    for number, (tip_m, side_m) in enumerate(((0.016, -0.03), (0.008, -0.01), (0.015, 0.01), (0.033, 0.03))):
        tip = (tip_m, 1.15 * side_m, 0) if not pointing else (0.075, side_m, -0.018) if number else (0.008, 0, 0)
        digits.append(rod(points, (0.09, side_m, 0.022), tip, 0.0098, 0.0078))
    return blend(blend(palm, wrist, 0.02), np.minimum.reduce(digits), 0.008)


def _gripping(half_m: float, points: Floats) -> Floats:
    """The palm stands on its edge, with the fingers round one side of the thing and the thumb on the other."""
    knuckles_m = 0.03 + 0.5 * half_m
    palm = block(points, (knuckles_m + 0.045, 0.6 * half_m, 0.008), (0.095, 0.03, 0.08), bevel_m=0.0135)
    wrist = rod(points, (knuckles_m + 0.09, 0.5 * half_m, 0.015), (0.27, 0, 0.02), 0.023, 0.029)
    digits = [rod(points, (knuckles_m + 0.07, 0.3 * half_m, 0.025), (knuckles_m + 0.01, -half_m, 0.02), 0.016, 0.011)]
    digits.append(rod(points, (knuckles_m + 0.01, -half_m, 0.02), (0, -half_m, 0.012), 0.011, 0.009))
    for level_m in (-0.022, -0.002, 0.018, 0.037):
        joint = (0.02, half_m + 0.008, level_m)
        digits.append(rod(points, (knuckles_m + 0.01, 0.7 * half_m, level_m), joint, 0.0098, 0.009))
        digits.append(rod(points, joint, (-0.015, 0.9 * half_m, 0.8 * level_m), 0.009, 0.0078))
    return blend(blend(palm, wrist, 0.02), np.minimum.reduce(digits), 0.008)


def _sleeve(points: Floats) -> Floats:
    return rod(points, (0.265, 0, 0.02), (ARM_END_M, 0, 0.02), 0.036, 0.054)


def _jaws(half_m: float, points: Floats) -> Floats:
    x, y, z = points
    fingers = block(np.stack([x, abs(y), z]), (0.045, half_m, 0), (0.09, 0.012, 0.022))
    return np.minimum(fingers, block(points, (0.105, 0, 0), (0.05, 2 * half_m + 0.018, 0.04), bevel_m=0.006))


def _robot_arm(points: Floats) -> Floats:
    return rod(points, (0.14, 0, 0), (ARM_END_M, 0, 0), 0.028, 0.04)
