"""Ids that stay with their objects."""

from __future__ import annotations

import math
import uuid
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from ..camera import Camera
from .scene import DEFAULTS, look
from .settings import PerceptionSettings
from .track import Track


class Tracker:
    def __init__(self, settings: PerceptionSettings = DEFAULTS) -> None:
        self.settings = settings
        self._tracks: list[Track] = []

    def reset(self) -> None:
        self._tracks = []

    def update(
        self,
        color: NDArray[Any],
        depth: NDArray[Any],
        camera: Camera,
        time_s: float,
        camera_to_target: NDArray[Any] | None = None,
    ) -> list[Track]:
        tracks = []
        for view in (s.view for s in look(color, depth, camera, self.settings).sightings):
            assert view.box
            near = [old for old in self._tracks if math.dist(old.box.center_m, view.box.center_m) < 0.03]
            if near:
                self._tracks.remove(near[0])
                tracks.append(replace(near[0], view=view, box=view.box))
            else:
                tracks.append(Track(uuid.uuid4().hex[:12], view, view.box, view.reduced(), 1, True, 0))
        self._tracks = list(tracks)
        return tracks
