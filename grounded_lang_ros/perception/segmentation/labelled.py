"""From a frame and another segmenter's label image to objects. The masks are used as they are given."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import MM_PER_M, Camera, unit_doubt
from ...compiled import Bytes, Flags, Floats, Indices, Labels
from ...errors import FrameError, NoTableError
from ...light import estimate_light
from ...view import Box, View
from ..contract import Segment, Segmentation
from ..settings import PerceptionSettings
from .boxes import firm_points, fit_box
from .glass import box_on_table, is_over, range_of_box
from .grid import Grid, make_grid
from .height_map import BLANK, LEVEL, SUNK, HeightMap, make_height_map
from .label_images import number_labels
from .pieces import Pieces, measure_pieces
from .segments import MUCH_HIDDEN, check_frame, hidden_edge, in_workspace, is_vessel, make_segment
from .table import Table, find_table
from .tabletop import DEFAULTS

RIM_CELLS = 2  # how far a mask may spill onto what lies behind
NEAR_M = 0.015  # a thing this near to a surface rests on it
USUAL_NOISE_PER_M2 = 0.0015  # a Kinect's, for where there is no table to measure it on

# Why a labelled thing is no object.
OUT_OF_RANGE = "outside min_range_m to max_range_m"
NOWHERE = "without depth on or around it"
TOO_SMALL = "smaller than min_size_m"
TOO_LARGE = "larger than max_size_m"
OUTSIDE = "outside the workspace"


def objects_from_labels(
    color: NDArray[Any],
    depth: NDArray[Any],
    camera: Camera,
    labels: NDArray[Any],
    settings: PerceptionSettings = DEFAULTS,
) -> dict[int, View]:
    """Return a view, with its box, for each id but 0 in the integer image `labels`.

    The frame is as for `find_objects`. A warning names the things that the limits in `settings` leave out.
    """
    segmenter = LabelSegmenter(lambda _: labels)
    segments = segmenter(color, depth, camera, settings).segments
    if segmenter.left_out:
        warnings.warn(f"{spell_left_out(segmenter.left_out)} (ids {list(segmenter.left_out)})", stacklevel=2)
    return {id: segment.view for id, segment in zip(segmenter.ids, segments, strict=True)}


def spell_left_out(left_out: Mapping[int, str]) -> str:
    reasons = list(left_out.values())
    counts = ", ".join(f"{reasons.count(reason)} {reason}" for reason in sorted(set(reasons)))
    return f"labelled things are left out: {counts}"


class LabelSegmenter:
    """A `Segmenter` that takes its masks from `label`, a function from the colour image to an integer image.

    After each frame, `ids` holds the id of each segment, `left_out` says why each other id has none, and `on_table`
    whether the boxes stand on a table.
    """

    def __init__(self, label: Callable[[Bytes], NDArray[Any]]) -> None:
        self._label = label
        self.ids: list[int] = []
        self.left_out: dict[int, str] = {}
        self.on_table = False

    def __call__(
        self,
        color: NDArray[Any],
        depth: NDArray[Any],
        camera: Camera,
        settings: PerceptionSettings,
        camera_to_target: NDArray[Any] | None = None,
    ) -> Segmentation:
        stored = np.asarray(depth)
        color, depth = check_frame(color, stored, camera)
        numbered, ids = number_labels(np.asarray(self._label(color)), depth.shape)
        grid = make_grid(color, depth, camera, settings)
        if not grid.range_m.any():
            doubt = unit_doubt(stored) or "check the camera, and the unit of its depth"
            raise FrameError(f"no depth lies between min_range_m and max_range_m, so nothing can be placed: {doubt}")
        scene = _Scene(grid, numbered, len(ids), depth, settings, camera_to_target)
        light, hands = estimate_light(color, scene.heights.kinds == LEVEL), np.zeros(len(scene.pieces.cells), bool)
        segments: dict[int, Segment] = {}
        for number, box in scene.boxes.items():
            mask = numbered == number
            x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
            crop, covered = np.s_[y : y + height, x : x + width], hidden_edge(number, scene.pieces) > MUCH_HIDDEN
            own_depth = scene.own_depth(number, depth[crop], mask[crop])
            view = View(color[crop], own_depth, mask[crop], camera, (x, y), box, light, covered)
            segments[ids[number]] = make_segment(view, box, number, scene.pieces, hands, scene.table)
        self.ids, self.on_table = list(segments), scene.on_table
        self.left_out = {ids[number]: reason for number, reason in sorted(scene.left_out.items())}
        return Segmentation(
            list(segments.values()),
            grid.range_m,
            grid.lab,
            scene.heights.points_m,
            background=scene.cells == 0,
            hands=np.zeros(scene.cells.shape, bool),
            noise_per_m2=scene.table.noise_per_m2,
        )


@dataclass
class _Thing:
    cells: Indices  # flat
    span_m: tuple[float, float] = (0.0, 0.0)  # the range in which depth is its own; none for glass
    box: Box | None = None


class _Scene:
    """The labelled things of one frame, placed and measured. Glass is drawn into `grid`, so that it can be tracked."""

    def __init__(
        self,
        grid: Grid,
        numbered: Bytes,
        count: int,
        depth_mm: NDArray[np.uint16],
        settings: PerceptionSettings,
        camera_to_target: NDArray[Any] | None,
    ) -> None:
        self._grid, self._settings, self._camera_to_target = grid, settings, camera_to_target
        self.cells, self._sensed = _centres(numbered, grid), _centres(depth_mm, grid).ravel() > 0
        self.cells[[0, -1]] = self.cells[:, [0, -1]] = 0
        labelled = np.flatnonzero(self.cells)
        numbers = self.cells.ravel()[labelled]
        self._things = {number: _Thing(labelled[numbers == number]) for number in range(1, count)}
        self.left_out: dict[int, str] = {}

        table = self._find_table()
        self.on_table, self.table = table is not None, table or _stand_in(settings, camera_to_target)
        self.heights = self._height_map()
        owners = self._place_things()
        self.pieces: Pieces = measure_pieces(owners, np.zeros((2, owners.size), np.float32), grid, self.heights)
        self.boxes = self._fit_boxes()

    def own_depth(self, number: int, depth_mm: NDArray[np.uint16], mask: Flags) -> NDArray[np.uint16]:
        """Return the depth without what is seen through a thing or past its edge, which would spoil its shape."""
        near_m, far_m = self._things[number].span_m
        return depth_mm * (~mask | ((depth_mm >= near_m * MM_PER_M) & (depth_mm <= far_m * MM_PER_M)))

    def _height_map(self) -> HeightMap:
        # With no table, heights start far below everything.
        settings = self._settings if self.on_table else replace(self._settings, max_size_m=10.0)
        return make_height_map(self._grid, self.table, settings)

    def _find_table(self) -> Table | None:
        """The largest plane may be the top of a labelled box, so the second try is among what has no label."""
        for range_m in (self._grid.range_m, self._grid.range_m * (self.cells == 0)):
            try:
                table = find_table(replace(self._grid, range_m=range_m))
            except NoTableError:
                continue
            if self._carries_things(table):
                return table
        return None

    def _carries_things(self, table: Table) -> bool:
        """Whether a fair share of the things lie over the plane. Few lie over a tote's wall or a box in a heap."""
        over = []
        for thing in self._things.values():
            cells = thing.cells[self._grid.range_m.ravel()[thing.cells] > 0]
            if 2 * len(cells) > len(thing.cells):
                cells = cells[:: len(cells) // 50 + 1]
                x, y, z = np.median(table.axes @ (self._rays(cells) * self._grid.range_m.ravel()[cells]), axis=1)
                over.append(z + table.camera_height_m > -NEAR_M and is_over(table, complex(x, y), 0.0))
        return 2 * sum(over) >= len(over)

    def _rays(self, cells: Indices) -> Floats:
        return np.vstack([self._grid.rays.reshape(2, -1)[:, cells], np.ones(len(cells), np.float32)])

    def _place_things(self) -> Labels:
        """Return the cells that show where each thing is."""
        square = np.ones((2 * RIM_CELLS + 1,) * 2, np.uint8)
        inner = (cv2.erode(self.cells, square) == cv2.dilate(self.cells, square)).ravel()
        owners, drawn = np.zeros(self.cells.shape, np.int32), {}
        for number, thing in self._things.items():
            kinds, cells = self.heights.kinds.ravel()[thing.cells], thing.cells
            blank, level = kinds == BLANK, kinds == LEVEL
            # Glass gives no depth, or that of the table behind it, which refraction pushes farther off.
            lost = blank | ((kinds == SUNK) & (10 * blank.sum() > len(cells)))
            solid = ~(lost | level)
            if not len(cells):
                self.left_out[number] = TOO_SMALL
            elif 2 * np.count_nonzero(blank & self._sensed[cells]) > len(cells):
                self.left_out[number] = OUT_OF_RANGE
            elif lost.sum() <= max(2 * solid.sum(), len(cells) / 4):
                # A card has only level cells. Those of a taller thing are the table beside it, or its very foot.
                own = cells[solid if 2 * solid.sum() > level.sum() else ~lost]
                owners.ravel()[self._without_spill(thing, own, inner)] = number
            elif (range_m := self._guess_range(thing, square)) is None:
                self.left_out[number] = NOWHERE
            else:
                owners.ravel()[cells], drawn[number] = number, range_m
        for number, range_m in drawn.items():
            self._grid.range_m.ravel()[self._things[number].cells] = range_m
        if drawn:
            self.heights = self._height_map()
        return owners

    def _without_spill(self, thing: _Thing, cells: Indices, inner: Flags) -> Indices:
        """Keep the cells whose range is not far from that of the mask's inner part."""
        range_m = self._grid.range_m.ravel()[cells]
        core = inner[cells]
        core_m = np.sort(range_m[core] if 4 * core.sum() > len(cells) else range_m)
        near_m, far_m = float(core_m[len(core_m) // 10]), float(core_m[-1 - len(core_m) // 10])
        # A round thing's edge curves away by up to half of its width.
        margin_m = NEAR_M + max(far_m - near_m, len(cells) ** 0.5 * near_m / self._grid.focal) / 2
        thing.span_m = (near_m - margin_m, far_m + margin_m)
        return cells[(range_m >= thing.span_m[0]) & (range_m <= thing.span_m[1])]

    def _guess_range(self, thing: _Thing, square: Bytes) -> NDArray[Any] | None:
        """Stand a thing without depth on the table, or else put it as far away as what surrounds it."""
        rays = self._rays(thing.cells)
        thing.box = box_on_table(rays, self._grid.focal, self.table) if self.on_table else None
        if thing.box:
            return range_of_box(rays, thing.box)
        mask = np.zeros(self.cells.shape, np.uint8)
        mask.ravel()[thing.cells] = 1
        around_m = self._grid.range_m[(cv2.dilate(mask, square, iterations=2) > 0) & (self._grid.range_m > 0)]
        return np.full(len(thing.cells), np.median(around_m)) if len(around_m) else None

    def _fit_boxes(self) -> dict[int, Box]:
        boxes, pieces, settings = {}, self.pieces, self._settings
        for number, thing in self._things.items():
            if number in self.left_out:
                continue
            box = thing.box or self._fit_box(number)
            if pieces.area_m2[number] <= settings.min_size_m**2:
                self.left_out[number] = TOO_SMALL
            elif max(box.size_m) >= settings.max_size_m:
                self.left_out[number] = TOO_LARGE
            elif not in_workspace(box, settings, self._camera_to_target):
                self.left_out[number] = OUTSIDE
            else:
                boxes[number] = box
        return boxes

    def _fit_box(self, number: int) -> Box:
        pieces = self.pieces
        points_m = firm_points(pieces.labels, number, pieces.bounds[number], self._grid.range_m, self.heights.points_m)
        if not len(points_m):
            points_m = np.ascontiguousarray(pieces.points_m[:, number].T)
        return fit_box(points_m, self._base_m(number, points_m), is_vessel(number, pieces), self.table)

    def _base_m(self, number: int, points_m: Floats) -> float:
        """Return the height of what a thing rests on: another thing, the table, or else its own lowest point."""
        low_m, high_m = points_m.min(axis=0), points_m.max(axis=0)
        bottom_m, pieces = float(low_m[2]), self.pieces
        if self.on_table and abs(bottom_m) < NEAR_M:
            return 0.0
        # Of the one below, only a face may show, so either may be the one that holds the other's middle.
        apart_m = np.abs(pieces.low_m + pieces.high_m - low_m - high_m)[:, :2]
        sides_m = np.maximum(pieces.high_m - pieces.low_m, high_m - low_m)[:, :2]
        under = (apart_m < sides_m + NEAR_M).all(axis=1) & (pieces.bottom_m < bottom_m + NEAR_M / 2)
        under[[0, number]] = False
        supports_m = np.minimum(pieces.top_m[under], bottom_m).tolist() + [0.0] * (self.on_table and bottom_m > 0)
        base_m = max(supports_m, default=bottom_m)
        # Only the top of a thing may show, but it is seldom much taller than that is long.
        return float(base_m if bottom_m - base_m < 2 * (high_m - low_m).max() else bottom_m)


def _centres(image: NDArray[Any], grid: Grid) -> NDArray[Any]:
    step, (rows, columns) = grid.step_px, grid.range_m.shape
    return image[step // 2 :: step, step // 2 :: step][:rows, :columns].copy()


def _stand_in(settings: PerceptionSettings, camera_to_target: NDArray[Any] | None) -> Table:
    """Return a plane beyond everything: level in the target frame, or else facing the camera."""
    turn = np.diag([1.0, -1.0, -1.0, 1.0]) if camera_to_target is None else np.asarray(camera_to_target, float)
    axes, reach_m = np.ascontiguousarray(turn[:3, :3]), 2 * settings.max_range_m
    quaternion = Box((0, 0, 0), (1, 1, 1), (0, 0, 0, 1)).transformed(np.c_[axes.T, np.zeros(3)]).quaternion
    outline_m = reach_m * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
    return Table(axes, quaternion, reach_m, outline_m, np.zeros(3), np.zeros(6), USUAL_NOISE_PER_M2)
