"""What counts as an object. Lengths are in metres, so one set serves every camera."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import SettingError
from ..settings import Settings, setting


@dataclass(frozen=True)
class PerceptionSettings(Settings):
    min_range_m: float = setting(0.1, "Nearer depth is ignored.", 0.0, 60.0)
    max_range_m: float = setting(2.5, "Farther depth is ignored.", 0.1, 60.0)
    min_height_m: float = setting(0.008, "Flatter things are part of the table. Depth noise raises it.", 0.002, 1.0)
    min_size_m: float = setting(0.015, "Things that show less than a square of this side are ignored.", 0.0, 1.0)
    max_size_m: float = setting(0.6, "Longer or taller things are furniture.", 0.02, 10.0)
    workspace_min_m: tuple[float, ...] = setting(
        (-100.0, -100.0, -100.0), "Lowest x, y, z of an object's centre, in the target frame or else the camera's."
    )
    workspace_max_m: tuple[float, ...] = setting(
        (100.0, 100.0, 100.0), "Highest x, y, z of an object's centre, in the target frame or else the camera's."
    )
    keep_hidden_s: float = setting(5.0, "How long an object that is hidden or out of view keeps its id.", 0.0, 3600.0)
    settle_s: float = setting(0.3, "How long an object must rest after moving to count as still.", 0.0, 60.0)

    def __post_init__(self) -> None:
        super().__post_init__()
        for low, high in (("min_range_m", "max_range_m"), ("min_size_m", "max_size_m")):
            if getattr(self, low) >= getattr(self, high):
                raise SettingError(f"{low} is {getattr(self, low)}: it must be below {high}, {getattr(self, high)}")
        lows, highs = self.workspace_min_m, self.workspace_max_m
        if len(lows) != 3 or len(highs) != 3 or not all(low < high for low, high in zip(lows, highs, strict=True)):
            raise SettingError(
                f"workspace_min_m is {lows} and workspace_max_m is {highs}: give x, y, z for each, the first lower"
            )
