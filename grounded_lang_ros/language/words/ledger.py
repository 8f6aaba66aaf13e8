"""Descriptions as flat columns of numbers, which grow at the end and are cheap to copy."""

from __future__ import annotations

from array import array
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..contract import Description, TextSettings
from ..meaning import QUALITIES, Term
from .names import NameUse
from .vocabulary import Stem, Vocabulary

_GENDERS = {True: 1, False: -1, None: 0}
_KINDS = {kind: number for number, kind in enumerate(QUALITIES)}


class ReadDescription(NamedTuple):
    """A description, read."""

    description: Description
    language: str
    claims: tuple[Term, ...]
    length: int  # claims that are not function words
    correction: bool
    owner: str = ""  # whose the object was said to be
    disowned: bool = False
    definitions: tuple[Term, ...] = ()


class Numbering(dict):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        number = self[key] = len(self)
        return number


class Ledger:
    ROW_COLUMNS = ("id", "object", "language", "topic", "voice", "text", "length", "correction", "prompted", "settles")
    USE_COLUMNS = ("row", "form", "negated", "role", "gender", "kind", "modifies")

    def __init__(self, settings: TextSettings) -> None:
        self.settings = settings
        self.last_id: int | None = None
        self.objects, self.languages = Numbering(), Numbering()
        self.vocabularies: dict[str, Vocabulary] = {}
        self.forms: list[tuple[str, Stem]] = []
        self._form_numbers, self._topics, self._voices, self._texts = (Numbering() for _ in range(4))
        self.owners: dict[tuple[str, str], bool] = {}
        self.names: list[NameUse] = []
        self.definitions: list[tuple[int, str, Term]] = []  # each with its description's id and language
        self._rows, self._uses = array("q"), array("q")

    def append(self, line: ReadDescription) -> None:
        said, language = line.description, line.language
        if language not in self.vocabularies:
            self.vocabularies[language] = Vocabulary(language, self.settings)
        row, described = len(self._rows) // len(self.ROW_COLUMNS), self.objects[said.object_id]
        self.names += [NameUse(row, language, claim) for claim in line.claims if " " in claim.form]
        self.definitions += [(said.id, language, term) for term in line.definitions]
        for claim in (claim for claim in line.claims if " " not in claim.form):
            entry = self.vocabularies[language].count(claim.form, row, described)
            number = self._form_numbers[language, claim.form]
            if number == len(self.forms):
                self.forms.append((claim.form, entry))
            self._uses.extend(use_columns(row, number, claim))
        if line.owner:
            self.owners[line.owner, said.object_id] = not line.disowned
        self._rows.extend((said.id, described, self.languages[language], self._topics[described, language]))
        self._rows.extend((self._voices[said.speaker or said.id], self._texts[line.claims], line.length))
        self._rows.extend((line.correction, said.prompted, bool(said.settles)))
        self.last_id = said.id

    def rows(self) -> dict[str, NDArray[np.int64]]:
        """Return a copy of the columns that have a number for each description."""
        return _columns(self._rows, self.ROW_COLUMNS)

    def uses(self) -> dict[str, NDArray[np.int64]]:
        """Return a copy of the columns that have a number for each use of a form."""
        return _columns(self._uses, self.USE_COLUMNS)


def use_columns(row: int, form: int, term: Term) -> tuple[int, ...]:
    return row, form, term.negated, term.role, _GENDERS[term.feminine], _KINDS.get(term.kind, -1), term.modifies


def _columns(numbers: array, names: tuple[str, ...]) -> dict[str, NDArray[np.int64]]:
    return dict(zip(names, np.array(numbers, np.int64).reshape(-1, len(names)).T.copy(), strict=True))
