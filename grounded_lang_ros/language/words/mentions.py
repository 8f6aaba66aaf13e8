"""A snapshot of all that was said, as a table of descriptions by words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ..contract import Word
from ..files import language_code
from ..meaning import QUALITIES, Role
from ..parsing.lexicon import lexicon_of
from .discount import DescriptionKeys, discounts
from .ledger import Ledger, use_columns
from .names import USUAL_SHARE, NameUse, choose_names, parts_of
from .spelling import Alias, spelling_of
from .vocabulary import MAX_LETTERS, Stem, splits


class Mentions:
    """A snapshot that never changes. Rows are descriptions, oldest first; columns are words."""

    words: Sequence[Word]  # by language, then key; and after them, the names of several words
    said: csr_matrix  # times that the description affirms the word
    denied: csr_matrix  # times that it negates the word
    description_ids: NDArray[np.int64]
    object_ids: Sequence[str]  # each described object once
    objects: NDArray[np.intp]  # for each row, an index into `object_ids`
    languages: NDArray[np.str_]  # for each row
    weights: NDArray[np.float64]  # for each row, 0 to 1
    corrections: NDArray[np.bool_]  # for each row
    prompted: NDArray[np.bool_]  # for each row
    naming: NDArray[np.float64]  # for each word, its uses as the name of a thing: "a red CUBE"
    qualifying: NDArray[np.float64]  # and as a quality: "a RED cube". A bare word, or an answer, is neither.
    feminine: NDArray[np.float64]  # for each word, its uses as a feminine name less those as a masculine one
    kinds: NDArray[np.float64]  # for each word and each of QUALITIES, its uses as a quality that is of that kind
    modifying: NDArray[np.float64]  # for each word, its uses in a name that it is not the head of: "a COFFEE mug"
    parts: Mapping[int, tuple[int, ...]]  # for each name of several words, those words
    defined: Mapping[tuple[int, str], bool]  # by word and kind: whether it was last said to be of that kind
    owners: Mapping[tuple[str, str], bool]  # by owner and object: whether it was last said to be theirs
    domain_stop_words: Sequence[Word]  # dropped for their low IDF

    def __init__(self, ledger: Ledger, domain_stop_words: Sequence[Word] = ()) -> None:
        self._settings = ledger.settings
        rows = ledger.rows()
        self.description_ids = rows["id"]
        self.object_ids = list(ledger.objects)
        self.objects = rows["object"].astype(np.intp)
        self.languages = np.array(list(ledger.languages), np.str_)[rows["language"]]
        self.corrections, self.prompted = rows["correction"] > 0, rows["prompted"] > 0
        self.domain_stop_words, self.owners = domain_stop_words, dict(ledger.owners)

        self._forms = list(ledger.forms)
        self.words, self._columns = _choose_words(ledger, {(word.language, word.key) for word in domain_stop_words})
        self._list_uses(ledger.uses())

        self._discounts = {}
        if self._settings.discount:
            lines = DescriptionKeys(
                rows["topic"], rows["voice"], rows["text"], rows["length"], self.corrections | self.prompted
            )
            self._discounts = discounts(lines, self._rows[~self._negated], self._words[~self._negated])
        self.weights = math.prod(self._discounts.values(), start=np.ones(len(self.objects)))

        self._names: dict[tuple[str, str], int] = {}
        self._add_names(ledger.names, rows["topic"])
        self.said, self.denied = self._table(~self._negated), self._table(self._negated)
        self._count_roles(rows["settles"] > 0)
        self.defined = {}
        self._definitions: dict[int, list[tuple[int, str]]] = {}
        for description_id, language, term in ledger.definitions:
            for word in self.lookup(term.form, language):
                self._definitions.setdefault(word, []).append((description_id, term.form))
                # A word has one kind, so the latest that it was given takes the place of all said before.
                self.defined = {key: true for key, true in self.defined.items() if key[0] != word or term.negated}
                self.defined[word, term.kind] = not term.negated

    def _list_uses(self, uses: dict[str, NDArray[np.int64]]) -> None:
        """Turn uses of forms into uses of words: two for a run-on, none for a domain stop word."""
        slots = [word for _, entry in self._forms for word in (*self._columns[entry], -1, -1)[:2]]
        words = np.array(slots, np.int64).reshape(-1, 2)[uses["form"]].ravel()
        used = np.flatnonzero(words >= 0)
        self._uses = {name: column[used // 2] for name, column in uses.items()} | {"word": words[used]}

    def _add_names(self, uses: Sequence[NameUse], topics: NDArray[np.int64]) -> None:
        described, topic_of = np.bincount(topics).tolist(), topics.tolist()
        is_firm = (self.corrections | self.prompted).tolist()

        def is_usual(rows: list[int]) -> bool:
            counts = Counter(topic_of[row] for row in rows)
            return any(is_firm[row] or counts[topic_of[row]] >= USUAL_SHARE * described[topic_of[row]] for row in rows)

        words, added, parts = list(self.words), [], {}
        self._name_forms: dict[int, list[NameUse]] = {}
        for number, (name, own) in enumerate(choose_names(uses, self._name_key, is_usual), len(words)):
            words.append(name)
            self._names[name.language, name.key], self._name_forms[number] = number, own
            parts[number] = tuple(
                word for form in parts_of(name.form) for word in self._lookup_word(form, name.language)
            )
            added += [(*use_columns(row, -1, term), number) for row, _, term in own]
        self.words, self.parts = words, parts
        if added:
            columns = zip(self._uses.items(), np.array(added).T, strict=True)
            uses_of_all = {name: np.concatenate([old, new]) for (name, old), new in columns}
            order = uses_of_all["row"].argsort(kind="stable")
            self._uses = {name: column[order] for name, column in uses_of_all.items()}

    def _name_key(self, form: str, code: str) -> str:
        spell = spelling_of(code, self._settings.normalize, self._settings.repair).spell
        parts = (part for part in parts_of(form) if lexicon_of(code).class_of(part) != "of")
        found = ((part, self._lookup_word(part, code)) for part in parts)
        return " ".join(self.words[words[0]].key if len(words) == 1 else spell(part).key for part, words in found)

    def _count_roles(self, is_settled: NDArray[np.bool_]) -> None:
        uses, size = self._uses, len(self.words)
        self.feminine = np.bincount(self._words, uses["gender"], size).astype(np.float64)
        # An answer to a question shows nothing of how people use a word, but the robot notes if it asked about a name.
        is_free = (~self.prompted | is_settled)[self._rows]
        roles = np.where(is_free, uses["role"], Role.UNCLEAR)

        def count(chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
            return np.bincount(self._words[chosen], minlength=size).astype(np.float64)

        self.naming, self.qualifying = count(roles == Role.NAMING), count(roles == Role.QUALIFYING)
        self.modifying = count((uses["modifies"] > 0) & ~self._negated)
        self.kinds = np.array([count((uses["kind"] == n) & (roles != Role.NAMING)) for n in range(len(QUALITIES))]).T

    @property
    def _words(self) -> NDArray[np.int64]:
        return self._uses["word"]

    @property
    def _rows(self) -> NDArray[np.int64]:
        return self._uses["row"]

    @property
    def _negated(self) -> NDArray[np.bool_]:
        return self._uses["negated"] > 0

    def _table(self, chosen: NDArray[np.bool_]) -> csr_matrix:
        cells = self._rows[chosen], self._words[chosen]
        return csr_matrix((np.ones(len(cells[0])), cells), shape=(len(self.objects), len(self.words)))

    def lookup(self, form: str, language: str) -> tuple[int, ...]:
        """Return the word that a `Term.form` stands for; two for a run-on, none if untaught."""
        code = language_code(language)
        if " " in form:
            name = self._names.get((code, self._name_key(form, code)))
            return () if name is None else (name,)
        return self._lookup_word(form, code) or self._lookup_run_on(form, code)

    def tokens(self, row: int) -> Sequence[int]:
        """Return the affirmed words of a description, in their order."""
        start, end = np.searchsorted(self._rows, (row, row + 1))
        return self._words[start:end][self._uses["negated"][start:end] == 0].tolist()

    def forms(self, word: int) -> Iterable[tuple[int, str]]:
        """Yield (description id, form) for every use of a word."""
        yield from self._definitions.get(word, ())
        if word in self._name_forms:
            yield from ((int(self.description_ids[use.row]), use.term.form) for use in self._name_forms[word])
            return
        for use in np.flatnonzero(self._words == word):
            yield int(self.description_ids[self._rows[use]]), self._forms[self._uses["form"][use]][0]

    def suspects(self) -> Iterable[tuple[int, str]]:
        """Yield (description id, reason) for every description that was given less weight."""
        for row in np.flatnonzero(self.weights < 1):
            reasons = [reason for reason, factors in self._discounts.items() if factors[row] < 1]
            yield int(self.description_ids[row]), "; ".join(reasons)

    def lowest_idf(self, share: float) -> list[Word]:
        """Return that share of each language's words which were said of the most objects, lowest IDF first."""
        cells = self.said.tocoo()
        shape = len(self.object_ids), len(self.words)
        objects = csr_matrix((cells.data, (self.objects[cells.row], cells.col)), shape=shape).getnnz(axis=0)
        ranked = [self.words[word] for word in np.lexsort((-np.asarray(self.said.sum(axis=0)).ravel(), -objects))]
        lowest = []
        for language in sorted({word.language for word in ranked}):
            words = [word for word in ranked if word.language == language]
            lowest += words[: round(share * len(words))]
        return lowest

    def _lookup_word(self, form: str, code: str) -> tuple[int, ...]:
        key, _, seeks = spelling_of(code, self._settings.normalize, self._settings.repair).spell(form)
        if (code, key) in self._by_key:
            return self._by_key[code, key]
        return next((self._by_alias[code, alias] for alias in seeks if (code, alias) in self._by_alias), ())

    def _lookup_run_on(self, form: str, code: str) -> tuple[int, ...]:
        """A form that nobody said is two words only if somebody said those in a row: "pineapple" is no apple."""
        if self._settings.repair and len(form) <= MAX_LETTERS:
            for left, right in splits(form):
                words = self._by_form.get((code, left), ()) + self._by_form.get((code, right), ())
                if (code, left) in self._by_form and (code, right) in self._by_form and words in self._neighbours:
                    return words
        return ()

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], tuple[int, ...]]:
        return {(entry.word.language, entry.word.key): words for entry, words in self._columns.items()}

    @cached_property
    def _by_form(self) -> dict[tuple[str, str], tuple[int, ...]]:
        return {(entry.word.language, form): self._columns[entry] for form, entry in self._forms}

    @cached_property
    def _by_alias(self) -> dict[tuple[str, Alias], tuple[int, ...]]:
        """Where two words offer one alias, the commoner has it."""
        uses = np.bincount(self._uses["form"][self._uses["form"] >= 0], minlength=len(self._forms))
        aliases = {}
        for number in np.argsort(uses, kind="stable"):
            form, entry = self._forms[number]
            code = entry.word.language
            for alias in spelling_of(code, self._settings.normalize, self._settings.repair).spell(form).offers:
                aliases[code, alias] = self._columns[entry]
        return aliases

    @cached_property
    def _neighbours(self) -> Collection[tuple[int, ...]]:
        uses = zip(self._rows.tolist(), self._words.tolist(), strict=True)
        return {(word, after) for (row, word), (next_row, after) in pairwise(uses) if row == next_row}


def _choose_words(ledger: Ledger, dropped: set[tuple[str, str]]) -> tuple[list[Word], dict[Stem, tuple[int, ...]]]:
    """Return the words, and the columns that each entry of the vocabularies stands for."""
    words: list[Word] = []
    columns: dict[Stem, tuple[int, ...]] = {}
    for code, vocabulary in sorted(ledger.vocabularies.items()):
        repairs = vocabulary.repairs()
        for key in sorted(vocabulary.entries):
            entry = vocabulary.entries[key]
            if entry in repairs or (code, key) in dropped:
                columns[entry] = ()
            else:
                columns[entry] = (len(words),)
                words.append(entry.word)
        for entry, parts in repairs.items():
            columns[entry] = tuple(column for part in parts for column in columns[part])
    return words, columns
