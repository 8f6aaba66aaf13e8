"""Fits the default method's constants, and the builtin blocks' weights, to the log loss of the lessons' answers."""

from collections import Counter
from dataclasses import fields, replace
from functools import lru_cache
from multiprocessing import Pool
from pprint import pprint

import numpy as np
from scipy.special import logit

from grounded_lang_ros.features.builtin import GAINS
from grounded_lang_ros.features.contract import ASPECTS
from grounded_lang_ros.learning.default.constants import CONFIDENCE, FITTED
from grounded_lang_ros.learning.default.distances import Distances
from grounded_lang_ros.learning.default.likeness import Likenesses
from grounded_lang_ros.learning.default.parts import Parts
from grounded_lang_ros.learning.default.prediction import of_any_objects, of_new_objects, recognition
from grounded_lang_ros.learning.default.priors import kinds_of
from grounded_lang_ros.learning.default.word_beliefs import WordBeliefs
from grounded_lang_ros.learning.default.word_counts import WordCounts

from .lessons import to_fit

# No lesson has words of no known kind in the shares in which people use them, so `other_odds` stay as they are set.
OF_A_MEANING = ("reach", "power", "gain", "named_odds", "unmeasured")
# These are set, and not fitted. The first makes a name that was heard once a shape. The others are the point of a small
# grid at which `household`, `lesson` and `new_tables` are all met, as they pull against each other.
SET = ("object.named_odds", "shape.identity", "object.object", "identity.reach")
# One weight of each group is the unit of the others.
UNITS = ("color", "palette", "pattern", "form", "spread", "sides")
# Where a view has no depth, or is half hidden, these stand in for its form, so their scale must match.
STAND_INS = ("outline", "part", "form")
OF_LIKENESS = (*ASPECTS, "reach", "power", "noise", "unmeasured", "width", "ridge")
SOURCE_WEIGHTS = {
    "wares": 1.0,
    "kinds": 0.7,
    "choices": 2.5,
    "names": 1.5,
    "umbc": 3.0,
    "umbc, few words": 4.0,
    "uw": 0.25,
    "uw in full": 0.5,
    "household": 2.0,
    "toys": 3.0,
}
# These lessons also ask which one of all the names is the likeliest.
CHOICES_FROM = "uw in full"
# Some labels are wrong, and some masks hold another thing.
LABEL_NOISE = 0.002
# How strongly each number is held to where it starts, per squared step of its logarithm. Many trade off
# against each other, and would otherwise drift far for next to no gain.
STIFFNESS = 0.3
STEP = 0.06
DAMPINGS = (0.01, 0.04, 0.2)
LONGEST_STEP = 0.7
ROUNDS = 3

LESSONS = []  # global, so that forked workers share them


def numbers():
    """Return all that is fitted, by name. Each is positive, and is fitted as its logarithm."""
    named = {field.name: getattr(FITTED, field.name) for field in fields(FITTED) if field.name != "meanings"}
    for meaning in FITTED.meanings:
        own = dict(list(meaning.shares.items())[1:]) | {name: getattr(meaning, name) for name in OF_A_MEANING}
        own = {name: value for name, value in own.items() if name not in ("named_odds", "unmeasured") or value != 1}
        named |= {f"{meaning.name}.{name}": value for name, value in own.items()}
    named |= {f"weight.{block.name}": block.weight for block in GAINS if block.name not in UNITS}
    named |= {f"gain.{block.name}": gain for block, gain in GAINS.items() if block.name in STAND_INS}
    return {name: value for name, value in named.items() if value and name not in SET}


def settings_from(named):
    """Return the constants, and the blocks with their gains, that have these numbers."""

    def changed(record, prefix=""):
        return replace(record, **{f.name: named[prefix + f.name] for f in fields(record) if prefix + f.name in named})

    meanings = tuple(
        replace(changed(m, f"{m.name}."), shares={a: named.get(f"{m.name}.{a}", s) for a, s in m.shares.items()})
        for m in FITTED.meanings
    )
    blocks = tuple(
        (replace(block, weight=named.get(f"weight.{block.name}", block.weight)), named.get(f"gain.{block.name}", gain))
        for block, gain in GAINS.items()
    )
    return replace(changed(FITTED), meanings=meanings), blocks


@lru_cache(maxsize=2)
def _measured(blocks):
    scales = {block.name: np.float32(gain / old) for (block, gain), old in zip(blocks, GAINS.values(), strict=True)}

    def scaled(views):
        return [view | {name: scales[name] * view[name] for name in STAND_INS if name in view} for view in views]

    distances = [Distances([*dict(blocks)], [*map(scaled, one.trained.taught.features)]) for one in LESSONS]
    return [(own, own.from_views(scaled(lesson.views))) for own, lesson in zip(distances, LESSONS, strict=True)]


@lru_cache(maxsize=2)
def _compared(blocks, of_likeness):
    constants = settings_from(dict(of_likeness))[0]
    likenesses = [(Likenesses(distances, constants), gaps) for distances, gaps in _measured(blocks)]
    return [(likeness, likeness.at(gaps)) for likeness, gaps in likenesses]


@lru_cache(maxsize=1)
def _counts():
    return [WordCounts(lesson.trained.mentions, lesson.trained.taught.object_ids, grammar=True) for lesson in LESSONS]


def use(lessons):
    LESSONS[:] = lessons
    _measured.cache_clear()
    _compared.cache_clear()
    _counts.cache_clear()


def probabilities(named):
    """Return each lesson's answers, as the model would give them; then the chances of known kinds and of choices."""
    constants, blocks = settings_from(named)
    answers, kinds = [], []
    of_likeness = tuple((name, value) for name, value in named.items() if name.rpartition(".")[2] in OF_LIKENESS)
    for lesson, counts, (likeness, neighbours) in zip(LESSONS, _counts(), _compared(blocks, of_likeness), strict=True):
        beliefs = WordBeliefs(likeness, counts, Parts(), constants).fit(lesson.words).beliefs
        truth = beliefs.truth[neighbours.objects]
        if_new, _ = of_new_objects(likeness, neighbours, truth, beliefs.habits, constants)
        answers.append(of_any_objects(recognition(likeness, neighbours), truth, if_new).clip(0, 1))
        if lesson.kinds:
            kinds.append(
                ((np.array(kinds_of(constants))[:, None] == lesson.kinds) * beliefs.habits.meanings).sum(axis=0)
            )
    choices = [
        ((chance * lesson.true).sum(axis=1) / chance.sum(axis=1))[lesson.true.any(axis=1)]
        for lesson, chance in zip(LESSONS, answers, strict=True)
        if lesson.source == CHOICES_FROM
    ]
    return answers + kinds + choices


def questions():
    """Return each question's source, truth and weight. Each source counts alike, however many words it has."""
    totals = Counter()
    for lesson in LESSONS:
        totals[lesson.source] += (lesson.weights * lesson.true).sum() / SOURCE_WEIGHTS.get(lesson.source, 0.5)
    columns = [(np.full(one.true.shape, one.source), one.true, one.weights / totals[one.source]) for one in LESSONS]
    kinds = sum(len(lesson.kinds) for lesson in LESSONS)
    choices = sum(lesson.true.sum() for lesson in LESSONS if lesson.source == CHOICES_FROM)
    for source, count in (("kinds", kinds), ("choices", choices)):
        columns.append((np.full(count, source), np.ones(count, bool), np.full(count, SOURCE_WEIGHTS[source]) / count))
    return [np.concatenate([table.ravel() for table in column]) for column in zip(*columns, strict=True)]


def chances(logarithms):
    tables = probabilities(dict(zip(numbers(), np.exp(logarithms).tolist(), strict=True)))
    return LABEL_NOISE + (1 - 2 * LABEL_NOISE) * np.concatenate([table.ravel() for table in tables], dtype=float)


def fit():
    """Fisher scoring, damped as Levenberg and Marquardt do. The steps are wide, to see past the model's kinks."""
    _, true, weights = questions()
    start = at = np.log([*numbers().values()])

    def loss(logarithms, chance):
        return weights @ -np.log(np.where(true, chance, 1 - chance)) + STIFFNESS * ((logarithms - start) ** 2).sum() / 2

    here = chances(at)
    with Pool() as pool:
        for number in range(ROUNDS):
            step = STEP * (-1) ** number
            slopes = (logit(pool.map(chances, at + step * np.eye(len(at)), chunksize=4)) - logit(here)) / step
            gradient = slopes @ (weights * (here - true)) + STIFFNESS * (at - start)
            curvature = (slopes * (weights * here * (1 - here))) @ slopes.T
            moves = [np.linalg.solve(curvature + damping * np.eye(len(at)), gradient) for damping in DAMPINGS]
            tries = [at - share * move.clip(-LONGEST_STEP, LONGEST_STEP) for move in moves for share in (1, 0.5)]
            results = [(at, here), *zip(tries, pool.map(chances, tries), strict=True)]
            at, here = min(results, key=lambda result: np.nan_to_num(loss(*result), nan=np.inf))
            print(f"round {number + 1}: loss {loss(at, here):.3f}", flush=True)
    return {name: float(f"{value:.3g}") for name, value in zip(numbers(), np.exp(at), strict=True)}


def report(named):
    sources, true, weights = questions()
    chance = chances(np.log([*named.values()]))
    yes, losses = chance >= CONFIDENCE, -np.log(np.where(true, chance, 1 - chance))
    for source in dict.fromkeys(sources):
        loss, right, said, total = (
            weights * (sources == source) @ column for column in (losses, yes & true, yes, true)
        )
        print(f"{source:16} loss {loss / total:.3f}  precision {right / said:.3f}  recall {right / total:.3f}")


def main():
    """Go on from the present numbers."""
    from ..material import DATA

    use(to_fit(DATA))
    named = fit()
    report(named)
    pprint(settings_from(named), width=120)
