"""The comparisons of Kery's thesis. Each `result` is the thesis's method's, on one corpus."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...features.contract import KINDS, Kind
from ...sources.datasets.descriptions import Line
from ..plan import Plan
from ..results import Result
from ..study import Study, transcribe
from ..thesis_protocol import ThesisScores, WordScore, examine, teach_splits, thesis_protocol
from ..vocabulary import Taught, counterpart, scored_name, vocabulary
from .charts import KIND_NAMES, BarChart, Matrix

WORD_FORMS = {"as written": ("normalize=none",), "lemmas": ("normalize=lemma",), "stems": ("normalize=stem",)}
# Reading syntax also skips phrases such as "a picture of", and would hide the very words in question.
STOP_WORDS = {
    "none": ("syntax=false", "stop_words=false", "domain_stop_share=0"),
    "generic": ("syntax=false", "stop_words=true", "domain_stop_share=0"),
    "lowest 2% by IDF": ("syntax=false", "stop_words=false", "domain_stop_share=0.02"),
    "both": ("syntax=false", "stop_words=true", "domain_stop_share=0.02"),
}
IDF_PERCENTS = (1, 2, 3, 4, 5)
NEGATIVE_SHARES = (0.1, 0.25, 0.5, 0.75, 1.0)
PAIRS_SHOWN = 6


@dataclass(frozen=True)
class Dropped:
    form: str
    generic: bool  # it is on the language's list of stop words as well
    visible: bool  # it names something that can be seen, so dropping it is a loss


@dataclass(frozen=True)
class Mistakes:
    corpus: str
    word: Taught
    f1: float
    false_positives: Sequence[tuple[str, int]]  # objects, with how many of their views over all splits


def scores_by_language(results: Sequence[Result]) -> BarChart:
    """Fig. 5.4, for stems."""
    groups = {KIND_NAMES[kind]: [result.thesis.f1(kind) for result in results] for kind in KINDS}
    return BarChart("Mean F1 over all words", [result.corpus.title for result in results], groups)


def text_comparison(study: Study, result: Result, plan: Plan, choices: Mapping[str, Sequence[str]]) -> BarChart:
    """Figs. 5.4 and 5.6: the scores under each way of reading the text."""
    variants = [result.variant.but(*settings) for settings in choices.values()]
    scores = [
        result.thesis.first(plan.splits)
        if variant.text == result.variant.text
        else thesis_protocol(study, result.corpus, variant, plan)
        for variant in variants
    ]
    return BarChart(
        result.corpus.title, list(choices), {KIND_NAMES[kind]: [s.f1(kind) for s in scores] for kind in KINDS}
    )


def idf_lists(result: Result, kinds: Mapping[str, Kind]) -> dict[int, list[Dropped]]:
    """Figs. 5.8 to 5.10: the words that each further percent of lowest IDF drops."""
    corpus, generic = result.corpus, result.variant.but(*STOP_WORDS["generic"]).text
    plain = replace(generic, stop_words=False)
    everything = transcribe(corpus.lines, plain)
    visible = {everything.words[word].key for form in kinds for word in everything.lookup(form, corpus.language)}

    def is_generic(form: str) -> bool:
        return not transcribe([Line("", form, corpus.language)], generic).words

    remaining, lists = list(everything.words), {}
    for percent in IDF_PERCENTS:
        kept = {word.key for word in transcribe(corpus.lines, replace(plain, domain_stop_share=percent / 100)).words}
        lists[percent] = [Dropped(w.form, is_generic(w.form), w.key in visible) for w in remaining if w.key not in kept]
        remaining = [word for word in remaining if word.key in kept]
    return lists


def paired_mistakes(
    study: Study, results: Sequence[Result], kinds: Mapping[str, Kind]
) -> list[tuple[str, list[Mistakes]]]:
    """Figs. 3.18 to 3.26: the words of the first corpus whose counterparts' scores differ most from theirs."""
    trained = [study.teach(result.variant, result.corpus.said) for result in results]
    vocabularies = [vocabulary(known) for known in trained]
    mentions, language = trained[0].mentions, results[0].corpus.language
    kind_by_key = {
        mentions.words[word].key: kind for form, kind in kinds.items() for word in mentions.lookup(form, language)
    }
    groups = []
    for word in vocabularies[0]:
        if kind := kind_by_key.get(word.key):
            found = (
                _mistakes(counterpart(word, words), result, kind)
                for words, result in zip(vocabularies, results, strict=True)
            )
            if len(group := [mistakes for mistakes in found if mistakes]) > 1:
                groups.append((KIND_NAMES[kind], group))
    groups.sort(key=lambda pair: min(m.f1 for m in pair[1]) - max(m.f1 for m in pair[1]))
    return groups[:PAIRS_SHOWN]


def _mistakes(word: Taught | None, result: Result, kind: Kind) -> Mistakes | None:
    name = scored_name(word, result) if word else ""
    f1 = result.thesis.word_f1(name, kind)
    if word is None or f1 is None:
        return None
    word_scores = (score for score in result.thesis.by_word[name] if score.classifier == kind)
    fooled_by = Counter(object_id for score in word_scores for object_id in score.false_positives)
    return Mistakes(result.corpus.title, word, f1, fooled_by.most_common())


def negative_sweep(study: Study, result: Result, plan: Plan) -> Matrix:
    """Fig. A.1: the object classifiers' F1 for each share of negatives in training (rows) and in testing."""
    word_scores: dict[tuple[float, float], list[WordScore]] = {
        (a, b): [] for a in NEGATIVE_SHARES for b in NEGATIVE_SHARES
    }
    for split in teach_splits(study, result.corpus, result.variant, plan):
        for train_share in NEGATIVE_SHARES:
            method = split.variant.but(f"negative_share={train_share}").make()[0]
            trained = replace(split.trained, model=method.train(split.trained.taught, split.trained.mentions))
            for test_share in NEGATIVE_SHARES:
                retrained = replace(split, trained=trained)
                word_scores[train_share, test_share] += examine(
                    study, result.corpus, retrained, replace(plan, test_share=test_share), ["object"]
                )
    return Matrix(
        result.corpus.title,
        [f"test {share:.0%}" for share in NEGATIVE_SHARES],
        {
            f"train {a:.0%}": [ThesisScores(word_scores[a, b]).f1("object") for b in NEGATIVE_SHARES]
            for a in NEGATIVE_SHARES
        },
    )
