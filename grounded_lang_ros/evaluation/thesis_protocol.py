"""The thesis's protocol (section 2.2.6): each word is tested on its positives and its most distant negatives."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from ..features.contract import KINDS, Kind
from ..language.words.transcript import TextSettings
from ..learning.papers import ThesisMethod
from ..learning.papers.documents import Documents
from ..learning.papers.negatives import by_vote
from ..learning.trained import Trained
from .confusion import ConfusionCounts, f1_in_small_draws, mean
from .plan import Plan
from .splits import one_of_each_class, sample
from .study import Corpus, Said, Study, Variant, transcribe
from .truth import described_as

# None puts the question as the robot does, with no classifier named.
CLASSIFIERS: tuple[Kind | None, ...] = (*KINDS, None)


@dataclass(frozen=True)
class WordScore:
    """How one classifier of one word did in one split."""

    split: int
    word: str
    key: str  # its stem or lemma
    classifier: Kind | None
    learned: bool
    listed: bool  # it is a word of the study's answers
    f1: float
    false_positives: tuple[str, ...]  # the object of each view that was wrongly called so


@dataclass(frozen=True)
class ThesisScores:
    word_scores: Sequence[WordScore]
    held_out: Sequence[Sequence[str]] = ()  # in each split

    def f1(self, classifier: Kind | None) -> float | None:
        """Return the thesis's figure: the mean over all learned words, whatever their kind, and then over splits."""
        return mean(_by_split(o for o in self.word_scores if o.learned and o.classifier == classifier))

    def f1_by_split(self) -> list[float]:
        """Return each split's mean over all three classifiers of all learned words."""
        return _by_split(o for o in self.word_scores if o.learned and o.classifier)

    def listed_f1(self, classifier: Kind | None = None) -> float | None:
        """Return the mean over the words of the answers. Every method faces the same ones, learned or not."""
        return mean(_by_split(o for o in self.word_scores if o.listed and o.classifier == classifier))

    def word_f1(self, word: str, classifier: Kind | None) -> float | None:
        return mean(o.f1 for o in self.by_word.get(word, ()) if o.classifier == classifier)

    @cached_property
    def by_word(self) -> dict[str, list[WordScore]]:
        """The scores of the splits in which each word was learned."""
        by_word: dict[str, list[WordScore]] = {}
        for score in self.word_scores:
            if score.learned:
                by_word.setdefault(score.word, []).append(score)
        return by_word

    @property
    def words(self) -> list[str]:
        return sorted(self.by_word)

    def of_split(self, number: int) -> ThesisScores:
        return ThesisScores([score for score in self.word_scores if score.split == number])

    def first(self, splits: int) -> ThesisScores:
        return ThesisScores([score for score in self.word_scores if score.split < splits], self.held_out[:splits])


class Examiner:
    """Finds each word's test examples in the held-out objects' descriptions, by the thesis's rules.

    It is the same for every method, and it hears nothing of the taught objects.
    """

    def __init__(self, said: Said, language: str, like: TextSettings, seed: int) -> None:
        # Words are cut as the learner cuts them, or an unstemmed "roja" would be marked against "rojo" too.
        text = replace(ThesisMethod.text, normalize=like.normalize, stop_words=like.stop_words)
        self._language = language
        self._mentions = transcribe((line for lines in said.values() for line in lines), text)
        self._documents = Documents.gather(self._mentions, language, list(said))
        self._counts = self._documents.counts.toarray()
        self._positive = described_as(self._documents)
        self._angles = ThesisMethod(seed=seed).angles(self._documents.terms)

    def examples(self, form: str, share: float) -> tuple[list[str], list[str]]:
        """Return the positives, and this share of the objects that were never called so."""
        words = self._mentions.lookup(form, self._language)
        if len(words) != 1:
            return [], []
        positives, candidates = (
            np.flatnonzero(self._positive[:, words[0]]),
            np.flatnonzero(self._counts[:, words[0]] == 0),
        )
        negatives = by_vote(self._angles, positives, candidates, ThesisMethod.ballot_share, share)
        ids = self._documents.object_ids
        return [ids[number] for number in positives], [ids[number] for number in negatives]


@dataclass(frozen=True)
class Split:
    number: int
    held_out: Sequence[str]
    variant: Variant
    trained: Trained
    examiner: Examiner


def thesis_protocol(study: Study, corpus: Corpus, variant: Variant, plan: Plan) -> ThesisScores:
    """Hold out one instance of each class, again and again, and score every word's three classifiers."""
    word_scores: list[WordScore] = []
    held_out = []
    # The form that people used most may differ from split to split, but a word keeps one name.
    names: dict[str, str] = {}
    for split in teach_splits(study, corpus, variant, plan):
        held_out.append(split.held_out)
        for score in examine(study, corpus, split, plan):
            name = score.word if score.listed else names.setdefault(score.key, score.word)
            word_scores.append(replace(score, word=name))
    return ThesisScores(word_scores, held_out)


def teach_splits(study: Study, corpus: Corpus, variant: Variant, plan: Plan) -> Iterator[Split]:
    """Each object gets as many descriptions as it has in the smallest corpus, so that languages compare fairly."""
    # A few stray lines in another language are no corpus to cut this one down to.
    peers = [other for other in study.corpora if 2 * len(other.said) >= len(corpus.said)]
    counts = {name: min(len(peer.said[name]) for peer in (corpus, *peers) if name in peer.said) for name in corpus.said}
    for number in range(plan.splits):
        rng = random.Random(f"{study.seed} {number}")
        held_out = one_of_each_class(corpus.said, rng)
        heard = sample(corpus.said, counts, rng)
        # Under one seed the paragraph vectors would err the same way in every split, and that would not average out.
        salt = rng.getrandbits(31)
        examiner = Examiner({name: heard[name] for name in held_out}, corpus.language, variant.text, salt)
        taught = {name: lines[: plan.per_object] for name, lines in heard.items()}
        reseeded = variant.reseeded(salt)
        yield Split(number, held_out, reseeded, study.teach(reseeded, taught, held_out), examiner)


def examine(
    study: Study, corpus: Corpus, split: Split, plan: Plan, classifiers: Sequence[Kind | None] = CLASSIFIERS
) -> Iterator[WordScore]:
    """Score each word that has both positives and negatives among the held-out objects."""
    mentions, learned = split.trained.mentions, set(split.trained.model.words)
    listed = {a.form: mentions.lookup(a.form, a.language) for a in study.answers if a.language == corpus.language}
    words = listed | {mentions.words[word].form: (word,) for word in sorted(learned) if (word,) not in listed.values()}
    tests = {form: found for form in words if all(found := split.examiner.examples(form, plan.test_share))}
    views = [split.trained.features(view) for name in split.held_out for view in study.views[name]]
    for classifier in classifiers:
        replies = study.ask(split.trained, split.held_out, [words[form] for form in tests], classifier)
        # A view without colour is no test of a colour classifier.
        names = {block.name for block in study.features.blocks if classifier in (block.kind, "object", None)}
        usable = np.array([not names.isdisjoint(features) for features in views])
        for (form, (positives, negatives)), yes in zip(tests.items(), replies.yes.T, strict=True):
            true, false = (usable & np.isin(replies.owners, examples) for examples in (positives, negatives))
            if not (true.any() and false.any()):
                continue
            counts = ConfusionCounts.of(yes & (true | false), true)
            yield WordScore(
                split.number,
                form,
                mentions.words[words[form][0]].key if words[form] else form,
                classifier,
                learned=bool(words[form]) and learned.issuperset(words[form]),
                listed=form in listed,
                f1=f1_in_small_draws(counts.recall, counts.wrong / int(false.sum())) if plan.small_draws else counts.f1,
                false_positives=tuple(replies.owners[yes & false].tolist()),
            )


def _by_split(word_scores: Iterable[WordScore]) -> list[float]:
    scores: dict[int, list[float]] = {}
    for score in word_scores:
        scores.setdefault(score.split, []).append(score.f1)
    return [fmean(values) for values in scores.values()]
