"""What a camera's messages do not say of themselves. Capture, the player and the bag reader share these."""

from __future__ import annotations

from dataclasses import dataclass

from ...settings import Settings, setting


@dataclass(frozen=True)
class CameraSettings(Settings):
    assume_registered: bool = setting(False, "Take depth as registered to colour, even though their frame ids differ.")
    depth_scale_m: float = setting(
        0.0, "Metres in one unit of depth, such as 0.0001. Zero: integers are millimetres and floats metres.", 0.0, 1.0
    )
    frame_axes: str = setting(
        "auto",
        "The axes of the camera's frame id: optical has z forward, and body has x forward, as in Gazebo.",
        choices=("auto", "optical", "body"),
    )
