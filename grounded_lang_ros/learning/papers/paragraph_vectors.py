"""How alike two documents are, by the Distributed Memory model of Paragraph Vectors (Le and Mikolov, 2014)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...settings import Settings, setting

# gensim silently ignores whatever a document holds beyond this.
MAX_PIECE_TERMS = 10_000

Corpus = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class VectorSettings(Settings):
    dimensions: int = setting(100, "Length of a paragraph vector.", 2, 10_000)
    window: int = setting(2, "Terms on each side from which a term is predicted.", 1, 100)
    concatenate: bool = setting(False, "Join the paragraph's and the terms' vectors end to end, not by their mean.")
    epochs: int = setting(10, "Passes over the documents.", 1, 10_000)
    learning_rate: float = setting(0.1, "The first step size; it falls to nearly 0.", 0.001, 1.0)
    seed: int = setting(0, "Seeds the paragraph vectors and the random negatives.", 0, 2**31 - 1)

    def similarities(self, corpus: Corpus) -> NDArray[np.float64]:
        """Return the cosine between each pair of documents, and 0 for a document with no terms."""
        return _similarities(
            corpus, self.dimensions, self.window, self.concatenate, self.epochs, self.learning_rate, self.seed
        )

    def angles(self, corpus: Corpus) -> NDArray[np.float64]:
        return np.arccos(self.similarities(corpus))


# A new view, or a sentence in another language, leaves a corpus as it was.
@lru_cache(maxsize=16)
def _similarities(
    corpus: Corpus, dimensions: int, window: int, concatenate: bool, epochs: int, learning_rate: float, seed: int
) -> NDArray[np.float64]:
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    pieces = [
        TaggedDocument(terms[start : start + MAX_PIECE_TERMS], [number])
        for number, terms in enumerate(corpus)
        for start in range(0, len(terms), MAX_PIECE_TERMS)
    ]
    vectors = np.zeros((len(corpus), dimensions))
    if pieces:
        model = Doc2Vec(
            pieces,
            dm=1,
            dm_concat=int(concatenate),
            vector_size=dimensions,
            window=window,
            epochs=epochs,
            alpha=learning_rate,
            seed=seed,
            min_count=1,
            sample=0,  # the commonest terms here are the very ones to be learned, so none is thinned out
            workers=1,  # more would make the result depend on how the threads were scheduled
        )
        filled = [number for number, terms in enumerate(corpus) if terms]
        vectors[filled] = model.dv.get_normed_vectors()[filled]
    cosines = np.clip(vectors @ vectors.T, -1, 1)
    cosines.flags.writeable = False
    return cosines
