"""What every learning method is given, and what its model must answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..features.contract import Aspect, Block, Features
from ..language.words.transcript import Mentions, TextSettings


@dataclass(frozen=True, eq=False)
class TaughtFeatures:
    """The taught objects' features. The same instance is passed again until a view is added or removed."""

    blocks: Sequence[Block]
    object_ids: Sequence[str]  # objects with at least one view, in the order first shown; not all were described
    features: Sequence[Sequence[Features]]  # for each object, for each view; a view keeps its instance

    @cached_property
    def by_object(self) -> dict[str, Sequence[Features]]:
        return dict(zip(self.object_ids, self.features, strict=True))


@dataclass(frozen=True)
class Scores:
    """A row for each view and a column for each word."""

    probability: NDArray[np.float64]  # P(true), always finite
    known: NDArray[np.bool_]  # False means "unknown": too little evidence, or nothing visible predicts the word
    general: NDArray[np.bool_] | None = None  # teaching alone would not give this answer; None with no prior


@dataclass(frozen=True)
class Grounding:
    kind: str  # an `Aspect`, or "none" where nothing visible predicts the word
    reliability: float  # 0 to 1
    positives: int
    negatives: int
    links: tuple[int, ...] = ()  # the same word in other languages
    kind_is_guess: bool = False


@dataclass(frozen=True)
class Example:
    object_id: str
    positive: bool
    weight: float
    reason: str  # for people, in English: "called red, which excludes blue"


class Model(Protocol):
    """Never changes once trained, so any thread may ask it. A word is an index into `Mentions.words`."""

    @property
    def words(self) -> Sequence[int]:
        """The words that the method has classifiers for. Other words are never passed to the model."""

    def score(self, views: Sequence[Features], words: Sequence[int], kind: Aspect | None = None) -> Scores: ...

    def grounding(self, word: int) -> Grounding: ...

    def examples(self, word: int) -> list[Example]:
        """Return the word's positive and negative examples, weightiest first."""

    def influences(self, view: Features, word: int) -> list[Example]:
        """Return the examples that weigh most in the answer about this view, weightiest first."""

    def question_values(self, views: Sequence[Features], words: Sequence[int]) -> NDArray[np.float64]:
        """Return how much a yes or no would teach, for each view and word; 0 where it is not worth asking."""


@runtime_checkable
class Recogniser(Protocol):
    """What a model may also be."""

    def recognise(self, views: Sequence[Features]) -> list[dict[str, float]]:
        """Return for each view the described objects that it may be of, each with the probability that it is."""


class Method(Protocol):
    @property
    def text(self) -> TextSettings:
        """How this method turns descriptions into words, unless the user says otherwise."""

    def train(self, taught: TaughtFeatures, mentions: Mentions, previous: Model | None = None) -> Model:
        """Return a model of `taught` and `mentions` alone: `previous` may save work, but never changes the result."""
