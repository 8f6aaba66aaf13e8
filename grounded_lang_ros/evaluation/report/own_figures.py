"""Figures that neither work has: learning curves, reliability, and the lines that were given less weight."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...features.contract import KINDS, Kind
from ...learning.trained import Trained
from ...sources.datasets.descriptions import Line
from ..every_object import EveryObjectScores, every_object
from ..results import Result
from ..study import Corpus, Study, transcribe
from .charts import LineChart

CURVE_COUNTS = (1, 3, 10, 30)
RELIABILITY_BINS = 10
# The share of true answers among fewer than this says little.
MIN_BIN_ANSWERS = 8


def curve_counts(corpus: Corpus) -> list[int]:
    return [count for count in CURVE_COUNTS if count < max(map(len, corpus.said.values()))]


def learning_curves(study: Study, results: Sequence[Result]) -> LineChart:
    """Every-object F1 against the descriptions taught of each object, for each result on one corpus."""
    corpus = results[0].corpus
    counts = curve_counts(corpus)
    places = np.linspace(0, 1, len(counts) + 1).tolist()
    curves = {}
    for result in results:
        scores = [
            *(every_object(study, corpus, result.variant, count, draws=1) for count in counts),
            result.every_object,
        ]
        curves[result.variant.name] = [
            (x, f1) for x, s in zip(places, scores, strict=True) if (f1 := s.f1()) is not None
        ]
    ticks = dict(zip(places, [*map(str, counts), "all"], strict=True))
    return LineChart(corpus.title, "descriptions of each object", "mean F1", ticks, curves)


def reliability_plot(results: Sequence[Result]) -> LineChart:
    curves = {}
    for result in results:
        points, error = reliability(result.every_object)
        curves[result.variant.name + ("" if error is None else f" ({error:.3f})")] = points
    ticks = {x: f"{x:g}" for x in (0, 0.25, 0.5, 0.75, 1)}
    return LineChart(
        results[0].corpus.title, "stated probability", "share that were true", ticks, curves, diagonal=True
    )


def reliability(scores: EveryObjectScores) -> tuple[list[tuple[float, float]], float | None]:
    """Return (stated probability, share true) for each bin of answers, and the expected calibration error."""
    counted = scores.scored & scores.replies.known
    stated, true = scores.replies.probability[counted], scores.true[counted]
    bins = np.minimum((stated * RELIABILITY_BINS).astype(int), RELIABILITY_BINS - 1)
    sizes, stated_sums, true_sums = (np.bincount(bins, weights, RELIABILITY_BINS) for weights in (None, stated, true))
    points = [
        (p / size, t / size)
        for size, p, t in zip(sizes, stated_sums, true_sums, strict=True)
        if size >= MIN_BIN_ANSWERS
    ]
    return points, float(abs(stated_sums - true_sums).sum() / len(stated)) if len(stated) else None


def suspect_lines(result: Result) -> list[tuple[Line, str]]:
    """Return each description that the result's method gave less weight, with the reason."""
    lines = sorted(result.corpus.lines, key=lambda line: line.line_number)
    return [(lines[number], reason) for number, reason in sorted(transcribe(lines, result.variant.text).suspects())]


def word_kinds(study: Study, result: Result) -> dict[str, Kind]:
    """Return the kind of each answer's word that can be seen: as listed, or as the result's method finds it."""
    answers = result.every_object.answers
    if all(answer.kind for answer in answers):
        return {answer.form: answer.kind for answer in answers if answer.kind}
    trained = study.teach(result.variant, result.corpus.said)
    kinds = {answer.form: answer.kind or _found_kind(trained, answer.form, answer.language) for answer in answers}
    return {form: kind for form, kind in kinds.items() if kind}


def _found_kind(trained: Trained, form: str, language: str) -> Kind | None:
    found = [
        trained.model.grounding(w).kind for w in trained.mentions.lookup(form, language) if w in trained.model.words
    ]
    return next((kind for kind in KINDS if kind in found), None)
