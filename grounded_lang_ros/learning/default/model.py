"""The trained model: answers about new views, and the reasons for them."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...features.contract import KINDS, Features, Kind
from ...language.words.transcript import Mentions
from ..contract import Example, Grounding, Scores, TaughtFeatures
from .distances import Floats
from .inference import EITHER, by_meaning, sigmoid, with_either
from .parts import Parts
from .reasons import describe_examples
from .regression import Indices, KernelWeights, Regressions
from .word_beliefs import AFFIRMED, DENIED, SAID, TRUTH_STEPS, WordBeliefs
from .word_counts import WordCounts

# How a prediction becomes a probability, with a midpoint for each meaning.
SLOPE = 8.0
MIDPOINTS = (0.42, 0.355, 0.37, 0.4)
# A view this far from every taught one, in colour and in shape, is unlike any seen.
UNLIKE_DISTANCE = 0.9
# At this distance a view is as likely to be a taught object again as another one.
SAME_OBJECT_DISTANCE = 0.12
# A correction outweighs this many descriptions of things that look the same.
RULING_AUTHORITY = 100.0
INFLUENCES = 8
# A question is not worth a person's time once the answer is all but certain.
MIN_DOUBT = 0.03


class DefaultModel:
    def __init__(self, parts: Parts, taught: TaughtFeatures, mentions: Mentions, previous: DefaultModel | None) -> None:
        self._parts, self._taught = parts, taught
        described = set(mentions.object_ids)
        kept = [number for number, name in enumerate(taught.object_ids) if name in described]
        self._object_ids: list[str] = [taught.object_ids[number] for number in kept]
        self._regressions: Regressions
        if previous and previous._taught is taught and previous._object_ids == self._object_ids:
            self._regressions = previous._regressions
        else:
            self._regressions = Regressions(taught.blocks, [taught.features[number] for number in kept])
        self._counts = WordCounts(mentions, self._object_ids, parts.grammar)
        self._beliefs = WordBeliefs(self._regressions, self._counts, parts)
        self.words: Sequence[int] = np.flatnonzero(self._counts.uses).tolist()

    def score(self, views: Sequence[Features], words: Sequence[int], kind: Kind | None = None) -> Scores:
        return self._score(self._regressions.kernel(views), self._learned(words), kind)

    def _score(self, kernel: KernelWeights, columns: Indices, kind: Kind | None) -> Scores:
        kinds = self._beliefs.meanings[:, columns] if kind is None else np.eye(EITHER + 1)[:, [KINDS.index(kind)]]
        # A kind has no say where the view lacks the colour or depth for it.
        says = with_either(np.isfinite(kernel.nearest))[:, :, None] * kinds[:, None, :]
        heard = says.sum(axis=0)
        mean = ((says * self._chances(kernel, columns)).sum(axis=0) + 5e-7) / (heard + 1e-6)
        # Most words are false of most things: without this, low probabilities are about twice too high.
        probability = np.where(mean < 0.5, 2 * mean * mean, mean)
        familiar = kernel.nearest.min(axis=0) < UNLIKE_DISTANCE
        known = (heard >= 0.5) & familiar[:, None] & (self._beliefs.reliability[columns] > 0)
        if kind is None and self._parts.recognition and (recalled := self._recall(kernel, columns)):
            yes, no = recalled
            probability = (probability + 0.99 * yes + 0.01 * no) / (1 + yes + no)
            known |= yes + no > 1
        return Scores(probability.astype(np.float64), known)

    def _learned(self, words: Sequence[int]) -> Indices:
        columns = np.array(words, np.intp)
        self._beliefs.learn(columns)
        return columns

    def _chances(self, kernel: KernelWeights, words: Indices) -> Floats:
        """Return the probability that each meaning gives, by meaning, view and word."""
        predicted = np.zeros((*kernel.nearest.shape, len(words)), np.float32)
        # Most of a large vocabulary is stray words with no example.
        held = self._beliefs.positives[words] > 0
        truth = self._beliefs.truth[words[held]].take(kernel.objects, axis=1).astype(np.float32)
        predicted[:, :, held] = kernel.weights @ truth.T / TRUTH_STEPS
        return sigmoid(SLOPE * (by_meaning(predicted) - np.array(MIDPOINTS, np.float32)[:, None, None]))

    def _recall(self, kernel: KernelWeights, words: Indices) -> tuple[Floats, Floats] | None:
        """Return the weights for and against each word from what was said of the objects that the views may be."""
        near = (kernel.gaps < (4 * SAME_OBJECT_DISTANCE) ** 2).any(axis=0)
        if not near.any():
            return None
        closeness = (SAME_OBJECT_DISTANCE**2 / (kernel.gaps[:, near] + 1e-4)) ** 3
        standing = self._beliefs.standing[words[:, None], kernel.objects[near]].T
        affirmed, denied = (np.float32(RULING_AUTHORITY) * (standing == mark) for mark in (AFFIRMED, DENIED))
        return closeness @ (affirmed + (standing == SAID)), closeness @ denied

    def grounding(self, word: int) -> Grounding:
        self._learned([word])
        beliefs = self._beliefs
        reliability = float(beliefs.reliability[word])
        return Grounding(
            # A word with two senses is listed as a colour.
            kind=KINDS[beliefs.meanings[:, word].argmax() % EITHER] if reliability else "none",
            reliability=reliability,
            positives=int(beliefs.positives[word]),
            negatives=int(beliefs.negatives[word]),
            links=beliefs.links[word],
        )

    def examples(self, word: int) -> list[Example]:
        examples = describe_examples(word, self._beliefs, self._counts, self._object_ids)
        return sorted((example for example in examples if example.weight > 0), key=lambda example: -example.weight)

    def influences(self, view: Features, word: int) -> list[Example]:
        kernel = self._regressions.kernel([view])
        pulls = self._beliefs.meanings[:, self._learned([word])[0]] @ with_either(kernel.weights[:, 0])
        examples = describe_examples(word, self._beliefs, self._counts, self._object_ids)
        strongest = [place for place in np.argsort(-pulls)[:INFLUENCES] if pulls[place] > 0.005]
        return [dataclasses.replace(examples[kernel.objects[place]], weight=float(pulls[place])) for place in strongest]

    def question_values(self, views: Sequence[Features], words: Sequence[int]) -> NDArray[np.float64]:
        """An answer teaches most where the model is torn, about a word with few examples and a thing unlike them."""
        columns, kernel, beliefs = self._learned(words), self._regressions.kernel(views), self._beliefs
        probability = self._score(kernel, columns, None).probability
        yes, no = self._recall(kernel, columns) or (0, 0)
        doubt = 4 * probability * (1 - probability)
        worth_asking = (beliefs.reliability[columns] > 0) & (doubt > MIN_DOUBT) & (yes + no < 1)
        settled = (beliefs.standing[columns].take(kernel.objects, axis=1) != 0).astype(np.float32)
        covered = (beliefs.meanings[:, None, columns] * with_either(kernel.weights @ settled.T)).sum(axis=0)
        uses = self._counts.uses[columns]
        # The root flattens the doubt: a word with one example is sure of too much.
        value = np.cbrt(doubt) * (1 - covered.clip(0, 0.95)) / np.sqrt(1 + beliefs.positives[columns])
        return value * worth_asking * uses / (uses + 1)
