"""The default method, as the learner sees it."""

from __future__ import annotations

from dataclasses import dataclass

from ...language.words.transcript import Mentions, TextSettings
from ..contract import Model, TaughtFeatures
from .constants import CONFIDENCE, FITTED
from .model import DefaultModel
from .parts import Parts


@dataclass(frozen=True)
class DefaultMethod(Parts):
    """Infers which objects each word is true of, and what it is about: a colour, a shape, a thing or the like."""

    @property
    def confidence(self) -> float:
        """How sure an answer must be, unless the user says otherwise."""
        return CONFIDENCE

    @property
    def text(self) -> TextSettings:
        return TextSettings()

    def train(self, taught: TaughtFeatures, mentions: Mentions, previous: Model | None = None) -> Model:
        return DefaultModel(self, FITTED, taught, mentions, previous if isinstance(previous, DefaultModel) else None)
