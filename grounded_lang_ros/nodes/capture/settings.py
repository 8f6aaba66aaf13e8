"""The parameters of the capture node."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...settings import setting
from ...sources.camera.settings import CameraSettings
from ...sources.camera.topics import PRESETS, CameraTopics

# Whatever checks a parameter file imports this module, and should not have to wait for the readers' libraries.
if TYPE_CHECKING:
    from ...sources.camera.frames import FrameDecoder


@dataclass(frozen=True)
class CaptureSettings(CameraSettings):
    camera: str = setting("", "A driver's preset. Empty: the node's own topic names.", choices=("", *PRESETS))
    find_camera: bool = setting(True, "With no preset, remapping or publisher, use the only RGB-D camera in sight.")
    prefer_compressed: bool = setting(False, "Take compressed images even where raw ones are offered, as over Wi-Fi.")
    target_frame: str = setting("", "The tf frame of poses and workspace limits. Empty: the camera's. Needs tf2_ros.")
    autostart: bool = setting(True, "Become active at once, without a lifecycle manager.")

    def decoder(self, topics: CameraTopics) -> FrameDecoder:
        from ...sources.camera.frames import FrameDecoder

        return FrameDecoder(topics, self)
