"""The default method with a prior, as the learner sees it."""

from __future__ import annotations

from dataclasses import dataclass

from ...errors import SettingError
from ...features.contract import FeatureSet
from ...language.words.transcript import Mentions, TextSettings
from ...prior.knowledge import Prior, default_prior
from ..contract import Method, Model, TaughtFeatures
from ..default import DefaultMethod
from .features import InformedFeatures
from .model import InformedModel


@dataclass(frozen=True)
class InformedMethod:
    parts: DefaultMethod
    prior: Prior

    @property
    def text(self) -> TextSettings:
        return self.parts.text

    def train(self, taught: TaughtFeatures, mentions: Mentions, previous: Model | None = None) -> Model:
        earlier = previous if isinstance(previous, InformedModel) else None
        return InformedModel(self.parts, self.prior, taught, mentions, earlier)


def with_prior(choice: object, method: Method, features: FeatureSet) -> tuple[InformedMethod, InformedFeatures]:
    """`choice` is True for the default model, or a `Prior`."""
    if choice is not True and not isinstance(choice, Prior):
        raise SettingError(f"prior is {choice!r}: give True, False, or Prior(model) for another model")
    if not isinstance(method, DefaultMethod):
        raise SettingError("the prior works only with the default method: leave out one of the two")
    prior = choice if isinstance(choice, Prior) else default_prior()
    return InformedMethod(method, prior), InformedFeatures(features, prior)
