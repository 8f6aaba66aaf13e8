"""How alike two documents are, by the Distributed Memory model of Paragraph Vectors (Le and Mikolov, 2014)."""

from __future__ import annotations

import random
from dataclasses import dataclass, fields
from functools import lru_cache
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from ...errors import SettingError
from ...settings import Settings, setting

# gensim silently ignores whatever a document holds beyond this.
MAX_PIECE_TERMS = 10_000

Corpus = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class VectorSettings(Settings):
    dimensions: int = setting(100, "Length of a paragraph vector.", 2, 10_000)
    window: int = setting(1, "Terms on each side from which a term is predicted.", 1, 100)
    concatenate: bool = setting(True, "Join the paragraph's and the terms' vectors end to end, not by their mean.")
    common_count: int = setting(10, "Terms used more often than this are thinned out in training; 0 for never.", 0)
    epochs: int = setting(20, "Passes over the documents.", 1, 10_000)
    learning_rate: float = setting(0.1, "The first step size; it falls to nearly 0.", 0.001, 1.0)
    seed: int = setting(0, "Seeds the paragraph vectors and the random negatives.", 0, 2**31 - 1)

    def similarities(self, corpus: Corpus) -> NDArray[np.float64]:
        """Return the cosine between each pair of documents, and 0 for a document with no terms."""
        # A subclass's own settings do not bear on the vectors, so they are kept out of the cache's key.
        own = {field.name: getattr(self, field.name) for field in fields(VectorSettings)}
        return _similarities(corpus, VectorSettings(**own))

    def angles(self, corpus: Corpus) -> NDArray[np.float64]:
        return np.arccos(self.similarities(corpus))


def import_doc2vec() -> ModuleType:
    try:
        from gensim.models import doc2vec
    except ImportError as error:
        raise SettingError(
            f"the papers' paragraph vectors need gensim ({error}), which comes with this package up to Python 3.13: "
            "install the package on such a Python, or choose the default method"
        ) from error
    return doc2vec


# A new view, or a sentence in another language, leaves a corpus as it was.
@lru_cache(maxsize=8)
def _similarities(corpus: Corpus, settings: VectorSettings) -> NDArray[np.float64]:
    doc2vec = import_doc2vec()
    pieces = [
        doc2vec.TaggedDocument(terms[start : start + MAX_PIECE_TERMS], [number])
        for number, terms in enumerate(corpus)
        for start in range(0, len(terms), MAX_PIECE_TERMS)
    ]
    # Objects of one class are often taught in a row, and would be drawn together by that alone.
    random.Random(settings.seed).shuffle(pieces)
    vectors = np.zeros((len(corpus), settings.dimensions))
    if pieces:
        model = doc2vec.Doc2Vec(
            pieces,
            dm=1,
            dm_concat=int(settings.concatenate),
            vector_size=settings.dimensions,
            window=settings.window,
            epochs=settings.epochs,
            alpha=settings.learning_rate,
            seed=settings.seed,
            min_count=1,
            sample=settings.common_count,  # a count, since a share would thin a small corpus down to nothing
            workers=1,  # more would make the result depend on how the threads were scheduled
        )
        filled = [number for number, terms in enumerate(corpus) if terms]
        vectors[filled] = model.dv.get_normed_vectors()[filled]
    cosines = np.clip(vectors @ vectors.T, -1, 1)
    cosines.flags.writeable = False
    return cosines
