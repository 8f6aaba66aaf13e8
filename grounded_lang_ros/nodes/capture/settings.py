"""The parameters of the capture node."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...errors import SettingError
from ...settings import setting
from ...sources.camera.settings import CameraSettings
from ...sources.camera.topics import PRESETS, CameraTopics

# Whatever checks a parameter file imports this module, and should not have to wait for the readers' libraries.
if TYPE_CHECKING:
    from ...sources.camera.frames import FrameDecoder

_TOPIC_NAME = re.compile(r"(~?/)?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)


@dataclass(frozen=True)
class CaptureSettings(CameraSettings):
    camera: str = setting("", "A driver's preset. Empty: the node's own topic names.", choices=("", *PRESETS))
    find_camera: bool = setting(True, "With no preset, remapping or publisher, use the only RGB-D camera in sight.")
    prefer_compressed: bool = setting(False, "Take compressed images even where raw ones are offered, as over Wi-Fi.")
    target_frame: str = setting("", "The tf frame of poses and workspace limits. Empty: the camera's. Needs tf2_ros.")
    label_topic: str = setting("", "Another segmenter's label images, to use as masks. Empty: capture makes its own.")
    max_label_delay_s: float = setting(5.0, "How long a frame waits for its label image.", 0.1, 600.0)
    label_buffer_mb: int = setting(512, "The most memory that frames may take while they wait for labels.", 1, 65536)
    autostart: bool = setting(True, "Become active at once, without a lifecycle manager.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.label_topic and not _TOPIC_NAME.fullmatch(self.label_topic):
            raise SettingError(f"label_topic is {self.label_topic!r}: give a topic's name, such as /segmenter/labels")

    def decoder(self, topics: CameraTopics) -> FrameDecoder:
        from ...sources.camera.frames import FrameDecoder

        return FrameDecoder(topics, self)
