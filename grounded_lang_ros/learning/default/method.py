"""Kernel regression from each kind of look to the objects that a word was said of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist
from scipy.special import expit

from ...features.contract import KINDS, Features, Kind
from ...language.transcript import Mentions, TextSettings
from ...settings import Settings, setting
from ..contract import Example, Grounding, Looks, Model, Scores


@dataclass(frozen=True)
class DefaultMethod(Settings):
    ridge: float = setting(0.1, "How much of a view's look is put down to chance.", 0.001, 10.0)

    @property
    def text(self) -> TextSettings:
        return TextSettings()

    def train(self, looks: Looks, mentions: Mentions, previous: Model | None = None) -> Model:
        return DefaultModel(self, looks, mentions)


class DefaultModel:
    def __init__(self, method: DefaultMethod, looks: Looks, mentions: Mentions) -> None:
        self.blocks = looks.blocks
        seen = dict(zip(looks.object_ids, looks.features, strict=True))
        kept = [number for number, name in enumerate(mentions.object_ids) if name in seen]
        self.ids = [mentions.object_ids[number] for number in kept]
        rows = np.arange(len(mentions.objects))
        of = csr_matrix((mentions.weights, (mentions.objects, rows)), (len(mentions.object_ids), len(rows)))[kept]
        said = (of @ mentions.said.sign()).toarray()
        self.truth = (said > 0.05 * of.sum(axis=1).A) & ((of @ mentions.denied).toarray() == 0)
        self.words = np.flatnonzero(self.truth.any(axis=0)).tolist()
        self.views = [view for name in self.ids for view in seen[name]]
        self.owner = np.repeat(np.arange(len(kept)), [len(seen[name]) for name in self.ids])
        weights, errors = [], []
        for kind in KINDS:
            inverse = np.linalg.inv(self._kernel(self.views, kind) + method.ridge * np.eye(len(self.views)))
            weights.append(inverse @ self.truth[self.owner])
            error = np.zeros(self.truth.shape[1])
            for number in range(len(kept)):
                own = self.owner == number
                error += (np.linalg.solve(inverse[own][:, own], weights[-1][own]) ** 2).mean(axis=0)
            errors.append(error)
        self.weights = weights
        self.kinds = np.where(self.truth.sum(axis=0) > 1, np.argmin(errors, axis=0), 2)

    def _kernel(self, views: Sequence[Features], kind: Kind) -> NDArray[np.float64]:
        total, count = np.zeros((2, len(views), len(self.views)))
        for block in self.blocks:
            if kind in ("object", block.kind) and self.views:
                gap = np.full(block.size, np.nan)
                squares = cdist(*([v.get(block.name, gap) for v in side] for side in (views, self.views))) ** 2
                total += np.nan_to_num(squares)
                count += np.isfinite(squares)
        return np.exp(-2 * total / np.maximum(count, 1)) * (count > 0)

    def score(self, views: Sequence[Features], words: Sequence[int], kind: Kind | None = None) -> Scores:
        words = list(words)
        fits = np.array([self._kernel(views, k) @ w[:, words] for k, w in zip(KINDS, self.weights, strict=True)])
        fit = fits[KINDS.index(kind)] if kind else fits[self.kinds[words], :, np.arange(len(words))].T
        return Scores(expit(10 * (fit - 0.45)), np.ones(fit.shape, bool))

    def grounding(self, word: int) -> Grounding:
        positives = int(self.truth[:, word].sum())
        return Grounding(KINDS[self.kinds[word]], positives / (positives + 1), positives, len(self.ids) - positives)

    def examples(self, word: int) -> list[Example]:
        pairs = zip(self.ids, self.truth[:, word], strict=True)
        return [Example(name, bool(true), 1.0, "called so" if true else "not called so") for name, true in pairs]

    def influences(self, view: Features, word: int) -> list[Example]:
        examples = self.examples(word)
        likeness = np.bincount(self.owner, self._kernel([view], KINDS[self.kinds[word]])[0])
        return [examples[number] for number in np.argsort(-likeness)[:5]]

    def question_values(self, views: Sequence[Features], words: Sequence[int]) -> NDArray[np.float64]:
        probability = self.score(views, words).probability
        return probability * (1 - probability)
