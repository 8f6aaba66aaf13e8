"""What one camera saw in one frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..perception.track import Gesture, Track
from .status import Status


@dataclass(frozen=True, eq=False)
class TrackedFrame:
    source: str  # names the camera
    stamp_ns: int
    frame_id: str
    pose_frame: str
    size: tuple[int, int]  # width, height
    tracks: Sequence[Track]
    status: Status = field(default_factory=Status)
    camera_to_frame: NDArray[np.float64] | None = None  # a 4x4, where `pose_frame` is not the camera's optical frame
    gesture: Gesture = field(default_factory=Gesture)
