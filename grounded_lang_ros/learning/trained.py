"""Questions and phrases, put to a trained model."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

import numpy as np
from numpy.typing import NDArray

from ..errors import SentenceError, SettingError
from ..features.contract import KINDS, Features, FeatureSet, Kind
from ..language import join_words, language_code, parse, phrase, spell
from ..language.contract import Sentence, Term
from ..language.transcript import Mentions
from ..view import View
from .answers import Answer, Entry, Label, Match, Question, Verdict
from .contract import Example, Model, TaughtFeatures

# In this order, "and" is the least of its parts, "or" the greatest, and "not" the mirror image.
_VERDICTS: tuple[Verdict, ...] = ("no", "unknown", "yes")
_NO, _UNKNOWN, _YES = range(3)
WORDS_A_BATCH = 64


@dataclass(frozen=True)
class Query:
    """A phrase, with its forms looked up."""

    sentence: Sentence
    words: dict[str, tuple[int, ...]]  # by form; a run-on has two, an untaught form none

    @property
    def untaught(self) -> tuple[str, ...]:
        return tuple(form for form, words in self.words.items() if not words)

    @property
    def taught(self) -> tuple[str, ...]:
        return tuple(form for form, words in self.words.items() if words)

    def about(self, clauses: Sequence[Sequence[Term]]) -> Query:
        return Query(replace(self.sentence, clauses=tuple(map(tuple, clauses))), self.words)

    def say(self, key: str, **slots: object) -> str:
        """Return the reply `key` about this phrase or, if it has untaught words, the reply that names them."""
        language = self.sentence.language
        if self.untaught:
            return phrase("untaught", language, words=join_words(self.untaught, language))
        return phrase(key, language, words=spell(self.sentence.clauses, language), **slots)


@dataclass(frozen=True, eq=False)
class Trained:
    """All that a learner knows at one moment. It never changes, so any thread may ask it while the next is trained."""

    taught: TaughtFeatures
    mentions: Mentions
    model: Model
    features: FeatureSet
    language: str  # assumed where a sentence does not show its own

    def prepare(self) -> Iterator[None]:
        """Fit the words that a method leaves until they are first asked about, pausing after each batch."""
        for start in range(0, len(self.model.words), WORDS_A_BATCH):
            self.model.score(self.taught.features[0][:1], self.model.words[start : start + WORDS_A_BATCH])
            yield

    def read(self, text: str, language: str | None = None) -> Sentence:
        """Parse a sentence. If it does not show its language ("cubo rojo"), the taught words decide."""
        readings = [parse(text, language, self.language)]
        if not language and self._count_untaught(readings[0]):
            readings += [parse(text, None, other) for other in self._languages]
        return min(readings, key=self._count_untaught) if len(readings) > 1 else readings[0]

    def query(self, text: str, language: str | None = None) -> Query:
        sentence = self.read(text, language)
        if not sentence.clauses:
            raise SentenceError(f"{text!r} has no word to ask about: name a colour, a shape or a thing")
        # People borrow words ("is this rojo?"), so unless a language was named, each taught one is tried.
        codes = [sentence.language] if language else [sentence.language, *self._languages]
        forms = (term.form for clause in sentence.clauses for term in clause)
        return Query(sentence, {form: self._lookup(form, codes) for form in forms})

    def ask(self, view: View, query: Query, kind: str | None = None) -> Answer:
        kind = "color" if kind == "colour" else kind or None
        if kind not in (*KINDS, None):
            raise SettingError(f"kind is {kind!r}: choose one of {', '.join(KINDS)}, or leave it out")
        judge = partial(self._judge, [view], kind=kind)
        [level], [probability] = judge(query)
        if level == _YES and any(len(clause) > 1 for clause in query.sentence.clauses):
            # Asked "red or blue?", it says which.
            fitting = [[t for t in clause if judge(query.about([[t]]))[0] == _YES] for clause in query.sentence.clauses]
            query = query.about(fitting)
        reply = query.say("unsure" if level == _UNKNOWN else _VERDICTS[level])
        return Answer(_VERDICTS[level], float(probability), reply, query.untaught)

    def find(self, views: Sequence[View], query: Query) -> list[Match]:
        levels, probabilities = self._judge(views, query, None)
        order = np.argsort(-probabilities, kind="stable")
        return [Match(views[number], float(probabilities[number])) for number in order if levels[number] == _YES]

    def identify(self, views: Sequence[View], language: str | None = None) -> list[list[Label]]:
        """Return for each view the words that fit it, best first."""
        words = self._words_in(language)
        if not (words and views):
            return [[] for _ in views]
        scores = self.model.score([self.features(view) for view in views], words)
        fitting = np.where(scores.known, scores.probability, 0.0)
        return [
            [
                self._label(words[column], row[column])
                for column in np.argsort(-row, kind="stable")[: (row >= 0.5).sum()]
            ]
            for row in fitting
        ]

    def caption(self, labels: Sequence[Label]) -> list[Label]:
        """Pick what a person would call the thing: of the words that fit well, the colour and name said most."""
        language = self.language if any(label.language == self.language for label in labels) else None
        labels = [label for label in labels if label.language == (language or labels[0].language)]
        colors = [label for label in labels if label.kind == "color"]
        names = [label for label in labels if label.kind != "color"]
        return [max(group, key=self._aptness) for group in (colors, names) if group]

    def words(self, language: str | None = None) -> list[Entry]:
        entries = [self._entry(word) for word in self._words_in(language)]
        return sorted(entries, key=lambda entry: (-entry.mentions, entry.language, entry.word))

    def examples(self, word: str, language: str | None = None, view: View | None = None) -> list[Example]:
        query = self.query(word, language)
        words = [number for numbers in query.words.values() for number in numbers]
        if query.untaught or len(words) != 1:
            raise SentenceError(f"{word!r} is not one taught word: `words` lists them")
        return self.model.examples(words[0]) if view is None else self.model.influences(self.features(view), words[0])

    def next_question(
        self, views: Sequence[View], language: str | None = None, skipped: Collection[tuple[View, str]] = ()
    ) -> Question | None:
        words = self._words_in(language)
        if not (words and views):
            return None
        values = self.model.question_values([self.features(view) for view in views], words)
        for place in np.argsort(-values, axis=None, kind="stable")[: (values > 0).sum()]:
            view, word = views[place // len(words)], self.mentions.words[words[place % len(words)]]
            if (view, word.form) not in skipped:
                return Question(view, word.form, word.language, phrase("question", word.language, word=word.form))
        return None

    def _judge(
        self, views: Sequence[View], query: Query, kind: Kind | None
    ) -> tuple[NDArray[np.int_], NDArray[np.float64]]:
        """Return each view's verdict, as an index, and its probability.

        Probabilities combine as verdicts do. A product would deny "a yellow cube" of a thing that it
        calls yellow and a cube.
        """
        if query.untaught or not views:
            return np.full(len(views), _UNKNOWN), np.full(len(views), 0.5)
        words = [word for words in query.words.values() for word in words]
        scores = self.model.score([self.features(view) for view in views], words, kind)
        levels = np.where(scores.known, np.where(scores.probability >= 0.5, 1.0, 0.0), 0.5)
        truths = dict(zip(words, np.array([levels.T, scores.probability.T]).swapaxes(0, 1), strict=True))

        def truth(term: Term) -> NDArray[np.float64]:
            affirmed = reduce(np.minimum, (truths[word] for word in query.words[term.form]))
            return 1 - affirmed if term.negated else affirmed

        clauses = (reduce(np.maximum, map(truth, clause)) for clause in query.sentence.clauses)
        level, probability = reduce(np.minimum, clauses)
        return (level * _YES).astype(int), probability

    def _lookup(self, form: str, codes: Sequence[str]) -> tuple[int, ...]:
        found = (self.mentions.lookup(form, language) for language in codes)
        return next((words for words in found if words and self._learned.issuperset(words)), ())

    def _count_untaught(self, sentence: Sentence) -> float:
        forms = [term.form for clause in sentence.clauses for term in clause]
        # A language in which the words are all function words explains nothing.
        return sum(not self._lookup(form, [sentence.language]) for form in forms) if forms else math.inf

    def _words_in(self, language: str | None) -> Sequence[int]:
        return self._by_language.get(language_code(language), []) if language else self.model.words

    def _label(self, word: int, probability: float) -> Label:
        said = self.mentions.words[word]
        return Label(said.form, self.model.grounding(word).kind, float(probability), said.language)

    def _aptness(self, label: Label) -> float:
        # Mentions for each object that has the word: "banana" is said of bananas more often than "fruit" is.
        word = self._by_form[label.word, label.language]
        return label.probability * self._counts[word] / (self.model.grounding(word).positives + 1)

    def _entry(self, word: int) -> Entry:
        said, grounding = self.mentions.words[word], self.model.grounding(word)
        return Entry(
            word=said.form,
            language=said.language,
            kind=grounding.kind,
            reliability=float(grounding.reliability),
            mentions=int(self._counts[word]),
            positives=int(grounding.positives),
            negatives=int(grounding.negatives),
            links=tuple(self.mentions.words[link].form for link in grounding.links),
        )

    @cached_property
    def features_by_object(self) -> dict[str, Sequence[Features]]:
        return dict(zip(self.taught.object_ids, self.taught.features, strict=True))

    @cached_property
    def _learned(self) -> frozenset[int]:
        return frozenset(self.model.words)

    @cached_property
    def _by_language(self) -> dict[str, list[int]]:
        words: dict[str, list[int]] = {}
        for word in self.model.words:
            words.setdefault(self.mentions.words[word].language, []).append(word)
        return words

    @cached_property
    def _languages(self) -> list[str]:
        return sorted(self._by_language)

    @cached_property
    def _by_form(self) -> dict[tuple[str, str], int]:
        return {(self.mentions.words[word].form, self.mentions.words[word].language): word for word in self.model.words}

    @cached_property
    def _counts(self) -> NDArray[np.float64]:
        return np.asarray(self.mentions.said.sum(axis=0)).ravel()
