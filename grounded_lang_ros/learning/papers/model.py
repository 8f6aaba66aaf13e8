"""Three classifiers for each word, each fitted when it is first asked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...features.contract import Aspect, Block, Features
from ..contract import Example, Grounding, Scores, TaughtFeatures
from .classifiers import Classifier, FeatureSpace, blocks_of_kind

Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Examples:
    """A word's examples, the best first."""

    positives: tuple[str, ...]
    negatives: tuple[str, ...]


class WordClassifiers:
    """The papers' model. It cannot tell a word's kind, so the object classifier answers unless another is named."""

    def __init__(
        self, shown: TaughtFeatures, examples: Mapping[int, Examples], reasons: tuple[str, str], inverse_penalty: float
    ) -> None:
        self.words: Sequence[int] = tuple(examples)
        self._shown, self._examples, self._reasons, self._inverse_penalty = shown, examples, reasons, inverse_penalty
        taught = {name for views in shown.features for view in views for name in view}
        self._blocks = [block for block in blocks_of_kind(shown.blocks, "object") if block.name in taught]
        # Threads may race to fill these, but they would store equal values.
        self._spaces: dict[Blocks, FeatureSpace] = {}
        self._classifiers: dict[tuple[Blocks, frozenset[str], frozenset[str]], Classifier | None] = {}

    def score(self, views: Sequence[Features], words: Sequence[int], kind: Aspect | None = None) -> Scores:
        scores = Scores(np.full((len(views), len(words)), 0.5), np.zeros((len(views), len(words)), bool))
        # A view without depth is judged by a classifier that never relied on depth.
        rows_by_blocks: dict[Blocks, list[int]] = {}
        for row, view in enumerate(views):
            if blocks := self._usable_blocks(view, kind or "object"):
                rows_by_blocks.setdefault(blocks, []).append(row)
        for blocks, rows in rows_by_blocks.items():
            points = self._space(blocks).place([views[row] for row in rows])
            for column, word in enumerate(words):
                if classifier := self._classifier(blocks, self._examples[word]):
                    scores.probability[rows, column] = classifier.probability(points)
                    scores.known[rows, column] = True
        return scores

    def grounding(self, word: int) -> Grounding:
        examples = self._examples[word]
        return Grounding("object", self._reliability(examples), len(examples.positives), len(examples.negatives))

    def examples(self, word: int) -> list[Example]:
        examples, (why_positive, why_negative) = self._examples[word], self._reasons
        return [
            *(Example(object_id, True, 1.0, why_positive) for object_id in examples.positives),
            *(Example(object_id, False, 1.0, why_negative) for object_id in examples.negatives),
        ]

    def influences(self, view: Features, word: int) -> list[Example]:
        """The best weights are a sum of the examples, each times its residual, so the answer splits among them."""
        blocks = self._usable_blocks(view, "object")
        classifier = self._classifier(blocks, self._examples[word]) if blocks else None
        if classifier is None:
            return []
        space, examples = self._space(blocks), self.examples(word)
        point = space.place([view])[0]
        parts = []
        for example in examples:
            points = space.points[space.rows([example.object_id])]
            parts.append(abs((example.positive - classifier.probability(points)) @ (points @ point)))
        total = sum(parts) or 1.0
        weighed = (Example(e.object_id, e.positive, p / total, e.reason) for e, p in zip(examples, parts, strict=True))
        return sorted(weighed, key=lambda example: -example.weight)

    def question_values(self, views: Sequence[Features], words: Sequence[int]) -> NDArray[np.float64]:
        """These methods count what people say unasked, so no question is worth asking."""
        return np.zeros((len(views), len(words)))

    def _reliability(self, examples: Examples) -> float:
        """Return the share of positives less the share of negatives called true, when half of them teach the rest."""
        halves = [Examples(examples.positives[start::2], examples.negatives[start::2]) for start in (0, 1)]
        blocks = tuple(self._blocks)
        first, second = (self._classifier(blocks, half) if blocks else None for half in halves)
        if first is None or second is None:
            return 0.0
        space = self._space(blocks)

        def yes_share(classifier: Classifier, object_ids: Sequence[str]) -> float:
            return float(np.mean(classifier.probability(space.points[space.rows(object_ids)]) >= 0.5))

        tests = ((first, halves[1]), (second, halves[0]))
        return max(0.0, sum(yes_share(c, half.positives) - yes_share(c, half.negatives) for c, half in tests) / 2)

    def _usable_blocks(self, view: Features, kind: Aspect) -> Blocks:
        return tuple(block for block in blocks_of_kind(self._blocks, kind) if block.name in view)

    def _space(self, blocks: Blocks) -> FeatureSpace:
        if blocks not in self._spaces:
            self._spaces[blocks] = FeatureSpace(self._shown, blocks)
        return self._spaces[blocks]

    def _classifier(self, blocks: Blocks, examples: Examples) -> Classifier | None:
        # Words with the same examples (corn, cob, ear) share a fit.
        key = (blocks, frozenset(examples.positives), frozenset(examples.negatives))
        if key not in self._classifiers:
            self._classifiers[key] = self._space(blocks).fit(key[1], key[2], self._inverse_penalty)
        return self._classifiers[key]
