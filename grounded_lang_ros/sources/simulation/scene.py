"""What each pixel sees, and how it is lit."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .room import SimulatedTable
from .solid import Floats, Solid, Triple, column, unit
from .viewpoint import Rays, Viewpoint, Window

TO_LAMP = unit(column((-0.5, -0.32, 0.8)))
LAMP_LIGHT = 0.66
ROOM_LIGHT = 0.48
# How far a shadow's edge spreads for each metre from what casts it.
PENUMBRA = 0.16
SHADOW_STEPS = 10
# How far a body dims the room's light on what is near it.
CONTACT_M = 0.02


class RayCast:
    """Images of the nearest surface in the table's frame. `owner` counts solids from 1; the room is 0."""

    def __init__(self, solids: Sequence[Solid], table: SimulatedTable, viewpoint: Viewpoint, rays: Rays) -> None:
        self._solids, self._viewpoint, self._rays = solids, viewpoint, rays
        self._eye = viewpoint.position_m
        self._directions = np.tensordot(viewpoint.rotation, rays.directions, 1)
        self._reach, self._normals, self._rgb = table.trace(self._eye, self._directions)
        self.owner = np.zeros(self._reach.shape, np.int32)
        for number, solid in enumerate(solids, 1):
            self._draw(solid, number)
        self._points = self._eye[..., None] + self._directions * self._reach

    @property
    def depth_m(self) -> Floats:
        return self._reach * self._rays.directions[2]

    @property
    def on_table(self) -> Floats:
        return (self.owner == 0) & (abs(self._points[2]) < CONTACT_M)

    @property
    def facing(self) -> Floats:
        """The cosine of the angle at which each ray meets its surface."""
        return -(self._normals * self._directions).sum(axis=0)

    def radiance(self, lamp: Triple) -> Floats:
        """Return the linear light that reaches each pixel, as height x width x RGB, with white at 1."""
        direct = np.tensordot(TO_LAMP[:, 0], self._normals, 1).clip(0)
        ambient = 0.86 + 0.14 * self._normals[2]
        for solid in self._solids:
            self._cast_shadow(solid, direct, ambient)
        light = self._rgb * self._rgb * ((LAMP_LIGHT * direct + ROOM_LIGHT * ambient) / 255**2)
        light[:, self.owner > 0] += self._highlights(direct)
        return np.dstack([channel * float(strength) for channel, strength in zip(light, lamp, strict=True)])

    def _pixels(self, window: Window, *images: Floats) -> list[Floats]:
        return [image[(slice(None), *window)].reshape(3, -1) for image in images]

    def _window(self, points: Floats) -> Window:
        return self._rays.window(self._viewpoint.in_camera(points))

    def _draw(self, solid: Solid, number: int) -> None:
        window = self._window(solid.corners())
        (directions,) = self._pixels(window, self._directions)
        reach = solid.trace(self._eye, directions)
        nearer = reach < self._reach[window].ravel()
        points = solid.own(self._eye + directions[:, nearer] * reach[nearer])
        seen = nearer.reshape(self._reach[window].shape)
        self._reach[window][seen] = reach[nearer]
        self.owner[window][seen] = number
        self._normals[(slice(None), *window)][:, seen] = solid.normals(points)
        self._rgb[(slice(None), *window)][:, seen] = solid.paint(points)

    def _cast_shadow(self, solid: Solid, direct: Floats, ambient: Floats) -> None:
        corners = solid.corners(CONTACT_M)
        on_table = corners - TO_LAMP * (corners[2].clip(0) / TO_LAMP[2])
        window = self._window(np.hstack([corners, on_table]))
        points, normals = self._pixels(window, self._points, self._normals)
        # What lies under the table is in the table's shade.
        above = points[2] > -CONTACT_M
        points, normals = solid.own(points), solid.rotation.T @ normals
        to_lamp = solid.rotation.T @ TO_LAMP
        near, far = solid.span(points, to_lamp, CONTACT_M)
        lit, open_sky = np.ones((2, near.size), np.float32)

        shaded = np.flatnonzero((near < far) & above & (direct[window].ravel() > 0))
        starts = points.take(shaded, axis=1) + 0.002 * normals.take(shaded, axis=1)
        lit[shaded] = _lamp_share(solid, starts, to_lamp, near[shaded], far[shaded])
        close = np.flatnonzero((near == 0) & (far > 0))
        open_sky[close] = _sky_share(solid, points.take(close, axis=1), normals.take(close, axis=1))
        direct[window] *= lit.reshape(direct[window].shape)
        ambient[window] *= open_sky.reshape(ambient[window].shape)

    def _highlights(self, direct: Floats) -> Floats:
        seen = self.owner > 0
        halfway = unit(TO_LAMP - self._directions[:, seen])
        gloss = np.array([0, *(solid.gloss for solid in self._solids)], np.float32)[self.owner[seen]]
        return gloss * direct[seen] * (halfway * self._normals[:, seen]).sum(axis=0).clip(0.5) ** 60


def _lamp_share(solid: Solid, starts: Floats, to_lamp: Floats, near: Floats, far: Floats) -> Floats:
    """Return how much of the lamp each point sees, judged by how narrowly its ray clears the solid."""
    clearance = np.ones_like(near)
    travelled = near + 0.002
    longest_step = (far - near) / 4
    for _ in range(SHADOW_STEPS):
        gap = solid.distance(starts + to_lamp * travelled)
        clearance = np.minimum(clearance, gap / np.minimum(PENUMBRA * travelled, CONTACT_M))
        travelled = travelled + np.minimum(np.maximum(gap, 0.004), longest_step)
    share = clearance.clip(0, 1)
    return share * share * (3 - 2 * share)


def _sky_share(solid: Solid, points: Floats, normals: Floats) -> Floats:
    share = np.ones(points.shape[1], np.float32)
    for lift_m in (CONTACT_M / 3, CONTACT_M):
        crowding = (1 - solid.distance(points + lift_m * normals) / lift_m).clip(0, 1)
        share *= 1 - 0.33 * crowding * crowding
    return share
