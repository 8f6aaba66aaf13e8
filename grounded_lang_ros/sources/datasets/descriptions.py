"""Description files: the authors' `class/instance,text` lines, or a table saved by a spreadsheet."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import SentenceError, SettingError, SourceError
from ...language import Description, check_text, languages
from ...language.parsing.sentences import likely_languages
from ...spreadsheet import unguard, write_csv
from .description_rows import read_rows
from .text_files import line_error

LANGUAGE_NAMES = {
    "en": ("english", "inglés", "ingles"),
    "es": ("spanish", "español", "espanol"),
    "fr": ("french", "français", "francais"),
    "hi": ("hindi", "हिन्दी", "हिंदी"),
}
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True)
class Line:
    """One description in a file. Identical lines are different people's, and all count."""

    object_id: str
    text: str
    language: str = ""  # empty where it is left to detection
    speaker: str = ""
    line_number: int = 0
    path: Path = Path()
    # As in `Description`. Only an exported memory has these.
    prompted: bool = False
    struck: frozenset[str] = frozenset()
    uid: str = ""
    settles: tuple[str, ...] = ()

    def description(self, time: float = 0.0) -> Description:
        said = (self.object_id, self.text, self.language, self.speaker, time)
        return Description(0, *said, self.prompted, self.struck, self.uid, self.path.name, self.settles)


def read_descriptions(path: Path | str, language: str | None = None) -> list[Line]:
    """Return a file's descriptions in order, or raise a `SourceError` with the file, line and cause.

    A line's language is its own cell's, else `language`, else the one that ends the file's name.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise SourceError(f'{path} is a workbook: save the sheet as CSV in UTF-8 ("CSV UTF-8" in Excel)')
    language = check_language(language) or language_in_name(path)
    rows = read_rows(path)
    # An object that nobody has described yet may have its row.
    lines = [_line(path, number, cells, language) for number, cells in rows if cells["text"].strip()]
    if not lines:
        raise SourceError(f"{path} holds no descriptions: each line needs an object and its text")
    return lines


def with_languages(lines: Sequence[Line], default: str = "en") -> list[Line]:
    """Detect what the lines do not state. One that fits several languages goes with most of the others of its file."""
    fitting = [(line.language,) if line.language else likely_languages(line.text) for line in lines]
    clear: dict[Path, Counter[str]] = defaultdict(Counter)
    for line, codes in zip(lines, fitting, strict=True):
        clear[line.path][codes[0]] += len(codes) == 1
    return [
        replace(line, language=max(codes, key=lambda code: (clear[line.path][code], code == default)))
        for line, codes in zip(lines, fitting, strict=True)
    ]


def write_descriptions(path: Path, descriptions: Iterable[Description]) -> None:
    rows = (
        (
            d.object_id,
            d.text,
            d.language,
            d.speaker,
            "yes" if d.prompted else "",
            " ".join(sorted(d.struck)),
            d.uid,
            " ".join(d.settles),
        )
        for d in descriptions
    )
    write_csv(path, ("object", "text", "language", "speaker", "prompted", "forgotten", "uid", "settles"), rows)


def check_language(language: str | None) -> str:
    """Return the code of a language as somebody typed it; empty for none."""
    code = _language_code(language or "")
    if code and code not in languages():
        raise SettingError(f"the language {language!r} is unknown: choose from {', '.join(languages())}")
    return code


def language_in_name(path: Path) -> str:
    """Return "es" for descriptions_es.conf or "Spanish (2).csv"; empty if the name does not end in a language."""
    code = _language_code(re.split(r"[\s_.(-]", path.stem.rstrip("0123456789()_- "))[-1])
    return code if code in languages() else ""


def _language_code(name: str) -> str:
    """Return "es" for "ES", "es-MX" or "Spanish"."""
    name = re.split(r"[\s_.-]", unicodedata.normalize("NFKC", name).casefold().strip())[0]
    return next((code for code, names in LANGUAGE_NAMES.items() if name in names), name)


def _line(path: Path, number: int, cells: dict[str, str], language: str) -> Line:
    cells = {role: unguard(cell) for role, cell in cells.items()}
    object_id = cells["object"]
    if not object_id.strip():
        raise line_error(path, number, "the text has no object: fill in its id, on every row")
    if cells.get("class") and "/" not in object_id:
        object_id = f"{cells['class']}/{object_id}"
    try:
        language = check_language(cells.get("language")) or language
        check_text(cells["text"], language)
    except (SettingError, SentenceError) as error:
        raise line_error(path, number, str(error)) from error
    prompted = cells.get("prompted", "").casefold() in ("yes", "true", "1")
    struck = frozenset(cells.get("forgotten", "").split())
    speaker, uid = cells.get("speaker", ""), cells.get("uid", "").strip()
    return Line(
        object_id,
        cells["text"],
        language,
        speaker,
        number,
        path,
        prompted,
        struck,
        uid,
        tuple(cells.get("settles", "").split()),
    )
