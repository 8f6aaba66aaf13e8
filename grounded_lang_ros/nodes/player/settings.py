"""The parameters of the player node."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from ...settings import setting
from ...sources.camera.settings import CameraSettings

# Whatever checks a parameter file imports this module, and should not have to wait for the readers' libraries.
if TYPE_CHECKING:
    from ...sources.bags import BagReader


@dataclass(frozen=True)
class PlayerSettings(CameraSettings):
    bag: str = setting("", "A ROS 1 or ROS 2 bag: a file, or a folder of them.")
    rate: float = setting(1.0, "The speed of play. A lesson goes no faster than the nodes can follow.", 0.01, 1000.0)
    loop: bool = setting(False, "Play the frames again and again. Sentences are said only the first time.")
    clock: bool = setting(False, "Publish the bag's time on /clock, for nodes with use_sim_time.")
    bag_camera: str = setting("", "Where the bag holds several cameras, a part of the topic names of one.")
    patience_s: float = setting(60.0, "How long a lesson waits for a frame's detections, or a reply.", 0.1, 3600.0)

    def read_bag(self, path: str | Path, warn: Callable[[str], object]) -> BagReader:
        from ...sources.bags import BagReader

        of_camera = {field.name: getattr(self, field.name) for field in fields(CameraSettings)}
        return BagReader(path, self.bag_camera, warn=warn, **of_camera)
