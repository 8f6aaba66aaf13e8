"""The usual recipe for masks, as the peer of `find_objects`: 5 mm voxels, a RANSAC plane, DBSCAN at 1 cm.

`python -m benchmarks.accuracy masks --open3d` scores it, and `python -m benchmarks frames` times it. Open3D needs
Debian's libusb-1.0-0, libgl1 and libegl1.
"""

from __future__ import annotations

import numpy as np
import open3d
from numpy.typing import NDArray

from grounded_lang_ros import Camera

VOXEL_M = 0.005
PLANE_M = 0.01
CLUSTER_M = 0.01
MAX_RANGE_M = 2.5
MIN_VOXELS = 50


def open3d_masks(depth_mm: NDArray[np.uint16], camera: Camera) -> NDArray[np.int32]:
    """Return a label for each pixel: 0 for the background, and the objects from 1."""
    open3d.utility.random.seed(0)
    rows, columns = np.nonzero((depth_mm > 0) & (depth_mm < 1000 * MAX_RANGE_M))
    z = depth_mm[rows, columns] / 1000
    points = np.column_stack([(columns - camera.cx) / camera.fx * z, (rows - camera.cy) / camera.fy * z, z])
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points)).voxel_down_sample(VOXEL_M)
    plane, _ = cloud.segment_plane(PLANE_M, ransac_n=3, num_iterations=200)
    plane = plane * np.sign(plane[3])
    above = cloud.select_by_index(np.flatnonzero(np.asarray(cloud.points) @ plane[:3] + plane[3] > PLANE_M))
    labels = np.zeros(depth_mm.shape, np.int32)
    if above.is_empty():
        return labels
    clusters = np.asarray(above.cluster_dbscan(CLUSTER_M, min_points=5)) + 1
    clusters[np.bincount(clusters)[clusters] < MIN_VOXELS] = 0

    # Each raised pixel takes the cluster of its voxel.
    corner = points.min(axis=0) - VOXEL_M / 2
    voxels, raised = _voxel_keys(np.asarray(above.points), corner), points @ plane[:3] + plane[3] > PLANE_M
    order, pixels = voxels.argsort(), _voxel_keys(points[raised], corner)
    found = order[np.searchsorted(voxels[order], pixels).clip(max=len(order) - 1)]
    labels[rows[raised], columns[raised]] = clusters[found] * (voxels[found] == pixels)
    return labels


def _voxel_keys(points: NDArray[np.float64], corner: NDArray[np.float64]) -> NDArray[np.int64]:
    return ((points - corner) / VOXEL_M).astype(np.int64) @ (1 << 40, 1 << 20, 1)
