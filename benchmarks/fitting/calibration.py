"""How often answers of each probability are right, on things that the constants were not fitted to."""

from itertools import pairwise

import numpy as np

from ..timing import header, row
from .lessons import set_aside

EDGES = (0.0, 0.1, 0.4, 0.6, 0.9, 1.01)
MEMORY_SIZES = ((3, 8), (9, 20), (21, 50))


def answers(lessons):
    """Return the probability, truth and weight of each answer that the model is willing to give."""
    columns = []
    for lesson in lessons:
        scores = lesson.trained.model.score(lesson.views, lesson.words)
        columns.append([table[scores.known] for table in (scores.probability, lesson.true, lesson.weights)])
    return [np.concatenate(column) for column in zip(*columns, strict=True)]


def by_band(probability, true, weights):
    """Return each band's mean probability, and the share of its answers that are true."""
    bands = (weights * (probability >= low) * (probability < high) for low, high in pairwise(EDGES))
    return [(band @ probability / band.sum(), band @ true / band.sum()) for band in bands]


def main():
    from ..material import DATA

    lessons = set_aside(DATA)
    for title, sources in (("household, set aside", ("household", "names")), ("simulated, new", ("wares", "toys"))):
        header(f"{title}: said, true", *(f"{low:g} to {min(high, 1):g}" for low, high in pairwise(EDGES)))
        for least, most in MEMORY_SIZES:
            chosen = [
                one for one in lessons if one.source in sources and least <= len(one.trained.taught.features) <= most
            ]
            row(f"{least} to {most} objects", *(f"{said:.2f}, {true:.2f}" for said, true in by_band(*answers(chosen))))
