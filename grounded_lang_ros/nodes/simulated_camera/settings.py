"""The parameters of the simulated camera."""

from __future__ import annotations

from dataclasses import dataclass

from ...settings import Settings, setting


@dataclass(frozen=True)
class SimulatedCameraSettings(Settings):
    rate_hz: float = setting(10.0, "Frames a second.", 1.0, 60.0)
    objects: int = setting(6, "How many things lie on each table.", 1, 10)
    seed: int = setting(0, "Picks the first table. Each new table takes the next number.", 0)
