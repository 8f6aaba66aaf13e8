"""The parameters of the capture and player nodes."""

from __future__ import annotations

from dataclasses import dataclass

from ..settings import Settings, setting
from ..sources.frames import FrameDecoder
from ..sources.topics import PRESETS, CameraTopics

_ASSUME_REGISTERED = "Take depth as registered to colour, even though their frame ids differ."


@dataclass(frozen=True)
class CaptureSettings(Settings):
    camera: str = setting("", "A driver's preset. Empty: the node's own topic names.", choices=("", *PRESETS))
    find_camera: bool = setting(True, "With no preset, remapping or publisher, use the only RGB-D camera in sight.")
    prefer_compressed: bool = setting(False, "Take compressed images even where raw ones are offered, as over Wi-Fi.")
    assume_registered: bool = setting(False, _ASSUME_REGISTERED)
    target_frame: str = setting("", "The tf frame of poses and workspace limits. Empty: the camera's. Needs tf2_ros.")
    autostart: bool = setting(True, "Become active at once, without a lifecycle manager.")

    def decoder(self, topics: CameraTopics) -> FrameDecoder:
        return FrameDecoder(topics.rectified, self.assume_registered)


@dataclass(frozen=True)
class PlayerSettings(Settings):
    bag: str = setting("", "A ROS 1 or ROS 2 bag: a file, or a folder of them.")
    rate: float = setting(1.0, "The speed of play. A lesson goes no faster than the nodes can follow.", 0.01, 1000.0)
    loop: bool = setting(False, "Play the frames again and again. Sentences are said only the first time.")
    clock: bool = setting(False, "Publish the bag's time on /clock, for nodes with use_sim_time.")
    bag_camera: str = setting("", "Where the bag holds several cameras, a part of the topic names of one.")
    assume_registered: bool = setting(False, _ASSUME_REGISTERED)
    patience_s: float = setting(60.0, "How long a lesson waits for a frame's detections, or a reply.", 0.1, 3600.0)
