"""The paper's method and the thesis's. They differ in their text, their positives and their negatives."""

from __future__ import annotations

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_matrix

from ...language.words.transcript import Mentions, TextSettings
from ...settings import setting
from ..contract import Model, TaughtFeatures
from .documents import Documents
from .model import Examples, WordClassifiers
from .negatives import Objects, at_random, by_vote, most_distant
from .paragraph_vectors import VectorSettings, import_doc2vec

# From a word's positives and its candidates to its negatives.
NegativeRule = Callable[[Objects, Objects], Objects]


@dataclass(frozen=True)
class PublishedMethod(VectorSettings, ABC):
    negatives: str = setting(
        "distant", "Which of the objects never described with a word to use.", choices=("distant", "random", "all")
    )
    negative_share: float = setting(0.25, "Share of the candidates that become negatives.", 0.001, 1.0)
    min_positives: int = setting(1, "Positive objects that make a word.", 1)
    inverse_penalty: float = setting(1e5, "Logistic regression's C.", 1e-6, 1e9)

    text: ClassVar[TextSettings]

    def train(self, taught: TaughtFeatures, mentions: Mentions, previous: Model | None = None) -> Model:
        if self.negatives == "distant":
            import_doc2vec()  # a missing gensim shows with an empty memory, and not only after hours of teaching
        examples: dict[int, Examples] = {}
        for language in sorted({word.language for word in mentions.words}):
            documents = Documents.gather(mentions, language, taught.object_ids)
            if documents.object_ids:
                examples.update(self._choose_examples(documents, mentions))
        why_negative = {"distant": ", and described most unlike the positives", "random": ", and drawn at random"}
        reasons = (self._why_positive(), "never called so" + why_negative.get(self.negatives, ""))
        return WordClassifiers(taught, dict(sorted(examples.items())), reasons, self.inverse_penalty)

    def _choose_examples(self, documents: Documents, mentions: Mentions) -> Iterator[tuple[int, Examples]]:
        positive = self.positives(documents)
        words = np.flatnonzero(np.asarray(positive.sum(axis=0)).ravel() >= self.min_positives)
        choose_distant = self._distant_negatives(documents) if len(words) and self.negatives == "distant" else None
        counts, is_positive = documents.counts[:, words].toarray().T, positive[:, words].toarray().T
        for word, count, chosen in zip(words.tolist(), counts, is_positive, strict=True):
            most_said_first = np.argsort(-count, kind="stable")
            positives, negatives = most_said_first[chosen[most_said_first]], np.flatnonzero(count == 0)
            if choose_distant:
                negatives = choose_distant(positives, negatives)
            elif self.negatives == "random":
                rng = np.random.default_rng([self.seed, zlib.crc32(mentions.words[word].key.encode())])
                negatives = at_random(negatives, self.negative_share, rng)
            if len(negatives):
                ids = documents.object_ids
                yield word, Examples(tuple(ids[n] for n in positives), tuple(ids[n] for n in negatives))

    @abstractmethod
    def positives(self, documents: Documents) -> csr_matrix:
        """Return, for each object and word, whether the object is a positive example."""

    @abstractmethod
    def _distant_negatives(self, documents: Documents) -> NegativeRule: ...

    @abstractmethod
    def _why_positive(self) -> str: ...


@dataclass(frozen=True)
class PaperMethod(PublishedMethod):
    """Pillai and Matuszek, "Identifying Negative Exemplars in Grounded Language Data Sets"."""

    min_tfidf: float = setting(10.0, "A term whose tf-idf in some document is above this becomes a word.", 0.0)
    positives_by: str = setting(
        "tfidf",
        "A positive has the word's tf-idf above the threshold (Fig. 4), or any mention of it (section IV-B).",
        choices=("tfidf", "mention"),
    )

    text: ClassVar[TextSettings] = TextSettings(normalize="lemma", repair=False, discount=False)

    def positives(self, documents: Documents) -> csr_matrix:
        important = documents.tfidf() > self.min_tfidf
        if self.positives_by == "tfidf":
            return important
        return csr_matrix((documents.counts > 0).multiply(np.asarray(important.sum(axis=0)) > 0))

    def _distant_negatives(self, documents: Documents) -> NegativeRule:
        important = documents.tfidf() > self.min_tfidf
        related = (important @ important.T).toarray()
        angles = self.angles(documents.terms)
        return lambda positives, candidates: most_distant(angles, related, positives, candidates, self.negative_share)

    def _why_positive(self) -> str:
        return f"its tf-idf for the word is above {self.min_tfidf:g}" if self.positives_by == "tfidf" else "called so"


@dataclass(frozen=True)
class ThesisMethod(PublishedMethod):
    """Kery, "Esta es una naranja atractiva" (2019), section 2.2 and Appendix A."""

    min_positives: int = setting(3, "Positive objects that make a word.", 1)
    min_mentions: int = setting(5, "Mentions that make an object a positive.", 1)
    ballot_share: float = setting(2 / 3, "Share of the candidates that each positive votes for.", 0.001, 1.0)

    text: ClassVar[TextSettings] = TextSettings(normalize="stem", repair=False, discount=False)

    def positives(self, documents: Documents) -> csr_matrix:
        return documents.counts >= self.min_mentions

    def _distant_negatives(self, documents: Documents) -> NegativeRule:
        angles = self.angles(documents.terms)
        return lambda positives, candidates: by_vote(
            angles, positives, candidates, self.ballot_share, self.negative_share
        )

    def _why_positive(self) -> str:
        return f"called so at least {self.min_mentions} times"
