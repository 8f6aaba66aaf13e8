"""Figs. 1 and 4 to 9 of Pillai and Matuszek, for one corpus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...features.contract import KINDS, Kind
from ...learning.papers import PaperMethod
from ...learning.papers.documents import Documents
from ..answers import GroundTruth
from ..every_object import ask_held_out
from ..results import Result
from ..study import Study
from ..vocabulary import Taught, vocabulary
from .charts import KIND_NAMES, BarChart, Matrix

WORDS_OF_A_KIND = 12
GALLERY_WORDS_OF_A_KIND = 2
UNLISTED_WORDS = 2
TERMS_SHOWN = 24
NEIGHBORS_SHOWN = 7


@dataclass(frozen=True)
class Weighed:
    name: str
    value: float
    chosen: bool = True


def paper_figures(study: Study, result: Result, kinds: Mapping[str, Kind], focus: str | None) -> dict[str, Any]:
    """`result` is the paper's method's, and `kinds` holds the kind of each answer's word that can be seen."""
    method = result.variant.make()[0]
    assert isinstance(method, PaperMethod)
    trained = study.teach(result.variant, result.corpus.said)
    words = vocabulary(trained)
    answers = {
        kind: [answer for answer in result.every_object.answers if kinds.get(answer.form) == kind][:WORDS_OF_A_KIND]
        for kind in KINDS
    }
    by_key = {word.key: word for word in words}

    def taught(some: Sequence[GroundTruth]) -> list[Taught]:
        found = (number for answer in some for number in trained.mentions.lookup(answer.form, answer.language))
        return [by_key[key] for number in found if (key := trained.mentions.words[number].key) in by_key]

    # Like the paper's "like" and "building", these show what becomes of words that name no ground truth.
    listed = taught(result.every_object.answers)
    unlisted = [word for word in words if word not in listed][:UNLISTED_WORDS]
    galleries = [word for kind in reversed(KINDS) for word in taught(answers[kind])[:GALLERY_WORDS_OF_A_KIND]]

    documents = Documents.gather(trained.mentions, result.corpus.language, trained.taught.object_ids)
    if focus not in documents.object_ids:
        named = [name for answer in answers["object"] for name in sorted(answer.yes) if name in documents.object_ids]
        focus = (named or documents.object_ids)[0]
    row = documents.object_ids.index(focus)
    return {
        "galleries": galleries + unlisted,
        "focus": focus,
        "threshold": method.min_tfidf,
        "terms": _terms(documents, row, [word.form for word in trained.mentions.words], method.min_tfidf),
        "neighbors": _neighbors(documents, row, method),
        "matrices": _matrices(study, result, answers, [word.form for word in unlisted]),
        "scores": [_word_scores(result, kind, answers[kind]) for kind in KINDS if answers[kind]],
    }


def _terms(documents: Documents, row: int, forms: Sequence[str], threshold: float) -> list[Weighed]:
    """Fig. 4: the object's most said terms, by tf-idf."""
    counts, tfidf = documents.counts[row].toarray()[0], documents.tfidf()[row].toarray()[0]
    most_said = [word for word in np.argsort(-counts, kind="stable")[:TERMS_SHOWN] if counts[word]]
    terms = (Weighed(forms[word], tfidf[word], tfidf[word] > threshold) for word in most_said)
    return sorted(terms, key=lambda term: -term.value)


def _neighbors(documents: Documents, row: int, method: PaperMethod) -> dict[str, list[Weighed]]:
    """Fig. 5: the objects whose documents are most and least like this one's."""
    cosines = method.similarities(documents.terms)[row]
    ranked = [Weighed(documents.object_ids[n], cosines[n]) for n in np.argsort(-cosines, kind="stable") if n != row]
    count = min(NEIGHBORS_SHOWN, -(-len(ranked) // 2))
    return {"Most alike": ranked[:count], "Least alike": ranked[count:][-count:]}


def _matrices(
    study: Study, result: Result, answers: Mapping[Kind, Sequence[GroundTruth]], unlisted: Sequence[str]
) -> list[Matrix]:
    """Figs. 6 to 8: each classifier's mean probability on the held-out objects of each ground truth."""
    forms = [*(answer.form for kind in KINDS for answer in answers[kind]), *unlisted]
    matrices = []
    for kind, replies in zip(KINDS, ask_held_out(study, result.corpus, result.variant, forms, KINDS), strict=True):
        truths = {answer.form: np.isin(replies.owners, list(answer.yes)) for answer in answers[kind]}
        rows: dict[str, list[float | None]] = {}
        for form in (*truths, *unlisted):
            probability, known = replies.probability[:, forms.index(form)], replies.known[:, forms.index(form)]
            rows[form] = [
                probability[true & known].mean() if (true & known).any() else None for true in truths.values()
            ]
        if truths:
            matrices.append(Matrix(f"{KIND_NAMES[kind].capitalize()} classifiers", list(truths), rows))
    return matrices


def _word_scores(result: Result, kind: Kind, answers: Sequence[GroundTruth]) -> BarChart:
    """Fig. 9."""
    every = dict(zip(result.every_object.answers, result.every_object.counts, strict=True))
    return BarChart(
        f"{KIND_NAMES[kind].capitalize()} words",
        ("thesis's protocol", "every object"),
        {answer.form: (result.thesis.word_f1(answer.form, kind), every[answer].f1) for answer in answers},
    )
