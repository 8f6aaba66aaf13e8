"""A trained model, with the words and objects that it was trained on."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import SentenceError, SettingError
from ..features.contract import Aspect, Features, FeatureSet
from ..language import Sentence, Term, language_code, likeliest, phrase, readings
from ..language.claims import said_in, with_whole_names
from ..language.meaning import Role
from ..language.naming import Name
from ..language.words.transcript import Mentions
from ..view import View
from .answers import Entry, Label, Question
from .contract import Example, Model, Recogniser, Scores, TaughtFeatures
from .listing import Listing

WORDS_A_BATCH = 64
WORD_KINDS: tuple[Aspect, ...] = ("color", "shape", "object", "size", "pattern")
# What would show a thing to be a box may be its hidden part, so a name is denied of it only below this probability.
HIDDEN_NO = 0.1
NAME_KINDS = ("shape", "object")


class Spoken(NamedTuple):
    """How a word is used."""

    form: str
    language: str
    is_name: bool
    feminine: float  # its uses as a feminine name, less those as a masculine one
    mentions: float = 0.0
    number: str = ""  # as `Name` has it


@dataclass(frozen=True, eq=False)
class Trained:
    """All that a learner knows at one moment. It never changes, so any thread may ask it while the next is trained."""

    taught: TaughtFeatures
    mentions: Mentions
    model: Model
    features: FeatureSet
    language: str  # assumed where a sentence does not show its own
    confidence: float = 0.5  # how probable a yes or a no must be, or the answer is "unknown"

    def prepare(self) -> Iterator[None]:
        """Fit the words that a method leaves until they are first asked about, pausing after each batch."""
        for start in range(0, len(self.model.words), WORDS_A_BATCH):
            self.model.score(self.taught.features[0][:1], self.model.words[start : start + WORDS_A_BATCH])
            yield

    def likeliest(self, sentences: Sequence[Sentence], conversation_language: str = "") -> Sentence:
        """Choose among a sentence's readings. Where it shows no language ("cubo rojo"), the taught words decide."""
        return likeliest(sentences, self.has_word, conversation_language, self.language)

    def has_word(self, form: str, language: str) -> bool:
        return bool(self.lookup(form, language, False))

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

    def lookup_term(self, term: Term, language: str, may_borrow: bool = True) -> tuple[int, ...]:
        """Like `lookup`. Each word of "tennis ball" stands for that whole name, if it was taught."""
        name = self.lookup(term.name, language, may_borrow) if term.name else ()
        return name if name and self._listing.stands_alone(name[0]) else self.lookup(term.form, language, may_borrow)

    def is_waiting_for(self, view: View) -> bool:
        """Whether a prior has still to look at a view."""
        return False

    def has_new_names(self, sentence: Sentence) -> bool:
        """Whether a prior's text model must run, for about a second, before a question can be answered."""
        return False

    def learn_new_names(self, sentence: Sentence) -> None:
        """Run it now, on this thread."""

    def guess(self, view: View, language: str) -> Label | None:
        """Return the common name that a prior finds likeliest, though it is not sure."""
        return None

    @property
    def without_prior(self) -> Trained:
        return self

    def features_of(self, view: View) -> Features:
        return self.features(view)

    def spoken(self, word: int) -> Spoken:
        said, mentions = self.mentions.words[word], self.mentions
        return Spoken(said.form, said.language, mentions.naming[word] > 0, mentions.feminine[word], self._counts[word])

    def score(self, views: Sequence[View], words: Sequence[int], kind: str | None = None) -> Scores:
        """A word is not `known` of a view unless the model is sure enough, one way or the other."""
        scores = self.model.score([self.features_of(view) for view in views], words, check_kind(kind))
        return Scores(
            scores.probability, scores.known & ~self._is_torn(views, words, scores.probability), scores.general
        )

    def is_doubtful(self, probability: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.maximum(probability, 1 - probability) < self.confidence

    def _is_torn(self, views: Sequence[View], words: Sequence[int], chances: NDArray[np.float64]) -> NDArray[np.bool_]:
        torn = self.is_doubtful(chances)
        is_covered = np.array([view.covered and self.confidence > 0.5 for view in views], bool)
        for row, column in np.argwhere(is_covered[:, None] & (chances > HIDDEN_NO) & (chances < 0.5)).tolist():
            torn[row, column] |= self.kind_of([words[column]]) in NAME_KINDS
        return torn

    def doubtful_names(self, view: View, words: Sequence[int]) -> list[int]:
        """Return those of the words that another look could settle. A thing's size and colour are plain to see."""
        scores = self.model.score([self.features_of(view)], words)
        torn = np.flatnonzero(scores.known[0] & self._is_torn([view], words, scores.probability)[0])
        return [words[at] for at in torn.tolist() if self.kind_of([words[at]]) in NAME_KINDS]

    def kind_of(self, words: Sequence[int]) -> str:
        """Return the kind of what `lookup` gave; empty if that was nothing."""
        return self.model.grounding(words[-1]).kind if words else ""

    def quality_of(self, words: Sequence[int]) -> str:
        """Like `kind_of`, but empty for a name. A thing has one colour, one size and one name."""
        return kind if (kind := self.kind_of(words)) not in (*NAME_KINDS, "none") else ""

    def is_of_kind(self, word: int, kind: str) -> bool:
        """Whether that is more than a guess."""
        grounding = self.model.grounding(word)
        return grounding.kind == kind and not grounding.kind_is_guess

    def has_kind(self, word: int, kind: str) -> bool | None:
        """Whether a word is of a kind, where a shape such as "cube" is a name too; None while that is a guess."""
        if (said := self.mentions.defined.get((word, kind))) is not None:
            return said
        grounding = self.model.grounding(word)
        if grounding.kind in NAME_KINDS and self.spoken(word).is_name and kind != "shape":
            return kind == "object"
        return None if grounding.kind_is_guess else grounding.kind == kind

    def words_told(self, object_ids: Collection[str]) -> list[int]:
        """Return the words that were said of any of these objects."""
        numbers = [number for number, name in enumerate(self.mentions.object_ids) if name in object_ids]
        said = self.mentions.said[np.isin(self.mentions.objects, numbers)]
        return sorted(self._learned.intersection(said.indices.tolist()))

    def last_told(self, word: int) -> str:
        """Return the object that a word was last said, or denied, of."""
        rows = (self.mentions.said[:, [word]] + self.mentions.denied[:, [word]]).nonzero()[0]
        return self.mentions.object_ids[self.mentions.objects[rows.max()]]

    def distance(self, view: View, object_id: str, kinds: Collection[str]) -> float:
        """Return how far a view is from the most alike view of a taught object, by the blocks of these kinds."""
        features = self.features_of(view)
        names = [block.name for block in self.taught.blocks if block.kind in kinds and block.name in features]
        kept = self.taught.by_object[object_id]
        squares = [[np.sum((features[name] - old[name]) ** 2) for name in names if name in old] for old in kept]
        return min((float(np.sqrt(np.mean(row))) for row in squares if row), default=np.inf)

    def recognised(self, views: Sequence[View]) -> list[list[str]]:
        """Return for each view the taught objects that it is surely of: several, if it was taught under several ids."""
        if not isinstance(self.model, Recogniser):
            return [[] for _ in views]
        chances = self.model.recognise([self.features_of(view) for view in views])
        return [
            sorted((name for name in own if own[name] >= self.confidence), key=lambda n: -own[n]) for own in chances
        ]

    def identify(self, views: Sequence[View], language: str | None = None) -> list[list[Label]]:
        """Return for each view the words that fit it, best first."""
        words = self.words_in(language)
        if not (words and views):
            return [[] for _ in views]
        scores = self.score(views, words)
        labels: list[list[Label]] = [[] for _ in views]
        rows, columns = np.nonzero(scores.known & (scores.probability >= 0.5))
        chances = scores.probability[rows, columns]
        order = np.argsort(-chances, kind="stable")
        for row, column, chance in zip(*(one[order].tolist() for one in (rows, columns, chances)), strict=True):
            is_general = scores.general is not None and bool(scores.general[row, column])
            labels[row].append(self._label(words[column], chance, is_general))
        return labels

    def caption(self, labels: Sequence[Label]) -> list[Label]:
        """Pick what a person would call the thing: of the words that fit well, the colour and name said most."""
        language = self.language if any(label.language == self.language for label in labels) else None
        labels = [label for label in labels if label.language == (language or labels[0].language)]
        names = [label for label in labels if label.kind in NAME_KINDS]
        parts = {part for label in names for part in self.mentions.parts.get(self._number(label), ())}
        names = [label for label in names if self._number(label) not in parts]
        return self.best_of_kind(labels, "color") + sorted(names, key=self._aptness, reverse=True)[:1]

    def best_of_kind(self, labels: Sequence[Label], kind: str) -> list[Label]:
        """Return the one label, if any, that best says which colour, shape, size or pattern a thing has."""
        # Whether "cube" is a shape or a thing is hard to tell, and either way it says what shape this is.
        fitting = [one for one in labels if self.is_of_kind(self._number(one), kind) or one.kind == kind == "shape"]
        return sorted(fitting, key=self._currency, reverse=True)[:1]

    def terms_of(self, view: View, language: str) -> list[Term]:
        """Return a view's caption as terms: its colour, then its name."""
        labels = self.caption(self.identify([view], language)[0])
        return [Term(one.word, role=Role.QUALIFYING if one.kind == "color" else Role.NAMING) for one in labels]

    def name_of(self, labels: Sequence[Label]) -> Name:
        return self.name_from([self._number(label) for label in self.caption(labels)])

    def name_from(self, words: Sequence[int]) -> Name:
        """Return these words as qualities and a name."""
        words = list(dict.fromkeys(words))
        qualities = [word for word in words if self.kind_of([word]) not in NAME_KINDS and not self.spoken(word).is_name]
        names = [word for word in words if word not in qualities]
        name, quality = (" ".join(self.spoken(word).form for word in group) for group in (names, qualities))
        gender = sum(self.spoken(word).feminine for word in names)
        number = self.spoken(names[0]).number if len(names) == 1 else ""
        return Name(name, quality, bool(gender > 0) if gender else None, number)

    def words(self, language: str | None = None) -> list[Entry]:
        entries = [self._entry(word) for word in self.words_in(language)]
        return sorted(entries, key=lambda entry: (-entry.mentions, entry.language, entry.word))

    def examples(self, word: str, language: str | None = None, view: View | None = None) -> list[Example]:
        sentence = self.read(word, language)
        terms = with_whole_names(said_in(sentence.acts).terms)
        # A word that only a prior knows has no examples, but its answer about a view has reasons.
        known = self if view else self.without_prior
        found = [known.lookup_term(term, sentence.language, not language) for term in terms]
        words = [number for numbers in found for number in numbers]
        if not all(found) or len(words) != 1:
            raise SentenceError(f"{word!r} is not one taught word: `words` lists them")
        if view is None:
            return self.model.examples(words[0])
        # The reasons for a yes are examples of the word, and those for a no are not. A doubt has both.
        scores, examples = self.score([view], words), self.model.influences(self.features_of(view), words[0])
        return [
            one for one in examples if not scores.known.item() or one.positive == (scores.probability.item() >= 0.5)
        ]

    def next_question(
        self, views: Sequence[View], language: str | None = None, skipped: Collection[tuple[View, str]] = ()
    ) -> Question | None:
        words = self.words_in(language)
        if not (words and views):
            return None
        values = self.model.question_values([self.features_of(view) for view in views], words)
        for place in np.argsort(-values, axis=None, kind="stable")[: (values > 0).sum()]:
            view, word = views[place // len(words)], self.mentions.words[words[place % len(words)]]
            if (view, word.form) not in skipped:
                return Question(view, word.form, word.language, phrase("question", word.language, word=word.form))
        return None

    def words_in(self, language: str | None) -> Sequence[int]:
        """Return the words that stand for themselves: "coffee mug", and not the "coffee" in it."""
        code = language_code(language) if language else ""
        if code not in self._listed:
            words = self._by_language.get(code, []) if code else self.model.words
            self._listed[code] = list(filter(self._listing.stands_alone, words))
        return self._listed[code]

    def _number(self, label: Label) -> int:
        return self._by_form[label.word, label.language]

    def _label(self, word: int, probability: float, general: bool) -> Label:
        said = self.spoken(word)
        return Label(said.form, self.model.grounding(word).kind, float(probability), said.language, general)

    def _aptness(self, label: Label) -> float:
        # Mentions for each object that has the word: "banana" is said of bananas more often than "fruit" is.
        word = self._number(label)
        return label.probability * self.spoken(word).mentions / (self.model.grounding(word).positives + 1)

    def _currency(self, label: Label) -> tuple[float, float]:
        return round(label.probability, 1), self.spoken(self._number(label)).mentions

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
            kind_is_guess=grounding.kind_is_guess,
        )

    @cached_property
    def _listing(self) -> Listing:
        return Listing(self.mentions, self.model)

    @cached_property
    def _listed(self) -> dict[str, list[int]]:
        return {}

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


def check_kind(kind: str | None) -> Aspect | None:
    wanted = "color" if kind == "colour" else kind or None
    if wanted not in (*WORD_KINDS, None):
        raise SettingError(f"kind is {kind!r}: choose one of {', '.join(WORD_KINDS)}, or leave it out")
    return wanted
