"""The words that a whole corpus teaches, and how two corpora's words correspond."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..learning.trained import Trained
from .plugins import require
from .results import Result
from .study import Study
from .tables import ResultTable

# Of the objects that either of two words is true of, the share that both must be true of.
MIN_OVERLAP = 0.5


@dataclass(frozen=True)
class Taught:
    language: str
    key: str
    form: str
    positives: tuple[str, ...]
    negatives: tuple[str, ...]


def vocabulary(trained: Trained) -> list[Taught]:
    """Return the learned words, the most said first."""
    require(trained.model, "model of a comparison", ("examples",))
    said = trained.mentions.said.sum(axis=0)
    taught = []
    for number in sorted(trained.model.words, key=lambda word: -said[0, word]):
        word, examples = trained.mentions.words[number], trained.model.examples(number)
        positives = tuple(example.object_id for example in examples if example.positive)
        negatives = tuple(example.object_id for example in examples if not example.positive)
        taught.append(Taught(word.language, word.key, word.form, positives, negatives))
    return taught


def counterpart(word: Taught, others: Sequence[Taught]) -> Taught | None:
    """Return the same word or, in another language, the most said of those that are true of most nearly its objects."""

    def likeness(other: Taught) -> float:
        if other.language == word.language:
            return float(other.key == word.key)
        return len(set(word.positives) & set(other.positives)) / max(len({*word.positives, *other.positives}), 1)

    best = max(others, key=likeness, default=None)
    return best if best and likeness(best) >= MIN_OVERLAP else None


def comparison_table(study: Study, results: Sequence[Result]) -> ResultTable:
    """List the words that the second of two corpora gains, loses and keeps, with their object classifiers' F1."""
    rows = []
    half = len(results) // 2
    for first, second in zip(results[:half], results[half:], strict=True):
        before, after = (vocabulary(study.teach(result.variant, result.corpus.said)) for result in (first, second))
        pairs: list[tuple[str, Taught | None, Taught | None]] = [
            *(("gained", None, word) for word in after if not counterpart(word, before)),
            *(("kept" if (match := counterpart(word, after)) else "lost", word, match) for word in before),
        ]
        for change, old, new in sorted(pairs, key=lambda pair: ("gained", "lost", "kept").index(pair[0])):
            rows.append((first.variant.name, change, *_form_and_f1(old, first), *_form_and_f1(new, second)))
    return ResultTable(("method", "change", "first.word", "first.f1", "second.word", "second.f1"), rows)


def scored_name(word: Taught, result: Result) -> str:
    """Return the name under which the thesis's protocol scored a word, which may be another of its forms."""
    return next((score.word for score in result.thesis.word_scores if score.key == word.key), word.form)


def _form_and_f1(word: Taught | None, result: Result) -> tuple[str | None, float | None]:
    return (word.form, result.thesis.word_f1(scored_name(word, result), "object")) if word else (None, None)
