"""Which objects a word is true of, and which kind of look it depends on, inferred together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from .distances import Floats
from .evidence import Evidence
from .parts import Parts
from .spaces import Appearance

# The chances that a word means a colour, a shape or a whole object, if it qualifies and if it names.
QUALITY_KINDS = (0.8, 0.15, 0.05)
NAME_KINDS = (0.03, 0.6, 0.37)

FIRST_LOG_ODDS = -2.7
ROUNDS = 2
SLOPE = 8.0
MIDPOINT = 0.365
KIND_SLOPE = 12.0
KIND_MIDPOINT = 0.32
KIND_GAIN = 3.0
MAX_LOOK_LOG_ODDS = 5.0
SAID_FLOOR = -5.0
TWIN = 1.0
TWIN_SAT = 1.0
DOUBT = 0.7


@dataclass(frozen=True)
class Beliefs:
    truth: Floats  # object, word: the probability that the word is true of the object
    kinds: Floats  # kind, word: the probability of each kind
    log_odds: Floats  # object, word: what the descriptions alone say
    skill: Floats  # word: how much better the other objects' looks predict it where it was said than elsewhere


def infer(appearance: Appearance, evidence: Evidence, shared: Floats | float, parts: Parts) -> Beliefs:
    prior = np.outer(QUALITY_KINDS, 1 - evidence.naming) + np.outer(NAME_KINDS, evidence.naming)
    prior *= np.array([bool(space.cells) for space in appearance.spaces])[:, None] + 1e-30
    if not parts.kinds:
        prior[:-1] = 1e-300
    log_odds = evidence.log_odds(evidence.first_rate()) + shared
    pooled = appearance.twins @ np.maximum(log_odds, 0) - TWIN_SAT * np.log1p(
        appearance.twins @ np.maximum(-log_odds, 0) / TWIN_SAT
    )
    truth = sigmoid(FIRST_LOG_ODDS + log_odds + TWIN * pooled)
    for round_ in range(ROUNDS):
        predicted = np.stack([space.held_out @ truth for space in appearance.spaces])
        for number, space in enumerate(appearance.spaces):
            predicted[number, ~space.visible] = predicted[-1, ~space.visible]
        chance = sigmoid(_clip(KIND_SLOPE * (predicted - KIND_MIDPOINT)))
        fit = np.log1p(chance * np.expm1(np.clip(log_odds, -30, 30))).sum(axis=1)
        kinds = softmax(np.log(prior) + KIND_GAIN * fit, axis=0).astype(np.float32)
        log_odds = evidence.log_odds(evidence.rate(truth)) + shared
        expected = np.einsum("kw,kow->ow", kinds, predicted)
        if round_ == 0:
            skill = _skill(expected, truth)
        look = _clip(SLOPE * (expected - MIDPOINT))
        truth = sigmoid(log_odds + np.where(log_odds > 0, np.maximum(look, SAID_FLOOR), look))
    return Beliefs(truth, kinds, log_odds, skill)


def _skill(expected: Floats, truth: Floats) -> Floats:
    positives = truth * (truth > 0.3)
    rest = 1 - truth
    elsewhere = (expected * rest).sum(axis=0) / (rest.sum(axis=0) + 1)
    # A word is given the benefit of the doubt until it has been said of a few objects.
    return (((expected - elsewhere) * positives).sum(axis=0) + DOUBT) / (positives.sum(axis=0) + DOUBT)


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def _clip(log_odds: Floats) -> Floats:
    return np.clip(log_odds, -MAX_LOOK_LOG_ODDS, MAX_LOOK_LOG_ODDS)
