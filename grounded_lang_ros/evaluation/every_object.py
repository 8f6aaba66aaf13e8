"""The every-object protocol: each word is asked about every view of every object that was not taught."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..features.contract import Kind
from .answers import GroundTruth
from .confusion import ConfusionCounts, mean
from .plan import DRAWS
from .splits import folds, sample
from .study import Corpus, Replies, Study, Variant
from .truth import answers_for


@dataclass(frozen=True)
class EveryObjectScores:
    answers: Sequence[GroundTruth]
    replies: Replies  # a column for each of `answers`

    @property
    def true(self) -> NDArray[np.bool_]:
        return self._among([answer.yes for answer in self.answers])

    @property
    def scored(self) -> NDArray[np.bool_]:
        return ~self._among([answer.disputed for answer in self.answers])

    @property
    def counts(self) -> list[ConfusionCounts]:
        scored = self.scored
        return [
            ConfusionCounts.of(*pair)
            for pair in zip((self.replies.yes & scored).T, (self.true & scored).T, strict=True)
        ]

    @property
    def total(self) -> ConfusionCounts:
        return sum(self.counts, ConfusionCounts())

    def f1(self, kind: Kind | None = None) -> float | None:
        """Return the mean over the words, or over those of one kind."""
        return mean(t.f1 for a, t in zip(self.answers, self.counts, strict=True) if kind in (None, a.kind))

    def of_objects(self, object_ids: Collection[str]) -> EveryObjectScores:
        """Return the scores on these objects alone, such as a fold's, for the words that are true of one of them."""
        rows = np.isin(self.replies.owners, list(object_ids))
        columns = [number for number, answer in enumerate(self.answers) if not answer.yes.isdisjoint(object_ids)]
        cells = np.ix_(rows, np.array(columns, int))
        replies = Replies(self.replies.owners[rows], self.replies.probability[cells], self.replies.known[cells])
        return EveryObjectScores([self.answers[number] for number in columns], replies)

    def _among(self, groups: Sequence[frozenset[str]]) -> NDArray[np.bool_]:
        among = np.zeros(self.replies.known.shape, bool)
        for column, group in enumerate(groups):
            among[:, column] = np.isin(self.replies.owners, list(group))
        return among


def every_object(
    study: Study, corpus: Corpus, variant: Variant, per_object: int | None = None, draws: int = DRAWS
) -> EveryObjectScores:
    """Score the answers' words over four folds, taught by all descriptions or by `per_object` of each object's."""
    answers = answers_for(study, corpus)
    [replies] = ask_held_out(study, corpus, variant, [a.form for a in answers], [None], per_object, draws)
    return EveryObjectScores(answers, replies)


def ask_held_out(
    study: Study,
    corpus: Corpus,
    variant: Variant,
    forms: Sequence[str],
    classifiers: Sequence[Kind | None],
    per_object: int | None = None,
    draws: int = DRAWS,
) -> list[Replies]:
    """Return each classifier's replies about every view, from the learner that did not see its object."""
    counts = {name: per_object or len(lines) for name, lines in corpus.said.items()}
    rounds = []
    for draw in range(draws if per_object else 1):
        heard = sample(corpus.said, counts, random.Random(study.seed + draw))
        for held_out in folds(list(corpus.said)):
            trained = study.teach(variant, heard, held_out)
            words = [trained.mentions.lookup(form, corpus.language) for form in forms]
            rounds.append([study.ask(trained, held_out, words, classifier) for classifier in classifiers])
    return [_joined(parts) for parts in zip(*rounds, strict=True)]


def _joined(parts: Sequence[Replies]) -> Replies:
    return Replies(
        np.concatenate([part.owners for part in parts]),
        np.concatenate([part.probability for part in parts]),
        np.concatenate([part.known for part in parts]),
    )
