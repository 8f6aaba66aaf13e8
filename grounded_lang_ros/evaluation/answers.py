"""A table that says which objects each word is true of."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import SentenceError, SettingError, SourceError
from ..features.contract import KINDS, Kind
from ..language import parse
from ..language.claims import said_in
from ..sources.datasets.descriptions import check_language
from ..sources.datasets.text_files import line_error, read_text

ANSWER_COLUMNS = ("language", "word", "yes")
_KINDS: dict[str, Kind | None] = {"": None, "colour": "color", **{kind: kind for kind in KINDS}}

# From a row to the objects that its word is true of, and those that are disputed.
RowReader = Callable[[dict[str, str]], tuple[frozenset[str], frozenset[str]]]


@dataclass(frozen=True)
class GroundTruth:
    """Which objects a word is true of. It is false of every object that is in neither set."""

    language: str
    form: str
    kind: Kind | None
    yes: frozenset[str]
    disputed: frozenset[str] = frozenset()  # not scored


def read_answers(path: Path, object_ids: Collection[str]) -> list[GroundTruth]:
    """Read the columns language, word, yes and, if present, kind and disputed. Objects are separated by spaces."""
    ids_by_name: dict[str, set[str]] = {}
    for object_id in object_ids:
        for name in (object_id, object_id.rpartition("/")[2]):
            ids_by_name.setdefault("_".join(name.casefold().split()), set()).add(object_id)

    def objects(cell: str) -> frozenset[str]:
        found = {name: ids_by_name.get(name.casefold(), set()) for name in cell.split()}
        for name, ids in found.items():
            if len(ids) != 1:
                raise SettingError(f"{name!r} names {len(ids)} of the objects that have views: write one's id in full")
        return frozenset().union(*found.values())

    return read_word_table(path, ANSWER_COLUMNS, lambda row: (objects(row["yes"]), objects(row.get("disputed", ""))))


def read_word_table(path: Path, columns: Sequence[str], objects_of: RowReader) -> list[GroundTruth]:
    """Read a table with a row for each word."""
    answers: dict[tuple[str, str], GroundTruth] = {}
    for number, row in _rows(path, columns):
        try:
            answer = _answer(row, objects_of)
        except (SentenceError, SettingError) as error:
            raise line_error(path, number, str(error)) from error
        if answers.setdefault((answer.language, answer.form), answer) != answer:
            raise line_error(path, number, f"{answer.form!r} already has other answers: give a word one row")
    return list(answers.values())


def single_word(text: str, language: str) -> str:
    """Return the form of the one word in `text`; empty if there are more, or none."""
    terms = said_in(parse(text, language).acts).terms
    return terms[0].form if len(terms) == 1 and not terms[0].negated else ""


def _rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    text = read_text(path)
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
        except csv.Error as error:
            raise line_error(path, reader.line_num, str(error)) from error
        for place, (_, cells) in enumerate(rows):
            header = [cell.casefold() for cell in cells]
            if set(header).issuperset(columns):
                for number, row in rows[place + 1 :]:
                    if any(row[len(header) :]):
                        raise line_error(path, number, "there are more cells than columns: separate names by spaces")
                    yield number, dict(zip(header, row + [""] * len(header), strict=False))
                return
    raise SourceError(f"{path} needs a header with the columns {', '.join(columns)}")


def _answer(row: dict[str, str], objects_of: RowReader) -> GroundTruth:
    language, kind = check_language(row["language"]), row.get("kind", "").casefold()
    yes, disputed = objects_of(row)
    if not language or not yes:
        raise SettingError("a word needs its language, and at least one object that it is true of")
    if kind not in _KINDS:
        raise SettingError(f"the kind is {kind!r}: choose colour, shape or object, or leave it empty")
    if not (form := single_word(row["word"], language)):
        raise SettingError(f"{row['word']!r} is not one word that can be taught")
    return GroundTruth(language, form, _KINDS[kind], yes, disputed)
