"""CSV that a spreadsheet opens as text, whatever people typed."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

# Text that already starts with guards gets one more, so that `unguard` gives back exactly what was written.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def write_csv(target: Path | str | TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table. A text cell that would run as a formula gets a leading apostrophe."""
    if isinstance(target, Path | str):
        # Without the byte order mark, Excel shows accents and Devanagari as rubbish.
        with Path(target).open("w", encoding="utf-8-sig", newline="") as file:
            write_csv(file, header, rows)
        return
    # Quoting all text keeps it in one cell where the spreadsheet also splits at semicolons.
    writer = csv.writer(target, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_guard, header))
    writer.writerows(map(_guard, row) for row in rows)


def unguard(cell: str) -> str:
    """Return the text that `write_csv` was given for this cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
