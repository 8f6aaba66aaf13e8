"""The probability of words for new views, from what is believed of their neighbours."""

from __future__ import annotations

import numpy as np
from scipy.special import expit

from .constants import ModelConstants
from .distances import Floats
from .inference import Habits, with_two_senses
from .likeness import Likenesses, Neighbours
from .priors import UNSEEN


def recognition(likeness: Likenesses, neighbours: Neighbours) -> Floats:
    """Return the probability that each view is of each of its neighbours. What is left is that of a new object."""
    odds = neighbours.likeness[likeness.identity]
    return odds / (odds.sum(axis=1, keepdims=True) + 1)


def of_new_objects(
    likeness: Likenesses, neighbours: Neighbours, truth: Floats, habits: Habits, constants: ModelConstants
) -> tuple[Floats, Floats]:
    """Return each word's probability for each view, were that of no taught object; and the share that can be judged.

    `truth` is by neighbour and word, and `habits` are those words'.
    """
    # The Gaussian process picks among the taught words, but it picks for a stranger too.
    predicted = (neighbours.weights @ truth).clip(0, 1)
    near = neighbours.likeness @ truth + np.float32(1e-12)
    strangeness = np.log1p(np.exp(-constants.breadth * habits.spread)[:, None, :] / near)
    gains = np.array([meaning.gain for meaning in constants.meanings], np.float32)[:, None, None]
    log_odds = gains * (predicted - constants.midpoint) - constants.stranger_slope * strangeness
    chances = expit(log_odds + constants.looseness * habits.disagreement**3)
    chances[likeness.identity] = 0
    # A meaning has no say where the view lacks the colour or depth for it.
    comparable = with_two_senses(neighbours.comparable, likeness)
    says = comparable[:, :, None] * habits.meanings[:UNSEEN, None, :]
    judged = says.sum(axis=0)
    return ((says * with_two_senses(chances, likeness)).sum(axis=0) + 5e-7) / (judged + 1e-6), judged


def of_any_objects(recognised: Floats, truth: Floats, if_new: Floats) -> Floats:
    return recognised @ truth + (1 - recognised.sum(axis=1, keepdims=True)) * if_new
