"""A table that says which objects each word is true of."""

from __future__ import annotations

import csv
import io
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import SentenceError, SettingError, SourceError
from ..features.contract import KINDS, Kind
from ..language import parse
from ..sources.descriptions import check_language
from ..sources.text_files import line_error, read_text

REQUIRED_COLUMNS = ("language", "word", "yes")
_KINDS: dict[str, Kind | None] = {"": None, "colour": "color", **{kind: kind for kind in KINDS}}


@dataclass(frozen=True)
class Answer:
    """The word is false of every object that is in neither set."""

    language: str
    form: str
    kind: Kind | None
    yes: frozenset[str]
    disputed: frozenset[str]  # not scored


def read_answers(path: Path, object_ids: Collection[str]) -> list[Answer]:
    """Read the columns language, word, yes and, if present, kind and disputed. Objects are separated by spaces."""
    ids_by_name: dict[str, set[str]] = {}
    for object_id in object_ids:
        for name in (object_id, object_id.rpartition("/")[2]):
            ids_by_name.setdefault("_".join(name.casefold().split()), set()).add(object_id)
    answers: dict[tuple[str, str], Answer] = {}
    for number, row in _rows(path):
        try:
            answer = _answer(row, ids_by_name)
        except (SentenceError, SettingError) as error:
            raise line_error(path, number, str(error)) from error
        if answers.setdefault((answer.language, answer.form), answer) != answer:
            raise line_error(path, number, f"{answer.form!r} already has other answers: give a word one row")
    return list(answers.values())


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    text = read_text(path)
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
        except csv.Error as error:
            raise line_error(path, reader.line_num, str(error)) from error
        for place, (_, cells) in enumerate(rows):
            header = [cell.casefold() for cell in cells]
            if set(header).issuperset(REQUIRED_COLUMNS):
                for number, row in rows[place + 1 :]:
                    if any(row[len(header) :]):
                        raise line_error(path, number, "there are more cells than columns: separate objects by spaces")
                    yield number, dict(zip(header, row + [""] * len(header), strict=False))
                return
    raise SourceError(f"{path} needs a header with the columns {', '.join(REQUIRED_COLUMNS)}")


def _answer(row: dict[str, str], ids_by_name: dict[str, set[str]]) -> Answer:
    def objects(column: str) -> frozenset[str]:
        found = {name: ids_by_name.get(name.casefold(), set()) for name in row.get(column, "").split()}
        for name, ids in found.items():
            if len(ids) != 1:
                raise SettingError(f"{name!r} names {len(ids)} of the objects that have views: write one's id in full")
        return frozenset().union(*found.values())

    language, kind = check_language(row["language"]), row.get("kind", "").casefold()
    if not language or not row["yes"]:
        raise SettingError("a word needs its language, and at least one object that it is true of")
    if kind not in _KINDS:
        raise SettingError(f"the kind is {kind!r}: choose colour, shape or object, or leave it empty")
    terms = [term for clause in parse(row["word"], language).clauses for term in clause]
    if len(terms) != 1 or terms[0].negated:
        raise SettingError(f"{row['word']!r} is not one word that can be taught")
    return Answer(language, terms[0].form, _KINDS[kind], objects("yes"), objects("disputed"))
