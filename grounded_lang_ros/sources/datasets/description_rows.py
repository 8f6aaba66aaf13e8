"""A description file's text -> rows of named cells.

There are two layouts. A table has a header that names its columns, and follows CSV's quoting. The
authors' lines are `class/instance,text` with no quoting at all, so commas and quotes are text.
"""

from __future__ import annotations

import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .text_files import line_error, read_text

# Where a header has several names for one column, as "id" beside "object", the earliest here counts.
COLUMN_NAMES = {
    "object": (
        *("objectid", "object", "objectname", "classinstance", "instance", "objeto", "वस्तु"),
        *("folder", "item", "name", "nombre", "filename", "file", "image", "id"),
    ),
    "text": (
        *("text", "description", "descriptions", "sentence", "caption"),
        *("texto", "descripción", "descripcion", "विवरण"),
    ),
    "language": ("language", "lang", "idioma", "भाषा"),
    "speaker": ("speaker", "speakerid", "describer", "worker", "workerid", "hablante", "वक्ता"),
    "class": ("class", "category"),
    "prompted": ("prompted",),
    "forgotten": ("forgotten",),
    "uid": ("uid",),
    "settles": ("settles",),
}
SEPARATORS = ",;\t"
MAX_LINES_ABOVE_HEADER = 50
_AUTHORS_ID = re.compile(r"[^\W\d][\w-]*/[\w-]+")
_TWO_COLUMNS = {"object": 0, "text": 1}

Numbered = list[tuple[int, str]]
Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class _Layout:
    separator: str
    columns: dict[str, int]
    header: tuple[str, ...] = ()
    header_number: int = 0


class _QuoteError(Exception):
    """Holds the number of the line where a row starts whose quotes do not pair up."""


def read_rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Return the line number and the cells, by the keys of `COLUMN_NAMES`, of each row that is not empty."""
    lines = list(enumerate(io.StringIO(read_text(path), newline=""), 1))
    for number, line in lines:
        if "\0" in line:
            raise line_error(path, number, "this is not plain text (it holds a NUL): save it as CSV in UTF-8")
    layout = _find_header(path, lines)
    if layout:
        lines = lines[layout.header_number :]
    else:
        lines = [(number, line) for number, line in lines if not line.lstrip().startswith("#")]
        layout = _Layout(_commonest_separator(lines), _TWO_COLUMNS)
    rows = _split(path, lines, layout)
    return [(number, _named(path, number, cells, layout)) for number, cells in rows if _names(cells) != layout.header]


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(re.sub(r"[\s_/:*-]", "", unicodedata.normalize("NFKC", cell).casefold()) for cell in cells)


def _find_header(path: Path, lines: Numbered) -> _Layout | None:
    top = [(number, line[: csv.field_size_limit()]) for number, line in lines[: MAX_LINES_ABOVE_HEADER + 1]]
    half_header = None
    for (number, line), separator in itertools.product(top, SEPARATORS):
        names = _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        found = {role: [name for name in known if name in names] for role, known in COLUMN_NAMES.items()}
        columns = {role: names.index(matches[0]) for role, matches in found.items() if matches}
        if "object" in columns and "text" in columns:
            if len(found["text"]) > 1 or any(names.count(names[index]) > 1 for index in columns.values()):
                raise line_error(path, number, "two columns have the same meaning: rename or remove one")
            if names[columns["object"]] != "instance":
                columns.pop("class", None)
            _refuse_rows_above(path, top[: number - 1], separator, columns["object"])
            return _Layout(separator, columns, names, number)
        if len(columns) > 1 or (number == 1 and columns.get("object") == 0):
            half_header = half_header or (number, "text" if "object" in columns else "object")
    if half_header:
        raise line_error(path, half_header[0], f'the header has no column "{half_header[1]}": add or rename one')
    return None


def _refuse_rows_above(path: Path, lines: Numbered, separator: str, object_column: int) -> None:
    """Sorting a sheet can move its header down, and the rows above it must not pass for a title."""
    for number, line in lines:
        cells = [cell.strip(' "\r\n') for cell in line.split(separator)]
        if len(cells) > max(object_column, 1) and _AUTHORS_ID.fullmatch(cells[object_column]):
            raise line_error(path, number, "this description is above the header: move the header to the top")


def _commonest_separator(lines: Numbered) -> str:
    firsts = Counter(match[0] for _, line in lines if (match := re.search(f"[{SEPARATORS}]", line)))
    return max(SEPARATORS, key=firsts.__getitem__)


def _split(path: Path, lines: Numbered, layout: _Layout) -> Rows:
    """Split as CSV, unless the lines can only be the authors'."""
    may_be_unquoted = layout.columns == _TWO_COLUMNS and not any(layout.header[2:])
    may_be_unquoted &= not any(line.startswith('"') for _, line in lines)
    try:
        rows = _split_csv(lines, layout.separator)
    except _QuoteError as error:
        if not may_be_unquoted:
            cause = 'a quote is not closed: put the whole cell in quotes, and write a quote inside it as ""'
            raise line_error(path, error.args[0], cause) from error
    else:
        _refuse_unnamed_columns(path, rows, dict(lines), layout)
        # A spreadsheet gives every row the same number of cells.
        if not may_be_unquoted or len({len(cells) for _, cells in rows}) <= 1:
            return rows
    filled = [(number, line) for number, line in lines if line.replace(layout.separator, "").strip()]
    return [(number, _tidy(line.split(layout.separator, 1))) for number, line in filled]


def _split_csv(lines: Numbered, separator: str) -> Rows:
    reader = csv.reader((line for _, line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    rows: Rows = []
    while reader.line_num < len(lines):
        start, number = reader.line_num, lines[reader.line_num][0]
        try:
            cells = next(reader)
        except csv.Error as error:
            raise _QuoteError(number) from error
        spanned = [line for _, line in lines[start : reader.line_num]]
        # Where every cell is quoted, as in an export, the spaces and line breaks in them are meant.
        if not (spanned[0].startswith('"') and f'"{separator}"' in "".join(spanned)):
            # Two stray quotes pair up, and would swallow the rows between them.
            if any(_starts_like(line, cells[0], separator) for line in spanned[1:]):
                raise _QuoteError(number)
            cells = _tidy(cells)
        if any(cell.strip() for cell in cells):
            rows.append((number, cells))
    return rows


def _tidy(cells: list[str]) -> list[str]:
    """Drop the differences that nobody sees: macOS's split accents, no-break spaces, a joined file's BOM."""
    return [unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\ufeff", "").strip() for cell in cells]


def _starts_like(line: str, first_cell: str, separator: str) -> bool:
    """Say whether a line starts with an id: the authors' kind, a numbered name, or the row's own."""
    start, found, _ = line.partition(separator)
    return bool(found and (start == first_cell or _AUTHORS_ID.fullmatch(start) or re.fullmatch(r"[\w-]+\d", start)))


def _refuse_unnamed_columns(path: Path, rows: Rows, lines: dict[int, str], layout: _Layout) -> None:
    """Cells after the last column are more of its text only where they look so: a space follows a comma in prose."""
    text_column, separator = layout.columns["text"], layout.separator
    is_table = separator != "," or path.suffix.lower() in (".csv", ".tsv")
    if text_column < len(layout.header) - 1 or (path.suffix.lower() == ".conf" and not is_table):
        return
    longer = [number for number, cells in rows if any(cells[text_column + 1 :])]
    # In a table that is typed with a space after every separator, that space tells nothing.
    mostly_longer = 2 * len(longer) > len(rows)
    like_cells = [
        number
        for number in longer
        if not (parts := lines[number].rstrip(f"{separator} \r\n").split(separator))[-1][:1].isspace()
        or (mostly_longer and len(parts) > 1 and parts[1][:1].isspace())
    ]
    looks_like_columns = bool(longer) and 2 * len(like_cells) >= len(longer)
    if is_table and not layout.header:
        if looks_like_columns or (longer and len(longer) == len(rows)):
            cause = (
                "there are over two columns and no header: name them in a first row (object, text, language, "
                f"speaker), or put text that holds {separator!r} in quotes"
            )
            raise line_error(path, (like_cells or longer)[0], cause)
    elif looks_like_columns and 2 * sum(len(cells) > text_column + 1 for _, cells in rows) > max(len(rows), 2):
        raise line_error(path, like_cells[0], _unnamed_cell(separator))


def _unnamed_cell(separator: str) -> str:
    return f"a cell's column has no name: name it in the header, or put text that holds {separator!r} in quotes"


def _named(path: Path, number: int, cells: list[str], layout: _Layout) -> dict[str, str]:
    text_column = layout.columns["text"]
    if len(cells) <= max(text_column, layout.columns["object"]):
        raise line_error(path, number, f"an object and its text are needed, with {layout.separator!r} between them")
    if text_column >= len(layout.header) - 1:
        # Text in the last column was split at its commas, if it was typed without quotes.
        cells = [*cells[:text_column], ", ".join(filter(None, cells[text_column:]))]
    elif any(cell and not name for cell, name in list(itertools.zip_longest(cells, layout.header))[text_column:]):
        raise line_error(path, number, _unnamed_cell(layout.separator))
    return {role: cells[index] for role, index in layout.columns.items() if index < len(cells)}
