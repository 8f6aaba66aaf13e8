"""A trained model, with the words and objects that it was trained on."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import SentenceError, SettingError
from ..features.contract import KINDS, Features, FeatureSet, Kind
from ..language import Sentence, Term, language_code, likeliest, phrase, readings
from ..language.claims import said_in
from ..language.meaning import Role
from ..language.naming import Name
from ..language.words.transcript import Mentions
from ..view import View
from .answers import Entry, Label, Question
from .contract import Example, Model, Scores, TaughtFeatures

WORDS_A_BATCH = 64
# In the blocks' own unit, in which clearly different things lie about 1 apart.
SAME_OBJECT_DISTANCE = 0.2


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

    def likeliest(self, sentences: Sequence[Sentence], conversation_language: str = "") -> Sentence:
        """Choose among a sentence's readings. Where it shows no language ("cubo rojo"), the taught words decide."""
        return likeliest(
            sentences, lambda form, code: self.lookup(form, code, False), conversation_language, self.language
        )

    def read(self, text: str, language: str | None = None) -> Sentence:
        sentence = self.likeliest(readings(text, language))
        if language or any(act.said.is_described for act in sentence.acts):
            return sentence
        # "Car" alone is French grammar, unless somebody has taught it.
        taught = [code for code in self._languages if self.lookup(text.strip().casefold(), code, False)]
        return readings(text, taught[0])[0] if taught else sentence

    def lookup(self, form: str, language: str, may_borrow: bool = True) -> tuple[int, ...]:
        """Return the word that a form stands for; two for a run-on, none if untaught.

        People borrow words ("is this rojo?"), so with `may_borrow` each taught language is tried.
        """
        found = (self.mentions.lookup(form, code) for code in (language, *(self._languages if may_borrow else ())))
        return next((words for words in found if words and self._learned.issuperset(words)), ())

    def score(self, views: Sequence[View], words: Sequence[int], kind: str | None = None) -> Scores:
        return self.model.score([self.features(view) for view in views], words, check_kind(kind))

    def kind_of(self, words: Sequence[int]) -> str:
        """Return the kind of what `lookup` gave; empty if that was nothing."""
        return self.model.grounding(words[-1]).kind if words else ""

    def words_told(self, object_id: str) -> list[int]:
        """Return the words that were said of an object."""
        if object_id not in self.mentions.object_ids:
            return []
        said = self.mentions.said[self.mentions.objects == self.mentions.object_ids.index(object_id)]
        return sorted(self._learned.intersection(said.indices.tolist()))

    def objects_told(self, word: int) -> set[str]:
        rows = self.mentions.said[:, [word]].nonzero()[0]
        return {self.mentions.object_ids[number] for number in self.mentions.objects[rows]}

    def distance(self, view: View, object_id: str, kinds: Collection[str]) -> float:
        """Return how far a view is from the most alike view of a taught object, by the blocks of these kinds."""
        features = self.features(view)
        names = [block.name for block in self.taught.blocks if block.kind in kinds and block.name in features]
        kept = self.features_by_object[object_id]
        squares = [[np.sum((features[name] - old[name]) ** 2) for name in names if name in old] for old in kept]
        return min((float(np.sqrt(np.mean(row))) for row in squares if row), default=np.inf)

    def recognises(self, view: View, object_id: str) -> bool:
        return self.distance(view, object_id, KINDS) < SAME_OBJECT_DISTANCE

    def identify(self, views: Sequence[View], language: str | None = None) -> list[list[Label]]:
        """Return for each view the words that fit it, best first."""
        words = self._words_in(language)
        if not (words and views):
            return [[] for _ in views]
        scores = self.score(views, words)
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
        return [max(group, key=key) for group, key in ((colors, self._currency), (names, self._aptness)) if group]

    def terms_of(self, view: View, language: str) -> list[Term]:
        """Return a view's caption as terms: its colour, then its name."""
        labels = self.caption(self.identify([view], language)[0])
        return [Term(one.word, role=Role.QUALIFYING if one.kind == "color" else Role.NAMING) for one in labels]

    def name_of(self, labels: Sequence[Label]) -> Name:
        return self.name_from([self._by_form[label.word, label.language] for label in self.caption(labels)])

    def name_from(self, words: Sequence[int]) -> Name:
        """Return these words as a colour and a name."""
        colors = [word for word in words if self.kind_of([word]) == "color" and not self.mentions.naming[word]]
        names = [word for word in words if word not in colors]
        name, quality = (" ".join(self.mentions.words[word].form for word in group) for group in (names, colors))
        gender = self.mentions.feminine[names].sum()
        return Name(name, quality, bool(gender > 0) if gender else None)

    def words(self, language: str | None = None) -> list[Entry]:
        entries = [self._entry(word) for word in self._words_in(language)]
        return sorted(entries, key=lambda entry: (-entry.mentions, entry.language, entry.word))

    def examples(self, word: str, language: str | None = None, view: View | None = None) -> list[Example]:
        sentence = self.read(word, language)
        found = [self.lookup(term.form, sentence.language, not language) for term in said_in(sentence.acts).terms]
        words = [number for numbers in found for number in numbers]
        if not all(found) or len(words) != 1:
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

    def _words_in(self, language: str | None) -> Sequence[int]:
        return self._by_language.get(language_code(language), []) if language else self.model.words

    def _label(self, word: int, probability: float) -> Label:
        said = self.mentions.words[word]
        return Label(said.form, self.model.grounding(word).kind, float(probability), said.language)

    def _aptness(self, label: Label) -> float:
        # Mentions for each object that has the word: "banana" is said of bananas more often than "fruit" is.
        word = self._by_form[label.word, label.language]
        return label.probability * self._counts[word] / (self.model.grounding(word).positives + 1)

    def _currency(self, label: Label) -> tuple[float, int]:
        # The first word of "cracker box" can pass for a colour. A real one is said of other things too, or came first.
        word = self._by_form[label.word, label.language]
        return round(label.probability, 1) * self._counts[word], -int(self.mentions.said[:, [word]].nonzero()[0].min())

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


def check_kind(kind: str | None) -> Kind | None:
    wanted = "color" if kind == "colour" else kind or None
    if wanted not in (*KINDS, None):
        raise SettingError(f"kind is {kind!r}: choose one of {', '.join(KINDS)}, or leave it out")
    return wanted
