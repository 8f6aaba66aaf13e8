"""Both protocols side by side, and the tables that show them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import pstdev
from typing import Any

from ..errors import SettingError
from ..features.contract import KINDS
from ..learning.papers.classifiers import blocks_of_kind
from ..learning.papers.methods import PublishedMethod
from .confusion import mean
from .every_object import EveryObjectScores, every_object
from .plan import Plan
from .splits import folds
from .study import Corpus, Study, Variant
from .tables import ResultTable
from .thesis_protocol import ThesisScores, thesis_protocol


@dataclass(frozen=True)
class Result:
    corpus: Corpus
    variant: Variant
    thesis: ThesisScores
    every_object: EveryObjectScores


def evaluate(study: Study, variants: Sequence[Variant], plan: Plan | None = None) -> list[Result]:
    """Score each variant on each corpus. The thesis's protocol flatters, so it never comes without the other."""
    plan = plan or Plan()
    for variant in variants:
        if isinstance(variant.make()[0], PublishedMethod) and not blocks_of_kind(study.features.blocks, "object"):
            raise SettingError(
                f"the method {variant.name} reads only blocks of kind color or shape, and these features have none: "
                "give a block one of those kinds, or choose another method"
            )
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


def summary_table(results: Sequence[Result]) -> ResultTable:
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
                result.variant.name,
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
    return ResultTable(columns, rows)


def split_records(results: Sequence[Result]) -> list[dict[str, Any]]:
    """Return, for each corpus and method, the scores of each split of the thesis's protocol and of each fold."""

    def split(thesis: ThesisScores) -> dict[str, Any]:
        by_kind: dict[str, Any] = {kind: thesis.f1(kind) for kind in KINDS}
        return {**by_kind, "mean": mean(thesis.f1_by_split()), "answers_words": thesis.listed_f1()}

    def fold(every: EveryObjectScores) -> dict[str, Any]:
        return {"words": len(every.answers), "f1": every.f1()}

    return [
        {
            "corpus": result.corpus.name,
            "method": result.variant.name,
            "thesis_protocol": [
                {"held_out": sorted(held_out), **split(result.thesis.of_split(number))}
                for number, held_out in enumerate(result.thesis.held_out)
            ],
            "every_object": [
                {"held_out": sorted(held_out), **fold(result.every_object.of_objects(held_out))}
                for held_out in folds(list(result.corpus.said))
            ],
        }
        for result in results
    ]


def word_table(results: Sequence[Result]) -> ResultTable:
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
        counts = dict(zip(kinds, result.every_object.counts, strict=True))
        for word in dict.fromkeys([*kinds, *result.thesis.words]):
            confusion = counts.get(word)
            rows.append(
                (
                    result.corpus.name,
                    result.variant.name,
                    word,
                    kinds.get(word),
                    *(result.thesis.word_f1(word, kind) for kind in KINDS),
                    *((confusion.f1, confusion.precision, confusion.recall) if confusion else (None, None, None)),
                )
            )
    return ResultTable(columns, rows)
