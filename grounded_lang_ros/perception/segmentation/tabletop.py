"""From a frame to the objects that stand on its table."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...camera import Camera, unit_doubt
from ...compiled import Flags, Floats, Labels
from ...errors import NoTableError
from ...light import estimate_light
from ...view import View
from ..contract import Segmentation
from ..settings import PerceptionSettings
from .depth_bleed import clear_glare, mark_depth_bleed
from .grid import Grid, make_grid
from .height_map import LEVEL, HeightMap, make_height_map
from .joining import join_parts
from .pieces import Pieces, measure_pieces
from .segments import check_frame, cut_out, fit_boxes, in_workspace, make_segment
from .standing import find_hands, find_intruders, find_standing
from .surfaces import find_surfaces
from .table import find_table, no_table

DEFAULTS = PerceptionSettings()
JOIN_ROUNDS = 3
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
    stored = np.asarray(depth)
    color, depth = check_frame(color, stored, camera)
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
    boxes = fit_boxes(pieces, owners, standing, grid, table, heights)
    boxes = {piece: box for piece, box in boxes.items() if in_workspace(box, settings, camera_to_target)}
    light = estimate_light(color, heights.kinds == LEVEL)
    views = cut_out(boxes, owners, pieces, grid, heights, color, depth, camera, light)
    hands = find_hands(pieces, arms, standing | room)
    return Segmentation(
        [make_segment(view, boxes[piece], piece, pieces, hands, table) for piece, view in views.items()],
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
