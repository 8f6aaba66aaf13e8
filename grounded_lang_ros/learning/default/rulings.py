"""Statements that settle a word for an object, whatever was said before: denials, corrections and answers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .distances import Floats
from .regression import Indices
from .word_counts import WordCounts


@dataclass(frozen=True)
class Ruling:
    row: int
    true: bool
    replaced_by: int | None = None  # the word of a correction that undid this one without naming it


# By object and word.
Rulings = dict[tuple[int, int], Ruling]


class Corrections:
    def __init__(self, counts: WordCounts) -> None:
        self._counts = counts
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
        return {
            pair: ruling
            for pair, ruling in self._stated.items()
            if pair[1] in wanted and (ruling.true or not self._said_since(ruling.row, *pair))
        }

    def implied(
        self, words: Indices, truth: Floats, colors: NDArray[np.bool_], new_colors: NDArray[np.bool_]
    ) -> Rulings:
        """Return the rulings against those of `words` that a correction put another word in place of.

        A colour replaces a colour, and a name a name, unless other objects show that the two go together.
        `colors` says which of `words` are colours, and `new_colors` which of `self.replacing`.
        """
        counts = self._counts
        uncorrected = np.ones(counts.count, bool)
        uncorrected[[thing for _, thing, _ in self._replacements]] = False
        alike = (new_colors[:, None] == colors) & (colors | (counts.same_role(words)[self.replacing] > 0.4))
        rivals = alike & (counts.compatibility(words, uncorrected)[self.replacing] < 1)
        rulings: Rulings = {}
        for row, thing, new in self._replacements:
            candidates = rivals[np.searchsorted(self.replacing, new)] & (truth[thing] > 0.1)
            for word in words[candidates].tolist():
                if not self._said_since(row, thing, word) and new not in counts.links(np.array([word]))[0]:
                    rulings[thing, word] = Ruling(row, False, new)
        return rulings

    def _said_since(self, row: int, thing: int, word: int) -> bool:
        assert self._sayings is not None
        rows = self._sayings.indices[slice(*self._sayings.indptr[word : word + 2])]
        return bool(((rows >= row) & (self._counts.objects[rows] == thing)).any())
