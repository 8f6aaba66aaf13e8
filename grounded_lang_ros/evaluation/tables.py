"""A table of results, and its forms as text and as records."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

Cell = str | int | float | None


@dataclass(frozen=True)
class ResultTable:
    columns: Sequence[str]  # "group.name" where several share a heading
    rows: Sequence[Sequence[Cell]]

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each heading, with the number of columns under it."""
        headings = (column.rpartition(".")[0].replace("_", " ") for column in self.columns)
        return [(heading, len(list(run))) for heading, run in groupby(headings)]

    @property
    def names(self) -> list[str]:
        return [column.rpartition(".")[2].replace("_", " ") for column in self.columns]

    def records(self) -> list[dict[str, Any]]:
        """Return the rows for JSON, with each group of columns nested."""
        records = []
        for row in self.rows:
            record: dict[str, Any] = {}
            for column, cell in zip(self.columns, row, strict=True):
                group, _, name = column.rpartition(".")
                (record.setdefault(group, {}) if group else record)[name] = cell
            records.append(record)
        return records

    def text(self) -> str:
        lines = [self.names, *([show(cell) for cell in row] for row in self.rows)]
        widths = [max(map(_width, column)) + 2 for column in zip(*lines, strict=True)]
        remaining = iter(widths)
        spans = [sum(next(remaining) for _ in range(count)) for _, count in self.groups]
        heading = "".join(
            f"{name} ".ljust(span - 2, "-") + "  " if name else " " * span
            for (name, _), span in zip(self.groups, spans, strict=True)
        )
        body = (
            "".join(cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
            for line in lines
        )
        return "\n".join(line.rstrip() for line in (heading, *body) if line.strip())


def show(cell: Cell) -> str:
    return "–" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def _width(text: str) -> int:
    """Some Devanagari vowel signs sit on their consonant, and take no cell of a terminal."""
    return sum(unicodedata.category(character) != "Mn" for character in text)
