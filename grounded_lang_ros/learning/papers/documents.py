"""One document for each object: all that was said of it in one language."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ...language.words.transcript import Mentions


@dataclass(frozen=True, eq=False)
class Documents:
    """Rows are objects. Columns are the words of the `Mentions` that they were gathered from."""

    object_ids: tuple[str, ...]
    terms: tuple[tuple[str, ...], ...]  # each object's descriptions, end to end
    counts: csr_matrix
    description_counts: NDArray[np.intp]

    @classmethod
    def gather(cls, mentions: Mentions, language: str, object_ids: Sequence[str]) -> Documents:
        """Return the documents of those objects that were described in this language.

        The others are left out, because nobody calls a banana amarillo while speaking English.
        """
        rows_of: dict[str, list[int]] = {object_id: [] for object_id in object_ids}
        for row in np.flatnonzero((mentions.languages == language) & ~mentions.prompted).tolist():
            rows_of.get(mentions.object_ids[mentions.objects[row]], []).append(row)
        rows_of = {object_id: rows for object_id, rows in rows_of.items() if rows}
        sizes = np.array([len(rows) for rows in rows_of.values()], np.intp)
        all_rows = np.array([row for rows in rows_of.values() for row in rows], np.intp)
        sum_by_object = csr_matrix(
            (mentions.weights[all_rows], all_rows, np.r_[0, sizes.cumsum()]), shape=(len(sizes), len(mentions.objects))
        )
        keys = [word.key for word in mentions.words]
        terms = (tuple(keys[word] for row in rows for word in mentions.tokens(row)) for rows in rows_of.values())
        return cls(tuple(rows_of), tuple(terms), csr_matrix(sum_by_object @ mentions.said), sizes)

    def idf(self) -> NDArray[np.float64]:
        """Return log(N / documents that hold the word) for each word."""
        holders = np.asarray((self.counts > 0).sum(axis=0)).ravel()
        return np.log(len(self.object_ids) / np.maximum(holders, 1))

    def tfidf(self) -> csr_matrix:
        """Return raw count times IDF, as the paper defines it."""
        return csr_matrix(self.counts.multiply(self.idf()))


def column(matrix: csr_matrix, word: int) -> NDArray[np.float64]:
    return matrix[:, word].toarray().ravel()
