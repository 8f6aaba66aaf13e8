"""Which objects a word is true of, and whether it means a colour, a shape or a thing, inferred together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from .distances import Floats
from .evidence import Evidence
from .parts import Parts
from .regression import Regressions
from .word_counts import RARE_RATE

# A word's meaning is one of the three kinds, or it has two senses and holds by either colour or shape.
COLOR, SHAPE, OBJECT, EITHER = range(4)
# Their chances beforehand, for a word that qualifies, one that names, and what is added for one that does both.
PRIORS = np.array([[0.8, 0.16, 0.05, 0.01], [0.02, 0.75, 0.22, 0.01], [0.0, 0.0, 0.0, 0.2]])
# Log odds in favour of the kind in which several examples agree: that would be a coincidence otherwise.
COINCIDENCE = 3.5
ONE_COLOR_AGAINST_SHAPE = 1.7
# How a prediction from appearance becomes the chance that scores a meaning. No single object can rule one out.
KIND_SLOPE = 10.0
KIND_MIDPOINT = 0.35
KIND_DOUBT = 0.1

ROUNDS = 3
# How much the mentions, and the silence, of objects of the same colour count at the start.
SAME_COLOR_FOR, SAME_COLOR_AGAINST = 4.0, 1.5
BASE_LOG_ODDS = -2.0
# An object counts as an example of a word from this probability up.
EXAMPLE_TRUTH = 0.3
# The prediction at which appearance speaks for and against a word alike. It is low, as most true words go unsaid,
# but higher where another colour was said, and for a name that people seldom leave out.
COLOR_MIDPOINT = 0.18
COLOR_MIDPOINT_IF_CONTESTED = 0.22
NAME_MIDPOINT = 0.14
NAME_MIDPOINT_PER_RATE = 0.3
# With next to no silence to make up for, a low midpoint would let a word spread over everything.
UNHEARD_MIDPOINT = 0.55
FAINT_CHANCES = 0.15
# Appearance never makes a word more certain than this, either way.
APPEARANCE_DOUBT = 0.03
# It counts little against a word that was said: its object may be the first of its sort.
SAID_APPEARANCE_LOG_ODDS = -0.6
# A loose use, such as "cube" for cuboids, makes an object no more than this much of an example.
LOOSE_TRUTH = 0.6
# A word is taken to be visible until it has been said of a few objects with nothing in common.
BENEFIT_OF_DOUBT = 0.7


@dataclass(frozen=True)
class Beliefs:
    truth: Floats  # object, word: the probability that the word is true of the object
    meanings: Floats  # meaning, word: the probability of each
    log_odds: Floats  # object, word: what the descriptions alone say
    skill: Floats  # word: how much better the other objects predict it where it was said than elsewhere

    @property
    def is_color(self) -> NDArray[np.bool_]:
        return self.meanings[COLOR] > 0.5


def infer(regressions: Regressions, evidence: Evidence, parts: Parts) -> Beliefs:
    """Go back and forth between what was said of each object and what the other objects predict of it."""
    log_odds = evidence.log_odds(evidence.first_rate())
    spoken = _examples(sigmoid(BASE_LOG_ODDS + log_odds))
    agreement = _agreement(regressions, spoken, evidence.naming)
    several = 1 - 1 / np.maximum((spoken > 0).sum(axis=0, dtype=np.float32), 1)
    prior = _log_prior(regressions, evidence, spoken, parts) + several * _coincidence(agreement, evidence.qualified)

    of_twins = _of_twins(regressions, log_odds, softmax(prior, axis=0)[COLOR])
    truth = sigmoid(BASE_LOG_ODDS + log_odds + of_twins * parts.look_alikes)
    for _ in range(ROUNDS):
        predicted = by_meaning(regressions.held_out(truth))
        meanings = softmax(prior + _log_fit(predicted, log_odds), axis=0)
        expected = np.einsum("mw,mow->ow", meanings, predicted)
        rate = evidence.rate(_examples(truth))
        log_odds = evidence.log_odds(rate)
        seen = _appearance_log_odds(expected * parts.look_alikes, meanings[COLOR], rate, evidence.chances)
        truth = sigmoid(log_odds + np.where(log_odds > 0, np.maximum(seen, SAID_APPEARANCE_LOG_ODDS), seen))
    if parts.loose_uses:
        truth = np.maximum(truth, _loosely_true(regressions, evidence))

    # Skill is measured on what was said alone: the inferred truth agrees with appearance by construction.
    expected = np.einsum("mw,mow->ow", meanings, by_meaning(regressions.held_out(spoken)))
    skill = _skill(expected, spoken, with_either(regressions.visible)[meanings.argmax(axis=0)].T)
    # A word that is seldom said is poorly predicted even where it is true, but its few examples agree.
    skill = np.maximum(skill, several * agreement.sum(axis=0) ** 2)
    # One that is hardly said more often than words slip out shows nothing.
    return Beliefs(truth, meanings, log_odds, skill * np.minimum(rate / RARE_RATE, 1))


def with_either(by_kind: Floats) -> Floats:
    """Add the row of a word with two senses to a table that has a row for each kind."""
    return np.concatenate([by_kind, np.maximum(by_kind[COLOR], by_kind[SHAPE])[None]])


def by_meaning(predicted: Floats) -> Floats:
    """Return each meaning's prediction, given each kind's."""
    predicted = with_either(predicted)
    # The examples of each sense blur the other's regression, so only a clear match in one of them counts.
    predicted[EITHER] *= predicted[EITHER] ** 2
    return predicted


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def _examples(truth: Floats) -> Floats:
    # Thousands of faint chances would add up to more than the few real examples.
    return truth * (truth > EXAMPLE_TRUTH)


def _log_fit(predicted: Floats, log_odds: Floats) -> Floats:
    """Return how well each meaning's predictions explain what was said, summed over the objects."""
    chance = KIND_DOUBT + (1 - 2 * KIND_DOUBT) * sigmoid(KIND_SLOPE * (predicted - KIND_MIDPOINT))
    return np.log1p(chance * np.expm1(np.minimum(log_odds, 30))).sum(axis=1)


def _appearance_log_odds(expected: Floats, is_color: Floats, rate: Floats, chances: Floats) -> Floats:
    color_midpoint = COLOR_MIDPOINT + COLOR_MIDPOINT_IF_CONTESTED * np.minimum(chances, 1) ** 2
    midpoint = is_color * color_midpoint + (1 - is_color) * (NAME_MIDPOINT + NAME_MIDPOINT_PER_RATE * rate)
    midpoint = midpoint + (UNHEARD_MIDPOINT - midpoint) * np.exp(-chances / FAINT_CHANCES)
    chance = np.clip(expected, APPEARANCE_DOUBT, 1 - APPEARANCE_DOUBT)
    return np.log(chance / (1 - chance) * ((1 - midpoint) / midpoint))


def _of_twins(regressions: Regressions, log_odds: Floats, is_color: Floats) -> Floats:
    """Return what was said of each object's twins. Their silence adds up slowly, as one object's own does."""
    same_color, same_thing = (regressions.by_kind[kind].twins for kind in (COLOR, OBJECT))
    said, unsaid = np.maximum(log_odds, 0), np.maximum(-log_odds, 0)
    of_color = SAME_COLOR_FOR * np.log1p(same_color @ said) - SAME_COLOR_AGAINST * np.log1p(same_color @ unsaid)
    return same_thing @ said - np.log1p(same_thing @ unsaid) + is_color * of_color


def _loosely_true(regressions: Regressions, evidence: Evidence) -> Floats:
    """What a minority says of one object may be a mistake. If they say it of others of that shape too, it is usage."""
    in_use = evidence.in_use()
    if not in_use.any():
        return in_use
    # Half of the look-alikes are enough.
    return LOOSE_TRUTH * np.minimum(in_use, 2 * (regressions.by_kind[SHAPE].held_out @ in_use))


def _agreement(regressions: Regressions, examples: Floats, naming: Floats) -> Floats:
    """Return how far each word's examples agree in colour alone, in shape alone, and in both."""
    color, shape = regressions.sameness("color", examples), regressions.sameness("shape", examples)
    # "Yellow" stays a colour though all its examples are bananas; a name with such examples is of the whole thing.
    return np.array([color * (1 - shape * naming), shape * (1 - color), color * shape * naming])


def _coincidence(agreement: Floats, qualified: Floats) -> Floats:
    """Return the log odds that each meaning gains, or loses, from what the word's examples have in common."""
    color, shape, both = agreement
    # If the cubes were always called "red cubes", their colour is accounted for.
    unexplained = 1 - qualified**3
    against_shape = ONE_COLOR_AGAINST_SHAPE * (color + both) * unexplained
    return COINCIDENCE * np.array([color, shape - against_shape, both * unexplained, np.zeros_like(color)])


def _log_prior(regressions: Regressions, evidence: Evidence, examples: Floats, parts: Parts) -> Floats:
    naming = evidence.naming
    prior = np.log(PRIORS.T @ [1 - naming, naming, evidence.both_roles], dtype=np.float32)
    # In "a green oblong block" the colour has been said already.
    prior[COLOR] -= COINCIDENCE * evidence.beside_color
    # Colour makes no mistakes where it was never seen, which must not win it the names that shape finds hard.
    prior[COLOR] -= COINCIDENCE * naming * (~regressions.visible[COLOR] @ examples) / (examples.sum(axis=0) + 1e-6)
    has_color, has_shape, _ = (parts.kinds and bool(regression.cells) for regression in regressions.by_kind)
    # With only one kind of feature in the memory, the whole object is no separate meaning.
    prior[~np.array([has_color, has_shape, has_color == has_shape, has_color and has_shape])] = -np.inf
    return prior


def _skill(expected: Floats, examples: Floats, visible: NDArray[np.bool_]) -> Floats:
    rest, examples = (1 - examples) * visible, examples * visible
    elsewhere = (expected * rest).sum(axis=0) / (rest.sum(axis=0) + 1)
    gain = ((expected - elsewhere) * examples).sum(axis=0)
    # A colour that was only said of things seen without colour has no example to go by.
    return examples.any(axis=0) * (gain + BENEFIT_OF_DOUBT) / (examples.sum(axis=0) + BENEFIT_OF_DOUBT)
