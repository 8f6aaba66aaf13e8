"""What is true of each object, where nobody has listed it: what people said of that object."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..language.words.transcript import TextSettings
from ..learning.papers import ThesisMethod
from ..learning.papers.documents import Documents
from .answers import GroundTruth
from .study import Corpus, Study, transcribe

# The thesis's five mentions suppose dozens of descriptions. With fewer, this share of them is enough.
ENOUGH_SHARE = 0.25


def described_as(documents: Documents) -> NDArray[np.bool_]:
    """Return, for each object and word, whether it was said often enough to be taken as true."""
    needed = np.clip(np.floor(ENOUGH_SHARE * documents.description_counts), 1, ThesisMethod.min_mentions)
    return documents.counts.toarray() >= needed[:, None]


def answers_for(study: Study, corpus: Corpus) -> list[GroundTruth]:
    """Return the study's answers in the corpus's language or, if there are none, those that the descriptions give."""
    return [answer for answer in study.answers if answer.language == corpus.language] or answers_from(corpus)


def answers_from(corpus: Corpus) -> list[GroundTruth]:
    """A word is true of an object often called so and false of one never called so. In between it is disputed.

    A word needs two true objects, one to teach and one to ask about, and a false one. The most said come first.
    """
    mentions = transcribe(corpus.lines, replace(TextSettings(), discount=False))
    documents = Documents.gather(mentions, corpus.language, list(corpus.said))
    ids, counts, true = np.array(documents.object_ids), documents.counts.toarray(), described_as(documents)
    testable = (true.sum(axis=0) >= 2) & (counts == 0).any(axis=0)
    return [
        GroundTruth(
            corpus.language,
            mentions.words[word].form,
            None,
            frozenset(ids[true[:, word]].tolist()),
            frozenset(ids[(counts[:, word] > 0) & ~true[:, word]].tolist()),
        )
        for word in np.argsort(-counts.sum(axis=0), kind="stable")
        if testable[word]
    ]
