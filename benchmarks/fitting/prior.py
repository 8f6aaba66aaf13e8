"""Fits the prior's own constants, to the log loss of its answers with nothing taught."""

import csv
from dataclasses import astuple
from pprint import pprint

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from grounded_lang_ros.evaluation import load_study
from grounded_lang_ros.language.meaning import Role
from grounded_lang_ros.learning.default.constants import CONFIDENCE
from grounded_lang_ros.prior import Prior
from grounded_lang_ros.prior.constants import FITTED, Constants
from grounded_lang_ros.prior.glossary import Sense, glossary
from grounded_lang_ros.prior.judging import Judge
from grounded_lang_ros.prior.knowledge import measures

from ..accuracy import UMBC_WORDS
from .lessons import SET_ASIDE, household_things

# A request is put to every thing on a table of about seven, and is true of one.
WRONG_PER_RIGHT = 6
# UMBC has its things cut out on black, which is not how a robot sees them.
SOURCE_WEIGHTS = {"household": 1.0, "umbc": 0.1}
LABEL_NOISE = 0.01
STIFFNESS = 0.01


def labelled_views(data):
    """Yield each source's views, with tables by view and word for classes and colours: 1, 0, or NaN for unknown.

    The classes that are set aside are asked about all the same, as wrong names for the other things.
    """
    seen, _ = household_things(data)
    for name, chosen in (("household", False), ("set aside", True)):
        own = [one for one in seen if (one.name in SET_ASIDE) == chosen]
        words = {"class": {one.name for one in seen}, "color": {one.color for one in seen} - {""}}
        yield (
            name,
            [one.view for one in own],
            {word: [one.name == word for one in own] for word in sorted(words["class"])},
            {word: [one.color == word if one.color else np.nan for one in own] for word in sorted(words["color"])},
        )
    study = load_study(data / "umbc", word_list=UMBC_WORDS)
    owners = [name for name, views in study.views.items() for _ in views[::2]]
    tables = {True: {}, False: {}}
    for answer in (answer for answer in study.answers if answer.language == "en"):
        column = [np.nan if name in answer.disputed else name in answer.yes for name in owners]
        tables[answer.kind == "color"][answer.form] = column
    yield "umbc", [view for views in study.views.values() for view in views[::2]], tables[False], tables[True]


def answers(judge, seen, classes, colors, translations):
    """Yield each sort of question's name, probabilities, truth and weights."""
    views, listing = [judge.impression(*one) for one in seen], glossary()
    names = [listing.sense(word, "en", True).used_as(Role.NAMING) for word in classes]
    shades = [listing.sense(word, "en", False).used_as(Role.QUALIFYING) for word in colors]
    true = np.array([*classes.values()], float).T
    yield "named", judge.chances(views, names), true, (true == 1) / (true == 1).sum()
    asked = [("classes", names, true), ("colours", shades, np.array([*colors.values()], float).T)]
    if translations.keys() >= classes.keys():
        # Words of other languages stand in for those that the glossary lacks.
        senses = [Sense(text=translations[word][code]) for code in ("en", "es") for word in classes]
        asked.append(("unlisted", senses, np.hstack([true, true])))
    for name, senses, table in asked:
        weights = (table == 1) / (table == 1).sum() + WRONG_PER_RIGHT * (table == 0) / (table == 0).sum()
        yield name, expit(judge.log_odds(views, senses)), table, weights


def loss_of(chances, true, weights):
    chances = LABEL_NOISE / 10 + (1 - LABEL_NOISE) * chances
    return -(weights * np.log(np.where(true == 1, chances, 1 - chances))).sum()


def main():
    from ..material import DATA

    vectors = Prior().vectors
    with (DATA / "household/words.csv").open(encoding="utf-8", newline="") as file:
        translations = {row["en"]: row for row in csv.DictReader(file)}
    sources = {
        name: ([(vectors.of_view(view), *measures(view)) for view in views], *tables, translations)
        for name, views, *tables in labelled_views(DATA)
    }
    start = np.log(astuple(FITTED))

    def loss(logarithms):
        judge = Judge(vectors, Constants(*np.exp(logarithms).tolist()))
        fit = sum(
            weight * loss_of(*tables)
            for name, weight in SOURCE_WEIGHTS.items()
            for _, *tables in answers(judge, *sources[name])
        )
        return fit + STIFFNESS * ((logarithms - start) ** 2).sum()

    best = minimize(loss, start, method="L-BFGS-B", options={"eps": 0.02, "maxiter": 15}).x
    constants = Constants(*(float(f"{value:.3g}") for value in np.exp(best)))
    for source, own in sources.items():
        for name, chances, true, weights in answers(Judge(vectors, constants), *own):
            yes = (chances >= CONFIDENCE) & ~np.isnan(true)
            right = (yes & (true == 1)).sum()
            print(
                f"{source:10} {name:9} loss {loss_of(chances, true, weights):.3f}  "
                f"precision {right / yes.sum():.3f}  recall {right / (true == 1).sum():.3f}"
            )
    pprint(constants)
