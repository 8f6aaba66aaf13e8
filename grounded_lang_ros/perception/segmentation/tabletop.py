"""From a frame to the objects that stand on its table."""

from __future__ import annotations

import math
import warnings
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import Camera, depth_in_mm, unit_doubt
from ...compiled import Bytes, Flags, Floats, Labels
from ...errors import FrameError, NoTableError
from ...light import Light, estimate_light
from ...view import Box, View, check_color
from ..contract import Segment, Segmentation
from ..settings import PerceptionSettings
from .boxes import find_bases, firm_points, fit_box
from .depth_bleed import clear_glare, mark_depth_bleed
from .grid import Grid, make_grid
from .height_map import LEVEL, HeightMap, make_height_map
from .joining import VESSEL_M, join_parts
from .outlines import GAP_CELLS, close_gaps, fill_holes, full_mask
from .pieces import Pieces, measure_pieces
from .standing import AIRBORNE, find_intruders, find_standing
from .surfaces import find_surfaces
from .table import Table, find_table, no_table

DEFAULTS = PerceptionSettings()
JOIN_ROUNDS = 3
MIN_SIDE_PX = 32
# Lengths of outline behind something else, in units of the object's own side. Past the second, a tenth of it is hidden.
SOME_HIDDEN, MUCH_HIDDEN = 0.4, 0.85
NO_DEPTH = "there is no depth at all: metres in integers become zero, whatever depth_scale_m is, so send floats"
OUT_OF_RANGE = (
    "no table was found, and most of the depth lies outside min_range_m to max_range_m. If it has another unit than "
    "uint16 millimetres or float metres, such as 0.1 mm, multiply it into float metres"
)


def find_objects(
    color: NDArray[Any], depth: NDArray[Any], camera: Camera, settings: PerceptionSettings = DEFAULTS
) -> list[View]:
    """Return one view, with its box, for each object that stands on the table; none where there is no table.

    `color` is RGB uint8, and `depth`, registered to it, is uint16 millimetres or float metres.
    """
    try:
        return [segment.view for segment in segment_tabletop(color, depth, camera, settings).segments]
    except NoTableError:
        if unit_doubt(np.asarray(depth), 0.0, settings.min_range_m, settings.max_range_m):
            warnings.warn(OUT_OF_RANGE, stacklevel=2)
        return []


def segment_tabletop(
    color: NDArray[Any],
    depth: NDArray[Any],
    camera: Camera,
    settings: PerceptionSettings,
    camera_to_target: NDArray[Any] | None = None,
) -> Segmentation:
    """The default `Segmenter`: it fits the table, and splits what rises from it at steps and creases."""
    if not isinstance(camera, Camera):
        raise FrameError(f"camera is a {type(camera).__name__}: give Camera(fx, fy, cx, cy)")
    stored = np.asarray(depth)
    color, depth = _checked(color, stored)
    grid = make_grid(color, depth, camera, settings)
    try:
        table = find_table(grid)
    except NoTableError:
        raise no_table(unit_doubt(stored) if depth.any() else NO_DEPTH) from None
    heights = make_height_map(grid, table, settings)
    mark_depth_bleed(grid, table, heights)
    pieces, arms, room = _assemble(*find_surfaces(grid, heights), grid, heights)
    standing = find_standing(pieces, heights, arms | room, settings)
    owners = (np.arange(len(arms), dtype=np.int32) * (standing | arms)).take(pieces.labels)
    clear_glare(owners, grid, table, heights)
    boxes = _boxes(pieces, owners, standing, grid, table, heights)
    boxes = {piece: box for piece, box in boxes.items() if _in_workspace(box, settings, camera_to_target)}
    light = estimate_light(color, heights.kinds == LEVEL)
    views = _cut_out(boxes, owners, pieces, grid, heights, color, depth, camera, light)
    # What only lies at the picture's edge, as a keyboard may, is no object but handles none either.
    hands = arms & (pieces.air_under[arms] > AIRBORNE / 2).any()
    return Segmentation(
        [_measure(view, boxes[piece], piece, pieces, hands, table) for piece, view in views.items()],
        grid.range_m,
        grid.lab,
        heights.points_m,
        background=pieces.labels == 0,
        hands=hands.take(pieces.labels) if hands.any() else np.zeros(pieces.labels.shape, bool),
        noise_per_m2=table.noise_per_m2,
    )


def warm_up() -> None:
    """Compile the per-cell loops, or load them from the cache, so that the first frame is not late."""
    # The table is rough, and the block has a hole, so that every step has work to do.
    depth = (800 + 4 * np.sin(np.arange(120 * 160) % 160 / 3)).astype(np.uint16).reshape(120, 160)
    depth[40:80, 60:100] = 750
    depth[55:65, 75:85] = 0
    find_objects(np.zeros((120, 160, 3), np.uint8), depth, Camera(200, 200, 80, 60))


def _checked(color: NDArray[Any], depth: NDArray[Any]) -> tuple[Bytes, NDArray[np.uint16]]:
    color, depth = check_color(np.asarray(color)), depth_in_mm(np.asarray(depth))
    if color.shape[:2] != depth.shape:
        raise FrameError(
            f"colour is {color.shape[1]}x{color.shape[0]} and depth {depth.shape[1]}x{depth.shape[0]}: "
            "register the depth to the colour image"
        )
    if min(depth.shape) < MIN_SIDE_PX:
        raise FrameError(f"the frame is {depth.shape[1]}x{depth.shape[0]}: each side needs {MIN_SIDE_PX} pixels")
    # Numba compiles anew for each layout, and counts read-only as one, so every frame is given the same.
    color, depth = np.ascontiguousarray(color).view(), np.ascontiguousarray(depth).view()
    color.flags.writeable = depth.flags.writeable = False
    return color, depth


def _assemble(surfaces: Labels, bends: Floats, grid: Grid, heights: HeightMap) -> tuple[Pieces, Flags, Flags]:
    """Join surfaces into objects. A joined whole is measured again, as it may then be seen to own more."""
    pieces = measure_pieces(surfaces, bends, grid, heights)
    arms, room = find_intruders(pieces, heights)
    for _ in range(JOIN_ROUNDS):
        groups = join_parts(pieces, apart=arms | room)
        if groups.max() == len(groups) - 1:
            break
        pieces = measure_pieces(groups.take(pieces.labels), bends, grid, heights)
        arms, room = find_intruders(pieces, heights)
    return pieces, arms, room


def _boxes(
    pieces: Pieces, owners: Labels, standing: Flags, grid: Grid, table: Table, heights: HeightMap
) -> dict[int, Box]:
    bases_m = find_bases(pieces, standing).tolist()
    boxes = {}
    for piece in np.flatnonzero(standing).tolist():
        points_m = firm_points(owners, piece, pieces.bounds[piece], grid.range_m, heights.points_m)
        if len(points_m):
            boxes[piece] = fit_box(points_m, bases_m[piece], pieces.hollow_m[piece] > VESSEL_M, table)
    return boxes


def _in_workspace(box: Box, settings: PerceptionSettings, camera_to_target: NDArray[Any] | None) -> bool:
    center_m = box.center_m if camera_to_target is None else np.asarray(camera_to_target)[:3] @ (*box.center_m, 1)
    limits = zip(settings.workspace_min_m, center_m, settings.workspace_max_m, strict=True)
    return all(low <= value <= high for low, value, high in limits)


def _cut_out(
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
        cells = fill_holes(piece, labels, window, grid, heights, pieces.hollow_m[piece] > VESSEL_M)
        mask = full_mask(cells, window, grid, color, depth)
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        if width:
            mask, x, y = mask[y : y + height, x : x + width], x + left * step, y + top * step
            crop = np.s_[y : y + height, x : x + width]
            covered = _hidden_edge(piece, pieces) > MUCH_HIDDEN
            views[piece] = View(color[crop], depth[crop], mask, camera, (x, y), box, light, covered)
    return views


def _hidden_edge(piece: int, pieces: Pieces) -> float:
    return float(pieces.hides_m[:, piece].sum() + pieces.exit_m[piece]) / math.sqrt(pieces.area_m2[piece])


def _measure(view: View, box: Box, piece: int, pieces: Pieces, hands: Flags, table: Table) -> Segment:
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
        covered=_hidden_edge(piece, pieces) > SOME_HIDDEN,
        handled=bool((hidden_m + pieces.touch_m[:, piece]) @ hands > 0.1 * side_m),
    )
