"""The probability of a word, from the prior and from teaching. Tables are by view and word."""

from __future__ import annotations

from dataclasses import astuple
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from ..default.distances import Floats
from ..default.model import Opinions
from .constants import PRIOR_RANGE, TAUGHT_RANGE, Blend, Weights


class Usage(NamedTuple):
    """How each word was taught."""

    examples: Floats
    fit: Floats  # the prior's log odds for those; NaN where it has seen none
    is_color: Floats

    def trust(self, blend: Blend) -> Floats:
        """Return the probability that the teachers mean by the word what everybody does."""
        return np.where(np.isnan(self.fit), self.examples == 0, expit(self.fit - blend.half_trust))


class Sighting(NamedTuple):
    """What the prior makes of each view."""

    log_odds: Floats
    likeness: Floats  # to the word's nearest example


def blended(opinions: Opinions, sighting: Sighting, usage: Usage, blend: Blend) -> Floats:
    """What was said of the very object stands, whatever the prior makes of it."""
    weights = Weights(*np.array([astuple(blend.names), astuple(blend.colors)])[usage.is_color.astype(int)].T)
    log_odds = sighting.log_odds.clip(*PRIOR_RANGE)
    if_usual = expit(
        weights.odds
        + weights.examples * np.log(usage.examples.clip(1))
        + weights.taught * logit(opinions.if_new.clip(*expit(TAUGHT_RANGE)))
        + weights.prior * log_odds
        + weights.prior_yes * log_odds.clip(0)
        + weights.fit * np.nan_to_num(usage.fit)
        + weights.likeness * sighting.likeness
        + weights.against * opinions.against
    )
    # A word that was only ever denied has nothing else to go by.
    if_usual = np.where(usage.examples > 0, if_usual, expit(log_odds) * (1 - opinions.against))
    trust = usage.trust(blend)
    if_usual = opinions.told_true + (1 - opinions.told) * if_usual
    return (trust * if_usual + (1 - trust) * opinions.probability).clip(0, 1)
