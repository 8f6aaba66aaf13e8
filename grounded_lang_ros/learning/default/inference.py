"""Which objects a word is true of, and what it is about, from what was said of each object and of its neighbours."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, softmax

from .constants import DOUBT, LOOSE_TRUTH, SETTLED, ModelConstants
from .distances import Floats
from .evidence import Evidence
from .likeness import Likenesses
from .parts import Parts
from .priors import TWO_SENSES, UNSEEN

# The first pass only finds how often the word is said where it is true.
PASSES = 2
MAX_LOG_ODDS = 30
# However common a word is, that alone does not make it true of a thing that is unlike its examples.
MAX_BASE_RATE = 0.2
LEAST_LIKENESS = 0.05


class Habits(NamedTuple):
    """What an answer needs to know of some words, besides their examples. Each has a column for each word."""

    meanings: Floats  # the probability of each meaning
    spread: Floats  # under each meaning, how unlike each other the examples are, as a logarithm
    disagreement: Floats  # one row: how often like objects were called by different names


@dataclass(frozen=True)
class Beliefs:
    truth: Floats  # object, word: the probability that the word is true of the object
    log_odds: Floats  # object, word: what the descriptions alone say
    habits: Habits
    skill: Floats  # word: how well the other objects predict it where it was said


def infer(likeness: Likenesses, evidence: Evidence, prior: Floats, parts: Parts, constants: ModelConstants) -> Beliefs:
    """A meaning is as probable as it lets each object's descriptions be predicted from all the others'."""
    log_prior, typical = _possible(prior, likeness, parts), evidence.usage()
    for _ in range(PASSES):
        log_odds = evidence.log_odds(evidence.rate(typical, constants), constants)
        said = expit(log_odds + math.log(constants.base_odds)) * (log_odds > 0)
        predicted = _from_neighbours(likeness, said, -np.expm1(np.minimum(log_odds, 0)), constants)
        doubted = DOUBT + (1 - 2 * DOUBT) * predicted
        # A thing that was put back and described again shows nothing of what its examples have in common.
        again = 1 - 1 / (likeness.among[likeness.identity] @ said + 1)
        is_news = 1 - again * said
        fit = (is_news * np.log1p(doubted * np.expm1(np.minimum(log_odds, MAX_LOG_ODDS)))).sum(axis=1)
        meanings = softmax(log_prior + constants.fit_weight * fit, axis=0)
        expected = np.einsum("mw,mow->ow", meanings, predicted)
        # Nor does it lose a word by going without it, however often.
        believed = np.maximum(expected, again * np.exp(np.minimum(log_odds, 0)))
        typical = truth = _truth(log_odds, believed if parts.look_alikes else predicted[UNSEEN], constants)
    if parts.loose_uses and (in_use := evidence.in_use()).any():
        truth = np.maximum(truth, _loosely_true(likeness, in_use))
    skill = ((said * expected).sum(axis=0) + 0.5) / (said.sum(axis=0) + 1)
    return Beliefs(
        truth,
        log_odds,
        Habits(meanings, _spread(likeness, said, is_news), np.full_like(skill, evidence.disagreement)[None]),
        skill,
    )


def with_two_senses(by_meaning: Floats, likeness: Likenesses) -> Floats:
    """Add the row of a word with two senses to a table that has a row for each likeness."""
    color, shape = (by_meaning[likeness.numbers[name]] for name in ("color", "shape"))
    return np.concatenate([by_meaning, np.maximum(color, shape)[None]])


def _possible(prior: Floats, likeness: Likenesses, parts: Parts) -> Floats:
    """Return the prior's logarithm, less the meanings that the memory has no colour or depth for."""
    possible = np.append(likeness.possible, (False, True))
    possible[TWO_SENSES] = possible[likeness.numbers["color"]] and possible[likeness.numbers["shape"]]
    # A feature set that has only whole objects gives no word a choice.
    if not (parts.kinds and (possible[likeness.numbers["color"]] or possible[likeness.numbers["shape"]])):
        prior = np.zeros_like(prior)
        prior[likeness.numbers["object"]] = 1
    # A colour that was only said of things seen without colour is still no shape.
    prior = np.vstack([prior[:UNSEEN] * possible[:UNSEEN, None], prior[UNSEEN] + ~possible @ prior + 1e-30])
    return np.log(prior, out=np.full_like(prior, -np.inf), where=prior > 0)


def _from_neighbours(likeness: Likenesses, said: Floats, unsaid: Floats, constants: ModelConstants) -> Floats:
    """Return the chance of each word for each object, by meaning. Objects that say nothing either way have no say."""
    heard = said + unsaid
    once, odds = likeness.once[:, None], constants.base_odds
    out_of = once.sum() + odds
    base_rate = ((once * said).sum(axis=0) - once * said + odds) / out_of
    chances = np.empty((len(likeness.among), *said.shape), np.float32)
    for number, table in enumerate(likeness.among):
        # A word for one object is not expected of any other.
        rate = odds / out_of if number == likeness.identity else np.minimum(base_rate, MAX_BASE_RATE)
        chances[number] = (table @ said + rate) / (table @ heard + 1)
    return np.concatenate([with_two_senses(chances, likeness), base_rate[None]])


def _spread(likeness: Likenesses, said: Floats, is_news: Floats) -> Floats:
    """A word with one example has none, and one with few is drawn towards that."""
    others = said.sum(axis=0) - said
    counted = is_news * said * np.minimum(others, 1)
    near = np.array([table @ said for table in likeness.among]) / np.clip(others, 1e-6, 1)
    # One example far from all others, which may be a mistake, counts no more than one that is plainly apart.
    return (counted * -np.log(near + LEAST_LIKENESS)).sum(axis=1) / (counted.sum(axis=0) + 1)


def _truth(log_odds: Floats, expected: Floats, constants: ModelConstants) -> Floats:
    seen = constants.neighbour_slope * logit(expected.clip(1 - SETTLED, SETTLED)) + math.log(constants.neighbour_odds)
    # Neighbours do not count against a word that was said: its object may be the first of its sort.
    return expit(log_odds + np.where(log_odds > 0, np.maximum(seen, 0), seen))


def _loosely_true(likeness: Likenesses, in_use: Floats) -> Floats:
    """What a minority says of one object may be a mistake. If they say it of half of that shape, it is usage."""
    table = likeness.among[likeness.numbers["shape"]]
    return LOOSE_TRUTH * np.minimum(in_use, 2 * (table @ in_use) / (table @ np.ones_like(in_use) + 1))
