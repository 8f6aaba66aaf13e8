"""The trained model: answers about new views, and the reasons for them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.contract import Aspect, Features
from ...language.words.transcript import Mentions
from ..contract import Example, Grounding, Scores, TaughtFeatures
from .constants import SETTLED, SURE_KIND, ModelConstants
from .distances import Distances, Floats, Indices
from .inference import with_two_senses
from .likeness import Likenesses, Neighbours
from .parts import Parts
from .prediction import of_any_objects, of_new_objects, recognition
from .priors import UNSEEN
from .reasons import describe_examples, weightiest
from .word_beliefs import TRUTH_STEPS, WordBeliefs
from .word_counts import WordCounts


class Opinions(NamedTuple):
    """An answer in its parts, for weighing against other evidence. Tables are by view and word."""

    probability: Floats
    known: Floats
    if_new: Floats  # the probability, were the view of no taught object
    told: Floats  # the probability that it is of a taught object whose descriptions decide the word
    told_true: Floats  # and that they affirm it
    against: Floats  # the share of its likeness that is to things which the word is known to be false of


class DefaultModel:
    def __init__(
        self,
        parts: Parts,
        constants: ModelConstants,
        taught: TaughtFeatures,
        mentions: Mentions,
        previous: DefaultModel | None,
        kinds: Mapping[int, str] | None = None,
    ) -> None:
        self._parts, self._constants, self._taught = parts, constants, taught
        described = set(mentions.object_ids)
        kept = [number for number, name in enumerate(taught.object_ids) if name in described]
        self._object_ids: list[str] = [taught.object_ids[number] for number in kept]
        self._likeness: Likenesses
        if previous and previous._taught is taught and previous._object_ids == self._object_ids:
            self._likeness = previous._likeness
        else:
            self._likeness = Likenesses(
                Distances(taught.blocks, [taught.features[number] for number in kept]), constants
            )
        self._counts = WordCounts(mentions, self._object_ids, parts.grammar, kinds)
        self._beliefs = WordBeliefs(self._likeness, self._counts, parts, constants)
        self._groundings: dict[int, Grounding] = {}
        self.words: Sequence[int] = np.flatnonzero(self._counts.uses).tolist()

    def score(self, views: Sequence[Features], words: Sequence[int], kind: Aspect | None = None) -> Scores:
        return self._score(self._likeness.of(views), self._learned(words), kind)

    def recognise(self, views: Sequence[Features]) -> list[dict[str, float]]:
        neighbours = self._likeness.of(views)
        odds = neighbours.likeness[self._likeness.identity]
        # A thing that was taught twice is both of those objects, so only a better match counts against one.
        chances = odds / (odds.max(axis=1, keepdims=True, initial=0) + 1)
        names = [self._object_ids[number] for number in neighbours.objects]
        return [{names[at]: float(row[at]) for at in np.flatnonzero(row > 1 - SETTLED)} for row in chances]

    def grounding(self, word: int) -> Grounding:
        if word not in self._groundings:
            self._groundings[word] = self._grounding(word)
        return self._groundings[word]

    def _grounding(self, word: int) -> Grounding:
        beliefs, [column] = self._beliefs, self._learned([word])
        reliability = float(beliefs.reliability[column])
        chances = beliefs.chances_of_kinds(word)
        kind = max((kind for kind in chances if kind != "none"), key=chances.__getitem__)
        return Grounding(
            kind=kind if reliability else "none",
            reliability=reliability,
            positives=int(beliefs.positives[column]),
            negatives=int(beliefs.negatives[column]),
            links=beliefs.links[word],
            kind_is_guess=bool(reliability and chances[kind] < SURE_KIND),
        )

    def is_disputed(self, word: int) -> bool:
        """Whether a denial or a correction has ruled the word out for some object."""
        return bool(self._beliefs.is_disputed[self._learned([word])].item())

    def examples(self, word: int) -> list[Example]:
        examples = describe_examples(word, self._beliefs, self._counts, self._object_ids)
        return sorted((example for example in examples if example.weight > 0), key=lambda example: -example.weight)

    def influences(self, view: Features, word: int) -> list[Example]:
        neighbours, columns = self._likeness.of([view]), self._learned([word])
        examples = describe_examples(word, self._beliefs, self._counts, self._object_ids)
        is_true = self._score(neighbours, columns, None).probability.item() >= 0.5
        shares = self._shares(neighbours)[:, 0].T @ self._beliefs.habits(columns).meanings[:UNSEEN, 0]
        [recognised] = self._recognised(neighbours)
        pulls = recognised + (1 - recognised.sum()) * shares
        return weightiest(examples, dict(zip(neighbours.objects.tolist(), pulls.tolist(), strict=True)), is_true)

    def question_values(self, views: Sequence[Features], words: Sequence[int]) -> NDArray[np.float64]:
        """An answer teaches most where the model is torn, about a word with few examples and a thing unlike them."""
        columns, neighbours, beliefs = self._learned(words), self._likeness.of(views), self._beliefs
        probability = self._score(neighbours, columns, None).probability
        settled = _of(neighbours, beliefs.settled, columns)
        is_open = (np.maximum(probability, 1 - probability) < SETTLED) & (self._recognised(neighbours) @ settled < 0.5)
        covered = np.einsum("mvw,mw->vw", self._shares(neighbours) @ settled, beliefs.habits(columns).meanings[:UNSEEN])
        uses = self._counts.uses[columns]
        # The root flattens the doubt: a word with one example is sure of too much.
        doubt = np.cbrt(probability * (1 - probability))
        value = doubt * (1 - covered * SETTLED) / np.sqrt(1 + beliefs.positives[columns])
        return value * is_open * (beliefs.reliability[columns] > 0) * uses / (uses + 1)

    def opinions(self, views: Sequence[Features], words: Sequence[int]) -> Opinions:
        columns, neighbours, beliefs = self._learned(words), self._likeness.of(views), self._beliefs
        truth, firmness = (_of(neighbours, table, columns) / TRUTH_STEPS for table in (beliefs.truth, beliefs.firmness))
        recognised, meanings = self._recognised(neighbours), beliefs.habits(columns).meanings[:UNSEEN]
        against = np.einsum("mvw,mw->vw", self._shares(neighbours) @ (firmness * (1 - truth)), meanings)
        told = recognised @ firmness, recognised @ (firmness * truth)
        return Opinions(*self._grounded(neighbours, columns, None), *told, against)

    def _score(self, neighbours: Neighbours, columns: Indices, kind: Aspect | None) -> Scores:
        return Scores(*self._grounded(neighbours, columns, kind)[:2])

    def _grounded(self, neighbours: Neighbours, columns: Indices, kind: Aspect | None) -> tuple[Floats, Floats, Floats]:
        shape = len(neighbours.familiar), len(columns)
        probability, known, if_new = np.zeros(shape), np.zeros(shape, bool), np.zeros(shape)
        # Most of a large vocabulary is stray words with no example.
        held = np.flatnonzero(self._beliefs.has_grounds[columns])
        probability[:, held], known[:, held], if_new[:, held] = self._predict(neighbours, columns[held], kind)
        return probability, known, if_new

    def _predict(self, neighbours: Neighbours, words: Indices, kind: Aspect | None) -> tuple[Floats, Floats, Floats]:
        beliefs, likeness = self._beliefs, self._likeness
        habits = beliefs.habits(words)
        if kind:
            habits.meanings[:] = (np.arange(len(habits.meanings)) == likeness.numbers[kind])[:, None]
        truth, settled = (_of(neighbours, table, words) for table in (beliefs.truth, beliefs.settled))
        truth = truth / np.float32(TRUTH_STEPS)
        if_new, judged = of_new_objects(likeness, neighbours, truth, habits, self._constants)
        recognised = self._recognised(neighbours) * (kind is None)
        is_predicted = neighbours.familiar[:, None] & (beliefs.reliability[words] > 0)
        known = np.where(recognised @ settled > 0.5, judged + habits.meanings[UNSEEN], judged * is_predicted) >= 0.5
        return of_any_objects(recognised, truth, if_new).clip(0, 1), known, if_new

    def _recognised(self, neighbours: Neighbours) -> Floats:
        return recognition(self._likeness, neighbours) * self._parts.recognition

    def _shares(self, neighbours: Neighbours) -> Floats:
        """Return each neighbour's share of the likeness, by meaning and view. What is left is a stranger's."""
        shares = neighbours.likeness / (neighbours.likeness.sum(axis=2, keepdims=True) + 1)
        return with_two_senses(shares, self._likeness)

    def _learned(self, words: Sequence[int]) -> Indices:
        columns = np.array(words, np.intp)
        self._beliefs.learn(columns)
        return columns


def _of(neighbours: Neighbours, table: Floats, words: Indices) -> Floats:
    """Return the part of a table of beliefs that is about these neighbours (rows) and words."""
    return table[words].take(neighbours.objects, axis=1).T
