"""All that was said, as a table of descriptions by words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import Stemmer
from scipy.sparse import csr_matrix

from .contract import Description, Intent, Sentence, TextSettings, Word
from .sentences import parse

__all__ = ["Mentions", "TextSettings", "Transcript"]


def _key(form: str, language: str) -> tuple[str, str]:
    return language, Stemmer.Stemmer(language, 0).stemWord(form)


class Mentions:
    """A snapshot that never changes. Rows are descriptions, oldest first; columns are words."""

    def __init__(self, rows: list[tuple[Description, Sentence]]) -> None:
        self._terms = [[t for c in s.clauses for t in c if t.form not in d.struck] for d, s in rows]
        forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for (d, _), terms in zip(rows, self._terms, strict=True):
            for term in terms:
                forms[_key(term.form, d.language)][term.form] += 1
        self.words: Sequence[Word] = [Word(*key, forms[key].most_common(1)[0][0]) for key in sorted(forms)]
        self._index = {(word.language, word.key): number for number, word in enumerate(self.words)}
        self.description_ids = np.array([d.id for d, _ in rows], np.int64)
        self.object_ids: Sequence[str] = list(dict.fromkeys(d.object_id for d, _ in rows))
        numbers = {name: number for number, name in enumerate(self.object_ids)}
        self.objects = np.array([numbers[d.object_id] for d, _ in rows], np.intp)
        self.languages = np.array([d.language for d, _ in rows], np.str_)
        self.weights = np.ones(len(rows))
        self.corrections = np.array([s.intent is Intent.CORRECT for _, s in rows], bool)
        self.prompted = np.array([d.prompted for d, _ in rows], bool)
        self._uses = [
            [(self._index[_key(t.form, d.language)], t) for t in terms]
            for (d, _), terms in zip(rows, self._terms, strict=True)
        ]
        self.said, self.denied = self._table(False), self._table(True)

    def _table(self, negated: bool) -> csr_matrix:
        cells = [(row, word) for row, uses in enumerate(self._uses) for word, t in uses if t.negated == negated]
        places = tuple(np.array(cells, int).reshape(-1, 2).T)
        return csr_matrix((np.ones(len(cells)), places), shape=(len(self._uses), len(self.words)))

    def lookup(self, form: str, language: str) -> tuple[int, ...]:
        """Return the word that a `Term.form` stands for; two for a run-on, none if untaught."""
        key = _key(form, language)
        return (self._index[key],) if key in self._index else ()

    def tokens(self, row: int) -> Sequence[int]:
        """Return the affirmed words of a description, in their order."""
        return [word for word, term in self._uses[row] if not term.negated]

    def forms(self, word: int) -> Iterable[tuple[int, str]]:
        """Yield (description id, form) for every use of a word."""
        pairs = zip(self.description_ids.tolist(), self._uses, strict=True)
        return [(number, term.form) for number, uses in pairs for used, term in uses if used == word]

    def suspects(self) -> Iterable[tuple[int, str]]:
        """Yield (description id, reason) for every description that was given less weight."""
        return ()


class Transcript:
    def __init__(self, settings: TextSettings) -> None:
        self.settings = settings
        self._rows: dict[int, tuple[Description, Sentence]] = {}
        self._mentions: Mentions | None = None

    def add(self, description: Description) -> None:
        self._rows[description.id] = description, parse(description.text, description.language)
        self._mentions = None

    def remove(self, description_ids: Iterable[int]) -> None:
        for number in description_ids:
            self._rows.pop(number, None)
        self._mentions = None

    def mentions(self) -> Mentions:
        if self._mentions is None:
            self._mentions = Mentions([self._rows[number] for number in sorted(self._rows)])
        return self._mentions
