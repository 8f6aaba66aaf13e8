"""Both protocols side by side, and the tables that show them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import pstdev

from ..features.contract import KINDS
from .every_object import EveryObjectScores, every_object
from .plan import Plan
from .study import Corpus, Study, Variant
from .tables import Table
from .tally import mean
from .thesis_protocol import ThesisScores, thesis_protocol


@dataclass(frozen=True)
class Result:
    corpus: Corpus
    variant: Variant
    thesis: ThesisScores
    every_object: EveryObjectScores


def evaluate(study: Study, variants: Sequence[Variant], plan: Plan) -> list[Result]:
    """Score each variant on each corpus. The thesis's protocol flatters, so it never comes without the other."""
    return [
        Result(
            corpus,
            variant,
            thesis_protocol(study, corpus, variant, plan),
            every_object(study, corpus, variant, plan.per_object),
        )
        for corpus in study.corpora
        for variant in variants
    ]


def summary_table(results: Sequence[Result]) -> Table:
    columns = (
        "corpus",
        "method",
        *(f"thesis_protocol.{name}" for name in ("words", *KINDS, "mean", "sd", "answers_words")),
        *(f"every_object.{name}" for name in ("words", "f1", "precision", "recall")),
    )
    rows = []
    for result in results:
        thesis, every = result.thesis, result.every_object
        by_split = thesis.f1_by_split()
        rows.append(
            (
                result.corpus.name,
                result.variant.method,
                len(thesis.words),
                *map(thesis.f1, KINDS),
                mean(by_split),
                pstdev(by_split) if len(by_split) > 1 else None,
                thesis.listed_f1(),
                len(every.answers),
                every.f1(),
                *((every.total.precision, every.total.recall) if every.answers else (None, None)),
            )
        )
    return Table(columns, rows)


def word_table(results: Sequence[Result]) -> Table:
    columns = (
        "corpus",
        "method",
        "word",
        "kind",
        *(f"thesis_protocol.{kind}" for kind in KINDS),
        *(f"every_object.{name}" for name in ("f1", "precision", "recall")),
    )
    rows = []
    for result in results:
        kinds = {answer.form: answer.kind for answer in result.every_object.answers}
        tallies = dict(zip(kinds, result.every_object.tallies, strict=True))
        for word in dict.fromkeys([*kinds, *result.thesis.words]):
            tally = tallies.get(word)
            rows.append(
                (
                    result.corpus.name,
                    result.variant.method,
                    word,
                    kinds.get(word),
                    *(result.thesis.word_f1(word, kind) for kind in KINDS),
                    *((tally.f1, tally.precision, tally.recall) if tally else (None, None, None)),
                )
            )
    return Table(columns, rows)
