"""A thumbnail's depth as points and normals."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..compiled import Floats, compiled
from .thumbnail import DEPTH_NOISE_M, STEEPEST_SLOPE, Thumbnail, places

FEWEST_POINTS = 16


@dataclass(frozen=True, eq=False)
class Surface:
    """A row for each point, on axes turned to face the object, so that its place in the picture does not matter."""

    points_m: Floats
    normals: Floats  # towards the camera
    cells: NDArray[np.int32]  # x, y in the thumbnail
    places: Floats  # two rows: see `places`
    numbers: NDArray[np.int32]  # an image of each cell's point, -1 for none
    depth_m: Floats  # the thumbnail's
    cell_m: float
    turn: NDArray[np.float64]  # the rotation from the camera's axes to these


def find_surface(thumbnail: Thumbnail) -> Surface | None:
    """Return None where there is too little depth to have a shape."""
    depth_m, rays = thumbnail.depth_m, thumbnail.rays
    if depth_m is None:
        return None
    measured_m = np.sort(depth_m[depth_m > 0])
    range_m = float(measured_m[len(measured_m) // 2])
    cell_m = range_m * math.hypot(*rays[1].tolist())
    # What lies farther off than the object is long is background that leaked into the mask.
    points_m, tangents = _find_tangents(depth_m, rays, range_m, max(depth_m.shape) * cell_m, cell_m)
    points_m, normals, cells, numbers, turn = _find_normals(points_m, thumbnail.blurred(tangents), rays)
    if len(cells) < FEWEST_POINTS:
        return None
    x, y = np.ascontiguousarray(cells.T, np.float32)
    return Surface(points_m, normals, cells, places(x, y), numbers, depth_m, cell_m, turn)


@compiled
def _find_tangents(
    depth_m: Floats, rays: Floats, range_m: float, reach_m: float, cell_m: float
) -> tuple[Floats, Floats]:
    """Return images of the points (0 for none) and of the steps across and down that stay on one surface."""
    height, width = depth_m.shape
    points, tangents = np.zeros((height, width, 3), np.float32), np.zeros((height, width, 6), np.float32)
    for y in range(1, height):
        for x in range(1, width):
            z = depth_m[y, x]
            if z == 0 or abs(z - range_m) > reach_m:
                continue
            for axis in range(2):
                points[y, x, axis] = z * (rays[0, axis] + x * rays[1, axis] + y * rays[2, axis])
            points[y, x, 2] = z
            for first, last_y, last_x in ((0, y, x - 1), (3, y - 1, x)):
                last_z = points[last_y, last_x, 2]
                if last_z and abs(z - last_z) < STEEPEST_SLOPE * cell_m + DEPTH_NOISE_M:
                    for axis in range(3):
                        step = points[y, x, axis] - points[last_y, last_x, axis]
                        tangents[y, x, first + axis] += step
                        tangents[last_y, last_x, first + axis] += step
    for y in range(height):
        for x in range(width):
            if tangents[y, x, 0] == 0 or tangents[y, x, 4] == 0:
                points[y, x, 2] = 0
    return points, tangents


@compiled
def _find_normals(
    image: Floats, tangents: Floats, rays: Floats
) -> tuple[Floats, Floats, NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    height, width, _ = image.shape
    points, normals = np.empty((height * width, 3), np.float32), np.empty((height * width, 3), np.float32)
    cells, numbers = np.empty((height * width, 2), np.int32), np.empty((height, width), np.int32)
    ray_x = rays[0, 0] + (width * rays[1, 0] + height * rays[2, 0]) / 2
    ray_y = rays[0, 1] + (width * rays[1, 1] + height * rays[2, 1]) / 2
    count = 0
    for y in range(height):
        for x in range(width):
            numbers[y, x] = -1
            if image[y, x, 2] == 0:
                continue
            ux, uy, uz = tangents[y, x, 0], tangents[y, x, 1], tangents[y, x, 2]
            vx, vy, vz = tangents[y, x, 3], tangents[y, x, 4], tangents[y, x, 5]
            nx, ny, nz = _facing(ray_x, ray_y, vy * uz - vz * uy, vz * ux - vx * uz, vx * uy - vy * ux)
            scale = 1 / math.sqrt(nx * nx + ny * ny + nz * nz + 1e-60)
            normals[count, 0], normals[count, 1], normals[count, 2] = nx * scale, ny * scale, nz * scale
            point = _facing(ray_x, ray_y, image[y, x, 0], image[y, x, 1], image[y, x, 2])
            points[count, 0], points[count, 1], points[count, 2] = point
            cells[count, 0], cells[count, 1], numbers[y, x] = x, y, count
            count += 1
    turn = np.eye(3)
    for axis in range(3):
        turn[0, axis], turn[1, axis], turn[2, axis] = _facing(ray_x, ray_y, turn[0, axis], turn[1, axis], turn[2, axis])
    return points[:count], normals[:count], cells[:count], numbers, turn


@compiled
def _facing(ray_x: float, ray_y: float, x: float, y: float, z: float) -> tuple[float, float, float]:
    """Turn a vector by the least rotation that takes the ray (x, y, 1) to the optical axis."""
    cosine = 1 / math.sqrt(1 + ray_x * ray_x + ray_y * ray_y)
    along = cosine * (ray_x * x + ray_y * y + z)
    shift = (along + z) * (cosine / (1 + cosine))
    return x - ray_x * shift, y - ray_y * shift, along
