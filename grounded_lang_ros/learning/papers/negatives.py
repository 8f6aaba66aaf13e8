"""Ways to choose a word's negative examples among the candidates: the objects never described with it.

Objects are indices into a square matrix of distances. Every function returns the best negatives first.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

Objects = NDArray[np.intp]


def most_distant(
    distances: NDArray[np.float64], related: NDArray[np.bool_], positives: Objects, candidates: Objects, share: float
) -> Objects:
    """The paper's rule: each positive brings the most distant of the objects that share no positive term with it."""
    nominations = np.zeros(len(distances))
    for positive in positives:
        unrelated = candidates[~related[positive, candidates]]
        nominations[_top(unrelated, distances[positive, unrelated], share)] += 1
    nominated = np.flatnonzero(nominations)
    return _top(nominated, nominations[nominated], 1.0)


def by_vote(
    distances: NDArray[np.float64], positives: Objects, candidates: Objects, ballot_share: float, share: float
) -> Objects:
    """The thesis's Appendix A: each positive votes for its most distant candidates, with the distance as weight."""
    votes = np.zeros(len(distances))
    for positive in positives:
        ballot = _top(candidates, distances[positive, candidates], ballot_share)
        votes[ballot] += distances[positive, ballot]
    return _top(candidates, votes[candidates], share)


def at_random(candidates: Objects, share: float, rng: np.random.Generator) -> Objects:
    """The baseline that the paper proposes."""
    return _top(candidates, rng.random(len(candidates)), share)


def _top(objects: Objects, scores: NDArray[np.float64], share: float) -> Objects:
    # Rounded up, as the authors do; the first rounding keeps 0.1 * 30 from becoming 4.
    return objects[np.argsort(-scores, kind="stable")[: math.ceil(round(share * len(objects), 9))]]
