"""Which objects a word is true of, and which kind of look it depends on, inferred together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from .distances import Floats
from .evidence import Evidence
from .parts import Parts
from .spaces import Appearance

# A word's meaning is one of the three kinds, or it has two senses and holds by either colour or shape.
COLOR, SHAPE, OBJECT, EITHER = range(4)
# Their chances beforehand, for a word that qualifies, one that names, and what is added for one that does both.
PRIORS = np.array([[0.8, 0.13, 0.05, 0.01], [0.02, 0.75, 0.22, 0.01], [0.0, 0.0, 0.0, 0.2]])
# Log odds in favour of the kind in which several examples agree: that would be a coincidence otherwise.
COINCIDENCE = 4.0
# How a prediction from looks becomes the chance that scores a meaning. No single object can rule one out.
KIND_SLOPE = 9.0
KIND_MIDPOINT = 0.37
KIND_DOUBT = 0.05
KIND_GAIN = 1.2

# More rounds add little, and let a word creep over objects that nobody has spoken of.
ROUNDS = 3
BASE_LOG_ODDS = -2.8
# Looks alone never make a word more certain than this, either way.
LOOK_DOUBT = 0.03
# The prediction at which looks are for and against a word alike. It is low as most true words go unsaid.
LOOK_MIDPOINT = (0.33, 0.38)
# A word that was said is believed even if no like object has it: it may be the first of its sort.
SAID_LOOK_LOG_ODDS = -1.8
SHARPNESS = 1.5
BENEFIT_OF_DOUBT = 0.7


@dataclass(frozen=True)
class Beliefs:
    truth: Floats  # object, word: the probability that the word is true of the object
    meanings: Floats  # meaning, word: the probability of each
    log_odds: Floats  # object, word: what the descriptions alone say
    skill: Floats  # word: how much better the other objects predict it where it was said than elsewhere


def infer(appearance: Appearance, evidence: Evidence, parts: Parts) -> Beliefs:
    """Go back and forth between what was said of each object and what the other objects predict of it."""
    log_odds = evidence.log_odds(evidence.first_rate())
    spoken = truth = sigmoid(BASE_LOG_ODDS + log_odds + (_pool(appearance, log_odds) if parts.look_alikes else 0))
    examples = spoken * (spoken > 0.3)
    prior = _log_prior(appearance, evidence, examples, parts)
    first = predicted = with_either(appearance.held_out(truth))
    for round_ in range(ROUNDS):
        if round_ and parts.look_alikes:
            predicted = with_either(appearance.held_out(truth))
        chance = KIND_DOUBT + (1 - 2 * KIND_DOUBT) * sigmoid(KIND_SLOPE * (predicted - KIND_MIDPOINT))
        fit = np.log1p(chance * np.expm1(np.minimum(log_odds, 30))).sum(axis=1)
        meanings = softmax(prior + KIND_GAIN * fit, axis=0).astype(np.float32)
        log_odds = evidence.log_odds(evidence.rate(truth))
        expected = np.clip(np.einsum("mw,mow->ow", meanings, predicted) * parts.look_alikes, LOOK_DOUBT, 1 - LOOK_DOUBT)
        mid = LOOK_MIDPOINT[1] + (LOOK_MIDPOINT[0] - LOOK_MIDPOINT[1]) * meanings[0]
        look = np.log(expected / (1 - expected) * ((1 - mid) / mid))
        both = log_odds + np.where(log_odds > 0, np.maximum(look, SAID_LOOK_LOG_ODDS), look)
        truth = sigmoid(both)
    skill = _skill(np.einsum("mw,mow->ow", meanings, first), examples)
    return Beliefs(sigmoid(SHARPNESS * both), meanings, log_odds, skill)


def with_either(by_kind: Floats) -> Floats:
    """Add the row of a word with two senses to a table that has a row for each kind."""
    return np.concatenate([by_kind, np.maximum(by_kind[COLOR], by_kind[SHAPE])[None]])


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def _pool(appearance: Appearance, log_odds: Floats) -> Floats:
    """Return what was said of each object's twins. Their silence adds up slowly, as one object's own does."""
    return appearance.twins @ np.maximum(log_odds, 0) - np.log1p(appearance.twins @ np.maximum(-log_odds, 0))


def _log_prior(appearance: Appearance, evidence: Evidence, examples: Floats, parts: Parts) -> Floats:
    naming = evidence.naming
    prior = np.log(PRIORS.T @ [1 - naming, naming, evidence.both_roles])
    color, shape = appearance.sameness("color", examples), appearance.sameness("shape", examples)
    # "Yellow" stays a colour though all its examples are bananas; a name with such examples is of the whole thing.
    agreement = np.array([color * (1 - shape * naming), shape * (1 - color), color * shape * naming])
    prior[:EITHER] += COINCIDENCE * agreement * (1 - 1 / np.maximum((examples > 0).sum(axis=0), 1))
    has_color, has_shape, _ = (parts.kinds and bool(space.cells) for space in appearance.spaces)
    # With only one sort of look in the memory, the whole object is no separate meaning.
    prior[~np.array([has_color, has_shape, has_color == has_shape, has_color and has_shape])] = -np.inf
    return prior


def _skill(expected: Floats, examples: Floats) -> Floats:
    rest = 1 - examples
    elsewhere = (expected * rest).sum(axis=0) / (rest.sum(axis=0) + 1)
    gain = ((expected - elsewhere) * examples).sum(axis=0)
    return (gain + BENEFIT_OF_DOUBT) / (examples.sum(axis=0) + BENEFIT_OF_DOUBT)
