"""Fits how the prior is weighed against teaching, to the log loss of the lessons' answers."""

from dataclasses import astuple, fields, replace
from pprint import pprint

import numpy as np
from scipy.optimize import minimize

from grounded_lang_ros.learning.default.constants import CONFIDENCE
from grounded_lang_ros.learning.default.model import Opinions
from grounded_lang_ros.learning.informed.blending import Sighting, Usage, blended
from grounded_lang_ros.learning.informed.constants import FITTED, Weights

from .constants import LABEL_NOISE
from .lessons import household, toys, umbc
from .prior import WRONG_PER_RIGHT

SOURCE_WEIGHTS = {"umbc": 1.0, "umbc, few words": 3.0, "household": 3.0, "names": 1.5, "toys": 1.0}
RIDGE = 0.0005
# Likeness to a counter-example never speaks for a word.
BOUNDS = [(None, 0 if field.name == "against" else None) for field in fields(Weights)] * 2


def questions_of(lesson):
    """Return the parts of each answer, and then its truth and its weight, as tables by view and word."""
    model = lesson.trained.model
    has_sense = np.isin(lesson.words, [*model.senses.of_word])
    words = lesson.words[has_sense].tolist()
    usage, true, weights = model.usage(words), lesson.true[:, has_sense], lesson.weights[:, has_sense].astype(float)
    # A lesson puts every word to every view. However large the vocabulary, people ask about what is there.
    for is_color in (0, 1):
        right, wrong = (side & (usage.is_color == is_color) for side in (true, ~true))
        if lesson.source != "names" and weights[wrong].sum() > (allowed := WRONG_PER_RIGHT * weights[right].sum()):
            weights[wrong] *= allowed / weights[wrong].sum()
    tables = *model.taught.opinions(lesson.views, words), *model.senses.sighting(lesson.views, words), *usage
    return [np.broadcast_to(table, true.shape)[weights > 0] for table in (*tables, true, weights)]


def gathered(lessons):
    """Return a function from a blend to its answers, and each question's source, truth and weight."""
    questions = [questions_of(lesson) for lesson in lessons]
    sources = np.repeat([lesson.source for lesson in lessons], [len(own[0]) for own in questions])
    *parts, true, weights = map(np.concatenate, zip(*questions, strict=True))
    for source in set(sources):
        weights[sources == source] /= (weights * true)[sources == source].sum()
    columns = iter(parts)
    records = [kind(*(next(columns) for _ in kind._fields)) for kind in (Opinions, Sighting, Usage)]
    return lambda blend: LABEL_NOISE + (1 - 2 * LABEL_NOISE) * blended(*records, blend), sources, true, weights


def blend_from(numbers):
    names, colors = (Weights(*row) for row in np.reshape(numbers, (2, -1)).tolist())
    return replace(FITTED, names=names, colors=colors)


def main():
    from ..material import DATA

    rng = np.random.default_rng(0)
    lessons = [*umbc(DATA, rng, prior=True), *household(DATA, rng, prior=True), *toys(1000, rng, prior=True)]
    lessons += [replace(one, source=f"{one.source}, set aside") for one in household(DATA, rng, True, prior=True)]
    answers, sources, true, weights = gathered(lessons)
    counted = weights * [SOURCE_WEIGHTS.get(source, 0) for source in sources]

    def loss(numbers):
        chances = answers(blend_from(numbers))
        return counted @ -np.log(np.where(true, chances, 1 - chances)) + RIDGE * numbers @ numbers

    start = [*astuple(FITTED.names), *astuple(FITTED.colors)]
    best = blend_from(minimize(loss, start, method="L-BFGS-B", bounds=BOUNDS, options={"eps": 1e-4}).x.round(2))
    yes = answers(best) >= CONFIDENCE
    for source in dict.fromkeys(sources):
        right, said, total = (weights * (sources == source) @ column for column in (yes & true, yes, true))
        print(f"{source:22} precision {right / said:.3f}  recall {right / total:.3f}")
    pprint(best, width=120)
