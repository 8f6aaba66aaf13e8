"""What every segmenter does: it checks the frame, and makes boxes, views and segments of the pieces that it found."""

from __future__ import annotations

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import Camera, depth_in_mm
from ...compiled import Bytes, Doubles, Flags, Labels
from ...errors import FrameError
from ...light import Light
from ...view import Box, View, check_color
from ..contract import Segment
from ..settings import PerceptionSettings
from .boxes import find_bases, firm_points, fit_box
from .grid import Grid
from .height_map import HeightMap
from .joining import VESSEL_M
from .lattice import close_lattice
from .outlines import GAP_CELLS, close_gaps, fill_holes, full_mask
from .pieces import Pieces
from .table import Table

MIN_SIDE_PX = 32
# Lengths of outline behind something else, in units of the object's own side. Past the second, a tenth of it is hidden.
SOME_HIDDEN, MUCH_HIDDEN = 0.4, 0.85


def check_frame(color: NDArray[Any], depth: NDArray[Any], camera: Camera) -> tuple[Bytes, NDArray[np.uint16]]:
    if not isinstance(camera, Camera):
        raise FrameError(f"camera is a {type(camera).__name__}: give Camera(fx, fy, cx, cy)")
    color, depth = check_color(np.asarray(color)), depth_in_mm(np.asarray(depth))
    if color.shape[:2] != depth.shape:
        raise FrameError(
            f"colour is {color.shape[1]}x{color.shape[0]} and depth {depth.shape[1]}x{depth.shape[0]}: "
            "register the depth to the colour image"
        )
    if min(depth.shape) < MIN_SIDE_PX:
        raise FrameError(f"the frame is {depth.shape[1]}x{depth.shape[0]}: each side needs {MIN_SIDE_PX} pixels")
    # Numba compiles anew for each layout, and counts read-only as one, so every frame is given the same.
    color, depth = np.ascontiguousarray(color).view(), np.ascontiguousarray(close_lattice(depth)).view()
    color.flags.writeable = depth.flags.writeable = False
    return color, depth


def fit_boxes(
    pieces: Pieces, owners: Labels, standing: Flags, grid: Grid, table: Table, heights: HeightMap
) -> dict[int, Box]:
    bases_m = find_bases(pieces, standing).tolist()
    boxes = {}
    for piece in np.flatnonzero(standing).tolist():
        points_m = firm_points(owners, piece, pieces.bounds[piece], grid.range_m, heights.points_m)
        if len(points_m):
            boxes[piece] = fit_box(points_m, bases_m[piece], is_vessel(piece, pieces), table)
    return boxes


def in_workspace(box: Box, settings: PerceptionSettings, camera_to_target: NDArray[Any] | None) -> bool:
    center_m = box.center_m if camera_to_target is None else np.asarray(camera_to_target)[:3] @ (*box.center_m, 1)
    limits = zip(settings.workspace_min_m, center_m, settings.workspace_max_m, strict=True)
    return all(low <= value <= high for low, value, high in limits)


def cut_out(
    boxes: dict[int, Box],
    owners: Labels,
    pieces: Pieces,
    grid: Grid,
    heights: HeightMap,
    color: Bytes,
    depth: NDArray[np.uint16],
    camera: Camera,
    light: Light,
) -> dict[int, View]:
    labels, step, margin = close_gaps(owners, grid, heights), grid.step_px, GAP_CELLS + 1
    views = {}
    for piece, box in boxes.items():
        top, bottom, left, right = pieces.bounds[piece].tolist()
        top, left = max(top - margin, 0), max(left - margin, 0)
        window = np.s_[top : bottom + margin, left : right + margin]
        cells = fill_holes(piece, labels, window, grid, heights, is_vessel(piece, pieces))
        mask = full_mask(cells, window, grid, color, depth)
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        if width:
            mask, x, y = mask[y : y + height, x : x + width], x + left * step, y + top * step
            crop = np.s_[y : y + height, x : x + width]
            covered = hidden_edge(piece, pieces) > MUCH_HIDDEN
            views[piece] = View(color[crop], depth[crop], mask, camera, (x, y), box, light, covered)
    return views


def is_vessel(piece: int, pieces: Pieces) -> bool:
    return bool(pieces.hollow_m[piece] > VESSEL_M)


def hidden_edge(piece: int, pieces: Pieces) -> float:
    return float(pieces.hides_m[:, piece].sum() + pieces.exit_m[piece]) / math.sqrt(pieces.area_m2[piece])


def make_segment(view: View, box: Box, piece: int, pieces: Pieces, hands: Flags, table: Table) -> Segment:
    (left, near, low), (right, far, top) = pieces.low_m[piece].tolist(), pieces.high_m[piece].tolist()
    area_m2, hidden_m = float(pieces.area_m2[piece]), pieces.hides_m[:, piece]
    side_m = math.sqrt(area_m2)
    return Segment(
        view,
        box,
        pieces.cells[piece],
        pieces.palettes[piece],
        place_m=complex(left + right, near + far) / 2,
        half_m=complex(right - left, far - near) / 2,
        low_m=low,
        top_m=top,
        area_m2=area_m2,
        hollow_m=float(pieces.hollow_m[piece]),
        noise_m=table.noise_per_m2 * max(box.center_m[2], 1) ** 2,
        covered=hidden_edge(piece, pieces) > SOME_HIDDEN,
        handled=bool((hidden_m + pieces.touch_m[:, piece]) @ hands > 0.1 * side_m),
        camera_to_table=_camera_to(table),
    )


def _camera_to(table: Table) -> Doubles:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[2, 3] = table.axes, table.camera_height_m
    return matrix
