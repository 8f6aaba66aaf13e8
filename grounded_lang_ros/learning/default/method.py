"""The default method, as the learner sees it."""

from __future__ import annotations

from dataclasses import dataclass

from ...language.words.transcript import Mentions, TextSettings
from ..contract import Model, TaughtFeatures
from .model import DefaultModel
from .parts import Parts


@dataclass(frozen=True)
class DefaultMethod(Parts):
    """Infers which objects each word is true of, and whether it means a colour, a shape or a thing."""

    @property
    def text(self) -> TextSettings:
        return TextSettings()

    def train(self, taught: TaughtFeatures, mentions: Mentions, previous: Model | None = None) -> Model:
        return DefaultModel(self, taught, mentions, previous if isinstance(previous, DefaultModel) else None)
