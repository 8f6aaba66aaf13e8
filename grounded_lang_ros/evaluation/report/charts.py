"""What the templates draw. Charts are HTML and SVG, so the browser sets their text, in any script."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...features.contract import Kind

KIND_NAMES: dict[Kind, str] = {"color": "colour", "shape": "shape", "object": "object"}


@dataclass(frozen=True)
class BarChart:
    """Scores from 0 to 1, with a bar for each series in each group."""

    title: str
    series: Sequence[str]
    groups: Mapping[str, Sequence[float | None]]


@dataclass(frozen=True)
class Matrix:
    """Values from 0 to 1, shaded."""

    title: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[float | None]]


@dataclass(frozen=True)
class LineChart:
    """Curves in the unit square."""

    title: str
    x_label: str
    y_label: str
    x_ticks: Mapping[float, str]
    curves: Mapping[str, Sequence[tuple[float, float]]]
    diagonal: bool = False
