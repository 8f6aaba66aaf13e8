"""Statements that settle a word for an object, whatever was said before: denials, corrections and answers."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .constants import RARE_RATE
from .distances import Floats, Indices
from .likeness import Likenesses
from .word_counts import WordCounts


@dataclass(frozen=True)
class Ruling:
    row: int
    true: bool
    replaced_by: int | None = None  # the word of a correction that undid this one without naming it
    of_twin: bool = False  # it was said of the same thing under another id, as after a restart


# By object and word.
Rulings = dict[tuple[int, int], Ruling]


class Corrections:
    def __init__(self, counts: WordCounts, likeness: Likenesses | None) -> None:
        """With `likeness`, a ruling also holds of the other times that its object was seen."""
        self._counts, self._likeness = counts, likeness
        self._twins: dict[int, list[int]] = {}
        mentions = counts.mentions
        shown = counts.objects >= 0
        denying = np.diff(mentions.denied.indptr) > 0
        self._stated: Rulings = {}
        # "No, that is a lime" does not say which word was wrong: (row, object, the word put in its place).
        self._replacements: list[tuple[int, int, int]] = []
        for row in np.flatnonzero(shown & (mentions.corrections | mentions.prompted | denying)).tolist():
            thing = int(counts.objects[row])
            if mentions.corrections[row] or mentions.prompted[row]:
                for word in mentions.tokens(row):
                    self._stated[thing, word] = Ruling(row, True)
                    if not (denying[row] or mentions.prompted[row]):
                        self._replacements.append((row, thing, word))
            for word in mentions.denied.indices[slice(*mentions.denied.indptr[row : row + 2])].tolist():
                self._stated[thing, word] = Ruling(row, False)
        self._sayings = mentions.said.tocsc() if self._stated else None
        self.replacing = np.unique([word for _, _, word in self._replacements]).astype(np.intp)

    def stated(self, words: Indices) -> Rulings:
        """Return the rulings that name these words and still stand."""
        wanted = set(words.tolist())
        rulings: Rulings = {}
        for (thing, word), ruling in sorted(self._stated.items(), key=lambda item: item[1].row):
            if word in wanted and (ruling.true or not self._said_since(ruling.row, thing, word)):
                rulings |= self._with_twins(thing, word, ruling)
        return rulings

    def implied(
        self, words: Indices, truth: Floats, qualities: NDArray[np.str_], new_qualities: NDArray[np.str_]
    ) -> Rulings:
        """Return the rulings against those of `words` that a correction put another word in place of.

        A colour replaces a colour, and a name a name, unless other objects show that the two go together.
        `qualities` has the kind of each of `words`, or nothing for a name; `new_qualities` that of `self.replacing`.
        """
        counts = self._counts
        uncorrected = np.ones(counts.count, bool)
        uncorrected[[one for _, thing, _ in self._replacements for one in (thing, *self._twins_of(thing))]] = False
        same_role = counts.same_role(words)[self.replacing] > 0.5
        alike = (new_qualities[:, None] == qualities) & ((qualities != "") | same_role)
        rivals = alike & (counts.compatibility(words, uncorrected)[self.replacing] < 1)
        rulings: Rulings = {}
        for row, thing, new in self._replacements:
            believed = truth[[thing, *self._twins_of(thing)]].max(axis=0) > RARE_RATE
            candidates = rivals[np.searchsorted(self.replacing, new)] & believed
            for word in words[candidates].tolist():
                if not self._said_since(row, thing, word) and new not in counts.links(np.array([word]))[0]:
                    rulings |= self._with_twins(thing, word, Ruling(row, False, new))
        return rulings

    def _with_twins(self, thing: int, word: int, ruling: Ruling) -> Rulings:
        twins = [twin for twin in self._twins_of(thing) if ruling.true or not self._said_since(ruling.row, twin, word)]
        return {(twin, word): replace(ruling, of_twin=True) for twin in twins} | {(thing, word): ruling}

    def _twins_of(self, thing: int) -> list[int]:
        if thing not in self._twins:
            self._twins[thing] = self._likeness.twins(thing) if self._likeness else []
        return self._twins[thing]

    def _said_since(self, row: int, thing: int, word: int) -> bool:
        assert self._sayings is not None
        rows = self._sayings.indices[slice(*self._sayings.indptr[word : word + 2])]
        return bool(((rows >= row) & (self._counts.objects[rows] == thing)).any())
