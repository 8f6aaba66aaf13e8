"""From a frame to the objects that stand on its table."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from ..camera import Camera, depth_in_mm
from ..errors import NoTableError
from ..view import Box, View
from .grid import make_grid
from .relief import RAISED, make_relief
from .settings import PerceptionSettings
from .table import find_table

DEFAULTS = PerceptionSettings()


def look(color: NDArray[Any], depth: NDArray[Any], camera: Camera, settings: PerceptionSettings) -> list[View]:
    depth = depth_in_mm(depth)
    grid = make_grid(color, depth, camera, settings)
    table = find_table(grid)
    relief = make_relief(grid, table, settings)
    raised = (relief.kinds == RAISED) & (relief.inset_m > 0.01) & (relief.points_m[2] > settings.min_height_m)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(raised.view(np.uint8))
    views, step = [], grid.step_px
    for number in np.flatnonzero(stats[1:, 4] > 40) + 1:
        x, y, width, height, _ = stats[number]
        points = relief.points_m[:, labels == number].astype(float)
        low, high = points.min(axis=1) * (1, 1, 0), points.max(axis=1)
        center, turn = table.to_camera((low + high) / 2), Rotation.from_matrix(table.axes.T).as_quat()
        box = Box(tuple(center.tolist()), tuple((high - low).tolist()), tuple(turn.tolist()))
        mask = (labels[y : y + height, x : x + width] == number).repeat(step, 0).repeat(step, 1)
        crop = np.s_[y * step : (y + height) * step, x * step : (x + width) * step]
        views.append(View(color[crop], depth[crop], mask, camera, (x * step, y * step), box))
    return views


def find_objects(
    color: NDArray[Any], depth: NDArray[Any], camera: Camera, settings: PerceptionSettings = DEFAULTS
) -> list[View]:
    """Return one view for each object that stands on the table; none where there is no table."""
    try:
        return look(color, depth, camera, settings)
    except NoTableError:
        return []


def warm_up() -> None:
    """Compile the per-cell loops, or load them from the cache, so that the first frame is not late."""
    depth = np.full((120, 160), 800, np.uint16)
    depth[50:70, 70:90] = 750
    find_objects(np.zeros((120, 160, 3), np.uint8), depth, Camera(200, 200, 80, 60))
